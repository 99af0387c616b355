"""The sprite, of which a program has at most one."""

from collections.abc import Sequence
from typing import NamedTuple

from psioncrib.graphics.plane import Mode, Plane
from psioncrib.runtime.core.clock import Alarm
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.windows.drawable import Drawable, Window
from psioncrib.runtime.windows.rates import SPRITE_MOVING
from psioncrib.runtime.windows.server import WindowServer, pixel_bytes

BITMAPS = 6  # A frame has bitmaps to set, clear and invert black, and then the same for grey.
_MOST_FRAMES = 13
_HIDING = 11_000  # The server takes these microseconds to hide the sprite while windows change.


class SpriteFrame(NamedTuple):
    """One picture of a sprite's animation, with its duration and its offset."""

    bitmaps: Sequence[Plane | None]
    tenths: int
    dx: int
    dy: int


class Sprite:
    """The sprite's overlay. Its position is on the screen, and its window only clips it."""

    def __init__(self, server: WindowServer) -> None:
        self.server = server
        self.exists = False
        self._frames: list[SpriteFrame] = []
        self._window: Window | None = None
        self._x = self._y = self._showing = 0
        self._alarm: Alarm | None = None

    def create(self) -> None:
        if self.exists:
            raise OplError(Err.GENERAL)
        self.exists = True

    def append(self, frame: SpriteFrame) -> None:
        self._require(drawn=False)
        if len(self._frames) == _MOST_FRAMES:
            raise OplError(Err.GENERAL)
        self._set_frames([*self._frames, frame])

    def draw(self, window: Window, x: int, y: int) -> None:
        self._require(drawn=False)
        if not self._frames:
            raise OplError(Err.STRUCTURE)
        for frame in self._frames:
            _check_sizes(frame)
        self._window, self._showing, self._x, self._y = window, -1, x, y
        window.overlays["sprite"] = self
        self._step()
        self.move(x, y)

    def change(self, index: int, frame: SpriteFrame) -> None:
        self._require(drawn=True)
        if not 0 <= index < len(self._frames):
            raise OplError(Err.ARGUMENTS)
        _check_sizes(frame)
        self._set_frames([*self._frames[:index], frame, *self._frames[index + 1 :]])
        self.server.screen.changed()

    def move(self, x: int, y: int) -> None:
        self._require(drawn=True)
        self._x, self._y = x, y
        row, pixel = SPRITE_MOVING
        bitmaps = (each for each in self._frames[0].bitmaps if each)
        cost = sum(int(each.height * (row + pixel * each.width)) for each in bitmaps)
        self.server.spend(cost)
        self.server.sprite_cost = _HIDING + cost

    def close(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        for window in self.server.order:
            window.overlays.pop("sprite", None)
        self.exists, self._window, self.server.sprite_cost = False, None, 0
        self._set_frames([])
        self.server.screen.changed()

    def paint(self, view: Drawable) -> None:
        assert self._window
        frame = self._frames[self._showing]
        x, y = self._x + frame.dx - self._window.left, self._y + frame.dy - self._window.top
        for number, bitmap in enumerate(frame.bitmaps):
            if bitmap:
                view.plane(number // 3).copy(bitmap, x, y, Mode(number % 3))

    def _require(self, *, drawn: bool) -> None:
        if not self.exists:
            raise OplError(Err.NOT_OPEN)
        if drawn != bool(self._window):
            raise OplError(Err.NOT_OPEN if drawn else Err.STRUCTURE)

    def _set_frames(self, frames: list[SpriteFrame]) -> None:
        bitmaps = (each for frame in frames for each in frame.bitmaps if each)
        self.server.reserve_memory(
            self, sum(pixel_bytes(each.width, each.height) for each in bitmaps)
        )
        self._frames = frames

    def _step(self) -> None:
        self._showing = (self._showing + 1) % len(self._frames)
        self.server.screen.changed()
        if len(self._frames) > 1:
            tenths = max(self._frames[self._showing].tenths, 1)
            self._alarm = self.server.screen.animate(tenths / 10, self._step)


def _check_sizes(frame: SpriteFrame) -> None:
    if len({each.bounds for each in frame.bitmaps if each}) > 1:
        raise OplError(Err.ARGUMENTS)
