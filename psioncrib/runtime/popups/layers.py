"""Puts a popup in front of the program's windows, and gives it the keys until it closes."""

from collections.abc import Callable, Sequence

from psioncrib.graphics.cells import Cells
from psioncrib.graphics.fonts.font import Caption
from psioncrib.graphics.picture import Picture
from psioncrib.keys import Code, Key, Modifier
from psioncrib.runtime.core.keyboard import PSION_BIT
from psioncrib.runtime.windows.screen import Layer
from psioncrib.runtime.windows.server import WindowServer
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.cell_canvas import CellCanvas
from psioncrib.ui.pixel_canvas import PixelCanvas
from psioncrib.ui.popup import Popup

_BLINK = 0.5  # A cursor blinks after this many seconds.


class CanvasLayer(Layer):
    """A layer that one function draws, on a canvas of pixels or of cells.

    A `native` layer is drawn at the real machine's size, even over a Series 3 program on a 3a.
    """

    def __init__(
        self, server: WindowServer, draw: Callable[[Canvas], None], *, native: bool = False
    ) -> None:
        self.native = native
        self._server = server
        self._draw = draw
        self._last: Canvas | None = None

    @property
    def blinks(self) -> bool:
        """Whether the layer needs redrawing for a cursor or a clock. In cells it never does."""
        return isinstance(self._last, PixelCanvas) and (self._last.has_cursor or self.native)

    def paint(self, picture: Picture) -> Sequence[Caption]:
        self._last = pixel_canvas(self._server, picture, native=self.native)
        self._last.blinked = self.blinked
        self._draw(self._last)
        return self._last.captions

    def write(self, cells: Cells) -> None:
        self._last = CellCanvas(cells=cells)
        self._draw(self._last)

    def keys_at(self, x: int, y: int) -> Sequence[Key]:
        return self._last.keys_at(x, y) if self._last else ()


def pixel_canvas(
    server: WindowServer, picture: Picture | None = None, *, native: bool = False
) -> PixelCanvas:
    """Return a canvas that draws popups as the machine that the program was made for does.

    With `native`, it draws as the machine that is running does. With no `picture` it only measures,
    which a popup needs even when a terminal shows it as characters.
    """
    return PixelCanvas(
        server.assets, None, picture, None if native else server.core.emulated_machine
    )


def run_popup(
    server: WindowServer,
    popup: Popup,
    *,
    native: bool = False,
    after_key: Callable[[], None] = lambda: None,
) -> Key:
    """Run a popup, and return the key that closed it. If the run ends first, it stays visible."""
    screen, keyboard = server.screen, server.core.keyboard
    canvas = pixel_canvas(server, native=native)
    layer = CanvasLayer(server, popup.draw, native=native)
    # Messages show over dialogs, but an alert hides all.
    screen.in_front.insert(len(screen.in_front) if native else 0, layer)
    closing_key = None
    screen.changed()
    while not closing_key:
        event = keyboard.next_key(_BLINK)
        layer.blinked = not (event or layer.blinked)
        if event and event.key:
            keyboard.last_popup_key = event
            closing_key = popup.press(_as_typed(event.code, event.key), canvas)
            after_key()
        if event or layer.blinks:
            screen.changed()
    screen.in_front.remove(layer)
    screen.changed()
    return closing_key


def _as_typed(code: int, key: Key) -> Key:
    """Return a key as a popup sees it, given the `code` that GET would give for it."""
    if code < Code.SPACE:  # Control with a letter gives a control code.
        return key._replace(code=code)
    if key.char and not code & PSION_BIT:  # Psion with a digit types a sign, and is no hot-key.
        return key._replace(modifiers=key.modifiers & ~Modifier.PSION)
    return key
