"""The system's environment variables. They last between runs, in a data file on M."""

from collections.abc import Iterator

from psioncrib.formats import dbf
from psioncrib.runtime.characters import matches
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.data import read_data
from psioncrib.runtime.files.names import LOCAL, FileName
from psioncrib.runtime.process import Process
from psioncrib.runtime.services import Registers, service

PATH = FileName(LOCAL, "M:", "\\", "SYS$ENV", ".ODB")
_TYPES = bytes([dbf.STRING, dbf.STRING])  # A name and a value
_MAX_NAME, _ROOM = 16, 4096
_FIRST_WITH_C_STRINGS = 0x25


class EnvironmentVariables:
    def __init__(self, process: Process) -> None:
        self._process = process
        records = read_data(process.files, PATH).records if process.files.exists(PATH) else ()
        rows = (dbf.split_fields(_TYPES, each.body) for each in records if each.kind == dbf.DATA)
        self.values = {row[0][1:]: row[1][1:] for row in rows if len(row) == len(_TYPES)}

    def matching(self, pattern: bytes, after: int = 0) -> tuple[int, bytes]:
        """The first, with its place from 1."""
        for place, name in enumerate(self.values, 1):
            if place > after and matches(name, pattern):
                return place, name
        raise OplError(Err.NO_FILE)

    def replace(self, values: dict[bytes, bytes]) -> None:
        bodies = [b"".join(_counted(*pair)) for pair in values.items()]
        if sum(map(len, bodies)) > _ROOM:
            raise OplError(Err.NO_MEMORY)
        records = tuple(dbf.StoredRecord(dbf.DATA, body) for body in bodies)
        file = dbf.DataFile(version=self._process.machine.version, types=_TYPES, records=records)
        self._process.files.write(PATH, dbf.build_data_file(file))
        self.values = values


def _counted(*texts: bytes) -> Iterator[bytes]:
    return (dbf.stored_field(dbf.STRING, text) for text in texts)


def _c_strings(r: Registers) -> bool:
    """Each service has a form with lengths, and one without."""
    return r.ax >> 8 >= _FIRST_WITH_C_STRINGS


def _name(process: Process, r: Registers) -> bytes:
    memory = process.memory
    return memory.c_string(r.di) if _c_strings(r) else memory.read(r.di, min(r.dx, 255))


@service(0x218B, 0x258B)
def get_variable(process: Process, r: Registers) -> None:
    variables = process.part(EnvironmentVariables)
    value = variables.values[variables.matching(_name(process, r))[1]]
    process.memory.write(r.si, value + b"\0" * _c_strings(r))
    r.ax = len(value)


@service(0x228B, 0x268B)
def set_variable(process: Process, r: Registers) -> None:
    variables, name, memory = process.part(EnvironmentVariables), _name(process, r), process.memory
    if not 0 < len(name) <= _MAX_NAME or set(name) & set(b"*?"):
        raise OplError(Err.BAD_NAME)
    value = memory.c_string(r.si) if _c_strings(r) else memory.read(r.si, r.cx & 0xFF)
    variables.replace(variables.values | {name: value})
    r.ax = 0


@service(0x238B, 0x278B)
def delete_variable(process: Process, r: Registers) -> None:
    variables = process.part(EnvironmentVariables)
    gone = variables.matching(_name(process, r))[1]
    variables.replace({name: value for name, value in variables.values.items() if name != gone})
    r.ax = 0


@service(0x248B, 0x288B)
def find_variable(process: Process, r: Registers) -> None:
    variables, memory = process.part(EnvironmentVariables), process.memory
    place, name = variables.matching(_name(process, r), r.bx)
    if _c_strings(r):
        memory.set_c_string(r.si, name)
        memory.set_c_string(r.cx, variables.values[name])
    else:
        memory.write(r.si, b"".join(_counted(name, variables.values[name])))
    r.ax = place
