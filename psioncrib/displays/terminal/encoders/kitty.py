"""The encoder for kitty's graphics protocol."""

import base64
import struct
import zlib
from itertools import groupby

from psioncrib.displays.terminal.encoders.raster import Raster, stretched
from psioncrib.graphics.palette import Palette

_CHUNK = 4096  # The most base64 characters in one command
# Our ids are far from the small numbers that other programs give their images.
_FIRST_ID = 0x505300
_DIGITS = bytes.maketrans(b"\0\1\2", b"012")
# A row of a PNG begins with its filter. "Up" and a row of zeros repeat the row above.
_FILTER_NONE, _FILTER_UP = b"\0", b"\2"


def kitty(raster: Raster, palette: Palette, number: int) -> str:
    """Return codes that draw at the cursor, in place of any earlier image of this number.

    The picture is scaled here, because the terminal would smooth it. Without an id for the
    placement, Ghostty would keep every earlier one.
    """
    data = base64.b64encode(_png(raster, palette)).decode()
    first = f"a=T,f=100,i={_FIRST_ID + number},p=1,C=1,"
    return "".join(
        _command(f"{'' if at else first}m={int(at + _CHUNK < len(data))}", data[at : at + _CHUNK])
        for at in range(0, len(data), _CHUNK)
    )


def _png(raster: Raster, palette: Palette) -> bytes:
    """Encode a two-bit PNG. Pillow would work on each copy of a line, and be four times slower."""
    size = -(-raster.width // 4)
    margin = 4 * size - raster.left - len(raster.lines[0]) * raster.scale
    rows = []
    for line, copies in groupby(raster.lines):
        pixels = int(stretched(line.translate(_DIGITS), raster.scale), 4) << 2 * margin
        again = len(list(copies)) - 1
        rows.append(_FILTER_NONE + pixels.to_bytes(size) + (_FILTER_UP + bytes(size)) * again)
    chunks = (
        b"IHDR" + struct.pack(">2I5B", raster.width, len(raster.lines), 2, 3, 0, 0, 0),
        b"PLTE" + palette.levels,
        b"IDAT" + zlib.compress(b"".join(rows), 1),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )


def delete_images(count: int) -> str:
    """Return codes that remove images 0 to `count` - 1, and free their data."""
    return "".join(_command(f"a=d,d=I,i={_FIRST_ID + number}") for number in range(count))


def _command(keys: str, payload: str = "") -> str:
    return f"\x1b_G{keys},q=2;{payload}\x1b\\"
