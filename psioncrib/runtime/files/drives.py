"""What lies behind a drive letter: a folder of the user's, or files in memory."""

import os
import re
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.runtime.characters import UPPER, decode, encode
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import PART, DrivePath, FileName
from psioncrib.storage.atomic import DEVICES, write_atomically

if TYPE_CHECKING:
    from psioncrib.runtime.files.companions import Companions

CAPACITY = 8 * 1024 * 1024  # That of the largest pack
OVERHEAD = 512  # What each file or folder takes besides, so that their number is limited too
# Spelt as %XX in a name on the user's disk: what some system forbids, and a device's name.
_UNSAFE = re.compile(rf'[\x01-\x1f/<>"|\x7f]|%(?=[0-9A-F]{{2}})|^(?=(?:{DEVICES})(?:\.|$)).')
_SPELT = re.compile("%([0-7][0-9A-F])")


class Entry(NamedTuple):
    is_folder: bool
    size: int = 0
    modified: float = 0.0  # Seconds since 1970


class Volume(Protocol):
    """The file system checks first that a file or folder is, or is not, there."""

    def entries(self, folder: DrivePath) -> Mapping[str, Entry] | None:
        """None if there is no such folder."""

    def read(self, place: DrivePath) -> bytes: ...

    def write(self, place: DrivePath, data: bytes) -> None: ...

    def make_folder(self, place: DrivePath) -> None: ...

    def remove(self, place: DrivePath) -> None: ...

    def rename(self, place: DrivePath, new: DrivePath) -> None: ...


def walk(volume: Volume, depth: int = 64, top: DrivePath = ()) -> Iterator[tuple[DrivePath, Entry]]:
    for name, entry in sorted((volume.entries(top) or {}).items()):
        yield (*top, name), entry
        if entry.is_folder and depth > 1:
            yield from walk(volume, depth - 1, (*top, name))


class MemoryVolume:
    def __init__(self, files: Mapping[DrivePath, bytes] | None = None) -> None:
        self.files: dict[DrivePath, bytes] = dict(files or {})
        self._folders = {place[:end] for place in self.files for end in range(len(place))} | {()}

    def entries(self, folder: DrivePath) -> Mapping[str, Entry] | None:
        if folder not in self._folders:
            return None
        found = {place: Entry(False, len(data)) for place, data in self.files.items()}
        found |= dict.fromkeys(self._folders, Entry(True))
        return {place[-1]: each for place, each in found.items() if place and place[:-1] == folder}

    def read(self, place: DrivePath) -> bytes:
        return self.files[place]

    def write(self, place: DrivePath, data: bytes) -> None:
        self.files[place] = data
        self._folders.update(place[:end] for end in range(len(place)))

    def make_folder(self, place: DrivePath) -> None:
        self._folders.add(place)

    def remove(self, place: DrivePath) -> None:
        self.files.pop(place, None)
        self._folders.discard(place)

    def rename(self, place: DrivePath, new: DrivePath) -> None:
        def moved(each: DrivePath) -> DrivePath:
            return (*new, *each[len(place) :]) if each[: len(place)] == place else each

        self.files = {moved(each): data for each, data in self.files.items()}
        self._folders = set(map(moved, self._folders))


