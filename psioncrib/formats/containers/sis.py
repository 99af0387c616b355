"""SIS installers for the Series 3, which have the Series 5's layout and installer version 16."""

import os
from collections.abc import Iterator
from typing import Any, BinaryIO

from construct import (
    Array,
    Computed,
    ConstructError,
    Int16ul,
    Int32ul,
    OneOf,
    Padding,
    Pointer,
    Struct,
    this,
)

from psioncrib.formats.common import FormatError
from psioncrib.formats.container_kinds import Kind
from psioncrib.formats.containers.listing import (
    Container,
    InnerFile,
    UnpackBudget,
    one_extent,
    split_path,
    stored_name,
)

_NAME = Struct(size=OneOf(Int32ul, range(1024)), offset=Int32ul)
_FILE = Struct(
    per_language=OneOf(Int32ul, {0, 1}),
    type=Int32ul,
    details=Int32ul,
    source=_NAME,
    destination=_NAME,
    versions=Computed(lambda file: file._.language_count if file.per_language else 1),
    sizes=Array(this.versions, Int32ul),
    offsets=Array(this.versions, Int32ul),
)
INSTALLER = Struct(
    Padding(18),  # Four UIDs and a checksum.
    "language_count" / OneOf(Int16ul, range(1, 100)),
    "file_count" / Int16ul,
    Padding(26),
    "languages_at" / Int32ul,
    "files_at" / Int32ul,
    "languages" / Pointer(this.languages_at, Array(this.language_count, Int16ul)),
    "files" / Pointer(this.files_at, Array(this.file_count, _FILE)),
)
# These types of file are not installed: text to show, another installer, and a name to remove.
_TEXT, _COMPONENT, _NO_CONTENT = 1, 2, 4
_ENGLISH = (1, 10, 20, 46, 47, 48)  # The language codes of the varieties of English.
_DEFAULT_DRIVE = "M"  # The internal drive. It stands in for "!:", where the user would choose.


def read_sis(stream: BinaryIO, budget: UnpackBudget) -> Container:
    """List an installer's files, under the paths where it puts them."""
    try:
        installer = INSTALLER.parse_stream(stream)
    except (ConstructError, ValueError) as error:
        raise FormatError("a SIS installer whose list of files is damaged") from error
    members = []
    for record in reversed(installer.files):  # The last in the list is installed first.
        if record.type != _NO_CONTENT:
            for file in _versions(stream, record, installer.languages):
                budget.take(file.stored_size, files=1)
                members.append(file)
    return Container(Kind.INSTALLER, tuple(members))


def _versions(stream: BinaryIO, record: Any, languages: list[int]) -> Iterator[InnerFile]:
    """Yield a file in each language. English, or else the first, is the one that is installed."""
    if record.type in (_TEXT, _COMPONENT):
        drive, names = "", split_path(_read_name(stream, record.source))[-1:]
    else:
        drive, _, path = _read_name(stream, record.destination).rpartition(":")
        drive = drive.upper() if drive.upper() in ("A", "B") else _DEFAULT_DRIVE
        names = split_path(path)
    installed = next((at for at, code in enumerate(languages) if code in _ENGLISH), 0)
    end = stream.seek(0, os.SEEK_END)
    for at, (offset, size) in enumerate(zip(record.offsets, record.sizes, strict=True)):
        extents = one_extent(offset, size, end)
        if at == installed or not record.per_language:
            yield InnerFile(names, extents, size, drive=drive)
        else:
            yield InnerFile((f"LANGUAGE{languages[at]}", *names), extents, size)


def _read_name(stream: BinaryIO, name: Any) -> str:
    stream.seek(name.offset)
    return stored_name(stream.read(name.size))
