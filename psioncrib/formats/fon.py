"""FON files, normal and fast: proportional bitmap fonts."""

from binascii import crc_hqx
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from construct import Array, Bytes, Int16ul, Padding, Struct

from psioncrib.formats.common import (
    ENCODING,
    Checked,
    FormatError,
    Problems,
    check_size,
    check_tail,
    parse_at,
)
from psioncrib.formats.pic import Bitmap

NORMAL_SIGNATURE, FAST_SIGNATURE = b"FON\xe3", b"FN1\xc5"
SIGNATURES = (NORMAL_SIGNATURE, FAST_SIGNATURE)
FLAGS = ("ascii", "cp850", "bold", "italic", "serif", "monospaced")
CODES = 256
MAX_GLYPH_SIDE = 255

HEADER = Struct(
    "signature" / Bytes(4),
    "version" / Int16ul,
    "crc" / Int16ul,  # Of all that follows the header.
    "size" / Int16ul,  # Of all that follows this word.
    "first" / Int16ul,
    "last" / Int16ul,
    "height" / Int16ul,
    "descent" / Int16ul,
    "ascent" / Int16ul,
    "digit_width" / Int16ul,
    "max_width" / Int16ul,
    "flags" / Int16ul,
    "name" / Bytes(16),
    "table_size" / Int16ul,
    Padding(8),
    "row_size" / Int16ul,
    Padding(8),
)
_SIZE_COUNTS_FROM = 10


@dataclass(frozen=True, kw_only=True)
class Fon(Checked):
    name: str
    fast: bool
    height: int
    ascent: int
    descent: int
    digit_width: int
    max_width: int
    flags: tuple[str, ...]
    glyphs: Mapping[int, Bitmap]  # By code page 850 code. A width includes the gap after it.

    def sheet(self) -> Bitmap:
        """Every glyph in a grid of 16 columns, so that its row and column spell its code."""
        cell = max((glyph.width for glyph in self.glyphs.values()), default=0) + 2
        pitch = self.height + 2
        top, bottom = min(self.glyphs) // 16, max(self.glyphs) // 16
        rows = [0] * ((bottom - top + 1) * pitch)
        for code, glyph in self.glyphs.items():
            for y, row in enumerate(glyph.rows(), (code // 16 - top) * pitch + 1):
                rows[y] |= row << (code % 16 * cell + 1)
        return Bitmap.from_rows(16 * cell, rows)

    def specimen(self, text: str, max_width: int) -> Bitmap:
        """As much of `text` as fits on one line. Characters that the font lacks are left out."""
        rows, x = [0] * self.height, 0
        for glyph in filter(None, map(self.glyphs.get, text.encode(ENCODING))):
            if x + glyph.width > max_width:
                break
            rows = [row | more << x for row, more in zip(rows, glyph.rows(), strict=True)]
            x += glyph.width
        return Bitmap.from_rows(x, rows)


def read_font(data: bytes) -> Fon:
    """Read a font of either kind. The rows that a truncated one has lost are blank."""
    check_size(data)
    if not data.startswith(SIGNATURES):
        raise FormatError("not a Series 3 font")
    header, start = parse_at(HEADER, data, 0)
    if header is None:
        raise FormatError(f"truncated at byte {len(data):,}, in the font's header")
    if not header.first <= header.last < CODES:
        raise FormatError(f"impossible range of characters, {header.first} to {header.last}")
    if not 0 < header.height <= MAX_GLYPH_SIDE:
        raise FormatError(f"impossible height, {header.height}")

    fast = header.signature == FAST_SIGNATURE
    layout = Bytes(CODES) if fast else Array(header.last - header.first + 2, Int16ul)
    table, strip = parse_at(layout, data, start)
    if table is None:
        raise FormatError(f"truncated at byte {len(data):,}, in the table of widths")
    step = CODES if fast else header.row_size
    end = strip + step * header.height
    rows = [
        int.from_bytes(data[at : at + step], "little")
        for at in (strip + y * step for y in range(header.height))
    ]

    problems = Problems()
    places = list(_fast_places(header, table) if fast else _normal_places(header, table))
    widest = 8 if fast else MAX_GLYPH_SIDE
    glyphs = {
        code: Bitmap.from_rows(width, [row >> x & (1 << width) - 1 for row in rows])
        for code, x, width in places
        if 0 < width <= widest and x + width <= step * 8
    }
    if not glyphs:
        raise FormatError("the font has no glyphs")
    if lost := sum(width != 0 for _, _, width in places) - len(glyphs):
        problems.damage.append(f"impossible widths: {lost} of the glyphs lost")
    _check(header, data, end, problems)
    return Fon(
        name=header.name.decode(ENCODING).rstrip(" \0"),
        fast=fast,
        height=header.height,
        ascent=header.ascent,
        descent=header.descent,
        digit_width=header.digit_width,
        max_width=header.max_width,
        flags=tuple(flag for bit, flag in enumerate(FLAGS) if header.flags >> bit & 1),
        glyphs=glyphs,
        **problems.fields(),
    )


def _normal_places(header: Any, table: list[int]) -> Iterator[tuple[int, int, int]]:
    """Code, x and width. Each word is twice an x, and odd if the glyph is missing."""
    for code, (word, following) in enumerate(pairwise(table), header.first):
        if not word & 1:
            yield code, word >> 1, (following >> 1) - (word >> 1)


def _fast_places(header: Any, widths: bytes) -> Iterator[tuple[int, int, int]]:
    for code in range(header.first, header.last + 1):
        yield code, code * 8, widths[code]


def _check(header: Any, data: bytes, end: int, problems: Problems) -> None:
    if len(data) < end:
        problems.damage.append(f"truncated at byte {len(data):,} of {end:,}, in the glyphs")
        return
    if (stated := header.size + _SIZE_COUNTS_FROM) != end:
        problems.warnings.append(f"the file has {end:,} bytes, but says {stated:,}")
    if crc_hqx(data[HEADER.sizeof() : end], 0) != header.crc:
        problems.warnings.append("the font fails its CRC check")
    check_tail(data[end:], problems)
