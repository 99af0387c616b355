"""A program's screen as a PNG file."""

from pathlib import Path

from psioncrib.graphics.palette import PALETTES
from psioncrib.storage.atomic import write_atomically
from psioncrib.ui.program import Screen


def write_screenshot(path: Path, screen: Screen, *, coloured: bool) -> None:
    """Write the screen at 1x, in the LCD's colours or else in black 0, grey 128 and white 255."""
    from psioncrib.graphics.png import encode, to_image  # Pillow would hold up a first frame.

    image = to_image(screen.picture(), PALETTES[screen.palette] if coloured else None)
    write_atomically(path, encode(image.convert("RGB") if coloured else image))
