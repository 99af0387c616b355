"""The order of the files in each folder, and the attributes and dates set during this run."""

from collections.abc import Callable, Iterable
from datetime import datetime
from heapq import heappop, heappush

from psioncrib.runtime.files.names import FileName, Key

WRITABLE, HIDDEN, SYSTEM, MODIFIED = 0x01, 0x02, 0x04, 0x20
ALL_ATTRIBUTES = WRITABLE | HIDDEN | SYSTEM | MODIFIED


class _Slots:
    """The position of each name in one folder. A new name takes the first free one."""

    def __init__(self, names: Iterable[str]) -> None:
        self.of = {name: slot for slot, name in enumerate(sorted(names))}
        self._free: list[int] = []

    def add(self, name: str) -> None:
        if name not in self.of:
            self.of[name] = heappop(self._free) if self._free else len(self.of)

    def remove(self, name: str) -> None:
        if name in self.of:
            heappush(self._free, self.of.pop(name))


class Directory:
    """Keeps what a Psion's directory would hold, and the user's own folders cannot.

    Call `add`, `remove` or `rename` after each change. The names that were there at first are in
    alphabetical order.
    """

    def __init__(self, list_folder: Callable[[Key], Iterable[str]]) -> None:
        self.changes = 0  # This counts the changes to all folders.
        self.dates: dict[Key, datetime] = {}
        self.attributes: dict[Key, int] = {}
        self._list_folder = list_folder
        self._slots: dict[Key, _Slots] = {}  # Only a folder that has changed is here.

    def in_order(self, path: FileName, names: Iterable[str]) -> list[str]:
        """Sort names that are in the same folder as `path`, as DIR$ gives them."""
        slots = self._slots.get((path.drive, path.parent))
        known = slots.of if slots else {}
        return sorted(names, key=lambda name: (name not in known, known.get(name, 0), name))

    def add(self, key: Key) -> None:
        self._changed(key, added=key[1][-1]).add(key[1][-1])

    def remove(self, key: Key) -> None:
        self._changed(key, removed=key[1][-1]).remove(key[1][-1])
        self.attributes.pop(key, None)
        self.dates.pop(key, None)

    def rename(self, key: Key, new: Key) -> None:
        if key in self.attributes:
            self.attributes[new] = self.attributes[key]
        name, new_name = key[1][-1], new[1][-1]
        if key[1][:-1] == new[1][:-1]:
            slots = self._changed(key, added=new_name, removed=name)
            if name in slots.of:
                slots.of[new_name] = slots.of.pop(name)
        self.add(new)
        self.remove(key)

    def _changed(self, key: Key, added: str = "", removed: str = "") -> _Slots:
        """Count a change, and return the folder's slots as they were before it."""
        self.changes += 1
        folder = key[0], key[1][:-1]
        if folder not in self._slots:
            names_before = set(self._list_folder(folder))
            if removed:
                names_before.add(removed)
            names_before.discard(added)
            self._slots[folder] = _Slots(names_before)
        return self._slots[folder]
