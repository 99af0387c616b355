"""Zip archives, from PKZIP 1.0 on."""

import os
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any, BinaryIO

from construct import (
    Bytes,
    Const,
    ConstructError,
    GreedyBytes,
    GreedyRange,
    Int16ul,
    Int32ul,
    Int64ul,
    Prefixed,
    Struct,
    this,
)

from psioncrib.formats.common import CHUNK_SIZE, FormatError, counted, parse_at
from psioncrib.formats.container_kinds import MAX_IMAGE_SIZE, Kind
from psioncrib.formats.containers.listing import (
    Container,
    InnerFile,
    UnpackBudget,
    dos_time,
    one_extent,
    split_path,
    stored_name,
)
from psioncrib.formats.containers.old_methods import explode, unshrink

_LOCAL, _LISTED, _DESCRIPTOR = b"PK\3\4", b"PK\1\2", b"PK\7\x08"
# The header before each file's data. The directory at the end of the zip is read by `zipfile`.
LOCAL_HEADER = Struct(
    signature=Const(_LOCAL),
    version=Int16ul,
    flags=Int16ul,
    method=Int16ul,
    time=Int16ul,
    date=Int16ul,
    crc=Int32ul,
    packed_size=Int32ul,
    size=Int32ul,
    name_size=Int16ul,
    extra_size=Int16ul,
    name=Bytes(this.name_size),
    extra=Bytes(this.extra_size),
)
EXTRA_FIELDS = GreedyRange(Struct(id=Int16ul, body=Prefixed(Int16ul, GreedyBytes)))
ZIP64_SIZES = Struct(size=Int64ul, packed_size=Int64ul)
UNICODE_PATH = Struct(version=Const(b"\1"), name_crc=Int32ul, name=GreedyBytes)
_ZIP64_ID, _UNICODE_PATH_ID = 1, 0x7075
_SEE_ZIP64 = 0xFFFFFFFF  # A size that means "the real size is in the Zip64 extra field".
_ENCRYPTED, _LARGE_WINDOW, _CODED_LITERALS, _SIZES_FOLLOW = 1, 2, 4, 8
_STORED, _SHRUNK, _IMPLODED, _DEFLATED = 0, 1, 6, 8
_BEST_DEFLATE_RATIO = 1032


def read_zip(stream: BinaryIO, budget: UnpackBudget) -> Container:
    """List a zip's files, by its directory or else by its local headers."""
    archive = _Zip(stream, budget)
    archive.check_directory_size()
    try:
        entries = zipfile.ZipFile(stream).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        members = tuple(archive.recover())
        if not members:
            raise FormatError("a zip archive that is damaged before its first file") from None
        lost = f"the zip's directory is lost, but {counted(len(members), 'file')} could be found"
        return Container(Kind.ZIP, members, damage=(lost,))
    budget.take(files=len(entries))
    files = (each for each in entries if not each.orig_filename.endswith(("/", "\\")))
    return Container(Kind.ZIP, tuple(map(archive.listed, files)))


def refuse_bomb(stream: BinaryIO, budget: UnpackBudget, depth: int) -> None:
    """Raise if a zip would unpack to more than the budget, counting nested zips `depth` deep.

    Only the zips' directories are read, so a zip bomb is refused long before unpacking would show
    it.
    """
    _Zip(stream, budget).check_directory_size()
    # Any damage is left for `read_zip` to report.
    with suppress(
        zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError, OSError
    ):
        archive = zipfile.ZipFile(stream)
        for entry in archive.infolist():
            budget.take(min(entry.file_size, entry.compress_size * _BEST_DEFLATE_RATIO), files=1)
            # An ordinary zip hardly shrinks when it is zipped again, so only one that does is
            # opened.
            shrinks = 2 * entry.compress_size < entry.file_size <= MAX_IMAGE_SIZE
            if depth > 0 and shrinks and entry.compress_type == _DEFLATED:
                with archive.open(entry) as inner:
                    if inner.read(len(_LOCAL)) == _LOCAL:
                        refuse_bomb(BytesIO(_LOCAL + inner.read(MAX_IMAGE_SIZE)), budget, depth - 1)


