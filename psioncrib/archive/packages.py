"""Which of an archive's files came with a program."""

from collections import Counter
from collections.abc import Iterable
from pathlib import PurePath

# Where the machine looks for programs. Their data is in other folders of the same drive.
_PROGRAM_FOLDERS = ("APP", "OPO", "OPL", "IMG")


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
