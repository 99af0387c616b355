"""The FIL: device, which opens any name that is not another device's."""

import re
from collections import deque
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import count

from psioncrib.runtime.characters import encode
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.devices.channel import READ, Channel
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import LOCAL, ROM, FileName
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.files.write_buffer import WriteBuffer

# IOOPEN's mode adds one value from each of the first two rows, and any from the third.
OPEN, CREATE, REPLACE, APPEND, UNIQUE = range(5)
BINARY, TEXT_AS_BINARY, TEXT, FOLDER, FORMAT, DRIVES, NODES = range(0, 0x70, 0x10)
WRITABLE, SEEKABLE, SHARED = 0x100, 0x200, 0x400

_FLUSH, _SEEK, _SET_LENGTH = 9, 10, 11
_FROM_START, _FROM_END, _FROM_HERE, _NOTE_RECORD, _TO_RECORD, _REWIND = range(1, 7)
_LINE = re.compile(rb"([^\r\n\x1a]*)(?:\r\n?|\n\r?)?")
_LONGEST_LINE, _MOST_AT_ONCE = 256, 0x4000
_A_BYTE = 8  # Each byte takes this many microseconds to read or write.


def open_file(core: Core, files: FileSystem, name: bytes, mode: int) -> Channel:
    """Open a file, or a list of files, drives or filing systems, as IOOPEN's `mode` says."""
    form = mode & 0xF0
    if form > NODES or mode & (SHARED | WRITABLE) == SHARED | WRITABLE:
        raise OplError(Err.ARGUMENTS)
    path = files.parse(name)
    if form == FOLDER:
        return FolderListing(core, files.listing(path))
    if form == DRIVES and path.node == ROM:
        raise OplError(Err.NOT_SUPPORTED)
    if form in (DRIVES, NODES):
        return FolderListing(core, ["A:", "B:", "C:", "M:"] if form == DRIVES else [LOCAL, ROM])
    if form == FORMAT:
        core.note("a drive cannot be formatted")
        raise OplError(Err.NOT_SUPPORTED)
    if mode & 0xF == UNIQUE:
        names = (path.with_leaf(f"{number:08X}.UNQ") for number in count())
        path = next(each for each in names if not files.entry(each))
    with files.reserved(path) if mode & WRITABLE else nullcontext():
        return _open(core, files, path, mode)


def _open(core: Core, files: FileSystem, path: FileName, mode: int) -> Channel:
    if mode & 0xF == CREATE:
        files.check_new(path)
    if mode & 0xF in (CREATE, REPLACE, UNIQUE):
        files.write(path, b"")
    elif (entry := files.exists(path)) and entry.is_folder:
        return FolderListing(core, ())  # It opens, and is empty.
    elif mode & WRITABLE:
        files.check_writable(path)
    if mode & 0xF0 == TEXT:
        return TextFile(core, files, path, mode)
    return BinaryFile(core, files, path, mode)


class FolderListing(Channel):
    """A channel that gives one name for each read."""

    def __init__(self, core: Core, names: Iterable[str]) -> None:
        super().__init__(core)
        self._names = deque(names)

    def perform(self, function: int, first: int, second: int) -> None:
        if function == READ:  # The second argument is not a count here.
            self.read(first, 0)
        else:
            super().perform(function, first, second)

    def read(self, address: int, count: int) -> int:
        if not self._names:
            raise OplError(Err.END_OF_FILE)
        self.memory.set_c_string(address, encode(self._names.popleft()))
        return count


class BinaryFile(Channel):
    """A channel to a file of bytes, which is held in memory while it is open."""

    def __init__(self, core: Core, files: FileSystem, path: FileName, mode: int) -> None:
        super().__init__(core)
        self._files = files
        self.path = path
        self._mode = mode
        self._data = bytearray(files.read(path))
        self._at = len(self._data) if mode & 0xF == APPEND else 0
        files.locks.take(path, self, shared=bool(mode & SHARED))
        self._write_buffer = (
            WriteBuffer(files, path, lambda: bytes(self._data)) if mode & WRITABLE else None
        )

    def perform(self, function: int, first: int, second: int) -> None:
        if function == _SET_LENGTH:
            length = self.memory.number("ulong", first)
            self._prepare_to_write(length)
            self._data[:] = self._data[:length].ljust(length, b"\0")
            self._at = min(self._at, length)
        elif function == _SEEK:
            at = self.seek(self.memory.word(first), self.memory.number("long", second))
            self.memory.set_number("long", second, at)
        elif function != _FLUSH:
            super().perform(function, first, second)
        elif self._write_buffer:
            self._write_buffer.save()

    def read(self, address: int, count: int) -> int:
        if count > _MOST_AT_ONCE:
            raise OplError(Err.ARGUMENTS)
        if self._at == len(self._data):
            raise OplError(Err.END_OF_FILE)
        data = bytes(self._data[self._at : self._at + count])
        self.memory.write(address, data)
        self._at += len(data)
        self.core.clock.charge(_A_BYTE * len(data))
        return len(data)

    def write(self, data: bytes) -> None:
        if len(data) > _MOST_AT_ONCE:
            raise OplError(Err.ARGUMENTS)
        end = self._at + len(data)
        self._prepare_to_write(max(end, len(self._data)))
        self._data[self._at : end] = data
        self._at = end
        self.core.clock.charge(_A_BYTE * len(data))

    def seek(self, mode: int, offset: int) -> int:
        origins = {_FROM_START: 0, _FROM_END: len(self._data), _FROM_HERE: self._at}
        if mode not in origins or not self._mode & SEEKABLE:
            raise OplError(Err.BAD_REQUEST)
        self._at = min(max(origins[mode] + offset, 0), len(self._data))
        return self._at

    def close(self) -> None:
        self._files.locks.release(self.path, self)
        if self._write_buffer:
            self._write_buffer.close()

    def _prepare_to_write(self, size: int) -> None:
        """Note that the file is about to be written and have this size, or raise if it cannot."""
        if self._write_buffer is None:
            raise OplError(Err.READ_ONLY)
        self._write_buffer.change(size)


class TextFile(BinaryFile):
    """A channel to a file that is read and written a line at a time."""

    _line_start = 0

    def read(self, address: int, count: int) -> int:
        found = _LINE.match(self._data, self._at)
        if not found or not found[0]:
            raise OplError(Err.END_OF_FILE)
        line, self._line_start, self._at = bytes(found[1]), self._at, found.end()
        self.memory.write(address, line[:count])
        if len(line) > min(count, _LONGEST_LINE):
            raise OplError(Err.RECORD_TOO_LARGE)
        return len(line)

    def write(self, data: bytes) -> None:
        if len(data) > _LONGEST_LINE:
            raise OplError(Err.RECORD_TOO_LARGE)
        self._at = len(self._data)
        super().write(data + b"\r\n")

    def seek(self, mode: int, offset: int) -> int:
        places = {_NOTE_RECORD: self._line_start, _TO_RECORD: offset, _REWIND: 0}
        if mode not in places or not self._mode & SEEKABLE:
            raise OplError(Err.BAD_REQUEST)
        if mode != _NOTE_RECORD:
            self._at = min(max(places[mode], 0), len(self._data))
        return places[mode]
