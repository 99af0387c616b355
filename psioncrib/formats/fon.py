"""FON files: proportional bitmap fonts, normal and fast, and collections of them."""

import struct
from binascii import crc_hqx
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

from construct import Array, Byte, Bytes, Int16ul, Int32ul, Optional, Padding, Prefixed, Struct

from psioncrib.formats import signatures
from psioncrib.formats.common import (
    ENCODING,
    FormatError,
    ParsedFile,
    Problems,
    check_size,
    check_tail,
    parse_at,
)
from psioncrib.formats.pic import Bitmap

SIGNATURES = signatures.FONT
NORMAL_SIGNATURE, FAST_SIGNATURE, COLLECTION_SIGNATURE = SIGNATURES
FLAGS = ("ascii", "cp850", "bold", "italic", "serif", "monospaced")
STYLES = ("bold", "underlined", "inverse", "double height", "mono", "italic")
CODES = 256
MAX_GLYPH_SIDE = 255
MAX_MEMBERS = 64  # One for each combination of styles.

HEADER = Struct(
    "signature" / Bytes(4),
    "version" / Int16ul,
    "crc" / Int16ul,  # The CRC of all that follows the header.
    "size" / Int16ul,  # The number of bytes after this field.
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
SIZE_COUNTS_FROM = 10  # The offset just after the header's `size` field.
# Psion's tools end a font with four zero bytes, and leave them out of its size.
_TRAILER = bytes(4)

# A collection's header. The distance to each font follows, counted from the end of its own field.
COLLECTION = Struct("signature" / Bytes(4), "version" / Int16ul, "count" / Int16ul, Padding(6))
# The record before each font of a collection. It is empty if no text style selects that font.
MEMBER = Prefixed(
    Int16ul, Optional(Struct(Padding(2), "style" / Byte, "added_style" / Byte, Padding(2)))
)


class Strip(Mapping[int, Bitmap]):
    """Maps codes to glyphs. Each is cut from the font's one bitmap only when it is asked for."""

    def __init__(self, rows: list[int], places: Mapping[int, tuple[int, int]]) -> None:
        """`rows` is the bitmap, and `places` has each glyph's x and width in it, in pixels."""
        self._rows = rows
        self._places = places

    def __getitem__(self, code: int) -> Bitmap:
        x, width = self._places[code]
        return Bitmap.from_rows(width, [row >> x & (1 << width) - 1 for row in self._rows])

    def __iter__(self) -> Iterator[int]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class StyledFont(NamedTuple):
    """A font in a collection of fonts, and the style of text that selects it."""

    style: int  # The gSTYLE bits of the text that this font is used for.
    added_style: int  # The style bits that the machine must still apply.
    font: "Fon"

    @property
    def description(self) -> str:
        styles = " ".join(name for bit, name in enumerate(STYLES) if self.style >> bit & 1)
        words = f"{self.font.name}, {self.font.height} high"
        return f"{words}, for {styles} text" if styles else words


@dataclass(frozen=True, kw_only=True)
class Fon(ParsedFile):
    """A font, or a collection of fonts."""

    name: str
    fast: bool  # Whether it has the "fast" layout, in which no glyph is over 8 pixels wide.
    height: int
    ascent: int
    descent: int
    digit_width: int
    max_width: int
    flags: tuple[str, ...]
    glyphs: Mapping[int, Bitmap]  # Keys are in code page 850. A glyph includes the gap after it.
    first: int = 0
    last: int = CODES - 1
    # These glyphs can be drawn, but have no width or are outside the range of a fast font.
    unlisted: Mapping[int, Bitmap] = field(default_factory=dict)
    # For a collection, the fields above describe its first font, and `members` has the others.
    members: tuple[StyledFont, ...] = ()

    @property
    def flag_bits(self) -> int:
        return sum(1 << FLAGS.index(flag) for flag in self.flags)

    @property
    def fonts(self) -> list["Fon"]:
        return [self, *(member.font for member in self.members)]

    def sheet(self) -> Bitmap:
        """Draw every glyph in a grid of 16 columns, so that its row and column give its code."""
        cell = max((glyph.width for glyph in self.glyphs.values()), default=0) + 2
        pitch = self.height + 2
        top, bottom = min(self.glyphs) // 16, max(self.glyphs) // 16
        rows = [0] * ((bottom - top + 1) * pitch)
        for code, glyph in self.glyphs.items():
            for y, row in enumerate(glyph.rows(), (code // 16 - top) * pitch + 1):
                rows[y] |= row << (code % 16 * cell + 1)
        return Bitmap.from_rows(16 * cell, rows)

    def specimen(self, text: str, max_width: int) -> Bitmap:
        """Draw as much of `text` as fits on one line, without the characters that are missing."""
        rows, x = [0] * self.height, 0
        for glyph in filter(None, map(self.glyphs.get, text.encode(ENCODING))):
            if x + glyph.width > max_width:
                break
            rows = [row | more << x for row, more in zip(rows, glyph.rows(), strict=True)]
            x += glyph.width
        return Bitmap.from_rows(x, rows)


def read_font(data: bytes) -> Fon:
    """Read a font of any kind. The rows that a truncated one has lost are blank."""
    check_size(data)
    if data.startswith(COLLECTION_SIGNATURE):
        return _read_collection(data)
    return _read_single(data)


def _read_collection(data: bytes) -> Fon:
    header, table = parse_at(COLLECTION, data, 0)
    if header and not 0 < header.count <= MAX_MEMBERS:
        raise FormatError(f"impossible number of fonts, {header.count:,}")
    distances = header and parse_at(Array(header.count, Int32ul), data, table)[0]
    if not distances:
        raise FormatError(f"truncated at byte {len(data):,}, in the list of fonts")
    starts = [table + 4 * number + far for number, far in enumerate(distances, 1)]
    problems = Problems()
    members = []
    for number, (start, end) in enumerate(pairwise([*starts, len(data)]), 1):
        try:
            member, at = parse_at(MEMBER, data, start)
            if at == start:
                raise FormatError(f"truncated at byte {len(data):,}, before it starts")
            font = _read_single(data[at:end])
        except FormatError as error:
            problems.damage.append(f"font {number}: {error}")
        else:
            problems.include(f"font {number}", font)
            style, added = (member.style, member.added_style) if member else (0, 0)
            members.append(StyledFont(style, added, font))
    if not members:
        raise FormatError(problems.damage[0])
    return replace(members[0].font, members=tuple(members[1:]), **problems.fields())


def _read_single(data: bytes) -> Fon:
    if not data.startswith((NORMAL_SIGNATURE, FAST_SIGNATURE)):
        raise FormatError("not a Series 3 font")
    header, start = parse_at(HEADER, data, 0)
    if header is None:
        raise FormatError(f"truncated at byte {len(data):,}, in the font's header")
    if not header.first <= header.last < CODES:
        raise FormatError(f"impossible range of characters, {header.first} to {header.last}")
    if not 0 < header.height <= MAX_GLYPH_SIDE:
        raise FormatError(f"impossible height, {header.height}")

    fast = header.signature == FAST_SIGNATURE
    layout = Bytes(CODES if fast else 2 * (header.last - header.first + 2))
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
    widest = 8 if fast else MAX_GLYPH_SIDE
    glyphs, unlisted, lost = {}, {}, 0
    for code, x, width in _fast_places(table) if fast else _normal_places(header, table):
        listed = width != 0 and header.first <= code <= header.last
        if not (0 <= width <= widest and x + width <= step * 8):
            if listed:
                lost += 1
        elif listed:
            glyphs[code] = x, width
        else:
            unlisted[code] = x, width
    if not glyphs:
        raise FormatError("the font has no glyphs")
    if lost:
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
        glyphs=Strip(rows, glyphs),
        first=header.first,
        last=header.last,
        unlisted=Strip(rows, unlisted),
        **problems.fields(),
    )


def _normal_places(header: Any, table: bytes) -> Iterator[tuple[int, int, int]]:
    """Yield each glyph's code, and its x and width in the font's bitmap.

    The table has a word for each code, which is 2 * x. Bit 0 is set if the code has no glyph.
    """
    words = struct.unpack(f"<{len(table) // 2}H", table)  # Many times faster than construct.
    for code, (word, following) in enumerate(pairwise(words), header.first):
        if not word & 1:
            yield code, word >> 1, (following >> 1) - (word >> 1)


def _fast_places(widths: bytes) -> Iterator[tuple[int, int, int]]:
    """Yield each glyph's code, x and width. Every glyph has one byte of each row."""
    return ((code, code * 8, width) for code, width in enumerate(widths))


def _check(header: Any, data: bytes, end: int, problems: Problems) -> None:
    """Record any fault in the font's length or CRC."""
    if len(data) < end:
        problems.damage.append(f"truncated at byte {len(data):,} of {end:,}, in the glyphs")
        return
    if (stated := header.size + SIZE_COUNTS_FROM) != end:
        problems.warnings.append(f"the file has {end:,} bytes, but says {stated:,}")
    if crc_hqx(data[HEADER.sizeof() : end], 0) != header.crc:
        problems.warnings.append("the font fails its CRC check")
    if data[end:] != _TRAILER:
        check_tail(data[end:], problems)
