"""Drawing at double size, which a program can turn on in a graphics context."""

from psioncrib.graphics.plane import Mode, Plane
from psioncrib.graphics.rect import Rect


class DoubledPlane(Plane):
    """A view of a plane on which each pixel that is drawn covers two by two."""

    __slots__ = ("_target",)

    def __init__(self, target: Plane) -> None:
        super().__init__(target.width, target.height, ())
        self.rows = target.rows
        self._target = target

    def fill(self, area: tuple[int, int, int, int], mode: Mode = Mode.SET) -> None:
        self._target.fill(Rect(*(2 * each for each in area)), mode)

    def line(self, x0: int, y0: int, x1: int, y1: int, mode: Mode = Mode.SET) -> None:
        ink = Plane((self.width + 1) // 2, (self.height + 1) // 2)
        ink.line(x0, y0, x1, y1)
        self.copy(ink, 0, 0, Mode.SET if mode == Mode.REPLACE else mode)

    def copy(self, source: Plane, x: int, y: int, mode: Mode = Mode.SET) -> None:
        self._target.copy(source.doubled(), 2 * x, 2 * y, mode)

    def pattern(self, tile: Plane, area: Rect, mode: Mode = Mode.SET) -> None:
        self._target.pattern(tile.doubled(), Rect(*(2 * each for each in area)), mode)
