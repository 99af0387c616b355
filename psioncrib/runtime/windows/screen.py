"""What the host is shown: the program's windows, between the system's layers."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from psioncrib.graphics.cells import Cells
from psioncrib.graphics.picture import Picture
from psioncrib.keys import Key
from psioncrib.runtime.core.clock import Alarm
from psioncrib.runtime.process import Process
from psioncrib.runtime.windows.drawable import Drawable, Window
from psioncrib.ui.program import Hints

if TYPE_CHECKING:
    from psioncrib.runtime.windows.console import DrawnConsole


_OVERLAYS = ("clock", "cursor", "sprite")  # From the back


class Layer:
    """Something of the system's. Put it in `behind` or `in_front`, and call `changed`.

    It draws on what it is given, such as through a canvas of `ui`.
    """

    # Under a Series 3 program on a 3a, pictures are 240x80 and then doubled. A layer in front
    # that is `native` is drawn after that, and so over all that are not.
    native = False

    def paint(self, picture: Picture) -> None:
        raise NotImplementedError

    def write(self, cells: Cells) -> None:
        raise NotImplementedError

    def keys_at(self, x: int, y: int) -> Sequence[Key]:
        """For a click, at a pixel or cell of what it last drew on."""
        return ()


class ProgramScreen:
    palette = "green"

    def __init__(self, process: Process, windows: Sequence[Window]) -> None:
        """`windows` is kept in order from the front. The lists of layers are from the back."""
        self._process = process
        self._machine, self._dialect = process.machine, process.dialect
        self._windows = windows
        self._click_scale = 1
        self.behind: list[Layer] = []
        self.in_front: list[Layer] = []
        self.console: DrawnConsole | None = None
        self.key_hints: Hints = ()
        self.stale = False  # The host has been told of a change, and has not yet drawn it.

    def animate(self, seconds: float, step: Callable[[], None]) -> Alarm | None:
        """With no display there is no need to wake up."""
        return None if self._process.setup.teletype else self._process.clock.after(seconds, step)

    def changed(self) -> None:
        self.stale = True
        self._process.host.show(self)

    def hints(self) -> Hints:
        return self.key_hints

    def picture(self) -> Picture:
        self.stale = False
        picture = self.as_the_program_sees_it()
        self._click_scale = self._machine.width // picture.width
        if self._click_scale > 1:
            picture = picture.doubled()
            for layer in self.in_front:
                if layer.native:
                    layer.paint(picture)
        return picture

    def as_the_program_sees_it(self) -> Picture:
        picture = Picture.blank(*self._dialect.size, grey=self._machine.grey)
        for layer in self.behind:
            layer.paint(picture)
        for window in self._shown():
            picture.cover(view(window).shown, window.left, window.top)
        for layer in self.in_front:
            if not layer.native or self._dialect is self._machine:
                layer.paint(picture)
        return picture

    def cells(self, blocks: str = "half") -> Cells:
        from psioncrib.runtime.windows.as_cells import as_cells

        self.stale, self._click_scale = False, 1
        cells = as_cells(self._shown(), self.behind, self._dialect, self.console, blocks)
        for layer in self.in_front:
            layer.write(cells)
        return cells

    def keys_at(self, x: int, y: int) -> Sequence[Key]:
        for layer in reversed(self.behind + self.in_front):
            scale = 1 if layer.native else self._click_scale
            if keys := layer.keys_at(x // scale, y // scale):
                return keys
        return ()

    def _shown(self) -> list[Window]:
        """From the back."""
        return [window for window in reversed(self._windows) if window.visible]


def view(
    window: Window, kinds: Sequence[str] = _OVERLAYS, pixels: Picture | None = None
) -> Drawable:
    """With what floats over it, which can be grey in a window that has no grey."""
    overlays = [window.overlays[kind] for kind in kinds if kind in window.overlays]
    source = window.before or window
    if not overlays:
        return Drawable(pixels, window.font) if pixels else source
    picture = Picture.blank(*window.picture.size, grey=True)
    picture.cover(pixels or source.shown, 0, 0)
    copy = Drawable(picture, window.font)
    copy.words = source.words.copy() if "clock" in window.overlays else source.words
    for overlay in overlays:
        overlay.paint(copy)
    return copy
