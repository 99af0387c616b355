"""A screen, window, icon or sprite: a black plane and, on the Series 3a, a grey one."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import TYPE_CHECKING

from psioncrib.graphics.plane import Mode, Plane
from psioncrib.graphics.rect import Rect

if TYPE_CHECKING:
    from psioncrib.formats.pic import Bitmap

_BLACK_DIGITS = bytes.maketrans(b"01", b"\0\2")
_SHADE_DIGITS = bytes.maketrans(b"0123", b"\0\1\2\2")


class Ink(IntEnum):
    """The three shades that a pixel can show."""

    PAPER = 0
    GREY = 1
    BLACK = 2


@dataclass(slots=True)
class Picture:
    """A black plane over an optional grey one. Its methods draw opaquely, on both at once."""

    black: Plane
    grey: Plane | None = None

    @classmethod
    def blank(cls, width: int, height: int, *, grey: bool = False) -> "Picture":
        return cls(Plane(width, height), Plane(width, height) if grey else None)

    @classmethod
    def from_art(cls, rows: Sequence[str]) -> "Picture":
        """Make a picture from rows of "#" for black, "+" for grey and "." for neither."""
        return cls(Plane.from_art(rows), Plane.from_art(rows, "+"))

    @classmethod
    def from_bitmaps(cls, *bitmaps: "Bitmap") -> "Picture":
        return cls(*(Plane(each.width, each.height, each.rows()) for each in bitmaps))

    @property
    def width(self) -> int:
        return self.black.width

    @property
    def height(self) -> int:
        return self.black.height

    @property
    def size(self) -> tuple[int, int]:
        return self.black.width, self.black.height

    @property
    def bounds(self) -> Rect:
        return self.black.bounds

    def copy(self) -> "Picture":
        (width, height), grey = self.size, self.grey
        black = Plane(width, height, self.black.rows)
        return Picture(black, grey and Plane(width, height, grey.rows))

    def part(self, area: Rect) -> "Picture":
        """Return a copy of `area`."""
        return Picture(self.black.part(area), self.grey and self.grey.part(area))

    def doubled(self) -> "Picture":
        return Picture(self.black.doubled(), self.grey and self.grey.doubled())

    def fill(self, area: Rect, ink: Ink = Ink.BLACK) -> None:
        for plane, mode in self._modes(ink):
            plane.fill(area, mode)

    def stamp(self, mask: Plane, x: int, y: int, ink: Ink = Ink.BLACK) -> None:
        """Give `ink` to the pixels that are set in `mask`."""
        for plane, mode in self._modes(ink):
            plane.copy(mask, x, y, mode)

    def outline(self, area: Rect, ink: Ink = Ink.BLACK, *, rounded: bool = False) -> None:
        """Draw a border just inside `area`. `rounded` leaves out the corner pixels."""
        x, y, width, height = area
        cut = int(rounded)
        for row in (y, area.bottom - 1):
            self.fill(Rect(x + cut, row, width - 2 * cut, 1), ink)
        for column in (x, area.right - 1):
            self.fill(Rect(column, y + cut, 1, height - 2 * cut), ink)

    def draw(self, sprite: "Picture", x: int, y: int, ink: Ink = Ink.BLACK) -> None:
        """Draw a picture whose paper is see-through, with `ink` for its black.

        With no grey plane here, its grey is left out, as dithering would blur a small picture.
        """
        if self.grey and sprite.grey:
            self.stamp(sprite.grey, x, y, Ink.GREY)
        self.stamp(sprite.black, x, y, ink)

    def cover(self, window: "Picture", x: int, y: int) -> None:
        """Draw a picture whose paper hides what is under it."""
        self.black.copy(window.black, x, y, Mode.REPLACE)
        if self.grey and window.grey:
            self.grey.copy(window.grey, x, y, Mode.REPLACE)
        elif self.grey:
            self.grey.fill(window.bounds.moved(x, y), Mode.CLEAR)

    def pairs(self) -> list[tuple[int, int]]:
        """Return the black and grey bits of each row."""
        greys = self.grey.rows if self.grey else [0] * self.height
        return list(zip(self.black.rows, greys, strict=True))

    def inks(self) -> list[bytes]:
        """Return each row as a byte for each pixel, holding its `Ink`."""
        return [_row_inks(black, grey, self.width) for black, grey in self.pairs()]

    def _modes(self, ink: Ink) -> list[tuple[Plane, Mode]]:
        if self.grey is None:  # Grey is then drawn black rather than lost.
            return [(self.black, Mode.CLEAR if ink is Ink.PAPER else Mode.SET)]
        return [
            (self.black, Mode.SET if ink is Ink.BLACK else Mode.CLEAR),
            (self.grey, Mode.SET if ink is Ink.GREY else Mode.CLEAR),
        ]


@lru_cache(maxsize=1024)  # Most rows are the same from one frame to the next.
def _row_inks(black: int, grey: int, width: int) -> bytes:
    if not grey:
        return f"{black:0{width}b}"[::-1].encode().translate(_BLACK_DIGITS)
    # Binary digits read as hex give each pixel a digit of its own, so the planes can be added.
    both = 2 * int(f"{black:b}", 16) + int(f"{grey:b}", 16)
    return f"{both:0{width}x}"[::-1].encode().translate(_SHADE_DIGITS)
