"""Zip archives, from PKZIP 1.0 on."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

from construct import Bytes, Const, Int16ul, Int32ul, Struct, this

from psioncrib.formats.common import ENCODING, FormatError, counted, parse_at
from psioncrib.formats.containers.listing import (
    MAX_MEMBERS,
    Container,
    Content,
    InnerFile,
    UnpackBudget,
    dos_time,
    one_extent,
)
from psioncrib.formats.containers.old_methods import explode, unshrink
from psioncrib.formats.identify import MAX_ZIP_SIZE

_LOCAL, _LISTED = b"PK\3\4", b"PK\1\2"
# This comes before each member's data. The directory at the end of the file is `zipfile`'s to read.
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
)
_ENCRYPTED, _LARGE_WINDOW, _CODED_LITERALS, _SIZES_FOLLOW = 1, 2, 4, 8
_STORED, _SHRUNK, _IMPLODED, _DEFLATED = 0, 1, 6, 8
_STEP = 1 << 16


def read_zip(data: bytes, budget: UnpackBudget) -> Container:
    """List a zip's files, by its directory or else by its local headers."""
    if len(data) > MAX_ZIP_SIZE:
        raise FormatError(f"a zip archive larger than the limit of {MAX_ZIP_SIZE >> 20} MB")
    if (listed := data.count(_LISTED)) > MAX_MEMBERS:
        budget.take(0, listed)
    try:
        entries = zipfile.ZipFile(BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        members = tuple(_recover(data, budget))
        if not members:
            raise FormatError("a zip archive that is damaged before its first file") from None
        lost = f"the zip's directory is lost, but {counted(len(members), 'file')} could be found"
        return Container("zip archive", members, damage=(lost,))
    # Nothing unpacks to more than it says, so a bomb is refused before any work is done.
    budget.take(sum(max(each.file_size, each.compress_size) for each in entries), len(entries))
    files = (each for each in entries if not each.orig_filename.endswith(("/", "\\")))
    return Container("zip archive", tuple(_listed(data, entry, budget) for entry in files))


def _listed(data: bytes, entry: zipfile.ZipInfo, budget: UnpackBudget) -> InnerFile:
    """Return the entry for a file in the zip's directory."""
    header, start = None, 0
    if 0 <= entry.header_offset < len(data):
        header, start = parse_at(LOCAL_HEADER, data, entry.header_offset)
    if header is None:
        return InnerFile(
            _names(entry.orig_filename), (), damage="not where the zip says that it is"
        )
    budget.take(header.name_size, 0)
    header.crc, header.packed_size, header.size = entry.CRC, entry.compress_size, entry.file_size
    return _member(header, data, start + header.extra_size)


def _recover(data: bytes, budget: UnpackBudget) -> Iterator[InnerFile]:
    """Yield the files by their local headers, for a zip whose directory is lost."""
    at = 0
    while (at := data.find(_LOCAL, at)) >= 0:
        header, start = parse_at(LOCAL_HEADER, data, at)
        if header is None:
            break
        start += header.extra_size
        if header.flags & _SIZES_FOLLOW and header.method == _DEFLATED:
            content, taken = _inflate(memoryview(data)[start:], budget.left + 1)
            header.crc, header.packed_size, header.size = zlib.crc32(content), taken, len(content)
            if header.crc.to_bytes(4, "little") not in data[start + taken : start + taken + 8]:
                header.size += 1
        budget.take(header.size)
        if not header.name.endswith((b"/", b"\\")):
            yield _member(header, data, start)
        at = start + header.packed_size


def _member(header: Any, data: bytes, start: int) -> InnerFile:
    return InnerFile(
        _names(_decoded(header.name)),
        one_extent(start, header.packed_size, data),
        modified=dos_time(header.date, header.time),
        decompress=partial(_decompress, header.method, header.flags, header.size, header.crc),
    )


def _decompress(method: int, flags: int, size: int, crc: int, packed: bytes) -> Content:
    """Return as much of a member as is sound, and never more than its stated `size`."""
    if flags & _ENCRYPTED:
        return Content(b"", "locked with a password")
    if method == _STORED:
        data = packed[:size]
    elif method == _DEFLATED:
        data, _ = _inflate(memoryview(packed), size)
    elif method == _SHRUNK:
        data = unshrink(packed, size)
    elif method == _IMPLODED:
        large, coded = bool(flags & _LARGE_WINDOW), bool(flags & _CODED_LITERALS)
        data = explode(packed, size, large_window=large, coded_literals=coded)
    else:
        name = zipfile.compressor_names.get(method, method)  # type: ignore[attr-defined]
        advice = "unpack the zip first"
        return Content(b"", f"packed by a method that we do not read ({name}): {advice}")
    if len(data) < size:
        return Content(data, f"the zip has only its first {counted(len(data), 'byte')}")
    return Content(data, "" if zlib.crc32(data) == crc else "fails the zip's CRC check")


def _inflate(packed: memoryview, most: int) -> tuple[bytes, int]:
    """Return up to `most` inflated bytes, and how many packed bytes they took."""
    inflater, parts, at = zlib.decompressobj(-zlib.MAX_WBITS), [], 0
    with suppress(zlib.error):
        while most > 0 and not inflater.eof and (step := packed[at : at + _STEP]):
            parts.append(inflater.decompress(step, most))
            most -= len(parts[-1])
            at += len(step)
    return b"".join(parts), at - len(inflater.unused_data)


def _decoded(name: bytes) -> str:
    """Decode a name as UTF-8, or else as code page 850. Many zips do not say which they use."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode(ENCODING)


def _names(path: str) -> tuple[str, ...]:
    return tuple(re.split(r"[/\\]", path))
