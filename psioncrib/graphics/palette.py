"""The colours of the LCD."""

from typing import NamedTuple

RGB = tuple[int, int, int]


class Palette(NamedTuple):
    """The colour of each `Ink`, which can be used as an index."""

    paper: RGB
    grey: RGB
    black: RGB

    @property
    def levels(self) -> bytes:
        """The three colours as nine bytes, which is how PNG and GIF store a palette."""
        return bytes(level for shade in self for level in shade)


CASE, LETTERING = (68, 68, 68), (198, 198, 198)  # The handheld's case, and its text
PALETTES = {
    "green": Palette((170, 186, 153), (112, 125, 103), (30, 36, 32)),
    "amber": Palette((232, 184, 102), (166, 120, 60), (46, 28, 14)),
}
