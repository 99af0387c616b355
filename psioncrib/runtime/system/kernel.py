"""What the kernel keeps: the list of processes, named segments, semaphores and messages.

Only the program runs. The system's own processes have names and ids, so that it can find them.
"""

import itertools
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil

from psioncrib.formats.pic import row_size
from psioncrib.graphics.plane import Plane
from psioncrib.machines import SystemInfo
from psioncrib.runtime.characters import UPPER, encode
from psioncrib.runtime.errors import Err, OplError, PanicError

PARAGRAPH = 16  # A paragraph is this many bytes.
_SEGMENT_HANDLES = range(3328, 3328 + 64 * 18, 18)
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

    @property
    def title(self) -> bytes:
        """The name that one of the system's applications shows. A server has none."""
        if self.name == b"SYS$SHLL":
            return b"System"
        return b"" if self.name.startswith(b"SYS$") else self.name.capitalize()


@dataclass
class Segment:
    """A named segment of memory. It lasts while it is open or locked."""

    name: bytes
    content: bytearray
    is_open: bool = True
    locks: int = 0

    def read(self, start: int, count: int) -> bytes:
        return bytes(self.content[start : start + count])

    def write(self, start: int, data: bytes) -> None:
        self.content[start : start + len(data)] = data


class BitmapSegment(Segment):
    """A segment that holds a bitmap's rows, through which a program reads and sets its pixels."""

    def __init__(self, name: bytes, bitmap_handle: int, plane: Plane) -> None:
        paragraphs = ceil(row_size(plane.width) * plane.height / PARAGRAPH)
        # The window server's lock keeps the segment until the bitmap is freed.
        super().__init__(name, bytearray(paragraphs * PARAGRAPH), is_open=False, locks=1)
        self.bitmap_handle = bitmap_handle  # This is zero once the bitmap has been freed.
        self._plane = plane

    def read(self, start: int, count: int) -> bytes:
        self._copy_rows_in(start, count)
        return super().read(start, count)

    def write(self, start: int, data: bytes) -> None:
        self._copy_rows_in(start, len(data))
        super().write(start, data)
        plane, size = self._plane, row_size(self._plane.width)
        for y in self._rows(start, len(data)):
            row = int.from_bytes(super().read(y * size, size), "little")
            plane.rows[y] = row & (1 << plane.width) - 1

    def _rows(self, start: int, count: int) -> range:
        """Return the numbers of the rows that those bytes touch."""
        size = row_size(self._plane.width)
        if not size:
            return range(0)
        return range(start // size, min(ceil((start + count) / size), self._plane.height))

    def _copy_rows_in(self, start: int, count: int) -> None:
        """Bring those bytes up to date with what has been drawn on the bitmap."""
        size = row_size(self._plane.width)
        for y in self._rows(start, count):
            super().write(y * size, self._plane.rows[y].to_bytes(size, "little"))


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
        # The program has asked to hear when these processes end. Each callback takes a result code.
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

    def add_segment(self, segment: Segment) -> int:
        """Keep a new segment, and return its handle."""
        unused = [handle for handle in _SEGMENT_HANDLES if handle not in self.segments]
        if len(segment.content) > self.free_paragraphs * PARAGRAPH or not unused:
            raise OplError(Err.NO_MEMORY)
        self.segments[unused[0]] = segment
        return unused[0]

    def drop_segment_if_unused(self, handle: int) -> None:
        segment = self.segment(handle)
        if not segment.is_open and segment.locks <= 0:
            del self.segments[handle]

    def add_bitmap_segment(self, bitmap_handle: int, plane: Plane) -> bytes:
        """Make a segment for one of the window server's bitmaps, and return its name."""
        names = (b"WSDS%04d.$BM" % number for number in itertools.count(1))
        name = next(each for each in names if not self.find_segment(each))
        self.add_segment(BitmapSegment(name, bitmap_handle, plane))
        return name

    def release_bitmap_segment(self, bitmap_handle: int) -> None:
        """Take the window server's lock off a freed bitmap's segment, if it has one."""
        for handle, segment in list(self.segments.items()):
            if isinstance(segment, BitmapSegment) and segment.bitmap_handle == bitmap_handle:
                segment.bitmap_handle = 0
                segment.locks -= 1
                self.drop_segment_if_unused(handle)

    def find_segment(self, name: bytes) -> int:
        """Return the handle of the segment of this name, or zero."""
        return next((key for key, each in self.segments.items() if each.name == name), 0)
