"""The listing that every kind of container gives, and the limits on its size."""

import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import BinaryIO, NamedTuple

from psioncrib.formats.common import (
    CHUNK_SIZE,
    ENCODING,
    DamagedError,
    FormatError,
    ParsedFile,
    counted,
)

MAX_FOLDER_DEPTH = 32  # Folders in a container may nest this deeply.
_MB, _GB = 1 << 20, 1 << 30
# A container may unpack to _BASE_SIZE bytes, plus _MAX_RATIO times its own size. A blank pack image
# shrinks a thousandfold, so even a small zip is given room for 32 images of 8 MB.
_BASE_SIZE, _MAX_RATIO = 256 * _MB, 50
# A container may hold _BASE_FILES files, plus one for each _BYTES_PER_FILE of its own size.
_BASE_FILES, _BYTES_PER_FILE = 50_000, 4096
MAX_UNPACKED = 64 * _GB  # The limit in bytes for all the containers of one command.


class InnerFile(NamedTuple):
    """One entry in a container's listing. It says where the file's bytes are, and holds none."""

    names: tuple[str, ...]  # The stored path, split into parts. These are unsafe to write to.
    extents: tuple[range, ...]  # The byte ranges of the container that hold the file, in order.
    size: int  # How many bytes the file should have.
    offset: int | None = None  # Where the file starts, if the container is an image.
    modified: datetime | None = None
    damage: str = ""  # What the listing already shows to be wrong with the file.
    crc: int | None = None
    # The function that unpacks the stored bytes. It goes to worker processes, so it must pickle.
    decompress: Callable[[Iterator[bytes]], Iterator[bytes]] | None = None
    drive: str = ""  # For a file in an installer, the letter of the drive that it is installed on.

    @property
    def stored_size(self) -> int:
        return sum(map(len, self.extents))

    @property
    def is_plain(self) -> bool:
        """Whether the file lies in its container as it is, in one piece."""
        return self.decompress is None and len(self.extents) == 1

    @property
    def is_known_whole(self) -> bool:
        """Whether the listing is enough to show that the file has no damage."""
        return self.crc is None and not self.damage and self.stored_size == self.size

    def chunks(self, container: BinaryIO) -> Iterator[bytes]:
        """Yield as much of the file as survives. Then raise `DamagedError`, if that was not all."""
        stored = _read_extents(container, self.extents)
        size = crc = 0
        for chunk in self.decompress(stored) if self.decompress else stored:
            size += len(chunk)
            if self.crc is not None:
                crc = zlib.crc32(chunk, crc)
            yield chunk
        if self.damage:
            raise DamagedError(self.damage)
        if size < self.size:
            raise DamagedError(truncation_message(size))
        if self.crc not in (None, crc):
            raise DamagedError("fails the zip's CRC check")


@dataclass(frozen=True)
class Container(ParsedFile):
    """A container's kind, such as "zip archive", and the entries of its files."""

    kind: str
    members: tuple[InnerFile, ...]
    # Folder paths. Only packs list them, to keep empty folders.
    folders: tuple[tuple[str, ...], ...] = ()


class OverLimitError(FormatError):
    """A container is past a limit, so its outermost container is refused too."""


class UnpackBudget:
    """Counts the bytes and files in one container, and in all those nested in it."""

    def __init__(self, size: int, room: int = MAX_UNPACKED) -> None:
        """In bytes: the container's `size`, and the `room` left of the command's own limit."""
        self._max_size = _BASE_SIZE + _MAX_RATIO * size
        self._max_files = _BASE_FILES + size // _BYTES_PER_FILE
        self._room = room
        self._files = 0
        self.used = 0

    @property
    def bytes_left(self) -> int:
        return min(self._max_size, self._room) - self.used

    @property
    def files_left(self) -> int:
        return self._max_files - self._files

    def take(self, size: int = 0, files: int = 0) -> None:
        """Count more bytes and files, and raise if that passes a limit."""
        self.used += size
        self._files += files
        if self.files_left < 0:
            limit = f"{self._max_files:,}"
            raise OverLimitError(
                f"more files inside than {limit}, the limit for a file of its size"
            )
        if self.used > self._max_size:
            limit = f"{self._max_size // _MB:,} MB"
            raise OverLimitError(f"unpacks to more than {limit}, the limit for a file of its size")
        if self.used > self._room:
            limit = f"{MAX_UNPACKED // _GB:,} GB"
            raise OverLimitError(f"one command unpacks at most {limit}: give it less at a time")


def one_extent(start: int, size: int, container_size: int) -> tuple[range]:
    """Return the extents of a file that is stored in one piece, cut off at the container's end."""
    return (range(min(start, container_size), min(start + size, container_size)),)


def truncation_message(size: int) -> str:
    """Return the message for a file of which this many bytes are left."""
    return f"its container has only its first {counted(size, 'byte')}"


def links_skipped(count: int) -> tuple[str, ...]:
    """Return the warning, if any, for a container that holds this many links or devices."""
    return (f"left out {counted(count, 'link')}",) if count else ()


def stored_name(name: bytes) -> str:
    """Decode a name as UTF-8, or else as code page 850. Few containers say which they use."""
    try:
        return name.decode()
    except UnicodeDecodeError:
        return name.decode(ENCODING)


def split_path(path: str) -> tuple[str, ...]:
    return tuple(re.split(r"[/\\]", path))


def dos_name(stored: bytes) -> str:
    """Return NAME.EXT from eleven characters that are padded with spaces."""
    stem, extension = (part.decode(ENCODING).rstrip(" \0") for part in (stored[:8], stored[8:]))
    return f"{stem}.{extension}" if extension else stem


def dos_time(date: int, time: int) -> datetime | None:
    """Return the time that two DOS words stand for, or None if they are not valid."""
    with suppress(ValueError):
        day = 1980 + (date >> 9), date >> 5 & 15, date & 31
        return datetime(*day, time >> 11, time >> 5 & 63, (time & 31) * 2)
    return None


def dos_fields(name: str, modified: datetime) -> dict[str, object]:
    """Return the `name`, `date` and `time` of a directory entry. DOS's years start in 1980."""
    stem, _, extension = name.partition(".")
    when = min(max(modified, datetime(1980, 1, 1)), datetime(2107, 12, 31))
    return {
        "name": f"{stem:8}{extension:3}".encode(ENCODING),
        "date": when.year - 1980 << 9 | when.month << 5 | when.day,
        "time": when.hour << 11 | when.minute << 5 | when.second // 2,
    }


def _read_extents(container: BinaryIO, extents: tuple[range, ...]) -> Iterator[bytes]:
    for extent in extents:
        for start in extent[::CHUNK_SIZE]:
            container.seek(start)
            yield container.read(min(CHUNK_SIZE, extent.stop - start))
