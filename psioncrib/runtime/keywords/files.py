"""The keywords for whole files and folders, such as COPY and DIR$."""

from itertools import accumulate

from psioncrib.runtime.characters import encode
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.data import EXTENSION
from psioncrib.runtime.files.names import FileName, related_name
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.state import ProcessState

_A_FILE = 12_000  # The cost of one operation on a file, in microseconds


def selected(process: ProcessState, pattern: FileName) -> list[FileName]:
    """Return the files, but not the folders, that a name with or without wildcards stands for."""
    if not pattern.name:
        raise OplError(Err.BAD_NAME)
    if not pattern.wildcards:
        entry = process.files.exists(pattern)
        paths = [] if entry and entry.is_folder else [pattern]
    else:
        found = process.files.listing(pattern).items()
        paths = [pattern.with_leaf(name) for name, entry in found if not entry.is_folder]
    if not paths:
        raise OplError(Err.NO_FILE, detail=str(pattern))
    process.clock.charge(_A_FILE * (len(paths) - 1))
    return paths


@keyword("EXIST", cost=10_000)
def exist(process: ProcessState, name: bytes) -> int:
    try:
        path = process.files.parse(name, EXTENSION)
    except OplError:
        return 0
    found = bool(process.files.exists(path))
    process.trace(f"{path} {'exists' if found else 'does not exist'}")
    return -1 if found else 0


@keyword("DELETE", cost=_A_FILE)
def delete(process: ProcessState, name: bytes) -> None:
    for path in selected(process, process.files.parse(name, EXTENSION)):
        process.files.remove(path)


@keyword("COPY", cost=3 * _A_FILE)
def copy(process: ProcessState, source: bytes, destination: bytes) -> None:
    files = process.files
    pattern, new = files.parse(source), files.parse(destination)
    if new.wildcards or (pattern.wildcards and new.leaf):
        raise OplError(Err.BAD_NAME)
    for path in selected(process, pattern):
        data = files.read(path)
        files.locks.take(path, copy)
        try:
            named = new._replace(name=new.name or path.name)
            files.write(named if new.leaf else new.with_leaf(path.leaf), data)
        finally:
            files.locks.release(path, copy)


@keyword("RENAME", cost=_A_FILE)
def rename(process: ProcessState, old: bytes, new: bytes) -> None:
    files = process.files
    files.rename(files.parse(old, EXTENSION), files.parse(new, EXTENSION))


@keyword("MKDIR", cost=_A_FILE)
def mkdir(process: ProcessState, name: bytes) -> None:
    process.files.make_folder(process.files.parse(name))


@keyword("RMDIR", cost=_A_FILE)
def rmdir(process: ProcessState, name: bytes) -> None:
    path = process.files.parse(name)
    if (entry := process.files.entry(path)) and not entry.is_folder:
        raise OplError(Err.NO_FOLDER)
    process.files.remove(path)


@keyword("SETPATH", cost=10_000)
def setpath(process: ProcessState, name: bytes) -> None:
    path = process.files.parse(name).with_leaf("")
    process.files.check_folder(path)
    process.files.current = path


@keyword("PARSE$", cost=5000)
def parse(process: ProcessState, name: bytes, related: bytes, offsets: int) -> bytes:
    path = process.files.parse(name, related_name(related))
    process.memory.set_words(offsets, *accumulate(map(len, path[:4]), initial=1), path.wildcards)
    return encode(str(path))


@keyword("DIR$", cost=10_000)
def dir_(process: ProcessState, name: bytes) -> bytes:
    matches = process.dir_matches
    if name:
        matches.clear()
        pattern = process.files.parse(name)
        matches += map(pattern.with_leaf, process.files.listing(pattern))
    return encode(str(matches.popleft())) if matches else b""
