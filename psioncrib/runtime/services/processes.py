"""The services for processes. The system's own can be found and asked about, but do nothing."""

from psioncrib.runtime.characters import UPPER, decode, matches
from psioncrib.runtime.core.memory import (
    FILE_NAME_POINTER,
    NAME_POINTER,
    STATUS_NAME_POINTER,
    Memory,
)
from psioncrib.runtime.errors import Err, OplError, PanicError, Stop
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.services.text import check_name
from psioncrib.runtime.state import ProcessState

_PRIORITIES = range(64, 193)
_LONGEST_NAME = 8
_POINTERS_END = 0x40  # Every process keeps the system's pointers below this address.
# In the system's processes, each of these pointers leads to a name at this address.
_NAME_ADDRESSES = {NAME_POINTER: 0xA00, STATUS_NAME_POINTER: 0xB00, FILE_NAME_POINTER: 0xC00}
# These are the files that the built-in applications have open on a new Series 3.
_DOCUMENTS = {
    b"DATA": rb"LOC::M:\DAT\DATA.DBF",
    b"WORD": rb"LOC::M:\WRD\WORD.WRD",
    b"AGENDA": rb"LOC::M:\AGN\AGENDA.AGN",
    b"WORLD": rb"LOC::M:\WLD\WORLD.WLD",
}


def require_own(process: ProcessState, process_id: int, code: Err = Err.NO_FILE) -> None:
    """Raise the error `code` unless the id is the program's own."""
    if process_id != process.kernel.own_id:
        process.note("there are no other processes to talk to")
        raise OplError(code)


def _matching(process: ProcessState, pattern_at: int, after: int = 0) -> int:
    """Return the first id beyond `after` of a process whose name matches, or raise."""
    pattern = process.memory.c_string(pattern_at).translate(UPPER)
    for process_id, entry in process.kernel.processes.items():
        if process_id > after and matches(entry.full_name, pattern):
            return process_id
    raise OplError(Err.NO_FILE)


@service(0x0088)
def own_process(process: ProcessState, r: Registers) -> None:
    r.ax = process.kernel.own_id


@service(0x0188)
def find_process(process: ProcessState, r: Registers) -> None:
    r.ax = _matching(process, r.bx)


@service(0x0B88)
def find_next_process(process: ProcessState, r: Registers) -> None:
    r.ax = _matching(process, r.di, r.bx)
    process.memory.set_c_string(r.si, process.kernel.process(r.ax).full_name)


@service(0x2D8B)
def alarm_server(process: ProcessState, r: Registers) -> None:
    r.ax = process.kernel.id_of(b"TIME")


@service(0x1088)
def process_owner(process: ProcessState, r: Registers) -> None:
    """Give the id of the process that started process BX.

    The System screen started the applications. Before it, each process started the next.
    """
    kernel = process.kernel
    kernel.process(r.bx)
    earlier = [each for each in kernel.processes if each < r.bx]
    r.ax = min(max(earlier, default=0), kernel.id_of(b"SYS$SHLL"))


@service(0x0288)
def get_priority(process: ProcessState, r: Registers) -> None:
    r.ax = r.bx & 0xFF00 | process.kernel.process(r.bx).priority


@service(0x0388)
def set_priority(process: ProcessState, r: Registers) -> None:
    entry = process.kernel.process(r.bx)
    if r.al not in _PRIORITIES:
        raise OplError(Err.RANGE)
    entry.priority, r.ax = r.al, 0


@service(0x0A88)
def process_name(process: ProcessState, r: Registers) -> None:
    process.memory.set_c_string(r.di, process.kernel.process(r.bx).full_name)


@service(0x0C88)
def rename_process(process: ProcessState, r: Registers) -> None:
    require_own(process, r.bx)
    name = process.memory.c_string(r.di)
    check_name(name, _LONGEST_NAME, with_extension=False)
    process.kernel.process(r.bx).name = name


@service(0x0688)
def resume_process(process: ProcessState, r: Registers) -> None:
    process.kernel.process(r.bx)
    raise OplError(Err.ARGUMENTS)  # No process is suspended.


@service(0x0788)
def suspend_process(process: ProcessState, r: Registers) -> None:
    require_own(process, r.bx)
    process.note("the program has suspended itself, and no other process can resume it")
    process.clock.wait(lambda: False)


@service(0x0888, 0x0D88)
def end_process(process: ProcessState, r: Registers) -> None:
    require_own(process, r.bx)
    raise Stop


@service(0x0988)
def panic_process(process: ProcessState, r: Registers) -> None:
    require_own(process, r.bx)
    panic(process, r)


@service(0x90)
def panic(process: ProcessState, r: Registers) -> None:
    raise PanicError(f"the program asked for panic {r.al}")


def _memory_of(process: ProcessState, process_id: int, address: int, count: int) -> Memory:
    """Return a process's memory, in order to read `count` bytes at `address`.

    A process of the system has only the pointers to its names, and the names themselves.
    """
    if process_id == process.kernel.own_id:
        return process.memory
    entry, memory = process.kernel.process(process_id), Memory()
    if address + count > _POINTERS_END and address not in _NAME_ADDRESSES.values():
        process.note("of another process's memory only its names can be read")
        raise OplError(Err.NO_FILE)
    title, document = entry.title, _DOCUMENTS.get(entry.name, b"")
    leaf = document.rpartition(b"\\")[2]
    names = {NAME_POINTER: title, STATUS_NAME_POINTER: leaf or title, FILE_NAME_POINTER: document}
    for pointer, name in names.items():
        if name:
            memory.set_words(pointer, _NAME_ADDRESSES[pointer])
            memory.set_c_string(_NAME_ADDRESSES[pointer], name)
    return memory


@service(0x91)
def copy_from_process(process: ProcessState, r: Registers) -> None:
    process.memory.write(r.di, _memory_of(process, r.bx, r.si, r.cx).read(r.si, r.cx))


@service(0x92)
def copy_to_process(process: ProcessState, r: Registers) -> None:
    require_own(process, r.bx)
    process.memory.write(r.di, process.memory.read(r.si, r.cx))


@service(0xDC)
def copy_string_from_process(process: ProcessState, r: Registers) -> None:
    """Copy the C string to which the word at SI points. A null pointer gives an empty one."""
    source = _memory_of(process, r.bx, r.si, 2)
    address = source.word(r.si)
    process.memory.set_c_string(r.di, source.c_string(address, r.cx) if address else b"")


@service(0x0187)
def start_program(process: ProcessState, r: Registers) -> None:
    name = decode(process.memory.c_string(r.bx))
    process.note(f"another program, such as {name}, cannot be started")
    raise OplError(Err.NO_FILE)
