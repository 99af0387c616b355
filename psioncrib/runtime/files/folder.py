"""A drive that is a folder on the user's disk."""

import hashlib
import os
import re
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.runtime.characters import UPPER, decode, encode
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.drives import CAPACITY, Entry
from psioncrib.runtime.files.names import PART, DrivePath
from psioncrib.storage.atomic import DEVICES, write_atomically
from psioncrib.storage.attributes import is_hidden, is_link
from psioncrib.storage.locks import Locks

# On disk, %XX stands for a character that some system forbids, or that starts a device's name.
_UNSAFE = re.compile(rf'[\x01-\x1f/<>"|\x7f]|%(?=[0-9A-F]{{2}})|^(?=(?:{DEVICES})(?:\.|$)).')
_SPELT = re.compile("%([0-7][0-9A-F])")
_WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class FolderVolume:
    """Shows the plain files and folders that have 8.3 names, in any letter case, and no links.

    `root` need not exist until something is written. Runs that share a `lock_folder` cannot
    change the same file at once.
    """

    def __init__(
        self, root: Path, lock_folder: Path | None = None, *, show_hidden: bool = True
    ) -> None:
        self.root = root
        self._locks = Locks(lock_folder)
        self._show_hidden = show_hidden
        # For each folder: its time when it was listed, and how the disk spells each name in it.
        self._spellings: dict[Path, tuple[int, dict[str, str]]] = {}

    def entry(self, place: DrivePath) -> Entry | None:
        with _as_opl_error(Err.READ_FAILED):
            found = self._find(place)
            return found[1] if found else None

    def entries(self, folder: DrivePath) -> Mapping[str, Entry] | None:
        with _as_opl_error(Err.READ_FAILED):
            found = self._find(folder)
            if not found or not found[1].is_folder:
                return None
            listing = {
                name: self._look_at(found[0] / spelling)
                for name, spelling in self._list(found[0]).items()
            }
            return {name: entry for name, entry in listing.items() if entry}

    def read(self, place: DrivePath) -> bytes:
        with _as_opl_error(Err.READ_FAILED), self._existing(place).open("rb") as file:
            if os.fstat(file.fileno()).st_size > CAPACITY:
                raise OplError(Err.READ_FAILED, detail=f"{place[-1]} is larger than a drive")
            return file.read()

    def write(self, place: DrivePath, data: bytes) -> None:
        with _as_opl_error(Err.WRITE_FAILED):
            found = self._find(place)
            # A program may mark a file read-only while it has it open, and that must still save.
            if found and not found[1].read_only and not os.access(found[0], os.W_OK):
                raise OplError(Err.ACCESS_DENIED)
            path = found[0] if found else self._new(place)
            write_atomically(path, data)
            self._note_own_change(path)

    def make_folder(self, place: DrivePath) -> None:
        with _as_opl_error(Err.WRITE_FAILED):
            path = self._new(place)
            path.mkdir()
            self._note_own_change(path)

    def remove(self, place: DrivePath) -> None:
        with _as_opl_error(Err.ACCESS_DENIED):
            path = self._existing(place)
            if path.is_dir():
                path.rmdir()
            else:
                path.unlink()
            self._note_own_change(path)

    def rename(self, place: DrivePath, new: DrivePath) -> None:
        with _as_opl_error(Err.ACCESS_DENIED):
            path, new_path = self._existing(place), self._new(new)
            path.rename(new_path)
            self._note_own_change(path)
            self._note_own_change(new_path)

    def set_read_only(self, place: DrivePath, read_only: bool) -> None:
        with _as_opl_error(Err.ACCESS_DENIED):
            path = self._existing(place)
            mode = stat.S_IMODE(path.stat().st_mode)
            path.chmod(mode & ~_WRITE_BITS if read_only else mode | stat.S_IWUSR)

    def set_date(self, place: DrivePath, date: datetime) -> None:
        with _as_opl_error(Err.ACCESS_DENIED):
            os.utime(self._existing(place), (date.timestamp(), date.timestamp()))

    def lock(self, place: DrivePath) -> bool:
        return self._locks.take(self._lock_name(place))

    def unlock(self, place: DrivePath) -> None:
        self._locks.drop(self._lock_name(place))

    def _lock_name(self, place: DrivePath) -> str:
        return lock_name(self.root.joinpath(*place))

    def _find(self, place: DrivePath) -> tuple[Path, Entry] | None:
        """Return a file's path and entry. Each step is checked, so none can lead elsewhere."""
        path, entry = self.root, Entry(True)
        for name in place:
            if not entry.is_folder or not PART.fullmatch(name):
                return None
            # The name as it was listed is tried first. Then comes the name that we would give
            # a new file, which finds one that another run has made since.
            for spelling in filter(None, (self._spellings_in(path).get(name), name_on_disk(name))):
                if found := self._look_at(path / spelling):
                    path, entry = path / spelling, found
                    break
            else:
                return None
        return path, entry

    def _look_at(self, path: Path) -> Entry | None:
        """Return the entry of a plain file or folder, and None for anything else."""
        try:
            status = path.lstat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        if is_link(status) or (not self._show_hidden and is_hidden(path.name, status)):
            return None
        if stat.S_ISDIR(status.st_mode):
            return Entry(True, 0, status.st_mtime)
        if stat.S_ISREG(status.st_mode):
            return Entry(False, status.st_size, status.st_mtime, not status.st_mode & _WRITE_BITS)
        return None

    def _spellings_in(self, folder: Path) -> dict[str, str]:
        """Return the last listing of a folder, or a new one if something else has changed it."""
        time, spellings = self._spellings.get(folder, (None, {}))
        return spellings if time == _time_of(folder) else self._list(folder)

    def _list(self, folder: Path) -> dict[str, str]:
        time = _time_of(folder)
        on_disk = (
            sorted((each.name for each in folder.iterdir()), reverse=True) if time != -1 else []
        )
        spellings = {name: each for each in on_disk if (name := name_on_drive(each))}
        self._spellings[folder] = time, spellings
        return spellings

    def _note_own_change(self, path: Path) -> None:
        """Mark the cached listing of `path`'s folder as current, so that it is not read again."""
        if path.parent in self._spellings:
            self._spellings[path.parent] = _time_of(path.parent), self._spellings[path.parent][1]

    def _existing(self, place: DrivePath) -> Path:
        if not place or (found := self._find(place)) is None:
            raise OplError(Err.NO_FILE)
        return found[0]

    def _new(self, place: DrivePath) -> Path:
        if not place or not PART.fullmatch(place[-1]):
            raise OplError(Err.BAD_NAME)
        self.root.mkdir(parents=True, exist_ok=True)
        if (folder := self._find(place[:-1])) is None:
            raise OplError(Err.NO_FOLDER)
        path = folder[0] / name_on_disk(place[-1])
        if os.path.lexists(path):  # Something hidden from the program, such as a link, is there.
            raise OplError(Err.ACCESS_DENIED)
        return path


def lock_name(file: Path) -> str:
    """Return the name of a file's lock, which is the same however the file is reached."""
    return hashlib.sha256(os.fsencode(os.path.realpath(file).casefold())).hexdigest()[:32]


def _time_of(folder: Path) -> int:
    """Return when a folder last changed, or -1 if it is not there."""
    try:
        return folder.stat().st_mtime_ns
    except (FileNotFoundError, NotADirectoryError):
        return -1


def name_on_disk(name: str) -> str:
    """Return a spelling of the name that is safe on every system."""
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", name)


def name_on_drive(name: str) -> str | None:
    """Return what a program calls the file with this name on disk, or None if it is not 8.3."""
    name = _SPELT.sub(lambda found: chr(int(found[1], 16)), name)
    name = decode(encode(name).translate(UPPER))
    return name if PART.fullmatch(name) and not name.endswith(".") else None


@contextmanager
def _as_opl_error(code: Err) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        code = Err.ACCESS_DENIED if isinstance(error, PermissionError) else code
        raise OplError(code, detail=os_reason(error)) from error
    except (PsioncribError, UnicodeError) as error:
        raise OplError(code, detail=str(error)) from error
