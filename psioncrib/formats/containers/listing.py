"""The listing that every kind of container gives, and the limits on its size."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from psioncrib.formats.common import ENCODING, Checked, FormatError

MAX_MEMBERS = 50_000
MAX_FOLDERS = 32  # One within another, in a container
_MB = 1 << 20
# An empty pack shrinks a thousandfold, so a small zip has room for a few of the largest.
_FREE_SIZE, _MAX_RATIO = 32 * _MB, 50
MAX_UNPACKED = 1024 * _MB


class Content(NamedTuple):
    """The bytes of a file that was read from a container."""

    data: bytes
    damage: str = ""  # Why `data` is not the whole file, or empty if it is.


class InnerFile(NamedTuple):
    """One entry in a container's listing. It says where the file's bytes are, and holds none."""

    names: tuple[str, ...]  # Its folders and its own name as stored, which are unsafe in a path.
    extents: tuple[range, ...]  # The parts of the container that hold the file, in order.
    offset: int | None = None  # Where the file starts, if the container is an image.
    modified: datetime | None = None
    damage: str = ""  # What the listing already shows to be wrong with the file.
    decompress: Callable[[bytes], Content] | None = None  # It must pickle.

    @property
    def stored_size(self) -> int:
        return sum(map(len, self.extents))

    def read(self, container: bytes) -> Content:
        """Return the file's content, given the bytes of its container."""
        stored = b"".join(container[extent.start : extent.stop] for extent in self.extents)
        return self.decompress(stored) if self.decompress else Content(stored, self.damage)


def one_extent(start: int, size: int, container: bytes) -> tuple[range]:
    """Return the extents of a file that is stored in one piece, cut off at the container's end."""
    return (range(start, min(start + size, len(container))),)


@dataclass(frozen=True)
class Container(Checked):
    """A container's kind, such as "zip archive", and the entries of its files."""

    kind: str
    members: tuple[InnerFile, ...]


class OverLimitError(FormatError):
    """A container is past a limit, so its outermost container is refused too."""


class UnpackBudget:
    """Counts the bytes and files in one container, and in all those nested in it."""

    def __init__(self, size: int, room: int = MAX_UNPACKED) -> None:
        """`size` is the container's. `room` is what the command may still unpack in all."""
        self._own_limit = _FREE_SIZE + _MAX_RATIO * size
        self._limit = min(self._own_limit, room)
        self._members = 0
        self.used = 0

    @property
    def left(self) -> int:
        return self._limit - self.used

    def take(self, size: int, members: int = 1) -> None:
        """Count more bytes and files, and raise if that passes a limit."""
        self.used += size
        self._members += members
        if self._members > MAX_MEMBERS:
            raise OverLimitError(f"more files inside than the limit of {MAX_MEMBERS:,}")
        if self.used > self._own_limit:
            limit = f"{self._own_limit // _MB:,} MB"
            raise OverLimitError(f"unpacks to more than {limit}, the limit for a file of its size")
        if self.left < 0:
            limit = f"{MAX_UNPACKED // _MB:,} MB"
            raise OverLimitError(f"one command unpacks at most {limit}: give it less at a time")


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
