"""Finds programs, pictures, fonts and sounds in an image that has no directory for them.

A signature is not enough, since ROMs and translators have them all as plain strings. So the
header after it must make sense, and that also says where the file ends.
"""

import re
from collections.abc import Callable, Sequence

from construct import Array, Int32ul

from psioncrib.formats import fon, native, objectfile, pic, wve
from psioncrib.formats.common import MAX_FILE_SIZE, parse_at
from psioncrib.formats.containers.listing import InnerFile, UnpackBudget, one_extent

# The size in bytes and the name extension of a file that was found, or None if there is no file.
_SizeAndExtension = tuple[int, str] | None
_IDENTIFYING_SIZE = 128  # This many bytes of a file include its checksums, and so identify it.


def carve(data: bytes, budget: UnpackBudget, known: Sequence[InnerFile] = ()) -> list[InnerFile]:
    """Return the files that do not start within a `known` one, each named after its offset."""
    taken = bytearray(len(data) if known else 0)
    for member in known:
        for part in member.extents:
            taken[part.start : part.stop] = b"\1" * len(part)
    found = []
    at = 0
    while match := _SIGNATURES.search(data, at):
        start, at = match.span()
        budget.take(files=1)
        measured = None if known and taken[start] else _MEASURES[match[0]](data, start)
        if measured and measured[0] <= MAX_FILE_SIZE:
            size, extension = measured
            at = max(start + size, at)
            (part,) = one_extent(start, at - start, len(data))
            budget.take(len(part))
            found.append(InnerFile((f"{start:06X}.{extension}",), (part,), len(part), start))
    # A chip that is smaller than its address range is mirrored, so a dump repeats its content.
    # The repeats of `known` files are dropped.
    listed = {_start_of(member, data) for member in known}
    return [member for member in found if _start_of(member, data) not in listed]


def _start_of(member: InnerFile, data: bytes) -> bytes:
    part = member.extents[0][:_IDENTIFYING_SIZE]
    return data[part.start : part.stop]


def _is_version(word: int) -> bool:
    """Return whether a word is a Psion version: hex digits and a letter, such as 1.11F."""
    return 0x1000 <= word < 0x8000 and word & 15 > 9


def _object_file(data: bytes, start: int) -> _SizeAndExtension:
    first, end = parse_at(objectfile.FIRST_HEADER, data, start)
    if not first or first.format_version != 1 or first.second_header < end - start:
        return None
    second, _ = parse_at(objectfile.SECOND_HEADER, data, start + first.second_header)
    if not second or not first.second_header < second.table < second.file_size:
        return None
    extension = "OPA" if first.second_header > end - start else "OPO"
    return (second.file_size, extension) if _is_version(second.translator_version) else None


def _native_program(data: bytes, start: int) -> _SizeAndExtension:
    header, end = parse_at(native.HEADER, data, start)
    if not header or not _is_version(header.format_version) or header.header_size < end - start:
        return None
    inside = all(slot.offset + slot.size <= header.header_size for slot in header.slots)
    return (native.stated_size(header), "IMG") if inside else None


def _picture(data: bytes, start: int) -> _SizeAndExtension:
    header, table = parse_at(pic.HEADER, data, start)
    if not header or header.version != pic.VERSION or not 0 < header.count <= pic.MAX_BITMAPS:
        return None
    end = 0
    for _ in range(header.count):
        entry, table = parse_at(pic.ENTRY, data, table)
        if not entry or not 0 < entry.size == pic.row_size(entry.width) * entry.height:
            return None
        if table + entry.distance >= len(data):
            return None
        end = max(end, table + entry.distance + entry.size)
    return end - start, "PIC"


def _font(data: bytes, start: int) -> _SizeAndExtension:
    header, _ = parse_at(fon.HEADER, data, start)
    if not header or not header.first <= header.last < fon.CODES:
        return None
    is_valid = 0 < header.height == header.ascent + header.descent <= fon.MAX_GLYPH_SIDE
    size = header.size + fon.SIZE_COUNTS_FROM
    return (size, "FON") if is_valid and size > fon.HEADER.sizeof() else None


def _fonts(data: bytes, start: int) -> _SizeAndExtension:
    header, table = parse_at(fon.COLLECTION, data, start)
    if not header or not 0 < header.count <= fon.MAX_MEMBERS:
        return None
    distances, end = parse_at(Array(header.count, Int32ul), data, table)
    if not distances:
        return None
    # A collection ends where its last font does.
    _, last_start = parse_at(fon.MEMBER, data, end + distances[-1])
    if not data.startswith(fon.SIGNATURES, last_start):
        return None
    last_font = _font(data, last_start)
    if last_font is None:
        return None
    last_size, _ = last_font
    return last_start + last_size - start, "FON"


def _sound(data: bytes, start: int) -> _SizeAndExtension:
    header, end = parse_at(wve.HEADER, data, start)
    # Sound converters on the PC write the version with its two bytes swapped.
    is_valid = header and header.version in (0x100F, 0x0F10) and header.count
    return (end - start + header.count, "WVE") if is_valid else None


_MEASURES: dict[bytes, Callable[[bytes, int], _SizeAndExtension]] = {
    objectfile.SIGNATURE: _object_file,
    native.SIGNATURE: _native_program,
    pic.SIGNATURE: _picture,
    fon.NORMAL_SIGNATURE: _font,
    fon.FAST_SIGNATURE: _font,
    fon.COLLECTION_SIGNATURE: _fonts,
    wve.SIGNATURE: _sound,
}
_SIGNATURES = re.compile(b"|".join(map(re.escape, _MEASURES)))
