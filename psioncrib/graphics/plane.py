"""One bit for each pixel. A row is one int, so most drawing is a shift and a mask for each row."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from math import ceil
from operator import and_, invert, or_, sub, xor

from psioncrib.graphics.rect import Rect


class Mode(IntEnum):
    """How ink is drawn, numbered as in OPL. All but REPLACE touch only the source's set pixels."""

    SET = 0
    CLEAR = 1
    INVERT = 2
    REPLACE = 3


_SET, _CLEAR, _INVERT = 0, 1, 2  # Plain ints are quicker to reach than the members.


class Plane:
    """A 1-bit image.

    Bit x of a row is pixel x, and a set bit is ink. Drawing is cut at the edges.
    """

    __slots__ = ("height", "rows", "width")

    def __init__(self, width: int, height: int, rows: Iterable[int] | None = None) -> None:
        self.width = width
        self.height = height
        self.rows = [0] * height if rows is None else list(rows)

    @classmethod
    def from_art(cls, rows: Sequence[str], marks: str = "#") -> "Plane":
        """Make a plane from a string for each row, in which `marks` are ink."""
        bits = (sum(1 << x for x, char in enumerate(row) if char in marks) for row in rows)
        return cls(max(map(len, rows), default=0), len(rows), bits)

    def art(self) -> list[str]:
        return ["".join(".#"[row >> x & 1] for x in range(self.width)) for row in self.rows]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plane) and (self.width, self.rows) == (other.width, other.rows)

    def __repr__(self) -> str:
        return "\n".join(self.art())

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def part(self, area: Rect) -> "Plane":
        """Return a copy of `area`, blank where that lies outside."""
        x, y, width, height = area
        if x >= 0 and 0 <= y <= self.height - height and width > 0 and height > 0:
            mask = (1 << width) - 1
            return Plane(width, height, [row >> x & mask for row in self.rows[y : y + height]])
        part = Plane(width, height)
        part.copy(self, -x, -y)
        return part

    def fill(self, area: tuple[int, int, int, int], mode: Mode = Mode.SET) -> None:
        left, top, width, height = area
        right, bottom, rows = left + width, top + height, self.rows
        # Calls of min and max would double the time of a small fill.
        left, top = left if left > 0 else 0, top if top > 0 else 0
        right = right if right < self.width else self.width
        if top >= bottom or left >= right:
            return
        mask = (1 << right) - (1 << left)
        if mode == _INVERT:
            rows[top:bottom] = [row ^ mask for row in rows[top:bottom]]
        elif mode == _CLEAR:
            keep = ~mask
            rows[top:bottom] = [row & keep for row in rows[top:bottom]]
        else:
            rows[top:bottom] = [row | mask for row in rows[top:bottom]]

    def box(self, area: Rect, mode: Mode = Mode.SET) -> None:
        """Draw a border just inside `area`. Its four lines overlap only if it is under 3 by 3."""
        left, top, right, bottom = area.x, area.y, area.right - 1, area.bottom - 1
        self.line(left, top, right, top, mode)
        self.line(right, top, right, bottom, mode)
        self.line(left, bottom, right + 1, bottom, mode)
        self.line(left, top + 1, left, bottom, mode)

    def invert_rounded(self, area: Rect) -> None:
        """Invert `area`, except for its four corner pixels."""
        self.fill(area.widened(-1), Mode.INVERT)
        for x in (area.x, area.right - 1):
            self.line(x, area.y + 1, x, area.bottom - 1, Mode.INVERT)

    def line(self, x0: int, y0: int, x1: int, y1: int, mode: Mode = Mode.SET) -> None:
        """Draw a line as the machine does: the same either way, without its right or bottom end."""
        box = x, y, width, height = stroke(x0, y0, x1, y1)
        if width == 1 or height == 1:
            self.fill(box, mode)
            return
        top, bottom = max(y, 0), min(y + height, self.height)
        if top < bottom and x < self.width and x + width > 0:
            slant = _shallow if width > height else _steep
            rises = (x1 > x0) != (y1 > y0)
            ink = slant(box, rises, range(top - y, bottom - y), self.width)
            self._merge(top, ink, 0, _SET if mode == Mode.REPLACE else mode)

    def copy(self, source: "Plane", x: int, y: int, mode: Mode = Mode.SET) -> None:
        """Draw `source` with its top left corner at (x, y)."""
        top, bottom = max(y, 0), min(y + source.height, self.height)
        left, right = max(x, 0), min(x + source.width, self.width)
        if top >= bottom or left >= right:
            return
        mask = (1 << right) - (1 << left)
        rows = source.rows[top - y : bottom - y]
        moved = [row << x & mask for row in rows] if x > 0 else [row >> -x & mask for row in rows]
        self._merge(top, moved, mask, mode)

    def pattern(self, tile: "Plane", area: Rect, mode: Mode = Mode.SET) -> None:
        """Fill `area` with copies of `tile`, laid from this plane's own corner."""
        seen = area.overlap(self.bounds)
        if not (seen and tile.width and tile.height):
            return
        x, y, width, height = seen
        across = ceil((x + width) / tile.width)
        # This has a 1 at the start of each tile, so multiplying a row by it repeats that row.
        repeat = ((1 << across * tile.width) - 1) // ((1 << tile.width) - 1)
        mask = (1 << width) - 1 << x
        first = y % tile.height
        band = [row * repeat & mask for row in (tile.rows[first:] + tile.rows[:first])[:height]]
        self._merge(y, (band * ceil(height / len(band)))[:height], mask, mode)

    def scroll(self, dx: int, dy: int, area: Rect | None = None, *, clear: bool = True) -> None:
        """Move `area`, or else everything. What it covers is lost, and what it leaves is cleared.

        Where it would bring in pixels from outside the plane, the old ones stay.
        """
        area = area or self.bounds
        if seen := area.overlap(self.bounds):
            moved = self.part(seen)
            if clear:
                for uncovered in area.without(area.moved(dx, dy)):
                    self.fill(uncovered, Mode.CLEAR)
            self.copy(moved, seen.x + dx, seen.y + dy, Mode.REPLACE)

    def doubled(self) -> "Plane":
        # Reading binary digits in base 4 spreads the bits apart, and times 3 fills the gaps.
        rows = (int(f"{row:b}", 4) * 3 for row in self.rows)
        return Plane(2 * self.width, 2 * self.height, (same for row in rows for same in (row, row)))

    def _merge(self, top: int, ink: list[int], mask: int, mode: int) -> None:
        rows, bottom = self.rows, top + len(ink)
        if mode == _SET:
            rows[top:bottom] = map(or_, rows[top:bottom], ink)
        elif mode == _INVERT:
            rows[top:bottom] = map(xor, rows[top:bottom], ink)
        elif mode == _CLEAR:
            rows[top:bottom] = map(and_, rows[top:bottom], map(invert, ink))
        else:
            rows[top:bottom] = map(or_, map((~mask).__and__, rows[top:bottom]), ink)


