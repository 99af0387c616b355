"""The colours of the LCD."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:  # The file tools want the colours without the cost of importing Pillow.
    from PIL import Image

    from psioncrib.lcd.frame import Frame

RGB = tuple[int, int, int]


class Palette(NamedTuple):
    """A shade for each `Ink`, which indexes it."""

    paper: RGB
    grey: RGB
    black: RGB


PALETTES = {
    "green": Palette((170, 186, 153), (112, 125, 103), (30, 36, 32)),
    "amber": Palette((232, 184, 102), (166, 120, 60), (46, 28, 14)),
}


def to_image(frame: Frame, palette: str) -> Image.Image:
    """The frame at 1x in the named palette: a "P" image whose indexes are `Ink` values."""
    return tint(frame.inks(), PALETTES[palette])


def tint(inks: Image.Image, palette: Palette) -> Image.Image:
    """Give an image of `Ink` values its colours, in place."""
    inks.putpalette([level for shade in palette for level in shade])
    return inks
