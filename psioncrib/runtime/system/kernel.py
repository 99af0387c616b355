"""What the kernel keeps: the list of processes, named segments, semaphores and messages.

Only the program runs. The system's own processes have names and ids, so that it can find them.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from psioncrib.machines import SystemInfo
from psioncrib.runtime.characters import UPPER, encode
from psioncrib.runtime.errors import Err, OplError, PanicError

PARAGRAPH = 16  # A paragraph is this many bytes.
_FIRST_ID = 1138
_USUAL_PRIORITY = 112
_PRIORITIES = {
    b"SYS$NULL": 0,
    b"SYS$MANG": 248,
    b"SYS$FSRV": 240,
    b"SYS$WSRV": 190,
    b"SYS$TIP": 145,
    b"TIME": 144,
}


@dataclass
class ProcessEntry:
    """One process in the kernel's list."""

    name: bytes
    slot: int  # Its place in the list, from 1.
    priority: int

    @property
    def full_name(self) -> bytes:
        return b"%s.$%02d" % (self.name.translate(UPPER), self.slot)


@dataclass
class Segment:
    """A named segment of memory. It lasts while it is open or locked."""

    name: bytes
    content: bytearray
    is_open: bool = True
    locks: int = 0


@dataclass
class Mailbox:
    """The program's slots for messages. Each slot is known by its address."""

    data_size: int = 0
    free: deque[int] = field(default_factory=deque)
    waiting: deque[int] = field(default_factory=deque)  # These hold messages not yet received.
    # For a slot whose sender awaits a reply, this has the function that delivers the reply.
    replies: dict[int, Callable[[int], None]] = field(default_factory=dict)
    # A pending request to receive has where to put the slot's address, and how to finish.
    receiver: tuple[int, Callable[[int], None]] | None = None


class Kernel:
    """The kernel's tables, as one program sees them."""

    def __init__(self, app_name: str | None, system: SystemInfo) -> None:
        names = [*encode(system.processes).split(), encode((app_name or "SYS$PRGO")[:8])]
        self.processes = {
            _FIRST_ID + index * system.process_id_step: ProcessEntry(
                name, index + 1, _USUAL_PRIORITY
            )
            for index, name in enumerate(names)
        }
        *others, self.own_id = self.processes
        for entry in map(self.processes.__getitem__, others):
            entry.priority = _PRIORITIES.get(entry.name, _USUAL_PRIORITY)
        self.segments: dict[int, Segment] = {}  # These are by handle.
        self.semaphores: dict[int, int] = {}  # This has the count of each, by handle.
        self.mailbox = Mailbox()
        self.watched: set[int] = set()  # The program wants a message when one of these ends.
        # For each process whose end is to be signalled, this has the request's way to finish.
        self.end_requests: dict[int, Callable[[int], None]] = {}
        self._free_paragraphs = system.free_paragraphs

    def process(self, process_id: int) -> ProcessEntry:
        if process_id not in self.processes:
            raise OplError(Err.NO_FILE)
        return self.processes[process_id]

    def id_of(self, name: bytes) -> int:
        """Return the id of one of the system's own processes."""
        return next(key for key, entry in self.processes.items() if entry.name == name)

    @property
    def free_paragraphs(self) -> int:
        used = sum(len(segment.content) for segment in self.segments.values())
        return self._free_paragraphs - used // PARAGRAPH

    def segment(self, handle: int) -> Segment:
        if handle not in self.segments:
            raise PanicError(f"${handle:04X} is not the handle of a segment")
        return self.segments[handle]

    def find_segment(self, name: bytes) -> int:
        """Return the handle of the segment of this name, or zero."""
        return next((key for key, each in self.segments.items() if each.name == name), 0)
