"""The files that came with a program, which are never written. They are found by name."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from itertools import takewhile
from pathlib import Path

from psioncrib.runtime.files.drives import Entry, entry_of, is_plain, name_on_drive, read_whole
from psioncrib.runtime.files.names import DrivePath

_DEPTH, _MOST = 3, 2000
_Found = tuple[DrivePath, Entry, Callable[[], bytes]]


class Companions:
    def __init__(self, search: Callable[[], Iterable[_Found]], home: DrivePath) -> None:
        """`home` is the program's own folder among them."""
        self._search = search
        self._home = tuple(name.upper() for name in home)

    @classmethod
    def on_disk(cls, folder: Path, home: DrivePath = ()) -> "Companions":
        return cls(partial(_search_disk, folder, home), home)

    @classmethod
    def listed(cls, paths: Mapping[DrivePath, str], home: DrivePath) -> "Companions":
        return cls(partial(_look_at, paths), home)

    @classmethod
    def in_memory(cls, files: Mapping[DrivePath, bytes], home: DrivePath = ()) -> "Companions":
        found = [(at, Entry(False, len(data)), partial(bytes, data)) for at, data in files.items()]
        return cls(lambda: found, home)

    @cached_property
    def _found(self) -> dict[DrivePath, _Found]:
        found: dict[DrivePath, _Found] = {}
        for each in self._search():
            *folders, leaf = each[0]
            if name := name_on_drive(leaf):
                found.setdefault((*map(str.upper, folders), name), each)
        return found

    @cached_property
    def files(self) -> dict[DrivePath, Entry]:
        return {place: entry for place, (_, entry, _) in self._found.items()}

    def read(self, place: DrivePath) -> bytes:
        return self._found[place][2]()

    def find(self, wanted: DrivePath) -> DrivePath | None:
        """Of those with the name, the one whose folders end most like the ones wanted.

        Then the one that is nearest to the program.
        """

        def merit(place: DrivePath) -> tuple[int, ...]:
            return _alike(place[::-1], wanted[::-1]), _alike(place, self._home), -len(place)

        return max(self._by_name.get(wanted[-1:], ()), key=merit, default=None)

    @cached_property
    def _by_name(self) -> dict[DrivePath, list[DrivePath]]:
        named: dict[DrivePath, list[DrivePath]] = {}
        for place in self.files:
            named.setdefault(place[-1:], []).append(place)
        return named


def _alike(one: DrivePath, other: DrivePath) -> int:
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def _look_at(paths: Mapping[DrivePath, str]) -> Iterator[_Found]:
    for place, name in paths.items():
        with suppress(OSError):
            path = Path(name)
            yield place, Entry(False, path.stat().st_size), partial(read_whole, path)


def _search_disk(root: Path, home: DrivePath) -> Iterator[_Found]:
    """Nearest first, since the folder may be someone's whole home. Links are passed over."""
    folders, seen = list(dict.fromkeys([home, ()])), 0
    for folder in folders:
        with suppress(OSError), os.scandir(root.joinpath(*folder)) as listing:
            for found in sorted(filter(is_plain, listing), key=lambda each: each.name):
                place, entry = (*folder, found.name), entry_of(found)
                seen += 1
                if not entry.is_folder:
                    yield place, entry, partial(read_whole, Path(found.path))
                elif len(folder) < len(home) + _DEPTH and place != home and found.name[0] != ".":
                    folders.append(place)
        if seen > _MOST:
            break
