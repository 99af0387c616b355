"""Interrupt $D8, for data files.

BX is a file's handle: the first word of its block from ODBINFO, or what $00D8 gave. Records pass
through the start of the file's buffer, after a word for their kind and length. The machine can do
some of these services in steps, until DI is zero. Here the first step does everything.
"""

from dataclasses import replace

from psioncrib.formats import dbf
from psioncrib.runtime.characters import FOLD, matches
from psioncrib.runtime.devices.file import CREATE, REPLACE, WRITABLE
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.files.data import BufferedFile, read_data
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.table import DataTable
from psioncrib.runtime.services import Registers, fixed_answer, refuse, service
from psioncrib.runtime.state import ProcessState

_END_OF_FILE = Err.END_OF_FILE & 0xFF  # These services give that error in AL alone.
_WORD = 2
_HANDLE_SIZE = 32  # The handle of a file that a service opens is a heap cell of this many bytes.
_ALL_KINDS = 15
_OPENABLE_KINDS = {dbf.DATA, *range(dbf.DESCRIPTION + 1, _ALL_KINDS)}
_MERGEABLE_KINDS = {dbf.DATA, *range(8, _ALL_KINDS)}  # Kinds 4 to 7 are private to one file.
_BACKWARDS, _FORWARDS, _FROM_LAST, _FROM_FIRST = range(4)
_MATCH_CASE = 0x10

fixed_answer(0x0AD8, "data file version", 0x100F)


def _file(process: ProcessState, handle: int) -> BufferedFile:
    if handle not in process.data_files.handles:
        raise PanicError(f"${handle:04X} is not the handle of a data file")
    return process.data_files.handles[handle]


def _give(process: ProcessState, r: Registers, record: dbf.StoredRecord) -> None:
    """Put a record in the buffer, and its length in AX."""
    file = _file(process, r.bx)
    if _WORD + len(record.body) > file.size:
        raise OplError(Err.RECORD_TOO_LARGE)
    process.memory.write(file.address, dbf.build_record(record))
    r.ax = len(record.body)


def _record_in_buffer(process: ProcessState, r: Registers) -> bytes:
    """Return the CX bytes of a new record from the buffer."""
    file = _file(process, r.bx)
    if _WORD + r.cx > file.size:
        raise OplError(Err.RECORD_TOO_LARGE)
    return process.memory.read(file.address + _WORD, r.cx)


def _read(process: ProcessState, r: Registers, index: int) -> None:
    """Make a record the current one, and give its length and its offset in the buffer."""
    table = _file(process, r.bx).table
    table.move(index)
    if not 0 <= index < table.count:
        raise OplError(_END_OF_FILE)
    _give(process, r, dbf.StoredRecord(table.kind, table.body(index)))
    r.si = 0


def _open_table(
    process: ProcessState, path: FileName, mode: int, new: dbf.DataFile, kind: int
) -> DataTable:
    """Open a file as IOOPEN's `mode` says. If it is created, it starts as `new`."""
    files, data = process.files, process.data_files
    if mode & 0xF not in (CREATE, REPLACE):
        any_fields = replace(new, types=b"")
        return data.open_table(path, "write" if mode & WRITABLE else "read", any_fields, kind=kind)
    if mode & 0xF == CREATE:
        files.check_new(path)
    if not mode & WRITABLE:
        raise OplError(Err.READ_ONLY)
    files.write(path, dbf.build_data_file(new))
    return data.open_table(path, "write", new, kind=kind)


