"""OPL's four logical data files, A to D."""

from contextlib import nullcontext

from psioncrib.formats import dbf
from psioncrib.formats.common import FormatError
from psioncrib.opl.opcodes import TYPES, type_of
from psioncrib.runtime.characters import decode
from psioncrib.runtime.core.heap import Heap
from psioncrib.runtime.core.memory import Value
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.files.system import FileSystem
from psioncrib.runtime.files.table import BUFFER, DataTable

EXTENSION = ".ODB"


def read_data(files: FileSystem, path: FileName) -> dbf.DataFile:
    """Read and parse a data file, and raise the machine's error if it is damaged."""
    try:
        file = dbf.read_data_file(files.read(path))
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


class DataFiles:
    """The open data files by letter, where 0 is A, and which of them is in use."""

    def __init__(self, files: FileSystem, heap: Heap) -> None:
        self.files = files
        self._heap = heap
        self.tables: dict[int, DataTable] = {}
        self.buffers: dict[int, int] = {}  # The heap cell of each file that ODBINFO has shown.
        self._current = 0

    @property
    def table(self) -> DataTable:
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
        files = self.files
        if letter in self.tables:
            raise OplError(Err.ALREADY_OPEN)
        path = files.parse(name, EXTENSION)
        with nullcontext() if mode == "read" else files.reserved(path):
            self.tables[letter] = self._open_table(path, names, mode)
        self._current = letter

    def _open_table(self, path: FileName, names: tuple[str, ...], mode: str) -> DataTable:
        files = self.files
        types = bytes(TYPES.index(type_of(each)) for each in names)
        if mode == "create":
            files.check_new(path)
            file = dbf.DataFile(version=files.machine.version, types=types)
            files.write(path, dbf.build_data_file(file))
        else:
            if mode == "write":
                files.check_writable(path)
            file = read_data(files, path)
        if types[: len(file.types)] != file.types[: len(types)]:
            raise OplError(Err.ARGUMENTS, detail=f"{path} has fields of other types")
        if len(types) > len(file.types):
            raise OplError(Err.NO_FIELD, detail=f"{path} has fewer fields")
        table = DataTable(files, path, file, names)
        files.locks.take(path, table, shared=mode == "read")
        if mode != "read":
            table.allow_writing()
        return table

    def buffer(self, letter: int) -> int:
        """Return the address of the file's buffer, which also serves as its handle."""
        if letter not in self.buffers:
            if not (address := self._heap.allocate(BUFFER)):
                raise OplError(Err.NO_MEMORY)
            self.buffers[letter] = address
        return self.buffers[letter]

    def close(self) -> None:
        table = self.table
        del self.tables[self._current]
        self._heap.free(self.buffers.pop(self._current, 0))
        self._current = min(self.tables, default=0)
        table.close()

    def _table(self, letter: int) -> DataTable:
        if letter not in self.tables:
            raise OplError(Err.FILE_NOT_OPEN)
        return self.tables[letter]
