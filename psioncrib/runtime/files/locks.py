"""Tracks which files one program has open."""

from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import FileName, Key


class FileLocks:
    """Raises "File or device in use" when the program uses a file that it has open already."""

    def __init__(self) -> None:
        # For each open file: who has it open, and whether each of them allows sharing.
        self._owners: dict[Key, dict[object, bool]] = {}

    def take(self, path: FileName, owner: object, *, shared: bool = True) -> None:
        owners = self._owners.setdefault(path.key, {})
        if owners and not (shared and all(owners.values())):
            raise OplError(Err.LOCKED)
        owners[owner] = shared

    def release(self, path: FileName, owner: object) -> None:
        owners = self._owners.get(path.key, {})
        owners.pop(owner, None)
        if not owners:
            self._owners.pop(path.key, None)

    def check_free(self, path: FileName) -> None:
        """Raise if the file is open, or if any file in the folder is."""
        depth = len(path.drive_path)
        if not depth:  # A drive's root is never locked.
            return
        for drive, place in self._owners:
            if drive == path.drive and place[:depth] == path.drive_path:
                raise OplError(Err.LOCKED)
