"""Writes a program's screen as a PNG file, and names such files."""

import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from psioncrib.errors import PsioncribError
from psioncrib.graphics.palette import PALETTES
from psioncrib.graphics.picture import Picture
from psioncrib.storage.atomic import write_atomically
from psioncrib.ui.program import Screen


def write_screenshot(path: Path, screen: Screen, *, coloured: bool) -> None:
    """Write the screen at 1x, in the LCD's colours or else in black 0, grey 128 and white 255."""
    write_picture(path, screen.picture(), screen.palette if coloured else None)


def write_picture(path: Path, picture: Picture, palette: str | None = None) -> None:
    from psioncrib.graphics.png import encode, to_image  # Pillow would hold up a first frame.

    image = to_image(picture, PALETTES[palette]).convert("RGB") if palette else to_image(picture)
    write_atomically(path, encode(image))


def check_gif_name(path: Path) -> None:
    """Raise before a run, if its film could not be saved under this name."""
    if path.suffix.lower() != ".gif":
        raise PsioncribError(f"{path}: the film is a GIF, so give a name that ends in .gif")
    if not path.parent.is_dir():
        raise PsioncribError(f"{path}: cannot write: there is no such folder")
    with suppress(OSError), path.open("rb") as old:
        if not b"GIF8".startswith(old.read(4)):
            raise PsioncribError(
                f"{path}: it is already there and is no GIF, so it is not replaced"
            )


def shot_path(screenshot: Path | None, stem: str, number: int) -> Path:
    """Name a screenshot that is taken during a run, by numbering the --screenshot file.

    With no such file it is STEM-N.png in the current folder, where it replaces nothing.
    """
    if screenshot:
        return screenshot.with_name(f"{screenshot.stem}-{number}.png")
    paths = (Path(f"{stem}-{each}.png") for each in count(number))
    return next(path for path in paths if not os.path.lexists(path))
