"""The frame buffer: a one-bit black plane and, on the Series 3a, a grey plane under it."""

from enum import IntEnum
from typing import NamedTuple

from PIL import Image, ImageChops


class Ink(IntEnum):
    PAPER = 0
    GREY = 1
    BLACK = 2


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column outside the rectangle."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The first row outside the rectangle."""
        return self.y + self.height

    def inset(self, by: int) -> "Rect":
        return Rect(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def widened(self, by: int) -> "Rect":
        """Grown by `by` on the left and on the right."""
        return Rect(self.x - by, self.y, self.width + 2 * by, self.height)

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.width, self.height)

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def encloses(self, other: "Rect") -> bool:
        return (
            self.x <= other.x
            and self.y <= other.y
            and other.right <= self.right
            and other.bottom <= self.bottom
        )


class Frame:
    """Drawing that falls off the screen is cut, and noted in `clipped` for the tests."""

    def __init__(self, width: int, height: int, *, grey: bool = False) -> None:
        self.width = width
        self.height = height
        self.black = Image.new("1", (width, height))
        self.grey = Image.new("1", (width, height)) if grey else None
        self.clipped: list[Rect] = []

    def fill(self, rect: Rect, ink: Ink = Ink.BLACK) -> None:
        if rect.width > 0 and rect.height > 0:
            self._paint(rect, ink, None)

    def stamp(self, mask: Image.Image, x: int, y: int, ink: Ink = Ink.BLACK) -> None:
        """Draw the set pixels of a one-bit image."""
        self._paint(Rect(x, y, *mask.size), ink, mask)

    def outline(self, rect: Rect, ink: Ink = Ink.BLACK, *, rounded: bool = False) -> None:
        """A one-pixel border just inside `rect`. `rounded` leaves out the corner pixels."""
        x, y, width, height = rect
        cut = int(rounded)
        for row in (y, rect.bottom - 1):
            self.fill(Rect(x + cut, row, width - 2 * cut, 1), ink)
        for column in (x, rect.right - 1):
            self.fill(Rect(column, y + cut, 1, height - 2 * cut), ink)

    def invert(self, rect: Rect) -> None:
        box = self._box(rect)
        area = self.black.crop(box)
        self.black.paste(ImageChops.logical_xor(area, Image.new("1", area.size, 255)), box)

    def inks(self) -> Image.Image:
        """An 8-bit image whose pixels are `Ink` values. Black hides grey."""
        image = Image.new("L", self.black.size, int(Ink.PAPER))
        if self.grey is not None:
            image.paste(int(Ink.GREY), mask=self.grey)
        image.paste(int(Ink.BLACK), mask=self.black)
        return image

    def _paint(self, rect: Rect, ink: Ink, mask: Image.Image | None) -> None:
        box = self._box(rect)
        # With no grey plane, grey is drawn black rather than lost.
        black = ink is Ink.BLACK or (ink is Ink.GREY and self.grey is None)
        self.black.paste(255 * black, box, mask)
        if self.grey is not None:
            self.grey.paste(255 * (ink is Ink.GREY), box, mask)

    def _box(self, rect: Rect) -> tuple[int, int, int, int]:
        if not Rect(0, 0, self.width, self.height).encloses(rect):
            self.clipped.append(rect)
        return rect.x, rect.y, rect.right, rect.bottom