@service(0x00D8)
def open_data_file(process: ProcessState, r: Registers) -> None:
    """Open a file for its records of kind CL.

    BX points to four words: the addresses for the handle and name, the mode, and the header.
    A file that exists must have the header's signature.
    """
    memory, kind = process.memory, r.cx & 0xFF
    handle_at, name_at, mode, header_at = memory.words(r.bx, 4)
    if kind not in _OPENABLE_KINDS:
        refuse(process, f"opening a data file for its records of kind {kind}")
    new = dbf.DataFile(version=0, types=b"")
    if mode & 0xF in (CREATE, REPLACE):
        new = _described(process, header_at)
    new = replace(new, signature=memory.read(header_at, len(dbf.SIGNATURE)))
    table = _open_table(process, process.files.parse(memory.c_string(name_at)), mode, new, kind)
    handle = process.heap.allocate(_HANDLE_SIZE)
    if not handle:
        table.close()
        raise OplError(Err.NO_MEMORY)
    process.data_files.handles[handle] = BufferedFile(table, r.si, r.dx)
    memory.set_words(handle_at, handle)
    stored = dbf.build_data_file(table.header)
    field_types = stored[dbf.HEADER_SIZE + len(table.header.extension) :]
    memory.write(header_at, stored[: dbf.HEADER_SIZE] + field_types)
    r.di = 0


def _described(process: ProcessState, header_at: int) -> dbf.DataFile:
    """Return the empty file that a header in memory describes."""
    numbers = process.memory.words(header_at + len(dbf.SIGNATURE), 4)
    version, first_record, needs_version, types_word = (each & 0xFFFF for each in numbers)
    types = process.memory.read(header_at + dbf.HEADER_SIZE + _WORD, types_word & 0xFFF)
    if not 0 < len(types) <= dbf.MAX_FIELDS or max(types) > dbf.STRING:
        raise OplError(Err.ARGUMENTS)
    extension = bytes(max(first_record - dbf.HEADER_SIZE, 0))
    return dbf.DataFile(
        version=version, needs_version=needs_version, types=types, extension=extension
    )


@service(0x01D8)
def close_data_file(process: ProcessState, r: Registers) -> None:
    process.data_files.close_table(_file(process, r.bx).table)
    r.ax = 0


@service(0x02D8)
def flush_data_file(process: ProcessState, r: Registers) -> None:
    _file(process, r.bx)
    process.files.save_all()
    r.ax = 0


@service(0x04D8)
def copy_record_down(process: ProcessState, r: Registers) -> None:
    """Move the record at offset SI to the start of the buffer, and give its length."""
    memory, address = process.memory, _file(process, r.bx).address
    r.ax = memory.word(address + r.si) & 0xFFF
    memory.write(address, memory.read(address + r.si, _WORD + r.ax))


@service(0x05D8)
def compress_data_file(process: ProcessState, r: Registers) -> None:
    table = _file(process, r.bx).table
    table.erased_bytes = 0
    table.move(table.count)
    r.ax = r.di = 0


@service(0x06D8)
def copy_records(process: ProcessState, r: Registers) -> None:
    """Copy the records of kind CL to the file that SI names, or if CH is 1 merge them from it."""
    table = _file(process, r.bx).table
    is_merge, kind = divmod(r.cx, 0x100)
    path = process.files.parse(process.memory.c_string(r.si))
    if is_merge:
        file = read_data(process.files, path, table.header.signature)
        mergeable = [record for record in file.records if record.kind in _MERGEABLE_KINDS]
        index = table.index
        _append_all(table, file.types, mergeable, kind)
        table.move(index)
    else:
        target = _open_table(process, path, r.dx, table.header, table.kind)
        try:
            _append_all(target, table.types, table.all_records(), kind)
        finally:
            target.close()
    r.ax = r.di = 0


def _append_all(table: DataTable, types: bytes, records: list[dbf.StoredRecord], kind: int) -> None:
    """Add those of another file's records that are of `kind`. The files' fields must match."""
    if types != table.types:
        raise OplError(Err.WRONG_FILE_TYPE)
    for record in records:
        if kind in (record.kind, _ALL_KINDS):
            table.append_any(record)


@service(0x07D8)
def data_file_size(process: ProcessState, r: Registers) -> None:
    table = _file(process, r.bx).table
    r.di, r.dx = divmod(table.offset(table.count) + table.erased_bytes, 0x10000)
    r.ax = 0


