"""The heap, which holds the frames of procedures as well as what ALLOC gives."""

from bisect import bisect

from psioncrib.runtime.core.memory import Memory
from psioncrib.runtime.errors import Err, OplError, PanicError

TOP = 0xFFE0  # The address at which the heap ends
_HEADER = 2  # The word before a cell holds the cell's size, including that word.
_SMALLEST = 4


def cell_size(length: int) -> int:
    """Return the bytes that a cell of this length takes: with its header, and made even."""
    return max(length + _HEADER + 1 & ~1, _SMALLEST)


class Heap:
    """A first-fit allocator like the machine's. Its own records are out of POKE's reach."""

    def __init__(self, memory: Memory, first: int) -> None:
        self._memory = memory
        self._words = memory.view("uint", 0)
        self.base = first - _HEADER
        self._end = self.base  # All memory above this is free.
        self._holes: list[tuple[int, int]] = []  # The start and end of each free gap, in order.
        self._cells: dict[int, int] = {}  # The size of each cell that the program asked for.

    def take_cell(self, size: int) -> int:
        """Return the address of a new cell of this `cell_size`, or raise "No system memory"."""
        if not self._holes or not (start := self._from_hole(size)):
            start = self._end
            if start + size > TOP:
                raise OplError(Err.NO_MEMORY)
            self._end = start + size
        self._words[start >> 1] = size
        return start + _HEADER

    def release_cell(self, address: int, size: int) -> None:
        """Free a cell that came from `take_cell`."""
        start = address - _HEADER
        if start + size == self._end and not self._holes:
            self._end = start
        else:
            self._release(start, start + size)

    def allocate(self, length: int) -> int:
        """Return the address of a cell for the program, or zero if there is no room."""
        try:
            address = self.take_cell(cell_size(length))
        except OplError:
            return 0
        return self._record(address, cell_size(length))

    def free(self, address: int) -> None:
        if address:
            self.release_cell(address, self.length(address) + _HEADER)
            del self._cells[address]

    def length(self, address: int) -> int:
        if address not in self._cells:
            raise PanicError(f"${address:04X} is not the address of a heap cell")
        return self._cells[address] - _HEADER

    def reallocate(self, address: int, length: int) -> int:
        if not address:
            return self.allocate(length)
        old, new = self.length(address), cell_size(length) - _HEADER
        if new < old:
            self._release(address + new, address + old)
        elif new > old and not self._extend(address + old, address + new):
            if moved := self.allocate(length):
                self._memory.write(moved, self._memory.read(address, old))
                self.free(address)
            return moved
        return self._record(address, new + _HEADER)

    def adjust(self, address: int, offset: int, change: int) -> int:
        """Open or close a gap at `offset` in a cell, and return the cell's new address."""
        length = self.length(address)
        if offset > length or offset - change > length:
            raise PanicError(f"a change at offset {offset} does not fit a cell of {length} bytes")
        kept = offset + max(-change, 0)
        rest = self._memory.read(address + kept, length - kept)
        if address := self.reallocate(address, length + change):
            self._memory.write(address + offset + max(change, 0), rest)
        return address

    def room(self) -> int:
        """Return the number of free bytes."""
        return TOP - self._end + sum(end - start for start, end in self._holes)

    def _record(self, address: int, size: int) -> int:
        """Note a cell of the program's. It absorbs a following gap that is too small to use."""
        end = address - _HEADER + size
        if (end, end + _HEADER) in self._holes:
            self._holes.remove((end, end + _HEADER))
            size += _HEADER
        self._cells[address] = self._words[address - _HEADER >> 1] = size
        return address

    def _from_hole(self, size: int) -> int:
        for start, end in self._holes:
            if end - start >= size:
                self._extend(start, start + size)
                return start
        return 0

    def _extend(self, start: int, end: int) -> bool:
        """Take the bytes from `start` to `end` if they begin a free gap, and return whether so."""
        if start == self._end and end <= TOP:
            self._end = end
            return True
        index = bisect(self._holes, (start, 0))
        hole = self._holes[index] if index < len(self._holes) else (0, 0)
        if hole[0] != start or hole[1] < end:
            return False
        self._holes[index : index + 1] = [(end, hole[1])] if hole[1] > end else []
        return True

    def _release(self, start: int, end: int) -> None:
        holes = self._holes
        index = bisect(holes, (start, 0))
        if index < len(holes) and holes[index][0] == end:
            end = holes.pop(index)[1]
        if index and holes[index - 1][1] == start:
            index -= 1
            start = holes.pop(index)[0]
        if end == self._end:
            self._end = start
        else:
            holes.insert(index, (start, end))
