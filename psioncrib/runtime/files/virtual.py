"""Files and folders that a program finds where it looks, though they are not on its drives."""

from collections.abc import Iterable
from functools import cached_property

from psioncrib.runtime.files.drives import Drives, Entry, PackageFile
from psioncrib.runtime.files.names import ROM, DrivePath, FileName, Key

_MAX_FOLDERS = 100


class VirtualEntries:
    """The program's own file, the files that came with it (its package), and their folders.

    Such a folder is really made when something is put in it.
    """

    def __init__(self, drives: Drives, installed: Iterable[FileName]) -> None:
        """The folders of the `installed` paths are there from the start."""
        self._drives = drives
        # A placed file seems to be on a drive but is not, such as a program built for this run.
        self.placed = {path.key: data for path, data in drives.placed.items()}
        self.folders: set[Key] = set()
        self.unmade: set[Key] = set()  # The virtual folders that MKDIR treats as missing.
        self._deleted: set[DrivePath] = set()  # The program has deleted these package files.
        for path in (*installed, *drives.placed):
            self.folders |= _folders_above(path)

    def expect(self, path: FileName) -> None:
        """Treat the folder of `path` as existing. MKDIR can still make it without an error."""
        self.unmade |= _folders_above(path) - self.folders
        self.folders |= self.unmade

    def entries(self, folder: Key) -> dict[str, Entry]:
        """Return the placed files and virtual folders that are in a folder."""
        found = {key: Entry(False, len(data)) for key, data in self.placed.items()}
        found |= dict.fromkeys(self.folders, Entry(True))
        return {at[-1]: each for (drive, at), each in found.items() if (drive, at[:-1]) == folder}

    def entry(self, key: Key) -> Entry | None:
        if key in self.folders:
            return Entry(True)
        return Entry(False, len(self.placed[key])) if key in self.placed else None

    def package_file(self, path: FileName) -> PackageFile | None:
        """Return the package's file for this path, whose folders then seem to exist."""
        package = self._drives.package
        found = package.find(path.drive_path) if package and path.node != ROM else None
        if not found or found.place in self._deleted:
            return None
        if path.drive[:1] in self._drives.volumes and len(self.folders) < _MAX_FOLDERS:
            self.folders |= _folders_above(path)
        return found

    def is_install_folder(self, path: FileName) -> bool:
        """Return whether the program's code names a package file in or below this folder of M."""
        return path.drive == "M:" and path.parent in self._install_folders

    def forget(self, path: FileName) -> None:
        """Hide whatever is at this path, since the program has deleted or renamed it."""
        self.placed.pop(path.key, None)
        if found := self.package_file(path):
            self._deleted.add(found.place)
        self.folders.discard(path.key)

    @cached_property
    def _install_folders(self) -> set[DrivePath]:
        if (package := self._drives.package) is None:
            return set()
        paths = (path for path in self._drives.paths_in_code() if package.find(path))
        return {path[:end] for path in paths for end in range(1, len(path))}


def _folders_above(path: FileName) -> set[Key]:
    return {(path.drive, path.parent[: end + 1]) for end in range(len(path.parent))}
