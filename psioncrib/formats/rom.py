"""ROM images of the Series 3 family: which machine each is for, and the files in it."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from construct import Array, Byte, Bytes, Int16ul, Int24ul, Padding, Struct

from psioncrib.formats import signatures
from psioncrib.formats.common import (
    ENCODING,
    FormatError,
    ParsedFile,
    Problems,
    check_size,
    parse_at,
)

DIRECTORY = Struct(
    "size" / Int16ul,  # In bytes, counting the header and the entries.
    Padding(6),
    "version" / Int16ul,
)
# `place` locates a file. On the Series 3 it is the distance from the directory, in units of 16
# bytes. On later machines it is an offset in the 64 KB bank that `bank` names.
ENTRY = Struct(place=Int16ul, size=Int24ul, bank=Byte, name=Bytes(14))

_FIRST_NAME = re.compile(re.escape(signatures.ROM_DIRECTORY))
_NAME_AT = 6  # The offset of the name in an entry.
_PARAGRAPH = 16
_SIZES = (512 << 10, 1 << 20, 2 << 20)
_LATER_MACHINES = {"4": "siena", "5": "s3c"}  # The key is the first digit of the ROM's version.


class RomFile(NamedTuple):
    """One file in a ROM's directory."""

    name: str  # The name is unsafe in a path, and two files can share one.
    offset: int
    data: bytes


@dataclass(frozen=True, kw_only=True)
class Rom(ParsedFile):
    """A ROM image's machine, version and files."""

    machine: str  # Such as "s3" or "siena". A later model that is not known counts as "s3a".
    version: str
    files: tuple[RomFile, ...]

    def find(self, name: str) -> RomFile | None:
        return next((file for file in self.files if file.name == name), None)


def is_rom(data: bytes) -> bool:
    """Return whether the data has a ROM's directory, which may be anywhere in it."""
    return _find_directory(data) is not None


def read_rom(data: bytes) -> Rom:
    check_size(data)
    found = _find_directory(data)
    if found is None:
        raise FormatError("not a Series 3 or 3a ROM image" if data else "the file is empty")
    # Addresses count back from the image's end, so a wrong length would misplace every file.
    if len(data) not in _SIZES:
        raise FormatError(
            f"not a whole ROM image: it has {len(data):,} bytes, and a ROM has 512 KB, 1 MB or 2 MB"
        )
    start, version, entries = found
    banked = entries[0].bank != 0
    problems = Problems()
    files = []
    for entry in entries:
        name = entry.name.partition(b"\0")[0].decode(ENCODING)
        address = entry.bank << 16 | entry.place if banked else start + entry.place * _PARAGRAPH
        offset = address % len(data)
        if banked and address < (1 << 24) - len(data):
            raise FormatError(f"not a whole ROM image: {name} lies outside its {len(data):,} bytes")
        if offset + entry.size > len(data):
            problems.damage.append(f"{name} runs past the end of the ROM")
        files.append(RomFile(name, offset, data[offset : offset + entry.size]))
    digits = f"{version:04X}"
    return Rom(
        machine=_LATER_MACHINES.get(digits[0], "s3a") if banked else "s3",
        version=f"{digits[0]}.{digits[1:]}",
        files=tuple(files),
        **problems.fields(),
    )


def _find_directory(data: bytes) -> tuple[int, int, Any] | None:
    """Return the directory's offset, the ROM's version and the entries, or None."""
    for match in _FIRST_NAME.finditer(data):
        start = match.start() - _NAME_AT - DIRECTORY.sizeof()
        if start < 0 or start % _PARAGRAPH:
            continue
        header, table = parse_at(DIRECTORY, data, start)
        count, spare = divmod(header.size - DIRECTORY.sizeof(), ENTRY.sizeof())
        if count > 0 and not spare:
            entries, _ = parse_at(Array(count, ENTRY), data, table)
            if entries is not None:
                return start, header.version, entries
    return None
