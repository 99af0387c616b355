"""What lies behind a drive letter, and the drive that is kept in memory."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple, Protocol

from psioncrib.runtime.files.names import DrivePath, FileName

CAPACITY = 8 * 1024 * 1024  # The bytes on a drive, which is the size of the largest pack (disk).
OVERHEAD = 512  # Each file or folder also takes this many bytes, which limits their number.


class Entry(NamedTuple):
    """What a directory says of one file or folder."""

    is_folder: bool
    size: int = 0
    modified: float = 0.0  # Seconds since 1970
    read_only: bool = False


class Volume(Protocol):
    """The storage behind a drive. `FileSystem` checks first that a file is, or is not, there."""

    def entry(self, place: DrivePath) -> Entry | None:
        """Return the file or folder that is there, if any. The empty path is the root."""

    def entries(self, folder: DrivePath) -> Mapping[str, Entry] | None:
        """Return what a folder holds, or None if there is no such folder."""

    def read(self, place: DrivePath) -> bytes: ...

    def write(self, place: DrivePath, data: bytes) -> None: ...

    def make_folder(self, place: DrivePath) -> None: ...

    def remove(self, place: DrivePath) -> None: ...

    def rename(self, place: DrivePath, new: DrivePath) -> None: ...

    def set_read_only(self, place: DrivePath, read_only: bool) -> None: ...

    def set_date(self, place: DrivePath, date: datetime) -> None: ...

    def lock(self, place: DrivePath) -> bool:
        """Keep other runs from changing a file, or return False if one already has it."""

    def unlock(self, place: DrivePath) -> None: ...


def walk(volume: Volume, depth: int = 64, top: DrivePath = ()) -> Iterator[tuple[DrivePath, Entry]]:
    """Yield the path and entry of everything on a volume."""
    for name, entry in sorted((volume.entries(top) or {}).items()):
        yield (*top, name), entry
        if entry.is_folder and depth > 1:
            yield from walk(volume, depth - 1, (*top, name))


class MemoryVolume:
    """A drive in memory. It lasts for one run, so it keeps no locks, attributes or dates."""

    def __init__(self, files: Mapping[DrivePath, bytes] | None = None) -> None:
        self.files: dict[DrivePath, bytes] = {}
        self._folders: dict[DrivePath, dict[str, Entry]] = {(): {}}
        for place, data in (files or {}).items():
            self.write(place, data)

    def entry(self, place: DrivePath) -> Entry | None:
        return self._folders.get(place[:-1], {}).get(place[-1]) if place else Entry(True)

    def entries(self, folder: DrivePath) -> Mapping[str, Entry] | None:
        return self._folders.get(folder)

    def read(self, place: DrivePath) -> bytes:
        return self.files[place]

    def write(self, place: DrivePath, data: bytes) -> None:
        self.make_folder(place[:-1])
        self.files[place] = data
        self._folders[place[:-1]][place[-1]] = Entry(False, len(data))

    def make_folder(self, place: DrivePath) -> None:
        if place not in self._folders:
            self.make_folder(place[:-1])
            self._folders[place] = {}
            self._folders[place[:-1]][place[-1]] = Entry(True)

    def remove(self, place: DrivePath) -> None:
        self.files.pop(place, None)
        self._folders.pop(place, None)
        del self._folders[place[:-1]][place[-1]]

    def rename(self, place: DrivePath, new: DrivePath) -> None:
        if place in self.files:
            self.write(new, self.files[place])
        else:
            self.make_folder(new)
            for name in list(self._folders[place]):
                self.rename((*place, name), (*new, name))
        self.remove(place)

    def set_read_only(self, place: DrivePath, read_only: bool) -> None:
        pass

    def set_date(self, place: DrivePath, date: datetime) -> None:
        pass

    def lock(self, place: DrivePath) -> bool:
        return True

    def unlock(self, place: DrivePath) -> None:
        pass


class PackageFile(NamedTuple):
    """A file that came with the program. It is never written."""

    place: tuple[str, ...]  # Its path in the package.
    entry: Entry
    read: Callable[[], bytes]


class PackageFiles(Protocol):
    """The files that came with the program, which stand in for any that its drives lack."""

    def find(self, wanted: DrivePath) -> PackageFile | None: ...

    def names(self, folder: DrivePath) -> Iterable[str]:
        """Return the names that `find` may know in this folder."""


@dataclass
class Drives:
    """All the files that a program can reach."""

    volumes: dict[str, Volume]  # The keys are drive letters. There is always an M.
    package: PackageFiles | None = None
    # On these drives, which are the user's own folders, only added bytes count towards CAPACITY.
    uncounted: frozenset[str] = frozenset()
    # These files seem to be on a drive but are not, such as a program that was just translated.
    placed: dict[FileName, bytes] = field(default_factory=dict)
    # This gives the paths that the program's code spells out, such as \CRIB\GFX\PEG.PIC. From them
    # the runtime works out which folders the program expects to exist.
    paths_in_code: Callable[[], Iterable[DrivePath]] = tuple
    write_protected: frozenset[str] = frozenset()  # Nothing on these drives can be changed.