class _Zip:
    """Makes the entries of one zip from its local headers."""

    def __init__(self, stream: BinaryIO, budget: UnpackBudget) -> None:
        self._stream = stream
        self._size = stream.seek(0, os.SEEK_END)
        self._budget = budget

    def check_directory_size(self) -> None:
        """Raise if the directory has too many entries, before `zipfile` fills memory with them."""
        count = 0
        for end in range(self._size, 0, -CHUNK_SIZE):
            chunk = self._read(max(end - CHUNK_SIZE, 0), end)
            # The directory begins after the last local header.
            entries = chunk.rpartition(_LOCAL)[2].count(_LISTED)
            count += entries
            if count > self._budget.files_left:
                self._budget.take(files=count)
            if not entries or _LOCAL in chunk:
                break

    def listed(self, entry: zipfile.ZipInfo) -> InnerFile:
        """Return the entry for a file in the zip's directory."""
        header = self._header_at(entry.header_offset)
        if header is None:
            names = split_path(entry.orig_filename)
            return InnerFile(names, (), 0, damage="not where the zip says that it is")
        header.crc = entry.CRC
        header.packed_size, header.size = entry.compress_size, entry.file_size
        header.extra = entry.extra + header.extra
        return self._member(header)

    def recover(self) -> Iterator[InnerFile]:
        """Yield the files by their local headers, for a zip whose directory is lost."""
        header = self._header_at(self._find(_LOCAL, 0))
        while header:
            self._budget.take(files=1)
            sizes = _extra_field(header, _ZIP64_ID, ZIP64_SIZES)
            if sizes and header.size == _SEE_ZIP64:
                header.size, header.packed_size = sizes.size, sizes.packed_size
            if header.flags & _SIZES_FOLLOW and header.method == _DEFLATED:
                self._measure_deflated(header)
            elif header.flags & _SIZES_FOLLOW and not header.packed_size:
                self._measure_stored(header)
            if not header.name.endswith((b"/", b"\\")):
                yield self._member(header)
            header = self._header_at(self._find(_LOCAL, header.start + header.packed_size))

    def _measure_deflated(self, header: Any) -> None:
        """Fill in the sizes and CRC that follow a deflated file, by inflating it."""
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        self._stream.seek(header.start)
        packed = iter(partial(self._stream.read, CHUNK_SIZE), b"")
        header.size = header.crc = 0
        for chunk in _inflate(self._budget.bytes_left + 1, packed, inflater):
            header.size += len(chunk)
            header.crc = zlib.crc32(chunk, header.crc)
        end = self._stream.tell() - len(inflater.unused_data)
        header.packed_size = end - header.start
        stated = self._read(end, end + 8)
        if not inflater.eof:
            header.size += 1  # The overstated size gets the file reported as cut short.
        elif len(stated) == 8:
            header.crc = Int32ul.parse(stated.removeprefix(_DESCRIPTOR))

    def _measure_stored(self, header: Any) -> None:
        """Fill in the sizes and CRC of a stored file, from the descriptor that states its size."""
        end = self._find(_DESCRIPTOR, header.start)
        while end < self._size:
            stated = self._read(end + 4, end + 12)
            if stated[4:] == (end - header.start).to_bytes(8, "little")[:4]:
                header.size = header.packed_size = end - header.start
                header.crc = Int32ul.parse(stated)
                return
            self._budget.take(CHUNK_SIZE)  # Charging for each search keeps their number bounded.
            end = self._find(_DESCRIPTOR, end + 1)
        header.size = header.packed_size = end - header.start + 1

    def _member(self, header: Any) -> InnerFile:
        name = header.name
        unicode = _extra_field(header, _UNICODE_PATH_ID, UNICODE_PATH)
        if unicode and unicode.name and unicode.name_crc == zlib.crc32(name):
            name = unicode.name
        # Like a compressed file, an uncompressed one is cut off at its stated size.
        stored = min(header.packed_size, header.size if header.method == _STORED else self._size)
        file = InnerFile(
            split_path(stored_name(name)),
            one_extent(header.start, stored, self._size),
            header.size,
            modified=dos_time(header.date, header.time),
            crc=header.crc,
        )
        self._budget.take(header.name_size)
        if reason := _why_unreadable(header):
            return file._replace(extents=(), damage=reason)
        # The largest possible size is charged now, so a zip bomb is refused before it is unpacked.
        most = header.size
        if header.method in (_STORED, _DEFLATED):
            most = min(most, file.stored_size * _BEST_DEFLATE_RATIO)
        self._budget.take(max(most, file.stored_size))
        return file._replace(decompress=_decompressor(header))

    def _header_at(self, offset: int) -> Any:
        """Return the local header there, with the `start` of its file's data, or else None."""
        if not 0 <= offset < self._size:
            return None
        self._stream.seek(offset)
        try:
            header = LOCAL_HEADER.parse_stream(self._stream)
        except ConstructError:
            return None
        header.start = self._stream.tell()
        return header

    def _find(self, signature: bytes, offset: int) -> int:
        """Return the offset of the next such signature, or else the zip's size."""
        for start in range(offset, self._size, 4096):
            found = self._read(start, start + 4096 + len(signature)).find(signature)
            if found >= 0:
                return start + found
        return self._size

    def _read(self, start: int, end: int) -> bytes:
        self._stream.seek(start)
        return self._stream.read(end - start)


