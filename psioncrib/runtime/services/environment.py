"""The services of interrupt $8B that read and change environment variables."""

from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.system.environment import counted_strings

_MAX_NAME = 16
_FIRST_WITH_C_STRINGS = 0x25


def _c_strings(r: Registers) -> bool:
    """Return whether the service called is the form with C strings, and not with lengths."""
    return r.ax >> 8 >= _FIRST_WITH_C_STRINGS


def _name(process: ProcessState, r: Registers) -> bytes:
    memory = process.memory
    return memory.c_string(r.di) if _c_strings(r) else memory.read(r.di, min(r.dx, 255))


@service(0x218B, 0x258B)
def get_variable(process: ProcessState, r: Registers) -> None:
    variables = process.environment
    value = variables.values[variables.matching(_name(process, r))[1]]
    process.memory.write(r.si, value + b"\0" if _c_strings(r) else value)
    r.ax = len(value)


@service(0x228B, 0x268B)
def set_variable(process: ProcessState, r: Registers) -> None:
    variables, name, memory = process.environment, _name(process, r), process.memory
    if not 0 < len(name) <= _MAX_NAME or set(name) & set(b"*?"):
        raise OplError(Err.BAD_NAME)
    value = memory.c_string(r.si) if _c_strings(r) else memory.read(r.si, r.cx & 0xFF)
    variables.replace(variables.values | {name: value})
    r.ax = 0


@service(0x238B, 0x278B)
def delete_variable(process: ProcessState, r: Registers) -> None:
    variables = process.environment
    gone = variables.matching(_name(process, r))[1]
    variables.replace({name: value for name, value in variables.values.items() if name != gone})
    r.ax = 0


@service(0x248B, 0x288B)
def find_variable(process: ProcessState, r: Registers) -> None:
    variables, memory = process.environment, process.memory
    place, name = variables.matching(_name(process, r), r.bx)
    if _c_strings(r):
        memory.set_c_string(r.si, name)
        memory.set_c_string(r.cx, variables.values[name])
    else:
        memory.write(r.si, b"".join(counted_strings(name, variables.values[name])))
    r.ax = place
