"""Files and folders that a program finds where it looks, though they are not on its drives."""

from collections.abc import Iterable

from psioncrib.runtime.files.drives import Drives, Entry
from psioncrib.runtime.files.names import ROM, DrivePath, FileName, Key

_MAX_IMPLIED = 100


class VirtualEntries:
    """Such a folder is made when something is put in it."""

    def __init__(self, drives: Drives, installed: Iterable[FileName]) -> None:
        """The folders of `installed` are there from the start."""
        self._drives = drives
        self.placed = {path.key: data for path, data in drives.placed.items()}
        self.folders: set[Key] = set()
        self.unmade: set[Key] = set()  # Those of them that MKDIR takes for missing
        self._gone: set[DrivePath] = set()  # Companions that the program has deleted
        for path in (*installed, *drives.placed):
            self.folders |= _folders_above(path)

    def expect(self, path: FileName) -> None:
        """Its folder serves as if the user had made it, but the program may still do so."""
        self.unmade |= _folders_above(path) - self.folders
        self.folders |= self.unmade

    def entries(self, path: FileName) -> dict[str, Entry]:
        """Of the folder that it is in."""
        here = path.drive, path.parent
        found = {key: Entry(False, len(data)) for key, data in self.placed.items()}
        found |= dict.fromkeys(self.folders, Entry(True))
        return {at[-1]: each for (drive, at), each in found.items() if (drive, at[:-1]) == here}

    def companion(self, path: FileName) -> DrivePath | None:
        companions = self._drives.companions
        found = companions.find(path.place) if companions and path.node != ROM else None
        if not found or found in self._gone:
            return None
        if path.drive[:1] in self._drives.volumes and len(self.folders) < _MAX_IMPLIED:
            self.folders |= _folders_above(path)
        return found

    def forget(self, path: FileName) -> None:
        self.placed.pop(path.key, None)
        if found := self.companion(path):
            self._gone.add(found)
        self.folders.discard(path.key)


def _folders_above(path: FileName) -> set[Key]:
    return {(path.drive, path.parent[: end + 1]) for end in range(len(path.parent))}
