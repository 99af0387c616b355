"""Each program's drive M, which follows it when it is moved or rebuilt."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.runtime.files.drives import name_on_disk
from psioncrib.storage import documents
from psioncrib.storage.home import home_folder

_RECORD = ".program.json"  # Not 8.3, so no program can see it
_KIND = "drive owner"
_TELLING = 4  # Fewer names than this, such as main, init and help, may be alike by chance.


class _Owner(NamedTuple):
    folder: str
    procedures: list[str]
    checksums: list[int]  # Of their code

    def resembles(self, other: "_Owner") -> bool:
        names = set(self.procedures) & set(other.procedures)
        most = 2 * len(names) >= min(len(self.procedures), len(other.procedures))
        same_code = not set(self.checksums).isdisjoint(other.checksums)
        return most and (same_code or len(names) >= _TELLING)


@contextmanager
def own_drive(file: Path, module: ObjectFile) -> Iterator[Path]:
    """The folder, which is not made until the program writes. `file` may lead through a zip."""
    procedures = module.procedures
    checksums = [zlib.crc32(each.code) for each in procedures]
    owner = _Owner(str(file.parent.resolve()), [each.name for each in procedures], checksums)
    first = home_folder() / "drives" / name_on_disk(file.name.partition(".")[0].upper() or "_")
    owners: dict[Path, _Owner | None] = {}
    for number in count(1):
        free = first.with_name(f"{first.name}.{number}") if number > 1 else first
        if free.is_dir():
            owners[free] = _read(free / _RECORD)
        elif not first.with_name(f"{first.name}.{number + 1}").is_dir():
            break
    known = {path: each for path, each in owners.items() if each}
    choices = (
        *(path for path, each in known.items() if each.folder == owner.folder),
        *(path for path, each in known.items() if each.resembles(owner)),
        *(path for path in owners if path not in known),
    )
    drive = next(iter(choices), free)
    try:
        yield drive
    finally:
        if drive.is_dir() and drive not in owners and owners:
            tell(f"another program of this name has {first}, so this one's drive M is {drive}")
        if drive.is_dir() and known.get(drive) != owner and (drive in known or _is_free(drive)):
            with suppress(OSError, PsioncribError):
                documents.write(drive / _RECORD, _KIND, owner._asdict(), durable=False)


def _is_free(drive: Path) -> bool:
    """A record that we cannot read may be a later release's."""
    return not (drive / _RECORD).exists()


def _read(path: Path) -> _Owner | None:
    def interpret(found: documents.Document) -> _Owner:
        return _Owner(
            documents.field(found, "folder", str),
            documents.items(found, "procedures", str),
            documents.items(found, "checksums", int),
        )

    with suppress(documents.StoredFileError):
        return documents.read(path, _KIND, interpret)
    return None
