"""The order of files, and their attributes, which the user's folders cannot keep past a run."""

from collections.abc import Iterable
from datetime import datetime

from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import FileName, Key

WRITABLE, HIDDEN, SYSTEM, MODIFIED = 0x01, 0x02, 0x04, 0x20
_NEW = WRITABLE | MODIFIED


class Directory:
    """A new name takes the first free slot of its folder. Those found there come first, sorted."""

    def __init__(self) -> None:
        self.changes = 0  # To any folder
        self.dates: dict[Key, datetime] = {}  # Those that were set
        self._attributes: dict[Key, int] = {}
        self._slots: dict[Key, list[str]] = {}  # For each folder that has changed

    def in_order(self, path: FileName, names: Iterable[str]) -> list[str]:
        """`names` are in the folder that `path` is in."""
        slots = {name: at for at, name in enumerate(self._slots.get((path.drive, path.parent), ()))}
        return sorted(names, key=lambda name: (slots.get(name, len(slots)), name))

    def add(self, key: Key, neighbours: Iterable[str]) -> None:
        self._put(key, "", key[1][-1], neighbours)

    def remove(self, key: Key, neighbours: Iterable[str]) -> None:
        self._put(key, key[1][-1], "", neighbours)
        self._attributes.pop(key, None)
        self.dates.pop(key, None)

    def rename(self, key: Key, new: Key, neighbours: Iterable[str]) -> None:
        """`neighbours` were in the folder of `new` before."""
        self._attributes[new] = self.attributes(key)
        self._put(new, key[1][-1] if key[1][:-1] == new[1][:-1] else "", new[1][-1], neighbours)
        self.remove(key, ())

    def attributes(self, key: Key) -> int:
        return self._attributes.get(key, _NEW)

    def set_attributes(self, key: Key, mask: int, values: int) -> None:
        mask &= WRITABLE | HIDDEN | SYSTEM | MODIFIED
        self._attributes[key] = self.attributes(key) & ~mask | values & mask

    def check_writable(self, key: Key) -> None:
        if not self.attributes(key) & WRITABLE:
            raise OplError(Err.ACCESS_DENIED)

    def _put(self, key: Key, old: str, new: str, neighbours: Iterable[str]) -> None:
        self.changes += 1
        drive, place = key
        slots = self._slots.setdefault((drive, place[:-1]), [])
        slots += sorted(set(neighbours) - {*slots, new})
        if old in slots:
            slots[slots.index(old)] = new
        elif new:
            slots.append(new)
