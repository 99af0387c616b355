"""OPL's four logical data files, A to D, and those that the system's services have open."""

from contextlib import nullcontext
from dataclasses import dataclass

from psioncrib.formats import dbf
from psioncrib.formats.common import FormatError
from psioncrib.opl.opcodes import TYPES, type_of
from psioncrib.runtime.characters import decode
from psioncrib.runtime.core.heap import Heap
from psioncrib.runtime.core.memory import Memory, Value
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.files.table import BUFFER, DataTable

EXTENSION = ".ODB"


def read_data(files: FileSystem, path: FileName, signature: bytes = dbf.SIGNATURE) -> dbf.DataFile:
    """Read and parse a data file, and raise the machine's error if it is damaged."""
    try:
        file = dbf.read_data_file(files.read(path), signature=signature)
    except FormatError as error:
        raise OplError(Err.WRONG_FILE_TYPE, detail=f"{path}: {error}") from error
    if file.damage:
        raise OplError(Err.READ_FAILED, detail=f"{path}: {file.damage[0]}")
    return file


class RecordField:
    """One field of the current record, which can be read and assigned like a variable."""

    max_length = 255

    def __init__(self, table: DataTable, number: int) -> None:
        self._table = table
        self._number = number
        self.type = TYPES[table.types[number]]

    def get(self) -> Value:
        return self._table.get(self._number)

    def set(self, value: Value) -> None:
        self._table.set(self._number, value)


@dataclass
class BufferedFile:
    """A data file as the system's services know it, with a buffer in the program's memory."""

    table: DataTable
    address: int
    size: int = BUFFER
    # A program can keep its own bytes in the file's header, and read or write them in parts.
    # The last part ended at this offset.
    extension_at: int = 0


class DataFiles:
    """The open data files by letter, where 0 is A, and which of them is in use."""

    def __init__(self, files: FileSystem, memory: Memory, heap: Heap) -> None:
        self.files = files
        self._memory = memory
        self._heap = heap
        self.tables: dict[int, DataTable] = {}
        self.handles: dict[int, BufferedFile] = {}  # Each handle is the address of a heap cell.
        self._current = 0

    @property
    def table(self) -> DataTable:
        """The file that is in use. This raises "File not open" if there is none."""
        return self._table(self._current)

    def use(self, letter: int) -> None:
        self._table(letter)
        self._current = letter

    def field(self, letter: int, name: bytes, type_: str) -> RecordField:
        table, wanted = self._table(letter), decode(name)
        if wanted not in table.names or type_of(wanted) != type_:
            raise OplError(Err.NO_FIELD, detail=wanted)
        return RecordField(table, table.names.index(wanted))

    def open(self, letter: int, names: tuple[str, ...], name: bytes, mode: str) -> None:
        """Open a file with these field names. `mode` is "create", "write" or "read"."""
        if letter in self.tables:
            raise OplError(Err.ALREADY_OPEN)
        types = bytes(TYPES.index(type_of(each)) for each in names)
        wanted = dbf.DataFile(version=self.files.machine.version, types=types)
        self.tables[letter] = self.open_table(
            self.files.parse(name, EXTENSION), mode, wanted, names
        )
        self._current = letter

    def open_table(
        self,
        path: FileName,
        mode: str,
        wanted: dbf.DataFile,
        names: tuple[str, ...] = (),
        *,
        kind: int = dbf.DATA,
    ) -> DataTable:
        """Open a file that starts with the fields of `wanted`, or create one just like it."""
        files, types = self.files, wanted.types
        with nullcontext() if mode == "read" else files.reserved(path):
            if mode == "create":
                files.check_new(path)
                file = wanted
                files.write(path, dbf.build_data_file(file))
            else:
                if mode == "write":
                    files.check_writable(path)
                file = read_data(files, path, wanted.signature)
            if types[: len(file.types)] != file.types[: len(types)]:
                raise OplError(Err.ARGUMENTS, detail=f"{path} has fields of other types")
            if len(types) > len(file.types):
                raise OplError(Err.NO_FIELD, detail=f"{path} has fewer fields")
            table = DataTable(files, path, file, names, kind)
            files.locks.take(path, table, shared=mode == "read")
            if mode != "read":
                table.allow_writing()
        return table

    def handle(self, table: DataTable) -> int:
        """Return the handle of one of OPL's files, which is also the address of its buffer.

        From the first call on, the buffer has the current record.
        """
        if known := self._handle_of(table):
            return known
        address = self._heap.allocate(BUFFER)
        if not address:
            raise OplError(Err.NO_MEMORY)

        def mirror(body: bytes) -> None:
            record = dbf.StoredRecord(dbf.DATA, body[: dbf.MAX_RECORD])
            self._memory.write(address, dbf.build_record(record))

        self.handles[address] = BufferedFile(table, address)
        table.mirror = mirror
        mirror(b"".join(table.fields))
        return address

    def close(self) -> None:
        self.close_table(self.table)

    def close_table(self, table: DataTable) -> None:
        if handle := self._handle_of(table):
            del self.handles[handle]
            self._heap.free(handle)
        if table in self.tables.values():
            self.tables = {key: each for key, each in self.tables.items() if each is not table}
            self._current = min(self.tables, default=0)
        table.close()

    def _handle_of(self, table: DataTable) -> int:
        return next((key for key, each in self.handles.items() if each.table is table), 0)

    def _table(self, letter: int) -> DataTable:
        if letter not in self.tables:
            raise OplError(Err.FILE_NOT_OPEN)
        return self.tables[letter]
