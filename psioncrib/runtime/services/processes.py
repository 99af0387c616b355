"""The services for processes, messages and memory. The program is the only process."""

from psioncrib.runtime.characters import UPPER, decode, matches
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import Err, OplError, PanicError, Stop
from psioncrib.runtime.services import Registers, fixed_answer, service
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.system.tasks import OWN_ID, PARAGRAPH

_MAX_SEGMENTS = 64

fixed_answer(0x0088, "own process", OWN_ID)
fixed_answer(0x0288, "priority", 112)


def _check_own(process: ProcessState, process_id: int, code: Err = Err.NO_FILE) -> None:
    if process_id not in (0, OWN_ID):
        process.note("there are no other processes to talk to")
        raise OplError(code)


@service(0x0188)
def find_process(process: ProcessState, r: Registers) -> None:
    pattern = process.memory.c_string(r.bx)
    if not matches(process.tasks.full_name, pattern.translate(UPPER)):
        process.note(f"there are no other processes, such as {decode(pattern)}")
        raise OplError(Err.NO_FILE)
    r.ax = OWN_ID


@service(0x0B88)
def find_next_process(process: ProcessState, r: Registers) -> None:
    name = process.tasks.full_name
    if r.bx or not matches(name, process.memory.c_string(r.di).translate(UPPER)):
        raise OplError(Err.NO_FILE)
    process.memory.set_c_string(r.si, name)
    r.ax = OWN_ID


@service(0x0A88)
def process_name(process: ProcessState, r: Registers) -> None:
    _check_own(process, r.bx)
    process.memory.set_c_string(r.di, process.tasks.full_name)


@service(0x0C88)
def rename_process(process: ProcessState, r: Registers) -> None:
    _check_own(process, r.bx)
    process.tasks.name = process.memory.c_string(r.di, 8)


@service(0x0388)
def schedule_process(process: ProcessState, r: Registers) -> None:
    _check_own(process, r.bx)


@service(0x0688)
def resume_process(process: ProcessState, r: Registers) -> None:
    _check_own(process, r.bx)
    raise OplError(Err.ARGUMENTS)  # The program is not suspended.


@service(0x0888, 0x0D88)
def end_process(process: ProcessState, r: Registers) -> None:
    _check_own(process, r.bx)
    raise Stop


@service(0x90)
def panic(process: ProcessState, r: Registers) -> None:
    raise PanicError(f"the program asked for panic {r.al}")


@service(0x91, 0x92)
def copy_between_processes(process: ProcessState, r: Registers) -> None:
    _check_own(process, r.bx)
    process.memory.write(r.di, process.memory.read(r.si, r.cx))


@service(0xDC)
def copy_string_from_process(process: ProcessState, r: Registers) -> None:
    _check_own(process, r.bx)
    process.memory.set_c_string(r.di, process.memory.c_string(process.memory.word(r.si), r.cx))


@service(0x0187)
def start_program(process: ProcessState, r: Registers) -> None:
    name = decode(process.memory.c_string(r.bx))
    process.note(f"another program, such as {name}, cannot be started")
    raise OplError(Err.NO_FILE)


@service(0x0083, 0x0E88)
def accept_messages(process: ProcessState, r: Registers) -> None:
    r.ax = 0


@service(0x0183)
def await_message(process: ProcessState, r: Registers) -> None:
    process.note("there are no other processes to talk to")
    process.channels.finisher(r.di)
    process.tasks.message_status = r.di


@service(0x0383)
def cancel_message(process: ProcessState, r: Registers) -> None:
    tasks = process.tasks
    if tasks.message_status is not None:
        process.channels.finisher(tasks.message_status)(Err.CANCELLED)
        tasks.message_status = None


@service(0x0483, 0x0583, 0x0683)
def send_message(process: ProcessState, r: Registers) -> None:
    _check_own(process, -1, Err.NO_RECEIVER)


@service(0x0883)
def watch_process(process: ProcessState, r: Registers) -> None:
    _check_own(process, -1)


@service(0x0080)
def free_memory(process: ProcessState, r: Registers) -> None:
    r.ax = process.tasks.free


@service(0x0180)
def create_segment(process: ProcessState, r: Registers) -> None:
    tasks, name = process.tasks, process.memory.c_string(r.bx).translate(UPPER)
    if tasks.find_segment(name):
        raise OplError(Err.EXISTS)
    if None not in tasks.segments and len(tasks.segments) < _MAX_SEGMENTS:
        tasks.segments.append(None)
    if r.cx > tasks.free or None not in tasks.segments:
        raise OplError(Err.NO_MEMORY)
    r.ax = tasks.segments.index(None) + 1
    tasks.segments[r.ax - 1] = name, bytearray(r.cx * PARAGRAPH)


@service(0x0380)
def open_segment(process: ProcessState, r: Registers) -> None:
    """Always fail: any segment that exists was made by this process, and so is open already."""
    found = process.tasks.find_segment(process.memory.c_string(r.bx).translate(UPPER))
    raise OplError(Err.RESOURCE_OPEN if found else Err.NO_FILE)


@service(0x0480)
def close_segment(process: ProcessState, r: Registers) -> None:
    tasks = process.tasks
    tasks.segment(r.bx)
    tasks.segments[r.bx - 1] = None


@service(0x0580)
def segment_size(process: ProcessState, r: Registers) -> None:
    r.ax = len(process.tasks.segment(r.bx)) // PARAGRAPH


@service(0x0680)
def resize_segment(process: ProcessState, r: Registers) -> None:
    tasks, size = process.tasks, r.cx * PARAGRAPH
    segment = tasks.segment(r.bx)
    if size - len(segment) > tasks.free * PARAGRAPH:
        raise OplError(Err.NO_MEMORY)
    segment[:] = segment[:size].ljust(size, b"\0")


@service(0x0880, 0x0980)
def copy_with_segment(process: ProcessState, r: Registers) -> None:
    segment, start = process.tasks.segment(r.bx), r.dx << 16 | r.di
    if start + r.cx > len(segment):
        raise PanicError("a copy runs past the end of a segment")
    if r.ax >> 8 == 0x08:
        segment[start : start + r.cx] = process.memory.read(r.si, r.cx)
    else:
        process.memory.write(r.si, bytes(segment[start : start + r.cx]))


def _cell(address: int) -> int:
    if not address:
        raise OplError(Err.NO_MEMORY)
    return address


@service(0x0081)
def allocate(process: ProcessState, r: Registers) -> None:
    r.ax = _cell(process.heap.allocate(r.cx))


@service(0x0181)
def reallocate(process: ProcessState, r: Registers) -> None:
    r.ax = _cell(process.heap.reallocate(r.bx, r.cx))


@service(0x0281)
def adjust_cell(process: ProcessState, r: Registers) -> None:
    r.ax = _cell(process.heap.adjust(r.bx, r.dx, signed(r.cx)))


@service(0x0381)
def free_cell(process: ProcessState, r: Registers) -> None:
    process.heap.free(r.bx)


@service(0x0481)
def cell_length(process: ProcessState, r: Registers) -> None:
    r.ax = process.heap.length(r.bx)


@service(0x0681)
def free_heap(process: ProcessState, r: Registers) -> None:
    r.ax, r.bx = process.heap.room(), process.heap.base
