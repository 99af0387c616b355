"""Native programs (IMG, and most APP): 8086 code, of which only the header and icon are read."""

from dataclasses import dataclass
from typing import Any

from construct import Array, Const, Int16ul, Padding, Struct

from psioncrib.formats import pic, signatures
from psioncrib.formats.common import (
    FormatError,
    ParsedFile,
    Problems,
    check_size,
    check_tail,
    parse_at,
)

SIGNATURE = signatures.NATIVE_PROGRAM
PARAGRAPH = 16  # In bytes.

HEADER = Struct(
    Const(SIGNATURE),
    "format_version" / Int16ul,
    "header_size" / Int16ul,  # In bytes, including the embedded files.
    "code_paragraphs" / Int16ul,
    Padding(8),  # The entry point and the memory wanted.
    "data_size" / Int16ul,
    Padding(8),  # Checksums, version and priority.
    "slots" / Array(4, Struct(offset=Int16ul, size=Int16ul)),
)


@dataclass(frozen=True)
class NativeProgram(ParsedFile):
    """The sizes, icon and embedded files of a native program."""

    code_size: int
    data_size: int
    bitmaps: tuple[pic.Bitmap, ...]  # The bitmaps of the icon, which is the first embedded PIC.
    embedded: tuple[bytes, ...] = ()
    appended: bytes = b""  # Any bytes after the program's stated end.


def stated_size(header: Any) -> int:
    """Return the length of the file according to its header."""
    return int(header.header_size + header.code_paragraphs * PARAGRAPH + header.data_size)


def read_native_program(data: bytes) -> NativeProgram:
    check_size(data)
    if not data.startswith(SIGNATURE):
        raise FormatError("not a native Series 3 program")
    header, _ = parse_at(HEADER, data, 0)
    if header is None:
        raise FormatError(f"truncated at byte {len(data):,}, in the header")

    problems = Problems()
    embedded = [data[s.offset : s.offset + s.size] for s in header.slots if s.offset and s.size]
    icon = pic.read_icon_file(next((e for e in embedded if e.startswith(pic.SIGNATURE)), b""))
    problems.include("icon", icon)
    code_size = header.code_paragraphs * PARAGRAPH
    size = stated_size(header)
    if len(data) < size:
        problems.damage = [f"truncated at byte {len(data):,} of {size:,}"]
    check_tail(data[size:], problems)
    return NativeProgram(
        code_size, header.data_size, icon.bitmaps, tuple(embedded), data[size:], **problems.fields()
    )
