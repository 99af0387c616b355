"""Converts a PNG to the bitmaps of a PIC."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, ImageSequence

from psioncrib.formats.common import FormatError
from psioncrib.formats.pairs import LARGE_ICON
from psioncrib.formats.pic import MAX_BITMAP_SIZE, Bitmap, build_pic, row_size

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_DARKEST_BACKGROUND = 150  # On a scale of 0 to 255, the darkest level that counts as background.


def pic_from_png(png: bytes, *, grey: bool = True) -> bytes:
    """Return a PIC file of a PNG's first frame."""
    return build_pic(next(pictures_in_png(png, grey=grey)))


def pictures_in_png(png: bytes, *, grey: bool = True) -> Iterator[list[Bitmap]]:
    """Yield the planes of each frame, in the nearest shades. Transparent pixels are white.

    With `grey`, there is a second plane if the frame has any grey or is a 48x48 icon.
    """
    with open_png(png) as image:
        if row_size(image.width) * image.height > MAX_BITMAP_SIZE:
            size = f"{image.width}x{image.height}"
            raise FormatError(f"{size} is too large for a PIC, whose limit is about 720x720")
        for frame in ImageSequence.Iterator(image):
            yield _planes(_levels(frame), grey)


def _planes(levels: Image.Image, grey: bool) -> list[Bitmap]:
    def plane(low: int, high: int) -> Bitmap:
        return Bitmap.from_mask(
            levels.point([255 if low <= v < high else 0 for v in range(256)], "1")
        )

    if not grey:
        return [plane(0, 128)]
    black, middle = plane(0, 85), plane(85, 192)
    return [black, middle] if any(middle.pixels) or levels.size == LARGE_ICON else [black]


def _untinted(image: Image.Image) -> Image.Image:
    """Return the image in greys, with a light, coloured background turned white.

    The image may show an LCD, whose blank pixels are pale green and not white.
    """
    levels = image.convert("L")
    lightest = max(levels.tobytes())
    red, green, blue, _ = image.split()
    if lightest < _DARKEST_BACKGROUND or red == green == blue:
        return levels
    return levels.point([min(level * 255 // lightest, 255) for level in range(256)])


def _levels(image: Image.Image) -> Image.Image:
    """Return the image in grey levels from 0 to 255, on a white background."""
    if image.mode == "I;16":
        image = image.point(lambda level: level / 257)
    paper = Image.new("RGBA", image.size, "white")
    return _untinted(Image.alpha_composite(paper, image.convert("RGBA")))


@contextmanager
def open_png(png: bytes) -> Iterator[Image.Image]:
    """Open a PNG without decoding it, so the caller can check its size. Raises FormatError."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Our limits are below Pillow's.
            image = Image.open(BytesIO(png), formats=["PNG"])
        yield image
    except (OSError, EOFError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise FormatError("not a readable PNG file") from error
