"""Which files are open, and by whom."""

from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import DrivePath, FileName


class FileLocks:
    def __init__(self) -> None:
        self._owners: dict[
            tuple[str, DrivePath], dict[object, bool]
        ] = {}  # And whether each shares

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
        """Of a file, or of all in a folder."""
        for drive, place in self._owners:
            if drive == path.drive and place[: len(path.place)] == path.place != ():
                raise OplError(Err.LOCKED)