@service(0x08D8, 0x09D8)
def read_or_write_extended_header(process: ProcessState, r: Registers) -> None:
    """Move up to CX bytes at SI. Unless AL is zero, this goes on from the last call."""
    file = _file(process, r.bx)
    extension = file.table.header.extension
    start = file.extension_at if r.al else 0
    end = min(start + r.cx, len(extension))
    if start == len(extension):
        raise OplError(_END_OF_FILE)
    if r.ax >> 8 == 0x08:
        process.memory.write(r.si, extension[start:end])
    else:
        written = process.memory.read(r.si, end - start)
        file.table.set_extended_header(extension[:start] + written + extension[end:])
    file.extension_at, r.ax = end, end - start


@service(0x0BD8)
def read_record_and_offset(process: ProcessState, r: Registers) -> None:
    _read(process, r, r.cx)
    r.di, r.dx = divmod(_file(process, r.bx).table.offset(r.cx), 0x10000)


@service(0x0CD8)
def read_record(process: ProcessState, r: Registers) -> None:
    _read(process, r, r.cx)


@service(0x0DD8)
def read_next(process: ProcessState, r: Registers) -> None:
    _read(process, r, _file(process, r.bx).table.index + 1)


@service(0x0ED8)
def read_previous(process: ProcessState, r: Registers) -> None:
    _read(process, r, _file(process, r.bx).table.index - 1)


@service(0x0FD8)
def read_first(process: ProcessState, r: Registers) -> None:
    _read(process, r, 0)


@service(0x10D8)
def read_last(process: ProcessState, r: Registers) -> None:
    _read(process, r, _file(process, r.bx).table.count - 1)


@service(0x11D8)
def append_record(process: ProcessState, r: Registers) -> None:
    table = _file(process, r.bx).table
    table.append(_record_in_buffer(process, r))
    r.ax = table.index


@service(0x12D8)
def erase_and_read(process: ProcessState, r: Registers) -> None:
    table = _file(process, r.bx).table
    table.erase()
    r.di = 0
    _read(process, r, table.index)


@service(0x13D8)
def update_record(process: ProcessState, r: Registers) -> None:
    _file(process, r.bx).table.update(_record_in_buffer(process, r))
    r.ax = r.di = 0


@service(0x14D8)
def find_record(process: ProcessState, r: Registers) -> None:
    """Find the CX bytes of pattern at SI in a record's first AL strings, cut to DL bytes each."""
    table = _file(process, r.bx).table
    flags, longest = divmod(r.dx, 0x100)
    case = None if flags & _MATCH_CASE else FOLD
    pattern = process.memory.read(r.si, min(r.cx, 255)).translate(case)
    way, last = flags & 3, table.count - 1
    indexes = {
        _BACKWARDS: range(min(table.index, last), -1, -1),
        _FORWARDS: range(table.index, table.count),
        _FROM_LAST: range(last, -1, -1),
        _FROM_FIRST: range(table.count),
    }[way]
    r.di = 0
    for index in indexes:
        texts = _strings(table, index)[: r.al]
        if any(matches(text[:longest].translate(case), pattern) for text in texts):
            _read(process, r, index)
            return
    _read(process, r, table.count if way in (_FORWARDS, _FROM_FIRST) else -1)


def _strings(table: DataTable, index: int) -> list[bytes]:
    fields = dbf.split_fields(table.types, table.body(index))
    types = table.types.ljust(len(fields), bytes([dbf.STRING]))
    return [field[1:] for field, type_ in zip(fields, types, strict=False) if type_ == dbf.STRING]


@service(0x15D8)
def current_record(process: ProcessState, r: Registers) -> None:
    r.ax = _file(process, r.bx).table.index


@service(0x16D8)
def count_records(process: ProcessState, r: Registers) -> None:
    r.ax = _file(process, r.bx).table.count


@service(0x17D8)
def read_description(process: ProcessState, r: Registers) -> None:
    record = _file(process, r.bx).table.description()
    if record is None:
        raise OplError(_END_OF_FILE)
    _give(process, r, record)


@service(0x18D8)
def write_description(process: ProcessState, r: Registers) -> None:
    _file(process, r.bx).table.set_description(_record_in_buffer(process, r))
    r.ax = 0
