"""Gives an application the document that the user named."""

import re
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path

from psioncrib.errors import PsioncribError, os_reason
from psioncrib.formats.common import ENCODING
from psioncrib.launch.program import Program
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.drives import CAPACITY, Entry, Volume
from psioncrib.runtime.files.folder import lock_name
from psioncrib.runtime.files.names import LOCAL, DrivePath, FileName, parse_name
from psioncrib.runtime.files.system import HOME
from psioncrib.storage.atomic import write_atomically
from psioncrib.storage.locks import Locks

_HANDHELD_PATH = re.compile(r"(?i)(LOC::)?[ABM]:|\\")


def is_handheld_path(text: str) -> bool:
    """Return whether a path starts like one on the handheld: with a drive or a backslash."""
    return bool(_HANDHELD_PATH.match(text))


def document_name(program: Program, text: str) -> FileName:
    """Complete a document's name on the handheld, from the application's PATH and EXT.

    Those two OPL statements give the usual folder and extension of its documents.
    """
    app = program.module.app
    if not app or not app.type & 0xFF:
        raise PsioncribError("it has no documents: only an application with a TYPE of 1 to 4 has")
    try:
        usual = parse_name(app.path.encode(ENCODING), HOME)._replace(
            extension=f".{app.extension.upper()}"
        )
        name = parse_name(text.replace("/", "\\").encode(ENCODING), usual)
    except (OplError, UnicodeError):
        name = HOME
    if not name.name or name.wildcards or name.node != LOCAL:
        raise PsioncribError(rf"{text!r:.60} is not a document's name, such as M:\OPD\NOTES.ODB")
    return name


class DocumentVolume:
    """A drive on which one path stands for a file of the user's, wherever that is.

    The program may delete or rename the document, as it does to save a new copy in its place.
    That only hides it: the user's file changes when a new one is saved, and is never removed.
    """

    def __init__(self, drive: Volume, place: DrivePath, file: Path, locks: Locks) -> None:
        self.was_saved = False
        self._drive, self._place, self._file, self._locks = drive, place, file, locks
        self.is_hidden = False

    def entry(self, place: DrivePath) -> Entry | None:
        if place == self._place:
            return self._document_entry()
        if place == self._place[: len(place)]:
            return Entry(True)
        return self._drive.entry(place)

    def entries(self, folder: DrivePath) -> Mapping[str, Entry] | None:
        found = self._drive.entries(folder)
        if folder != self._place[: len(folder)] or folder == self._place:
            return found
        name = self._place[len(folder)]
        others = {other: entry for other, entry in (found or {}).items() if other != name}
        entry = self.entry((*folder, name))
        return others | {name: entry} if entry else others

    def read(self, place: DrivePath) -> bytes:
        if place != self._place:
            return self._drive.read(place)
        try:
            if self._file.stat().st_size > CAPACITY:
                raise OplError(Err.READ_FAILED, detail=f"{self._file} is larger than a drive")
            return self._file.read_bytes()
        except OSError as error:
            raise OplError(Err.READ_FAILED, detail=os_reason(error)) from error

    def write(self, place: DrivePath, data: bytes) -> None:
        if place != self._place:
            self._make_folders_above(place)
            self._drive.write(place, data)
            return
        try:
            write_atomically(self._file, data)
        except PsioncribError as error:
            raise OplError(Err.WRITE_FAILED, detail=str(error)) from error
        self.is_hidden, self.was_saved = False, True

    def make_folder(self, place: DrivePath) -> None:
        self._make_folders_above(place)
        self._drive.make_folder(place)

    def remove(self, place: DrivePath) -> None:
        if place == self._place:
            self.is_hidden = True
        else:
            self._drive.remove(place)

    def rename(self, place: DrivePath, new: DrivePath) -> None:
        if self._place in (place, new):
            self.write(new, self.read(place))
            self.remove(place)
        else:
            self._make_folders_above(new)
            self._drive.rename(place, new)

    def set_read_only(self, place: DrivePath, read_only: bool) -> None:
        if place != self._place:
            self._drive.set_read_only(place, read_only)

    def set_date(self, place: DrivePath, date: datetime) -> None:
        if place != self._place:
            self._drive.set_date(place, date)

    def lock(self, place: DrivePath) -> bool:
        if place == self._place:
            return self._locks.take(lock_name(self._file))
        return self._drive.lock(place)

    def unlock(self, place: DrivePath) -> None:
        if place == self._place:
            self._locks.drop(lock_name(self._file))
        else:
            self._drive.unlock(place)

    def _document_entry(self) -> Entry | None:
        if self.is_hidden or not self._file.is_file():
            return None
        status = self._file.stat()
        return Entry(False, status.st_size, status.st_mtime, read_only=not status.st_mode & 0o222)

    def _make_folders_above(self, place: DrivePath) -> None:
        """Make any of a path's folders that the real drive lacks.

        `entry` reports the folders above the document even if they were never made.
        """
        for depth in range(1, len(place)):
            if not self._drive.entry(place[:depth]):
                self._drive.make_folder(place[:depth])
