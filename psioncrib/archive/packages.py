"""Which of an archive's files came with a program."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

# Where the machine looks for programs. Their data is in other folders of the same drive.
_PROGRAM_FOLDERS = ("APP", "OPO", "OPL", "IMG")
_MOST_FILES = 2000


class Package(NamedTuple):
    files: dict[tuple[str, ...], str]  # Their paths on disk, by their places in it
    home: tuple[str, ...]  # The program's own folder


class Packages:
    def __init__(self, programs: Iterable[PurePath]) -> None:
        """`programs` are the places of those that a user would start."""
        self._below = Counter(folder for place in programs for folder in place.parents)

    def folder_of(self, program: PurePath) -> PurePath:
        """The widest that takes in no other package."""
        folder = program.parent
        for inner in program.parents[:2]:
            if inner.name.upper() in _PROGRAM_FOLDERS:
                folder = inner.parent
        while folder.name and self._below[folder] in (0, self._below[folder.parent]):
            folder = folder.parent
        return folder


def gather(programs: Sequence[PurePath], files: Mapping[PurePath, Path]) -> dict[PurePath, Package]:
    """Each program's package. Of a huge one, the files that are nearest to its top."""
    packages = Packages(programs)
    folders = {program: packages.folder_of(program) for program in programs}
    contents: dict[PurePath, dict[tuple[str, ...], str]] = {each: {} for each in folders.values()}
    for place in sorted(files, key=lambda place: len(place.parts)):
        for folder in place.parents:
            if folder in contents and len(contents[folder]) < _MOST_FILES:
                contents[folder][place.parts[len(folder.parts) :]] = str(files[place])
    return {
        program: Package(contents[folder], program.parent.parts[len(folder.parts) :])
        for program, folder in folders.items()
    }
