"""The encoder for kitty's graphics protocol."""

import base64
import io

from PIL import Image

from psioncrib.terminal.palette import Palette, tint
from psioncrib.terminal.raster import Raster

_CHUNK = 4096
# Far from the small numbers that other programs give their images.
_FIRST_ID = 0x505300


def kitty(raster: Raster, palette: Palette, number: int) -> str:
    """Draws at the cursor, in place of any earlier image of this number.

    The picture is scaled here, because the terminal would smooth it.
    """
    height = len(raster.lines)
    inks = Image.frombytes("L", (len(raster.lines[0]), height), b"".join(raster.lines))
    width = inks.width * raster.scale
    image = inks.resize((width, height), Image.Resampling.NEAREST)
    image = image.crop((-raster.left, 0, raster.width - raster.left, height))
    png = io.BytesIO()
    tint(image, palette).save(png, "PNG", compress_level=1)
    data = base64.b64encode(png.getvalue()).decode()
    first = f"a=T,f=100,i={_FIRST_ID + number},C=1,"
    return "".join(
        _command(f"{'' if at else first}m={int(at + _CHUNK < len(data))}", data[at : at + _CHUNK])
        for at in range(0, len(data), _CHUNK)
    )


def delete_images(count: int) -> str:
    """Removes images 0 to `count` - 1, and frees their data."""
    return "".join(_command(f"a=d,d=I,i={_FIRST_ID + number}") for number in range(count))


def _command(keys: str, payload: str = "") -> str:
    return f"\x1b_G{keys},q=2;{payload}\x1b\\"
