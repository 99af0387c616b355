"""Finds a program's drive M (the handheld's internal disk) in the data folder.

A drive belongs to one program: the one at the same path, or one of that name with the same code.
The path is taken without the extension, so that a source and its build share a drive. Each drive's
folder holds a *record*: a small file that says which program owns it.
"""

import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path

from psioncrib.archive.member import Member
from psioncrib.archive.walking import find_members
from psioncrib.errors import PsioncribError, Warn
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.launch.program import Located, load_program
from psioncrib.runtime.files.folder import name_on_disk
from psioncrib.storage import json_files
from psioncrib.storage.home import home_folder

_RECORD = ".program.json"  # Not an 8.3 name, so no program can see it.
_KIND = "drive owner"
_PROGRAM_SUFFIXES = (".opl", ".opp", ".opo", ".opa", ".app")


@dataclass
class _Owner:
    """The record of whose drive this is."""

    folder: str
    procedures: list[str]
    checksums: list[int]  # The CRC-32 of each procedure's code.
    name: str | None = None  # The file's name without its extension. Older records lack it.

    @classmethod
    def of(cls, file: Path, module: ObjectFile) -> "_Owner":
        names = [procedure.name for procedure in module.procedures]
        checksums = [zlib.crc32(procedure.code) for procedure in module.procedures]
        return cls(str(file.parent.resolve()), names, checksums, _name_of(file))

    def same_code(self, other: "_Owner") -> bool:
        return (self.procedures, self.checksums) == (other.procedures, other.checksums)

    def same_path(self, other: "_Owner") -> bool:
        return (self.folder, self.name) == (other.folder, other.name)


@contextmanager
def own_drive(program: Member, module: ObjectFile, warn: Warn) -> Iterator[Path]:
    """Yield the drive's folder, which is kept only if it is used."""
    # A program inside an archive has no path on disk. Its label, which is the name that messages
    # use (such as CD.ZIP/GAME.OPA), stands in for one.
    file = program.path or Path(program.label)
    owner = _Owner.of(file, module)
    first = home_folder() / "drives" / name_on_disk(_family_of(file.name) or "_")
    records = _read_records(first)
    drive = _choose(records, owner, file)
    if drive is None:
        drive = _claim_new(first, owner)
        if used := [path for path in records if _has_files(path)]:
            warn(f"another program of this name has {used[0]}, so this one's drive M is {drive}")
    elif _should_record(records[drive], owner):
        _write_record(drive, owner)
    try:
        yield drive
    finally:
        with suppress(OSError):
            if not _has_files(drive):
                (drive / _RECORD).unlink()
                drive.rmdir()
            # If another run of the program has ended and deleted the record, write it again.
            elif not (drive / _RECORD).exists():
                _write_record(drive, owner)


def _choose(records: dict[Path, _Owner | None], owner: _Owner, file: Path) -> Path | None:
    known = {path: record for path, record in records.items() if record}
    for matches in (
        owner.same_path,
        lambda record: _matches_by_folder(record, owner, file),
        owner.same_code,
    ):
        for path, record in known.items():
            if matches(record):
                return path
    # A drive whose record is missing or damaged goes to the first program of its name.
    return next((path for path, record in records.items() if record is None), None)


def _matches_by_folder(record: _Owner, owner: _Owner, file: Path) -> bool:
    """Return whether an older record, which has no `name`, belongs to this program.

    It does if its folder is the same, unless its code is that of another file there whose name
    starts alike.
    """
    if record.name is not None or record.folder != owner.folder:
        return False
    if record.same_code(owner):
        return True
    for other in _paths_in(file.parent):
        if _family_of(other.name) == _family_of(file.name) and _name_of(other) != owner.name:
            with suppress(PsioncribError):
                for member in find_members([str(other)], _ignore).inputs[:1]:
                    module = load_program(Located(member), _ignore).module
                    if record.same_code(_Owner.of(other, module)):
                        return False
    return True


def _should_record(record: _Owner | None, owner: _Owner) -> bool:
    """Return whether to rewrite a drive's record for this program.

    The answer is no if nothing has changed, or if the program is a copy and the original is still
    there.
    """
    if record is None or (record.folder == owner.folder and record.name in (None, owner.name)):
        return record != owner
    folder = Path(record.folder)
    if any(os.path.isfile(each) for each in (folder, *folder.parents)):  # noqa: PTH113
        # The original's path leads through a file, such as a zip or a disk image. That file still
        # exists, so the original is taken to be in it still.
        return False
    if record.name is None:
        return all(
            _family_of(each.name) != _family_of(owner.name or "") for each in _paths_in(folder)
        )
    return all(_name_of(each) != record.name for each in _paths_in(folder))


def _read_records(first: Path) -> dict[Path, _Owner | None]:
    """Return the record of each drive that is called NAME, NAME.2 and so on."""
    records: dict[Path, _Owner | None] = {}
    pattern = re.compile(rf"{re.escape(first.name)}(\.[0-9]+)?")
    for path in _paths_in(first.parent):
        if pattern.fullmatch(path.name) and path.is_dir():
            try:
                records[path] = json_files.load(path / _RECORD, _KIND, _Owner)
            except json_files.NewerFileError:
                records[path] = _Owner("", [], [], "")  # This matches no program.
            except json_files.StoredFileError:
                records[path] = None
    return records


def _claim_new(first: Path, owner: _Owner) -> Path:
    """Make the next free drive. It appears with its record, so no other run can take it."""
    temporary = first.with_name(f".{os.urandom(6).hex()}.tmp")
    _write_record(temporary, owner)
    for number in count(1):
        drive = first.with_name(f"{first.name}.{number}") if number > 1 else first
        if not os.path.lexists(drive):
            with suppress(OSError):
                return temporary.rename(drive)
        # Either the disk cannot be written, or another run of this program got here first.
        if (
            not os.path.lexists(drive)
            or json_files.load_or_none(drive / _RECORD, _KIND, _Owner) == owner
        ):
            break
    with suppress(OSError):
        (temporary / _RECORD).unlink(missing_ok=True)
        temporary.rmdir()
    return drive


def _write_record(drive: Path, owner: _Owner) -> None:
    with suppress(OSError, PsioncribError):  # The program's own writes will report the cause.
        json_files.save(drive / _RECORD, _KIND, asdict(owner), durable=False)


def _has_files(drive: Path) -> bool:
    return any(path.name != _RECORD for path in _paths_in(drive))


def _paths_in(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _family_of(file_name: str) -> str:
    """Return the name up to its first dot, which the drive's folder is called after."""
    return file_name.partition(".")[0].upper()


def _name_of(file: Path) -> str:
    return (file.stem if file.suffix.lower() in _PROGRAM_SUFFIXES else file.name).upper()


def _ignore(message: str) -> None:
    pass