class FolderVolume:
    """Only plain files and folders with 8.3 names can be seen, in any letter case. Links cannot.

    `root` need not exist until something is written.
    """

    def __init__(self, root: Path) -> None:
        self.root = root

    def entries(self, folder: DrivePath) -> Mapping[str, Entry] | None:
        with _as_opl_error(Err.READ_FAILED):
            path = self._find(folder)
            if folder and not (path and path.is_dir()):
                return None
            return {name: entry_of(found) for name, found in _scan(path or self.root).items()}

    def read(self, place: DrivePath) -> bytes:
        with _as_opl_error(Err.READ_FAILED):
            return read_whole(self._existing(place))

    def write(self, place: DrivePath, data: bytes) -> None:
        with _as_opl_error(Err.WRITE_FAILED):
            path = self._find(place)
            if path and not os.access(path, os.W_OK):
                raise OplError(Err.ACCESS_DENIED)
            write_atomically(path or self._new(place), data)

    def make_folder(self, place: DrivePath) -> None:
        with _as_opl_error(Err.WRITE_FAILED):
            self._new(place).mkdir()

    def remove(self, place: DrivePath) -> None:
        with _as_opl_error(Err.ACCESS_DENIED):
            path = self._existing(place)
            path.rmdir() if path.is_dir() else path.unlink()

    def rename(self, place: DrivePath, new: DrivePath) -> None:
        with _as_opl_error(Err.ACCESS_DENIED):
            self._existing(place).rename(self._new(new))

    def _find(self, place: DrivePath) -> Path | None:
        """Every step is taken from a listing, so no name can lead anywhere else."""
        path = self.root
        for name in place:
            if (found := _scan(path).get(name)) is None:
                return None
            path /= found.name
        return path

    def _existing(self, place: DrivePath) -> Path:
        if not place or (path := self._find(place)) is None:
            raise OplError(Err.NO_FILE)
        return path

    def _new(self, place: DrivePath) -> Path:
        if not place or not PART.fullmatch(place[-1]):
            raise OplError(Err.BAD_NAME)
        self.root.mkdir(parents=True, exist_ok=True)
        if (folder := self._find(place[:-1])) is None:
            raise OplError(Err.NO_FOLDER)
        path = folder / name_on_disk(place[-1])
        if os.path.lexists(path):  # A link, say
            raise OplError(Err.ACCESS_DENIED)
        return path


def read_whole(path: Path) -> bytes:
    with _as_opl_error(Err.READ_FAILED), path.open("rb") as file:
        data = file.read(CAPACITY + 1)
    if len(data) > CAPACITY:
        raise OplError(Err.READ_FAILED, detail=f"{path.name} is larger than a drive")
    return data


def name_on_disk(name: str) -> str:
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name)


def name_on_drive(name: str) -> str | None:
    """What a program calls a file that has this name on the user's disk, if it can see it."""
    name = _SPELT.sub(lambda found: chr(int(found[1], 16)), name)
    name = decode(encode(name).translate(UPPER))
    return name if PART.fullmatch(name) and not name.endswith(".") else None


def _scan(folder: Path) -> dict[str, os.DirEntry[str]]:
    try:
        with os.scandir(folder) as listing:
            found = sorted(listing, key=lambda each: each.name, reverse=True)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    return {name: each for each in found if (name := name_on_drive(each.name)) and is_plain(each)}


def is_plain(entry: os.DirEntry[str]) -> bool:
    if entry.is_dir(follow_symlinks=False):
        status = entry.stat(follow_symlinks=False)  # A Windows junction passes for a folder.
        return not getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_REPARSE_POINT
    return entry.is_file(follow_symlinks=False)


def entry_of(found: os.DirEntry[str]) -> Entry:
    status = found.stat(follow_symlinks=False)
    folder = stat.S_ISDIR(status.st_mode)
    return Entry(folder, 0 if folder else status.st_size, status.st_mtime)


@contextmanager
def _as_opl_error(code: Err) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        code = Err.ACCESS_DENIED if isinstance(error, PermissionError) else code
        raise OplError(code, detail=os_reason(error)) from error
    except (PsioncribError, UnicodeError) as error:
        raise OplError(code, detail=str(error)) from error


@dataclass
class Drives:
    volumes: dict[str, Volume]  # By letter. There is always an M.
    companions: "Companions | None" = None
    # The user's own folders may hold any amount already, so only what is added is counted.
    uncounted: frozenset[str] = frozenset()
    # Files that stand at a full name without being on its drive, such as a program just translated
    placed: dict[FileName, bytes] = field(default_factory=dict)
