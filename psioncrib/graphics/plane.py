"""One bit for each pixel. A row is one int, so most drawing is a shift and a mask for each row."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from psioncrib.graphics.rect import Rect


class Mode(IntEnum):
    """Numbered as in OPL. All but REPLACE touch only the pixels where the source has ink."""

    SET = 0
    CLEAR = 1
    INVERT = 2
    REPLACE = 3


class Plane:
    """Bit x of a row is pixel x, and a set bit is ink. Drawing is cut at the edges."""

    __slots__ = ("height", "rows", "width")

    def __init__(self, width: int, height: int, rows: Iterable[int] | None = None) -> None:
        self.width = width
        self.height = height
        self.rows = [0] * height if rows is None else list(rows)

    @classmethod
    def from_art(cls, rows: Sequence[str], marks: str = "#") -> "Plane":
        """From a string for each row, in which `marks` are ink."""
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
        """A copy of `area`, blank where that lies outside."""
        part = Plane(area.width, area.height)
        part.copy(self, -area.x, -area.y)
        return part

    def fill(self, area: Rect, mode: Mode = Mode.SET) -> None:
        x, y, width, height = area
        top, bottom = max(y, 0), min(y + height, self.height)
        left, right = max(x, 0), min(x + width, self.width)
        if top >= bottom or left >= right:
            return
        mask, rows = (1 << right) - (1 << left), self.rows
        if mode == Mode.INVERT:
            rows[top:bottom] = [row ^ mask for row in rows[top:bottom]]
        elif mode == Mode.CLEAR:
            keep = ~mask
            rows[top:bottom] = [row & keep for row in rows[top:bottom]]
        else:
            rows[top:bottom] = [row | mask for row in rows[top:bottom]]

    def box(self, area: Rect, mode: Mode = Mode.SET) -> None:
        """A border just inside `area`. No pixel is drawn twice."""
        x, y, width, height = area
        if width <= 2 or height <= 2:
            self.fill(area, mode)
            return
        for row in (y, area.bottom - 1):
            self.fill(Rect(x, row, width, 1), mode)
        for column in (x, area.right - 1):
            self.fill(Rect(column, y + 1, 1, height - 2), mode)

    def line(self, x0: int, y0: int, x1: int, y1: int, mode: Mode = Mode.SET) -> None:
        """As the machine draws it: the same either way, and never on its right or bottom edge."""
        box = Rect(min(x0, x1), min(y0, y1), abs(x1 - x0) or 1, abs(y1 - y0) or 1)
        if box.width == 1 or box.height == 1:
            self.fill(box, mode)
        elif seen := box.overlap(self.bounds):
            rises = (x1 > x0) != (y1 > y0)
            mask = (1 << seen.width) - 1 << seen.x
            rows = range(seen.y - box.y, seen.bottom - box.y)
            runs = _slant(box.width, box.height, rises, rows)
            left, right = seen.x - box.x, seen.right - box.x
            ink = [
                (1 << min(end, right) + box.x) - (1 << max(start, left) + box.x)
                if start < right and end > left
                else 0
                for start, end in runs
            ]
            self._merge(seen.y, ink, mask, mode)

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
        across = -(-seen.right // tile.width)
        repeat = ((1 << across * tile.width) - 1) // ((1 << tile.width) - 1)
        mask = (1 << seen.width) - 1 << seen.x
        rows = [tile.rows[y % tile.height] * repeat & mask for y in range(seen.y, seen.bottom)]
        self._merge(seen.y, rows, mask, mode)

    def scroll(self, dx: int, dy: int, area: Rect | None = None) -> None:
        """Move `area`, or else everything. What it leaves is cleared, and what it covers lost."""
        if seen := (area or self.bounds).overlap(self.bounds):
            moved = self.part(seen)
            self.fill(seen, Mode.CLEAR)
            self.copy(moved, seen.x + dx, seen.y + dy, Mode.REPLACE)

    def doubled(self) -> "Plane":
        rows = (int(f"{row:b}", 4) * 3 for row in self.rows)
        return Plane(2 * self.width, 2 * self.height, (same for row in rows for same in (row, row)))

    def _merge(self, top: int, ink: list[int], mask: int, mode: Mode) -> None:
        pairs = zip(self.rows[top : top + len(ink)], ink, strict=True)
        if mode == Mode.SET:
            merged = [row | bits for row, bits in pairs]
        elif mode == Mode.CLEAR:
            merged = [row & ~bits for row, bits in pairs]
        elif mode == Mode.INVERT:
            merged = [row ^ bits for row, bits in pairs]
        else:
            merged = [row & ~mask | bits for row, bits in pairs]
        self.rows[top : top + len(ink)] = merged


def _slant(width: int, height: int, rises: bool, rows: range) -> list[tuple[int, int]]:
    """Where the ink starts and ends in some rows of a line's box. Fitted to both ROMs.

    Step n along the longer side is at (n * rate + bias) // span along the shorter.
    """
    long, short = max(width, height), min(width, height)
    span = long - 1
    if width > height:
        near_diagonal = long < 2 * short - 1
        rate, bias = (short - 1, (long - rises) // 2) if near_diagonal else (short, 0)
        steps = [short - 1 - y if rises else y for y in rows]
        return [
            (
                max(-((bias - step * span) // rate), 0),
                -((bias - (step + 1) * span) // rate) if step < short - 1 else long,
            )
            for step in steps
        ]
    # A steep line is worked from the bottom.
    rate, bias = (short - 1, (span - 1) // 2) if long < 2 * short - 2 else (short, 0)
    across = (min(((span - y) * rate + bias) // span, short - 1) for y in rows)
    return [(x, x + 1) if rises else (short - 1 - x, short - x) for x in across]
