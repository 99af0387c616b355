"""Processes, messages and memory. The program is the only process there is."""

from psioncrib.machines import S3, S3A
from psioncrib.runtime.characters import UPPER, decode, encode, matches
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.devices.channels import Channels
from psioncrib.runtime.errors import Err, OplError, PanicError, Stop
from psioncrib.runtime.process import Process
from psioncrib.runtime.services import Registers, fixed_answer, service

OWN_ID = 0x1A4C
_PARAGRAPH = 16  # Bytes
_FREE = {S3: 0x2000, S3A: 0x5000}  # Paragraphs
_MAX_SEGMENTS = 64

fixed_answer(0x0088, "own process", OWN_ID)
fixed_answer(0x0288, "priority", 112)


class Tasks:
    def __init__(self, process: Process) -> None:
        app = process.setup.module.app
        self.name = encode(app.name[:8] if app else "SYS$PRGO")
        self.segments: list[tuple[bytes, bytearray] | None] = []  # Handles count from 1.
        self.message_status: int | None = None
        self._free = _FREE[process.machine]

    @property
    def full_name(self) -> bytes:
        return self.name.translate(UPPER) + b".$11"

    @property
    def free(self) -> int:
        return self._free - sum(len(each[1]) for each in self.segments if each) // _PARAGRAPH

    def segment(self, handle: int) -> bytearray:
        if not (0 < handle <= len(self.segments) and (found := self.segments[handle - 1])):
            raise PanicError(f"${handle:04X} is not the handle of a segment")
        return found[1]

    def find_segment(self, name: bytes) -> int:
        named = (n for n, each in enumerate(self.segments, 1) if each and each[0] == name)
        return next(named, 0)


def _check_own(process: Process, process_id: int, code: Err = Err.NO_FILE) -> None:
    if process_id not in (0, OWN_ID):
        process.note("there are no other processes to talk to")
        raise OplError(code)


@service(0x0188)
def find_process(process: Process, r: Registers) -> None:
    pattern = process.memory.c_string(r.bx)
    if not matches(process.part(Tasks).full_name, pattern.translate(UPPER)):
        process.note(f"there are no other processes, such as {decode(pattern)}")
        raise OplError(Err.NO_FILE)
    r.ax = OWN_ID


@service(0x0B88)
def find_next_process(process: Process, r: Registers) -> None:
    name = process.part(Tasks).full_name
    if r.bx or not matches(name, process.memory.c_string(r.di).translate(UPPER)):
        raise OplError(Err.NO_FILE)
    process.memory.set_c_string(r.si, name)
    r.ax = OWN_ID


@service(0x0A88)
def process_name(process: Process, r: Registers) -> None:
    _check_own(process, r.bx)
    process.memory.set_c_string(r.di, process.part(Tasks).full_name)


@service(0x0C88)
def rename_process(process: Process, r: Registers) -> None:
    _check_own(process, r.bx)
    process.part(Tasks).name = process.memory.c_string(r.di, 8)


@service(0x0388, 0x0688)
def schedule_process(process: Process, r: Registers) -> None:
    _check_own(process, r.bx)


@service(0x0888, 0x0D88)
def end_process(process: Process, r: Registers) -> None:
    _check_own(process, r.bx)
    raise Stop


@service(0x90)
def panic(process: Process, r: Registers) -> None:
    raise PanicError(f"the program asked for panic {r.al}")


@service(0x91, 0x92)
def copy_between_processes(process: Process, r: Registers) -> None:
    _check_own(process, r.bx)
    process.memory.write(r.di, process.memory.read(r.si, r.cx))


@service(0xDC)
def copy_string_from_process(process: Process, r: Registers) -> None:
    _check_own(process, r.bx)
    process.memory.set_c_string(r.di, process.memory.c_string(process.memory.word(r.si), r.cx))


@service(0x0187)
def start_program(process: Process, r: Registers) -> None:
    name = decode(process.memory.c_string(r.bx))
    process.note(f"another program, such as {name}, cannot be started")
    raise OplError(Err.NO_FILE)


@service(0x0083, 0x0E88)
def accept_messages(process: Process, r: Registers) -> None:
    r.ax = 0


@service(0x0183)
def await_message(process: Process, r: Registers) -> None:
    process.note("there are no other processes to talk to")
    process.part(Channels).finisher(r.di)
    process.part(Tasks).message_status = r.di


@service(0x0383)
def cancel_message(process: Process, r: Registers) -> None:
    tasks = process.part(Tasks)
    if tasks.message_status is not None:
        process.part(Channels).finisher(tasks.message_status)(Err.CANCELLED)
        tasks.message_status = None


@service(0x0483, 0x0583, 0x0683, 0x0883)
def send_message(process: Process, r: Registers) -> None:
    _check_own(process, -1, Err.NO_RECEIVER)


@service(0x0080)
def free_memory(process: Process, r: Registers) -> None:
    r.ax = process.part(Tasks).free


@service(0x0180)
def create_segment(process: Process, r: Registers) -> None:
    tasks, name = process.part(Tasks), process.memory.c_string(r.bx).translate(UPPER)
    if tasks.find_segment(name):
        raise OplError(Err.EXISTS)
    if None not in tasks.segments and len(tasks.segments) < _MAX_SEGMENTS:
        tasks.segments.append(None)
    if r.cx > tasks.free or None not in tasks.segments:
        raise OplError(Err.NO_MEMORY)
    r.ax = tasks.segments.index(None) + 1
    tasks.segments[r.ax - 1] = name, bytearray(r.cx * _PARAGRAPH)


@service(0x0380)
def open_segment(process: Process, r: Registers) -> None:
    """Any that exists was made by this process, and so is open already."""
    found = process.part(Tasks).find_segment(process.memory.c_string(r.bx).translate(UPPER))
    raise OplError(Err.IN_USE if found else Err.NO_FILE)


@service(0x0480)
def close_segment(process: Process, r: Registers) -> None:
    tasks = process.part(Tasks)
    tasks.segment(r.bx)
    tasks.segments[r.bx - 1] = None


@service(0x0580)
def segment_size(process: Process, r: Registers) -> None:
    r.ax = len(process.part(Tasks).segment(r.bx)) // _PARAGRAPH


@service(0x0680)
def resize_segment(process: Process, r: Registers) -> None:
    tasks, size = process.part(Tasks), r.cx * _PARAGRAPH
    segment = tasks.segment(r.bx)
    if size - len(segment) > tasks.free * _PARAGRAPH:
        raise OplError(Err.NO_MEMORY)
    segment[:] = segment[:size].ljust(size, b"\0")


@service(0x0880, 0x0980)
def copy_with_segment(process: Process, r: Registers) -> None:
    segment, start = process.part(Tasks).segment(r.bx), r.dx << 16 | r.di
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
def allocate(process: Process, r: Registers) -> None:
    r.ax = _cell(process.heap.allocate(r.cx))


@service(0x0181)
def reallocate(process: Process, r: Registers) -> None:
    r.ax = _cell(process.heap.reallocate(r.bx, r.cx))


@service(0x0281)
def adjust_cell(process: Process, r: Registers) -> None:
    r.ax = _cell(process.heap.adjust(r.bx, r.dx, signed(r.cx)))


@service(0x0381)
def free_cell(process: Process, r: Registers) -> None:
    process.heap.free(r.bx)


@service(0x0481)
def cell_length(process: Process, r: Registers) -> None:
    r.ax = process.heap.length(r.bx)


@service(0x0681)
def free_heap(process: Process, r: Registers) -> None:
    r.ax, r.bx = process.heap.room(), process.heap.base
