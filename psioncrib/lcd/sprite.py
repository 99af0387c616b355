"""Small pictures in the LCD's three shades."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageChops

from psioncrib.lcd.frame import Frame, Ink


class Sprite(NamedTuple):
    """Two one-bit masks. Where neither is set, the sprite is clear."""

    black: Image.Image
    grey: Image.Image

    @classmethod
    def from_art(cls, rows: Sequence[str]) -> "Sprite":
        """From rows of "#" for black, "+" for grey and "." for clear."""
        size = len(rows[0]), len(rows)
        art = "".join(rows)
        planes = (bytes(char == mark for char in art) for mark in "#+")
        return cls(*(Image.frombytes("1", size, plane, "raw", "1;8") for plane in planes))

    @property
    def width(self) -> int:
        return self.black.width

    @property
    def height(self) -> int:
        return self.black.height

    def inks(self) -> list[list[Ink]]:
        def ink(place: tuple[int, int]) -> Ink:
            if self.black.getpixel(place):
                return Ink.BLACK
            return Ink.GREY if self.grey.getpixel(place) else Ink.PAPER

        return [[ink((x, y)) for x in range(self.width)] for y in range(self.height)]

    def hollowed(self) -> "Sprite":
        """The outline in black, filled with grey."""
        inside = self.black
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            shifted = self.black.crop((dx, dy, self.width + dx, self.height + dy))
            inside = ImageChops.logical_and(inside, shifted)
        return Sprite(ImageChops.logical_xor(self.black, inside), inside)

    def draw(self, frame: Frame, x: int, y: int, ink: Ink = Ink.BLACK) -> None:
        """On a screen without grey, the grey is left out: dots would blur so small a picture."""
        if frame.grey is not None:
            frame.stamp(self.grey, x, y, Ink.GREY)
        frame.stamp(self.black, x, y, ink)


def read_sprites(sheet: str) -> dict[str, Sprite]:
    """After a paragraph of notes, strips of art side by side, each under its name."""
    strips = (strip.splitlines() for strip in sheet.split("\n\n")[1:])
    columns = (column for lines in strips for column in zip(*map(str.split, lines), strict=True))
    return {name: Sprite.from_art(rows) for name, *rows in columns}
