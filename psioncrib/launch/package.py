"""Finds the files that came with a program (its package), when the program asks for them.

A *container* is a file that holds others, such as a zip or a disk image.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path

from psioncrib.archive.member import Member
from psioncrib.archive.packages import Package
from psioncrib.errors import PsioncribError
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.opl.instructions import Instruction, decode
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.drives import CAPACITY, Entry, PackageFile
from psioncrib.runtime.files.folder import FolderVolume, name_on_drive
from psioncrib.runtime.files.names import PART, DrivePath

_FULL_PATH = re.compile(rf"(?:LOC::)?(?:\w:)?((?:\\{PART.pattern}){{2,}})")


class NearbyFiles:
    r"""The package of a program that was given as a single file, and not in a folder or container.

    The program's folder is not scanned. Only the endings of the wanted path are tried, so

    \CRIB\GFX\PEG.PIC may be CRIB/GFX/PEG.PIC, GFX/PEG.PIC or PEG.PIC in the program's folder.
    """

    def __init__(self, folder: Path) -> None:
        self._volume = FolderVolume(folder, show_hidden=False)

    def find(self, wanted: DrivePath) -> PackageFile | None:
        for start in range(len(wanted)):
            tail = wanted[start:]
            if (entry := self._entry(tail)) and not entry.is_folder:
                return PackageFile(tail, entry, partial(self._volume.read, tail))
        return None

    def names(self, folder: DrivePath) -> Iterator[str]:
        for start in range(len(folder) + 1):
            try:
                yield from self._volume.entries(folder[start:]) or ()
            except OplError:
                continue  # A folder that we may not read is no part of the package.

    def _entry(self, place: DrivePath) -> Entry | None:
        try:
            return self._volume.entry(place)
        except OplError:
            return None


class ListedFiles:
    """The package of a program in a container or a named folder. Files are found by name."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._home = tuple(name.upper() for name in package.home)
        self._entries: dict[DrivePath, Entry] = {}

    def find(self, wanted: DrivePath) -> PackageFile | None:
        """Of the files with the wanted name, return the one whose path is most like `wanted`."""

        def fit(place: DrivePath) -> tuple[int, ...]:
            shared_with_home = _shared_start(place, self._home)
            matching_end = _shared_start(place[::-1], wanted[::-1])
            return (
                # Best is a path made only of the program's folders and then the end of `wanted`.
                shared_with_home + matching_end >= len(place),
                matching_end,  # Next, the one that ends with the most of `wanted`.
                shared_with_home,  # Next, the nearest to the program's folder.
                -len(place),  # Last, the shortest.
            )

        candidates = self._by_name.get(wanted[-1]) if wanted else None
        if not candidates:
            return None
        place = max(candidates, key=fit)
        if place not in self._entries:
            self._entries[place] = _entry_of(candidates[place])
        return PackageFile(place, self._entries[place], partial(_read, candidates[place]))

    def names(self, folder: DrivePath) -> Iterable[str]:
        return self._by_name.keys()

    @cached_property
    def _by_name(self) -> dict[str, dict[DrivePath, Member]]:
        found: dict[str, dict[DrivePath, Member]] = defaultdict(dict)
        for (*folders, leaf), member in self._package.files.items():
            if name := name_on_drive(leaf):
                found[name].setdefault((*map(str.upper, folders), name), member)
        return found


def paths_in_code(module: ObjectFile) -> Iterator[DrivePath]:
    """Yield each full path that is a string constant in a program.

    A path with no extension is also yielded with each default one: LOADM's .OPO, gLOADBIT's .PIC
    and OPEN's .ODB.
    """
    for procedure in module.procedures:
        for item in decode(procedure).items:
            if not isinstance(item, Instruction) or not isinstance(item.constant, str):
                continue
            if found := _FULL_PATH.fullmatch(item.constant.upper()):
                *folders, leaf = found[1].split("\\")[1:]
                for extension in [""] if "." in leaf else ["", ".OPO", ".PIC", ".ODB"]:
                    yield (*folders, leaf + extension)


def _shared_start(one: DrivePath, other: DrivePath) -> int:
    """Return how many names the two paths have in common at their start."""
    count = 0
    while count < min(len(one), len(other)) and one[count] == other[count]:
        count += 1
    return count


def _entry_of(member: Member) -> Entry:
    try:
        if member.path:
            status = member.path.stat()
            return Entry(False, status.st_size, status.st_mtime)
        return Entry(False, len(member.read()))
    except (OSError, PsioncribError):
        return Entry(False)  # Reading it will give the cause.


def _read(member: Member) -> bytes:
    try:
        data = member.read(CAPACITY + 1)
    except PsioncribError as error:
        raise OplError(Err.READ_FAILED, detail=str(error)) from error
    if len(data) > CAPACITY:
        raise OplError(Err.READ_FAILED, detail=f"{member.output_path.name} is larger than a drive")
    return data
