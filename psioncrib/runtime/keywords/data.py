"""The keywords for data files, such as OPEN, APPEND and FIND."""

from dataclasses import replace

from psioncrib.formats import dbf
from psioncrib.machines import Quirk
from psioncrib.opl.instructions import FILES
from psioncrib.runtime.characters import FOLD, matches
from psioncrib.runtime.core.memory import DATA_FILE_BLOCKS
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.data import EXTENSION, DataFiles, read_data
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.keywords.files import selected
from psioncrib.runtime.state import ProcessState

_OPEN, _WRITE, _MOVE, _A_RECORD = 60_000, 3500, 290, 300  # Costs in microseconds
_MATCH_CASE = 16  # A flag of FINDFIELD
_BLOCK = 18  # Bytes that ODBINFO shows of each file


keyword("USE", on="data_files")(DataFiles.use)
keyword("CLOSE", on="data_files", cost=_OPEN)(DataFiles.close)


@keyword("CREATE", on="data_files", cost=_OPEN)
def create(data: DataFiles, letter: int, fields: tuple[str, ...], name: bytes) -> None:
    data.open(letter, fields, name, "create")


@keyword("OPEN", on="data_files", cost=_OPEN)
def open_(data: DataFiles, letter: int, fields: tuple[str, ...], name: bytes) -> None:
    data.open(letter, fields, name, "write")


@keyword("OPENR", on="data_files", cost=_OPEN)
def openr(data: DataFiles, letter: int, fields: tuple[str, ...], name: bytes) -> None:
    data.open(letter, fields, name, "read")


@keyword("APPEND", on="data_files", cost=_WRITE)
def append(data: DataFiles) -> None:
    data.table.append()


@keyword("UPDATE", on="data_files", cost=5 * _WRITE)
def update(data: DataFiles) -> None:
    data.table.update()


@keyword("ERASE", on="data_files", cost=_WRITE)
def erase(data: DataFiles) -> None:
    data.table.erase()


@keyword("FIRST", on="data_files", cost=_MOVE)
def first(data: DataFiles) -> None:
    data.table.move(0)


@keyword("LAST", on="data_files", cost=_MOVE)
def last(data: DataFiles) -> None:
    data.table.move(data.table.count - 1)


@keyword("NEXT", on="data_files", cost=_MOVE)
def next_(data: DataFiles) -> None:
    data.table.move(data.table.index + 1)


@keyword("BACK", on="data_files", cost=_MOVE)
def back(data: DataFiles) -> None:
    data.table.move(data.table.index - 1)


@keyword("POSITION", on="data_files", cost=_MOVE)
def position(data: DataFiles, number: int) -> None:
    data.table.move((number & 0xFFFF) - 1)


@keyword("POS", on="data_files")
def pos(data: DataFiles) -> int:
    return data.table.index + 1


@keyword("COUNT", on="data_files")
def count(data: DataFiles) -> int:
    return data.table.count


@keyword("EOF", on="data_files")
def eof(data: DataFiles) -> int:
    return -1 if data.table.index == data.table.count else 0


@keyword("RECSIZE", on="data_files")
def recsize(data: DataFiles) -> int:
    return sum(map(len, data.table.fields))


@keyword("SPACE", on="data_files", cost=_WRITE)
def space(data: DataFiles) -> int:
    return data.files.room(data.table.path)


def _search(data: DataFiles, pattern: bytes, indexes: range, fields: slice, fold: bool) -> int:
    table, case = data.table, FOLD if fold else None
    pattern = pattern.translate(case)
    for index, strings in table.strings(indexes):
        data.files.clock.charge(_A_RECORD)
        if any(matches(each.translate(case), pattern) for each in strings[fields]):
            table.move(index)
            return index + 1
    table.move(table.count if indexes.step > 0 else 0)
    if indexes.step < 0 and Quirk.FAULTY_FINDFIELD in data.files.machine.quirks:
        return min(table.count, 1)
    return 0


@keyword("FIND", on="data_files", cost=_MOVE)
def find(data: DataFiles, pattern: bytes) -> int:
    return _search(data, pattern, range(data.table.index, data.table.count), slice(None), True)


@keyword("FINDFIELD", on="data_files", cost=_MOVE)
def findfield(data: DataFiles, pattern: bytes, start: int, fields: int, flags: int) -> int:
    here, end = data.table.index, data.table.count
    skips_first = Quirk.FAULTY_FINDFIELD in data.files.machine.quirks
    ways = (
        range(min(here, end - 1), -1, -1),
        range(here, end),
        range(end - 1, -1, -1),
        range(1 if skips_first else 0, end),
    )
    if not 0 <= (way := flags & ~_MATCH_CASE) < len(ways):
        raise OplError(Err.ARGUMENTS)
    chosen = slice(start - 1, start - 1 + fields) if start > 0 and fields > 0 else slice(0)
    return _search(data, pattern, ways[way], chosen, not flags & _MATCH_CASE)


@keyword("COMPRESS", cost=3 * _OPEN)
def compress(process: ProcessState, source: bytes, destination: bytes) -> None:
    files = process.files
    pattern = files.parse(source, EXTENSION)
    if pattern.wildcards and files.parse(destination).leaf:
        raise OplError(Err.BAD_NAME)
    for path in selected(process, pattern):
        _compress(process, path, files.parse(destination, FileName().with_leaf(path.leaf)))


def _compress(process: ProcessState, path: FileName, new: FileName) -> None:
    files = process.files
    file = read_data(files, path)
    files.locks.check_free(path)
    if new.key == path.key:
        raise OplError(Err.LOCKED)
    records = tuple(record for record in file.records if record.kind != dbf.DELETED)
    if files.entry(new):
        types, file = file.types, read_data(files, new)
        if types != file.types:
            raise OplError(Err.WRONG_FILE_TYPE)
        records = file.records + tuple(record for record in records if record.kind == dbf.DATA)
    files.write(new, dbf.build_data_file(replace(file, records=records)))


@keyword("ODBINFO")
def odbinfo(process: ProcessState, address: int) -> None:
    """Give the address of each logical file's block, which has its handle and its buffer."""
    data, memory = process.data_files, process.memory
    for letter in range(len(FILES)):
        block = DATA_FILE_BLOCKS + letter * _BLOCK
        memory.set_words(address + 2 * letter, block)
        memory.write(block, bytes(_BLOCK))
        if table := data.tables.get(letter):
            types = table.types[: len(table.names)]
            strings = types.count(dbf.STRING)
            empty = sum(len(dbf.empty_field(each)) for each in types)
            buffer = data.handle(table)
            memory.set_words(block, buffer, 0, 0, len(types), buffer, empty)
            memory.write(block + 12, bytes([strings == len(types), table.read_only, 0, strings]))
