"""What the host is shown: the program's windows, between the system's layers."""

from collections.abc import Callable, Sequence

from psioncrib.graphics.cells import Cells
from psioncrib.graphics.fonts.font import Caption
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Key
from psioncrib.runtime.core.clock import Alarm
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.windows.drawable import Drawable, Window
from psioncrib.ui.program import Hints

_OVERLAYS = ("clock", "cursor", "sprite")  # Overlays are drawn in this order.


class Layer:
    """Something that the system draws, such as a dialog or the status window.

    Add it to a screen's `behind` or `in_front`, and call the screen's `changed`. It must be able to
    draw itself in pixels (`paint`) and in characters (`write`).
    """

    # Under a Series 3 program on a 3a, pictures are 240x80 and then doubled. A layer in front
    # that is `native` is drawn after that, and so over all that are not.
    native = False
    blinked = False  # Whether its cursor, if it has one, is in the hidden half of a blink.

    def paint(self, picture: Picture) -> Sequence[Caption]:
        """Draw in pixels, and return the text that was drawn."""
        raise NotImplementedError

    def write(self, cells: Cells) -> None:
        raise NotImplementedError

    def keys_at(self, x: int, y: int) -> Sequence[Key]:
        """Return the keys that a click stands for, at a pixel or cell of the last drawing."""
        return ()


class ProgramScreen:
    """The `Screen` of a running OPL program, composed afresh whenever the host asks for it."""

    palette = "green"

    def __init__(
        self,
        core: Core,
        as_cells: Callable[["ProgramScreen", str], Cells],
        as_text: Callable[["ProgramScreen"], str],
        *,
        live: bool,
    ) -> None:
        """Unless it is `live`, nobody watches the screen, so it need not be animated."""
        self._core = core
        self._as_cells, self._as_text = as_cells, as_text
        self.live = live
        self.machine, self.emulated_machine = core.machine, core.emulated_machine
        self.scale = self.machine.width // self.emulated_machine.width
        # This is the real screen's row at which the emulated machine's screen starts.
        self.top = (self.machine.height - self.emulated_machine.height * self.scale) // 2
        # The front window is first. Layers are listed from the back.
        self.windows: list[Window] = []
        self._drawn_in_pixels = False  # Otherwise the host last asked for cells.
        self.behind: list[Layer] = []
        self.in_front: list[Layer] = []
        self.stale = False  # The host has been told of a change, and has not yet drawn it.

    def animate(self, seconds: float, step: Callable[[], None]) -> Alarm | None:
        """Schedule the next step of an animation, unless nobody is watching."""
        return self._core.clock.after(seconds, step) if self.live else None

    def changed(self) -> None:
        """Tell the host that the screen must be drawn again."""
        self.stale = True
        self._core.host.show(self)

    def hints(self) -> Hints:
        return ()

    def picture(self) -> Picture:
        self.stale = False
        picture = self.emulated_picture()
        self._drawn_in_pixels = True
        if self.emulated_machine is not self.machine:
            picture = self.enlarged(picture)
            for layer in self.in_front:
                if layer.native:
                    layer.paint(picture)
        return picture

    def enlarged(self, picture: Picture) -> Picture:
        """Return a Series 3 program's picture as a later machine shows it, in the middle."""
        picture = picture.doubled() if self.scale > 1 else picture
        return picture.part(Rect(0, -self.top, *self.machine.size)) if self.top else picture

    def emulated_picture(self) -> Picture:
        picture = Picture.blank(*self.emulated_machine.size, grey=self.machine.grey)
        for layer in self.behind:
            layer.paint(picture)
        for window in self.visible_windows():
            picture.cover(view(window).shown, window.left, window.top)
        for layer in self.in_front:
            if not layer.native or self.emulated_machine is self.machine:
                layer.paint(picture)
        return picture

    def cells(self, blocks: str = "half") -> Cells:
        self.stale = self._drawn_in_pixels = False
        return self._as_cells(self, blocks)

    def text(self) -> str:
        """Return the words that the pixels spell: the program's rows, then each system layer's."""
        return self._as_text(self)

    def keys_at(self, x: int, y: int) -> Sequence[Key]:
        for layer in reversed(self.behind + self.in_front):
            if self._drawn_in_pixels and not layer.native:
                keys = layer.keys_at(x // self.scale, (y - self.top) // self.scale)
            else:
                keys = layer.keys_at(x, y)
            if keys:
                return keys
        return ()

    def visible_windows(self) -> list[Window]:
        """Return the visible windows, from the back."""
        return [window for window in reversed(self.windows) if window.visible]


def view(
    window: Window, kinds: Sequence[str] = _OVERLAYS, pixels: Picture | None = None
) -> Drawable:
    """Return a window as it is seen, with the overlays of these `kinds` drawn on it.

    `pixels` replaces the window's own. An overlay can be grey even if the window has no grey.
    """
    overlays = [window.overlays[kind] for kind in kinds if kind in window.overlays]
    source = window.frozen_copy or window
    if not overlays:
        return Drawable(pixels, window.font) if pixels else source
    picture = Picture.blank(*window.picture.size, grey=True)
    picture.cover(pixels or source.shown, 0, 0)
    copy = Drawable(picture, window.font)
    copy.words = source.words.copy() if "clock" in window.overlays else source.words
    for overlay in overlays:
        overlay.paint(copy)
    return copy
