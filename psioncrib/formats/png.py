"""A PNG as a PIC, for an icon."""

import warnings
from io import BytesIO

from PIL import Image

from psioncrib.formats.common import FormatError
from psioncrib.formats.pairs import LARGE_ICON
from psioncrib.formats.pic import MAX_BITMAP_SIZE, Bitmap, build_pic, row_size

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def pic_from_png(png: bytes, *, grey: bool = True) -> bytes:
    """A PIC file in the nearest shades. Transparent pixels are white.

    With `grey`, there is a second plane if the image has any grey or is a 48x48 icon.
    """
    levels = _read_levels(png)

    def plane(low: int, high: int) -> Bitmap:
        return Bitmap.from_mask(levels.point([255 * (low <= v < high) for v in range(256)], "1"))

    if not grey:
        return build_pic([plane(0, 128)])
    black, middle = plane(0, 85), plane(85, 192)
    paired = any(middle.pixels) or levels.size == LARGE_ICON
    return build_pic([black, middle] if paired else [black])


def _read_levels(png: bytes) -> Image.Image:
    try:
        # Our own limit, checked before any pixel is decoded, is far below Pillow's.
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(BytesIO(png), formats=["PNG"])
        if row_size(image.width) * image.height > MAX_BITMAP_SIZE:
            raise FormatError(f"{image.width}x{image.height} is too large for a PIC")
        if image.mode == "I;16":
            image = image.point(lambda level: level / 257)
        paper = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(paper, image.convert("RGBA")).convert("L")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise FormatError("not a readable PNG file") from error
