"""Whole files and folders."""

from collections import deque
from itertools import accumulate

from psioncrib.runtime.characters import encode
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.data import EXTENSION
from psioncrib.runtime.files.names import FileName, split_name
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.process import Process

_A_FILE = 30_000


def _selected(process: Process, pattern: FileName) -> list[FileName]:
    """The files that a name stands for, which may have wildcards."""
    if pattern.leaf and not pattern.wildcards:
        return [pattern]
    found = process.files.listing(pattern)
    if not (names := [name for name, entry in found.items() if not entry.is_folder]):
        raise OplError(Err.NO_FILE)
    process.clock.charge(_A_FILE * len(names))
    return [pattern.with_leaf(name) for name in names]


@keyword("EXIST", cost=10_000)
def exist(process: Process, name: bytes) -> int:
    try:
        path = process.files.parse(name, EXTENSION)
    except OplError:
        return 0
    found = process.files.exists(path)
    process.trace(f"{path} {'exists' if found else 'does not exist'}")
    return -found


@keyword("DELETE", cost=_A_FILE)
def delete(process: Process, name: bytes) -> None:
    for path in _selected(process, process.files.parse(name, EXTENSION)):
        process.files.remove(path)


@keyword("COPY", cost=3 * _A_FILE)
def copy(process: Process, source: bytes, destination: bytes) -> None:
    files, new = process.files, process.files.parse(destination)
    for path in _selected(process, files.parse(source)):
        data = files.read(path)
        files.lock(path, copy)
        try:
            files.write(new.with_leaf(path.leaf) if new.wildcards or not new.leaf else new, data)
        finally:
            files.unlock(path, copy)


@keyword("RENAME", cost=_A_FILE)
def rename(process: Process, old: bytes, new: bytes) -> None:
    files = process.files
    files.rename(files.parse(old, EXTENSION), files.parse(new, EXTENSION))


@keyword("MKDIR", cost=_A_FILE)
def mkdir(process: Process, name: bytes) -> None:
    process.files.make_folder(process.files.parse(name))


@keyword("RMDIR", cost=_A_FILE)
def rmdir(process: Process, name: bytes) -> None:
    process.files.remove(process.files.parse(name))


@keyword("SETPATH", cost=10_000)
def setpath(process: Process, name: bytes) -> None:
    path = process.files.parse(name).with_leaf("")
    process.files.check_folder(path)
    process.files.current = path


@keyword("PARSE$", cost=5000)
def parse(process: Process, name: bytes, related: bytes, offsets: int) -> bytes:
    path = process.files.parse(name, split_name(related))
    process.memory.set_words(offsets, *accumulate(map(len, path[:4]), initial=1), path.wildcards)
    return encode(str(path))


class Search:
    def __init__(self, process: Process) -> None:
        self.files = process.files
        self.left: deque[FileName] = deque()


@keyword("DIR$", on=Search, cost=10_000)
def dir_(search: Search, name: bytes) -> bytes:
    if name:
        search.left.clear()
        pattern = search.files.parse(name)
        search.left += map(pattern.with_leaf, search.files.listing(pattern))
    return encode(str(search.left.popleft())) if search.left else b""