def _extra_field(header: Any, wanted: int, layout: Struct) -> Any:
    """Return the header's extra field with this id, or None."""
    for field in EXTRA_FIELDS.parse(header.extra) if header.extra else ():
        if field.id == wanted:
            return parse_at(layout, field.body, 0)[0]
    return None


def _why_unreadable(header: Any) -> str:
    if header.flags & _ENCRYPTED:
        return "locked with a password"
    if header.method in (_SHRUNK, _IMPLODED):
        if max(header.size, header.packed_size) > MAX_IMAGE_SIZE:
            return f"packed by PKZIP 1, and over that method's limit of {MAX_IMAGE_SIZE >> 20} MB"
    elif header.method not in (_STORED, _DEFLATED):
        name = zipfile.compressor_names.get(header.method, header.method)  # type: ignore[attr-defined]
        return f"packed by a method that we do not read ({name}): unpack the zip first"
    return ""


def _decompressor(header: Any) -> Callable[[Iterator[bytes]], Iterator[bytes]] | None:
    if header.method == _STORED:
        return None
    if header.method == _DEFLATED:
        return partial(_inflate, header.size)
    return partial(_unpack_old_method, header.method, header.flags, header.size)


def _unpack_old_method(
    method: int, flags: int, size: int, packed: Iterator[bytes]
) -> Iterator[bytes]:
    if method == _SHRUNK:
        yield unshrink(b"".join(packed), size)
    else:
        large, coded = bool(flags & _LARGE_WINDOW), bool(flags & _CODED_LITERALS)
        yield explode(b"".join(packed), size, large_window=large, coded_literals=coded)


def _inflate(most: int, packed: Iterator[bytes], inflater: Any = None) -> Iterator[bytes]:
    """Yield up to `most` inflated bytes, stopping at the first damage."""
    inflater = inflater or zlib.decompressobj(-zlib.MAX_WBITS)
    with suppress(zlib.error):
        for pending in packed:
            while most and (chunk := inflater.decompress(pending, min(most, CHUNK_SIZE))):
                most -= len(chunk)
                pending = inflater.unconsumed_tail
                yield chunk
                if inflater.eof:
                    break
            if inflater.eof or not most:
                return
