"""The sixel encoder.

A *sixel* is a character that stands for a column of six pixels, and a *band* is a row of sixels. An
*ink* is a shade of the handheld's screen.
"""

import re
from functools import lru_cache

from psioncrib.displays.terminal.encoders.raster import Raster
from psioncrib.graphics.palette import Palette
from psioncrib.graphics.picture import Ink

_EMPTY = "?"
_LONG_RUN = re.compile(r"((.)\2\2\2\2*)")
_MARK = "%"  # No sixel is this character, so it can hold the place of a run.
_ONLY = {ink: bytes(value == ink for value in range(256)) for ink in (Ink.GREY, Ink.BLACK)}
_SIXELS = bytes((bits + ord(_EMPTY)) % 256 for bits in range(256))


def sixel(raster: Raster, palette: Palette) -> str:
    """Return codes that draw at the cursor. They avoid colour 0, some terminals' background."""
    lines = raster.lines
    colours = "".join(
        f"#{ink + 1};2;" + ";".join(str(round(level * 100 / 255)) for level in palette[ink])
        for ink in Ink
    )
    bands = "-".join(
        _band(lines[top : top + 6], raster.scale, raster.left, raster.width)
        for top in range(0, len(lines), 6)
    )
    # Mode 1 leaves unset pixels alone, so nothing flickers and a short last band spills nothing.
    return f'\x1bP0;1q"1;1;{raster.width};{len(lines)}{colours}{bands}\x1b\\'


@lru_cache(maxsize=1024)
def _band(lines: tuple[bytes, ...], scale: int, left: int, width: int) -> str:
    """Encode six lines: the background all the way across, then each ink over it."""
    passes = [f"#{Ink.PAPER + 1}" + _repeat(chr(_SIXELS[(1 << len(lines)) - 1]), width)]
    for ink, only in _ONLY.items():
        # One big number holds a byte for each column, so six sums build the whole band.
        bits = sum(int.from_bytes(line.translate(only)) << y for y, line in enumerate(lines))
        if bits:
            sixels = bits.to_bytes(len(lines[0])).translate(_SIXELS).decode().rstrip(_EMPTY)
            passes.append(f"#{ink + 1}{_repeat(_EMPTY, left)}{_widened(sixels, scale)}")
    return "$".join(passes)


def _widened(sixels: str, scale: int) -> str:
    """Stretch sixels by `scale`. Each long run becomes one repeat; the rest go in one pass."""
    parts = _LONG_RUN.split(sixels)
    runs = tuple(map(_repeat, parts[2::3], [len(run) * scale for run in parts[1::3]]))
    rest = _MARK.join(parts[::3]).encode()
    column = _repeat(_EMPTY, scale).encode()
    columns = bytearray(column * len(rest))
    for offset, byte in enumerate(column):
        if byte == ord(_EMPTY):
            columns[offset :: len(column)] = rest
    return columns.decode().replace(_repeat(_MARK, scale), "%s") % runs


@lru_cache(maxsize=4096)
def _repeat(char: str, count: int) -> str:
    return char * count if count < 4 else f"!{count}{char}"
