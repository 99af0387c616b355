"""The services for processes. The system's own can be found and asked about, but do nothing."""

from psioncrib.runtime.characters import UPPER, decode, matches
from psioncrib.runtime.errors import Err, OplError, PanicError, Stop
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.services.text import check_name
from psioncrib.runtime.state import ProcessState

_PRIORITIES = range(64, 193)
_LONGEST_NAME = 8


def require_own(process: ProcessState, process_id: int, code: Err = Err.NO_FILE) -> None:
    """Raise the error `code` unless the id is the program's own."""
    if process_id != process.kernel.own_id:
        process.note("there are no other processes to talk to")
        raise OplError(code)


def _matching(process: ProcessState, pattern_at: int, after: int = 0) -> int:
    """Return the first id beyond `after` of a process whose name matches, or raise -33."""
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
    """The System screen started the applications, and each earlier process the next one."""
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


@service(0x91, 0x92)
def copy_between_processes(process: ProcessState, r: Registers) -> None:
    require_own(process, r.bx)
    process.memory.write(r.di, process.memory.read(r.si, r.cx))


@service(0xDC)
def copy_string_from_process(process: ProcessState, r: Registers) -> None:
    require_own(process, r.bx)
    process.memory.set_c_string(r.di, process.memory.c_string(process.memory.word(r.si), r.cx))


@service(0x0187)
def start_program(process: ProcessState, r: Registers) -> None:
    name = decode(process.memory.c_string(r.bx))
    process.note(f"another program, such as {name}, cannot be started")
    raise OplError(Err.NO_FILE)