def stroke(x0: int, y0: int, x1: int, y1: int) -> Rect:
    """Return the box that a line keeps within, at least 1 by 1. A line on an axis fills it."""
    return Rect(x0 if x0 < x1 else x1, y0 if y0 < y1 else y1, abs(x1 - x0) or 1, abs(y1 - y0) or 1)


# `_shallow` and `_steep` return some rows of a slanting line, on a plane that is `limit` wide.
# Step n along the longer side is at (n * rate + bias) // span along the shorter. The formula was
# fitted to both ROMs, as was the stray pixel where the plane's edge falls exactly on a step.


def _shallow(box: Rect, rises: bool, rows: range, limit: int) -> list[int]:
    x, _, width, height = box
    span, end = width - 1, min(x + width, limit)
    rate, bias = (height - 1, (width - rises) // 2) if width < 2 * height - 1 else (height, 0)
    if x + width == 1 and not rises and rate == height:
        return []
    steps = range(height - rows.stop, height - rows.start) if rises else rows
    starts = [x - (bias - step * span) // rate for step in range(steps.start, steps.stop + 1)]
    if rises and x + width > limit:
        step, spare = divmod((limit - 1 - x) * rate + bias, span)
        if not spare and steps.start <= step <= steps.stop:
            starts[step - steps.start] = limit
    if steps.stop == height:
        starts[-1] = end
    first = max(x, 0)
    edges = [1 << (first if at < first else end if at > end else at) for at in starts]
    ink = list(map(sub, edges[1:], edges))
    return ink[::-1] if rises else ink


def _steep(box: Rect, rises: bool, rows: range, limit: int) -> list[int]:
    """Return the rows of a line that is taller than it is wide, working from its bottom."""
    x, _, width, height = box
    span, last = height - 1, width - 1
    rate, bias = (last, (span - 1) // 2) if height < 2 * width - 2 else (width, 0)
    across = [((span - y) * rate + bias) // span for y in rows]
    across[0] = min(across[0], last)
    places = [x + step for step in across] if rises else [x + last - step for step in across]
    if rises and x + width > limit:
        step, spare = divmod((limit - x) * span - bias - 1, rate)
        if not spare and rows.start < span - step < rows.stop:
            places[span - step - rows.start] = limit
    return [1 << at if 0 <= at < limit else 0 for at in places]
