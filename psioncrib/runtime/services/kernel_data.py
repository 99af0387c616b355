"""Service $078B, which reads the kernel's own memory.

Only the parts that programs are known to read are there: the clock, the time before switching off,
and each process's state, priority and name.
"""

import struct

from psioncrib.runtime.calendar import to_seconds
from psioncrib.runtime.core.memory import Memory
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState

_AUTO_OFF_AT, _TICKS_AT = 0x40A, 0x41C
_BLOCK_ADDRESS_BITS = 0xFFF  # These bits of a process's id are the address of its control block.
_STATE_OFFSET = 10  # The known part of a control block starts here, and ends with the name.
_RUNNING, _READY, _WAITING = 1, 2, 5


def _known_parts(process: ProcessState) -> dict[int, bytes]:
    """Return each known stretch of the kernel's memory, by its address."""
    ticks, seconds = process.clock.ticks(), to_seconds(process.clock.date())
    auto_off = process.settings.auto_off  # This is both the setting and the time that is left.
    parts = {
        _AUTO_OFF_AT: struct.pack("<HH", auto_off, auto_off),
        _TICKS_AT: struct.pack("<HxxHI", ticks & 0xFFFF, 32 - ticks % 32, seconds & 0xFFFF_FFFF),
    }
    for process_id, entry in process.kernel.processes.items():
        if process_id == process.kernel.own_id:
            state = _RUNNING
        elif entry.name == b"SYS$NULL":  # The idle process never waits.
            state = _READY
        else:
            state = _WAITING
        address = (process_id & _BLOCK_ADDRESS_BITS) + _STATE_OFFSET
        parts[address] = struct.pack("<BxBxxx13s", state, entry.priority, entry.full_name)
    return parts


@service(0x078B)
def kernel_data(process: ProcessState, r: Registers) -> None:
    """Copy CX bytes from the kernel's address SI to the program's address DI."""
    kernel_memory, parts = Memory(), _known_parts(process)
    for address, data in parts.items():
        kernel_memory.write(address, data)
    if not any(at <= r.si and r.si + r.cx <= at + len(data) for at, data in parts.items()):
        process.note("the program read parts of the kernel's memory that are only zeros here")
    process.memory.write(r.di, kernel_memory.read(r.si, r.cx))
