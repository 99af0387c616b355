"""gCLOCK: a clock that the system keeps running over a window."""

from datetime import timedelta
from typing import NamedTuple

from psioncrib.graphics.clock_text import clock_text
from psioncrib.graphics.clocks import ClockExtra, ClockKind, draw_clock, draw_time
from psioncrib.graphics.fonts import Font
from psioncrib.graphics.fonts.font import Caption
from psioncrib.machines import Feature
from psioncrib.runtime.characters import decode
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.windows.drawable import Drawable, Window
from psioncrib.runtime.windows.server import WindowServer
from psioncrib.runtime.windows.words import Word

_FORMATTED = 10  # This mode, after those of `ClockKind`, takes a format string.
_SEPARATOR = "\ue000"  # This marks the blinking colon, and is in no program's text.


class ClockFormat(NamedTuple):
    """The format string, font and style of a clock that is only text."""

    layout: str
    font: Font
    style: int


def start_clock(
    server: WindowServer, mode: int, ahead: int, layout: bytes | None, font: int, style: int
) -> None:
    """Start a clock at the pen of the current window, running `ahead` by that many minutes."""
    window, kind = server.window(), mode & 0x0F
    if "clock" in window.overlays:
        raise OplError(Err.GENERAL)
    last = _FORMATTED if Feature.GREY_CLOCKS in server.core.machine.features else ClockKind.LARGE
    if not 0 < kind <= last or (kind == _FORMATTED) != (layout is not None):
        raise OplError(Err.ARGUMENTS)
    form = (
        ClockKind(kind) if layout is None else ClockFormat(decode(layout), server.font(font), style)
    )
    WindowClock(server, window, form, ClockExtra(mode & 0xF0), ahead)


class WindowClock:
    """The overlay that draws a clock on a window, and redraws it each second."""

    def __init__(
        self,
        server: WindowServer,
        window: Window,
        form: ClockKind | ClockFormat,
        extras: ClockExtra,
        minutes_ahead: int,
    ) -> None:
        self._server = server
        self._window = window
        self._corner = window.x, window.y
        self._form = form
        self._extras = extras
        self._ahead = timedelta(minutes=minutes_ahead)
        self._when = server.core.clock.date() + self._ahead
        window.overlays["clock"] = self
        self._tick()

    def paint(self, view: Drawable) -> None:
        form, plane = self._form, int(ClockExtra.GREY in self._extras)
        if isinstance(form, ClockKind):
            assets = self._server.assets
            captions = draw_clock(
                view.picture, *self._corner, assets, self._when, form, self._extras
            )
        else:
            marked = clock_text(form.layout, self._when, _SEPARATOR)
            captions = [Caption(*self._corner, marked.replace(_SEPARATOR, ":"), *form[1:])]
            draw_time(view.plane(plane), captions[0], self._when, marked.rfind(_SEPARATOR))
        for caption in captions:
            view.words.add(Word(*caption), plane, view.picture)

    def _tick(self) -> None:
        if self._window.overlays.get("clock") is self:
            now = self._server.core.clock.date()
            self._when = now + self._ahead
            self._server.screen.changed()
            self._server.screen.animate(1 - now.microsecond / 1e6, self._tick)
