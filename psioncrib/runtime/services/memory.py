"""Interrupts $80 and $81: named segments of memory, and the heap."""

from psioncrib.runtime.characters import UPPER, matches
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.services import Registers, fixed_answer, service
from psioncrib.runtime.state import ProcessState
from psioncrib.runtime.system.kernel import PARAGRAPH, Segment

fixed_answer(0x0C80, "RAM disk size", lambda system: system.ram_disk_paragraphs)


def _name(process: ProcessState, address: int) -> bytes:
    return process.memory.c_string(address).translate(UPPER)


def _named_segment(process: ProcessState, address: int) -> int:
    handle = process.kernel.find_segment(_name(process, address))
    if not handle:
        raise OplError(Err.NO_FILE)
    return handle


@service(0x0080)
def room_in_memory(process: ProcessState, r: Registers) -> None:
    r.ax = process.kernel.free_paragraphs


@service(0x0180)
def create_segment(process: ProcessState, r: Registers) -> None:
    kernel, name = process.kernel, _name(process, r.bx)
    if kernel.find_segment(name):
        raise OplError(Err.EXISTS)
    r.ax = kernel.add_segment(Segment(name, bytearray(r.cx * PARAGRAPH)))


@service(0x0280)
def delete_segment(process: ProcessState, r: Registers) -> None:
    """Always fail, because a segment that is neither open nor locked has gone already."""
    _named_segment(process, r.bx)
    raise OplError(Err.IN_USE)


@service(0x0380)
def open_segment(process: ProcessState, r: Registers) -> None:
    r.ax = _named_segment(process, r.bx)
    segment = process.kernel.segment(r.ax)
    if segment.is_open:
        raise OplError(Err.RESOURCE_OPEN)
    segment.is_open = True


@service(0x0480)
def close_segment(process: ProcessState, r: Registers) -> None:
    process.kernel.segment(r.bx).is_open = False
    process.kernel.drop_segment_if_unused(r.bx)


@service(0x0580)
def segment_size(process: ProcessState, r: Registers) -> None:
    r.ax = len(process.kernel.segment(r.bx).content) // PARAGRAPH


@service(0x0680)
def resize_segment(process: ProcessState, r: Registers) -> None:
    kernel, size = process.kernel, r.cx * PARAGRAPH
    content = kernel.segment(r.bx).content
    if size - len(content) > kernel.free_paragraphs * PARAGRAPH:
        raise OplError(Err.NO_MEMORY)
    content[:] = content[:size].ljust(size, b"\0")


@service(0x0780)
def find_segment(process: ProcessState, r: Registers) -> None:
    """Find the next of the program's own segments. The system's are not listed."""
    for handle, segment in sorted(process.kernel.segments.items()):
        if handle > r.bx and matches(segment.name, _name(process, r.di)):
            process.memory.set_c_string(r.si, segment.name)
            r.ax = handle
            return
    raise OplError(Err.NO_FILE)


@service(0x0880, 0x0980)
def copy_with_segment(process: ProcessState, r: Registers) -> None:
    segment, start = process.kernel.segment(r.bx), r.dx << 16 | r.di
    if start + r.cx > len(segment.content):
        raise PanicError("a copy runs past the end of a segment")
    if r.ax >> 8 == 0x08:
        segment.write(start, process.memory.read(r.si, r.cx))
    else:
        process.memory.write(r.si, segment.read(start, r.cx))


@service(0x0A80)
def lock_segment(process: ProcessState, r: Registers) -> None:
    process.kernel.segment(r.bx).locks += 1


@service(0x0B80, 0x0D80)
def unlock_segment(process: ProcessState, r: Registers) -> None:
    process.kernel.segment(r.bx).locks -= 1
    process.kernel.drop_segment_if_unused(r.bx)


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
def room_in_heap(process: ProcessState, r: Registers) -> None:
    r.ax, r.bx = process.heap.room(), process.heap.base
