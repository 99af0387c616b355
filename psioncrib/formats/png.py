"""Pictures to PNG and back."""

import warnings
from io import BytesIO

from PIL import Image

from psioncrib.formats.common import FormatError
from psioncrib.formats.pic import MAX_BITMAP_SIZE, Bitmap, build_pic, row_size
from psioncrib.formats.picture import BLACK, GREY, SERIES_3A_ICON, WHITE, Picture

SIGNATURE = b"\x89PNG\r\n\x1a\n"
LEVELS = {WHITE: 255, GREY: 128, BLACK: 0}
MAX_PIXELS = 64_000_000

Colour = tuple[int, int, int]


def png_from_picture(
    picture: Picture, scale: int = 1, palette: tuple[Colour, Colour, Colour] | None = None
) -> bytes:
    """A greyscale PNG, or one in `palette`: the colours of white, grey and black."""
    width, height = (side * scale for side in picture.size)
    if width * height > MAX_PIXELS:
        raise FormatError(f"{width}x{height} is over the limit of {MAX_PIXELS:,} pixels")
    values = {shade: shade for shade in LEVELS} if palette else LEVELS
    image = Image.new("L", picture.size, values[WHITE])
    black, grey = picture.masks()
    if grey:
        image.paste(values[GREY], mask=grey)
    image.paste(values[BLACK], mask=black)
    if palette:
        image.putpalette([level for colour in palette for level in colour])
    png = BytesIO()
    image.resize((width, height), Image.Resampling.NEAREST).save(png, "PNG")
    return png.getvalue()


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
    paired = any(middle.pixels) or levels.size == SERIES_3A_ICON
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
