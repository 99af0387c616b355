"""Pictures as PNG files."""

from io import BytesIO

from PIL import Image

from psioncrib.errors import PsioncribError
from psioncrib.graphics.palette import Palette
from psioncrib.graphics.picture import Picture

MAX_PIXELS = 64_000_000
_LEVELS = bytes.maketrans(b"\0\1\2", bytes([255, 128, 0]))


def to_image(picture: Picture, palette: Palette | None = None) -> Image.Image:
    """Return an image in white 255, grey 128 and black 0, or else in `palette`."""
    inks = b"".join(picture.inks())
    if palette is None:
        return Image.frombytes("L", picture.size, inks.translate(_LEVELS))
    image = Image.frombytes("P", picture.size, inks)
    image.putpalette(palette.levels)
    return image


def to_png(picture: Picture, palette: Palette | None = None, scale: int = 1) -> bytes:
    width, height = (side * scale for side in picture.size)
    if width * height > MAX_PIXELS:
        raise PsioncribError(f"{width}x{height} is over the limit of {MAX_PIXELS:,} pixels")
    return encode(to_image(picture, palette).resize((width, height), Image.Resampling.NEAREST))


def encode(image: Image.Image) -> bytes:
    png = BytesIO()
    image.save(png, "PNG")
    return png.getvalue()
