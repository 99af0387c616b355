"""Tar archives. A compressed one is decompressed before it comes here."""

import os
import tarfile
from contextlib import suppress
from datetime import datetime
from typing import Any, BinaryIO

from psioncrib.formats.common import FormatError, counted
from psioncrib.formats.container_kinds import Kind
from psioncrib.formats.containers.listing import (
    Container,
    InnerFile,
    UnpackBudget,
    links_skipped,
    one_extent,
    split_path,
    stored_name,
)

_LONGEST_HEADER = 1 << 16


def read_tar(stream: BinaryIO, budget: UnpackBudget) -> Container:
    """List a tar's files. Of two with one name the later counts, as it does for tar itself."""
    size = stream.seek(0, os.SEEK_END)
    files: dict[str, InnerFile] = {}
    links = 0
    entries, end = _read_headers(stream, budget)
    for entry in entries:
        names = split_path(stored_name(entry.name.encode(errors="surrogateescape")))
        if entry.isfile():
            files[entry.name] = _file(names, entry, size)
        elif entry.islnk() and entry.linkname in files:
            files[entry.name] = files[entry.linkname]._replace(names=names)
        elif not entry.isdir():
            links += 1
    budget.take(sum(file.stored_size for file in files.values()))
    damage = []
    stream.seek(min(end, size))
    if end > size or any(stream.read(tarfile.BLOCKSIZE)):
        if not files:
            raise FormatError("a tar archive that is damaged before its first file")
        damage.append(f"the tar archive breaks off after {counted(len(files), 'file')}")
    members = tuple(files.values())
    return Container(Kind.TAR, members, warnings=links_skipped(links), damage=tuple(damage))


class _HeaderStream:
    """A stream that refuses long reads. `tarfile` would load a header of any stated size."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.seek, self.tell = stream.seek, stream.tell

    def read(self, size: int) -> bytes:
        if not 0 <= size <= _LONGEST_HEADER:
            raise tarfile.ReadError("the header is too long")
        return self._stream.read(size)


def _read_headers(stream: BinaryIO, budget: UnpackBudget) -> tuple[list[tarfile.TarInfo], int]:
    """Return the entries before any damage, and the offset after the last one's data."""
    entries, end = [], 0
    stream.seek(0)
    headers: Any = _HeaderStream(stream)
    with (
        suppress(tarfile.TarError, ValueError, OverflowError, IndexError, RecursionError),
        tarfile.TarFile(fileobj=headers, encoding="utf-8") as archive,
    ):
        for entry in archive:
            if entry.size < 0 or archive.offset <= end:
                break
            budget.take(len(entry.name), files=1)
            entries.append(entry)
            end = archive.offset
    return entries, end


def _file(names: tuple[str, ...], entry: tarfile.TarInfo, archive_size: int) -> InnerFile:
    if entry.issparse():
        return InnerFile(names, (), 0, damage="stored as a sparse file: unpack the tar first")
    modified = None
    with suppress(ValueError, OverflowError, OSError):
        modified = datetime.fromtimestamp(entry.mtime)
    extents = one_extent(entry.offset_data, entry.size, archive_size)
    return InnerFile(names, extents, entry.size, modified=modified)
