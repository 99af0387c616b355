"""The one cursor, which is the console's or else a window's."""

from collections.abc import Callable

from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.core.clock import Alarm
from psioncrib.runtime.windows.drawable import Drawable, Window
from psioncrib.runtime.windows.screen import ProgramScreen

TEXT = -1  # The console's cursor has this in place of a window's id.
_ROUNDED, _STEADY, _GREY = 1, 2, 4  # These are the bits of a cursor's type.
_BLINK = 0.5  # The cursor blinks after this many seconds.


class Cursor:
    """The overlay that draws the blinking cursor."""

    def __init__(self, screen: ProgramScreen) -> None:
        self._screen = screen
        self.window: Window | None = None
        self.owner = 0  # The id of the cursor's window, as gINFO gives it.
        # These are from the last CURSOR that named a window.
        self.width = self.height = self.ascent = 0
        self._area: Callable[[], Rect] = lambda: Rect(0, 0, 0, 0)
        self._type = 0
        self._lit = False
        self._alarm: Alarm | None = None

    def show_at_pen(self, number: int, window: Window, type_: int) -> None:
        window.cursor_type = type_
        self.show(
            window, lambda: window.at_pen(self.width, self.height).moved(0, -self.ascent), type_
        )
        self.owner = number

    def show(self, window: Window, area: Callable[[], Rect], type_: int = 0) -> None:
        """Show the cursor. It starts lit, so showing it again after each key keeps it visible."""
        self.hide()
        self.window, self.owner, self._area, self._type = window, TEXT, area, type_
        window.overlays["cursor"] = self
        self._blink()

    def hide(self) -> None:
        if self.window:
            self.window.overlays.pop("cursor", None)
        if self._alarm:
            self._alarm.cancel()
        self.window, self.owner, self._lit = None, 0, False
        self._screen.changed()

    def area(self) -> Rect | None:
        """Return the cursor's rectangle in its window, or None while it is not lit."""
        return self._area() if self._lit else None

    def paint(self, view: Drawable) -> None:
        if area := self.area():
            plane = view.plane(self._type & _GREY)
            if self._type & _ROUNDED:
                plane.invert_rounded(area)
            else:
                plane.fill(area, Mode.INVERT)

    def _blink(self) -> None:
        self._lit = not self._lit
        self._screen.changed()
        if not self._type & _STEADY:
            self._alarm = self._screen.animate(_BLINK, self._blink)
