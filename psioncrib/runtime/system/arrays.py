"""The array classes of OLIB, a library in the ROM, which OPL programs use for long lists.

The object and its records are on the heap, as on the machine, since programs PEEK and POKE them.
"""

from collections.abc import Callable

from psioncrib.runtime.characters import FOLD
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.core.memory import signed
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.system.objects import LibraryObject

_COUNT, _KEY, _RECORD_SIZE = 4, 6, 10  # These are offsets in the object.
_SEGMENT = 0x10000


def _quicksort(count: int, compare: Callable[[int, int], int]) -> list[int]:
    """Return the indexes of `count` records in sorted order.

    The sort is not stable. This choice of pivot and swaps leaves equal keys as the machine does.
    """
    order = list(range(count))
    ranges = [(0, count - 1)]
    while ranges:
        low, high = ranges.pop()
        if low >= high:
            continue
        middle = (low + high) // 2
        pivot = order[middle]
        order[middle], order[high] = order[high], pivot
        left, right = low, high - 1
        while True:
            while left < high and compare(order[left], pivot) < 0:
                left += 1
            while right > left and compare(order[right], pivot) > 0:
                right -= 1
            if left >= right:
                break
            order[left], order[right] = order[right], order[left]
            left, right = left + 1, right - 1
        order[left], order[high] = pivot, order[left]
        ranges += [(low, left - 1), (left + 1, high)]
    return order


class Array(LibraryObject):
    """An array of records of one length. Its subclasses have records of other kinds.

    A record is given to a method by its address, and an index counts from zero.
    """

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._cell = 0  # This heap cell has the records, end to end.
        self._starts = [0]  # This has each record's offset in the cell, and then the end.

    def send(self, number: int, first: int, second: int, third: int) -> int:
        methods: dict[int, Callable[[], int | None]] = {
            1: lambda: self.count,
            2: lambda: self._delete(first, 1),
            3: self._sort,
            4: lambda: self._set_key(first, second, third),
            5: lambda: self._find_in_order(first, second),
            6: lambda: self._insert_in_order(first, second),
            7: lambda: self._insert(self.count, first, 1),
            8: lambda: self._insert(first, second, 1),
            9: lambda: self._search(first),
            10: lambda: self._compare(self.data_address(first), self.data_address(second)),
            11: lambda: self._delete(0, self.count),
            12: lambda: self._compare(first, second),
            13: lambda: self._replace(first, second),
            14: lambda: self._copy_out(first, second),
            15: lambda: self._length(first),
            16: lambda: self._swap(first, second),
            17: lambda: self._initialise(first),
            18: lambda: self._delete(first, second),
            19: lambda: self._insert(first, second, third),
            20: lambda: self._record_address(first),
            21: lambda: self.data_address(first),
            22: lambda: self._check_capacity(first),
            23: lambda: None,  # This compresses the array, which here never has spare room.
        }
        if number not in methods:
            raise PanicError(f"an array has no method {number}")
        return methods[number]() or 0

    @property
    def count(self) -> int:
        return len(self._starts) - 1

    def data_address(self, index: int) -> int:
        return self._record_address(index)

    def destroy(self) -> None:
        self._delete(0, self.count)
        super().destroy()

    # The next four methods are what the kinds of array differ in.

    def _initialise(self, record_size: int) -> None:
        self._memory.set_words(self.handle + _RECORD_SIZE, record_size)

    def _length(self, record: int) -> int:
        return self._memory.number("uint", self.handle + _RECORD_SIZE)

    def _to_store(self, record: int) -> bytes:
        """Return the bytes that the array keeps for the record at this address."""
        return self._memory.read(record, self._length(record))

    def _data_of(self, record: int) -> int:
        """Return the address of what is compared in the record at this address."""
        return record

    def _record_address(self, index: int) -> int:
        self._check_range(index, 1)
        return self._cell + self._starts[index]

    def _stored(self, index: int) -> bytes:
        address = self._record_address(index)
        return self._memory.read(address, self._starts[index + 1] - self._starts[index])

    def _insert(self, index: int, address: int, count: int) -> None:
        self._check_range(index, 0)
        records = []
        for _ in range(count):
            records.append(self._to_store(address))
            address += len(records[-1])
            self._check_size(address - _SEGMENT)
        self._splice(index, 0, records)

    def _delete(self, index: int, count: int) -> None:
        self._splice(index, count, [])

    def _replace(self, index: int, record: int) -> None:
        self._check_range(index, 1)
        self._insert(index, record, 1)
        self._delete(index + 1, 1)

    def _copy_out(self, index: int, address: int) -> int:
        self._memory.write(address, self._stored(index))
        return len(self._stored(index))

    def _swap(self, first: int, second: int) -> None:
        records = self._stored(first), self._stored(second)
        self._splice(first, 1, [records[1]])
        self._splice(second, 1, [records[0]])

    def _splice(self, index: int, count: int, records: list[bytes]) -> None:
        """Put `records` in the place of `count` records from `index` on."""
        self._check_range(index, count)
        starts, memory = self._starts, self._memory
        start, end = starts[index], starts[index + count]
        added = b"".join(records)
        rest = memory.read(self._cell + end, starts[-1] - end)
        self._resize(start + len(added) + len(rest))
        memory.write(self._cell + start, added + rest)
        new_starts = [start]
        for record in records:
            new_starts.append(new_starts[-1] + len(record))
        growth = new_starts[-1] - end
        starts[index:] = new_starts + [each + growth for each in starts[index + count + 1 :]]
        memory.set_words(self.handle + _COUNT, self.count)

    def _resize(self, size: int) -> None:
        if not size:
            self._heap.free(self._cell)
            self._cell = 0
        elif cell := self._heap.reallocate(self._cell, size):
            self._cell = cell
        else:
            raise OplError(Err.NO_MEMORY)

    def _set_key(self, offset: int, length: int, flags: int) -> None:
        """Choose what is compared. Flag 1 ignores case, and flag 2 reverses the order."""
        key = offset & 0xFF, length & 0xFF, flags & 1, flags & 2
        self._memory.write(self.handle + _KEY, bytes(key))

    def _compare(self, first: int, second: int) -> int:
        """Return -1, 0 or 1 by the keys at two addresses. A key of no length is a C string."""
        memory = self._memory
        offset, length, folded, descending = memory.read(self.handle + _KEY, 4)
        keys = [
            memory.read(at + offset, length) if length else memory.c_string(at + offset)
            for at in (first, second)
        ]
        if folded:
            keys = [key.translate(FOLD) for key in keys]
        if keys[0] == keys[1]:
            return 0
        return 1 if (keys[0] > keys[1]) != bool(descending) else -1

    def _sort(self) -> None:
        def compare(first: int, second: int) -> int:
            return self._compare(self.data_address(first), self.data_address(second))

        order = _quicksort(self.count, compare)
        self._splice(0, self.count, [self._stored(index) for index in order])

    def _search(self, record: int) -> int:
        """Return the index of the first record with this one's key, or -1."""
        for index in range(self.count):
            if not self._compare(self._data_of(record), self.data_address(index)):
                return index
        return -1

    def _bisect(self, record: int) -> tuple[int, int]:
        """Search a sorted array, and return the last index tried and how `record` compares."""
        low, high, middle, order = 0, self.count - 1, 0, -1
        while low <= high and order:
            middle = (low + high) // 2
            order = self._compare(self._data_of(record), self.data_address(middle))
            if order < 0:
                high = middle - 1
            else:
                low = middle + 1
        return middle, order

    def _find_in_order(self, record: int, index_at: int) -> int:
        """Return 0 if the key is at the index given, -1 if it belongs before it, and 1 if after."""
        index, order = self._bisect(record)
        self._memory.set_words(index_at, index)
        return order

    def _insert_in_order(self, record: int, index_at: int) -> int:
        """Insert a record in a sorted array. If its key is there already, return 1 instead."""
        index, order = self._bisect(record)
        if order > 0:
            index += 1
        self._memory.set_words(index_at, index)
        if order == 0:
            return 1
        self._insert(index, record, 1)
        return 0

    def _check_capacity(self, count: int) -> None:
        self._check_size((count - self.count) * self._length(0))

    def _check_size(self, size: int) -> None:
        if size > self._heap.room():
            raise OplError(Err.NO_MEMORY)

    def _check_range(self, index: int, count: int) -> None:
        if index + count > self.count:
            raise PanicError(f"an array of {self.count} records has no record {signed(index)}")


class StringArray(Array):
    """An array of C strings."""

    def _initialise(self, record_size: int) -> None:
        """The argument is only the step by which the real array grows."""

    def _length(self, record: int) -> int:
        return len(self._memory.c_string(record, _SEGMENT - record)) + 1

    def _copy_out(self, index: int, address: int) -> int:
        return super()._copy_out(index, address) - 1

    def _check_capacity(self, count: int) -> None:
        self._check_size(count - self._starts[-1])  # This array counts its capacity in bytes.


class VariableArray(Array):
    """An array whose records are each a length and the address of that many bytes.

    It keeps its own copy of those bytes, in a heap cell for each record.
    """

    def _initialise(self, record_size: int) -> None:
        super()._initialise(4)

    def data_address(self, index: int) -> int:
        return self._data_of(self._record_address(index))

    def _data_of(self, record: int) -> int:
        return self._memory.number("uint", record + 2)

    def _to_store(self, record: int) -> bytes:
        length = self._memory.number("uint", record)
        copy = self._allocate(length)
        self._memory.write(copy, self._memory.read(self._data_of(record), length))
        return length.to_bytes(2, "little") + copy.to_bytes(2, "little")

    def _delete(self, index: int, count: int) -> None:
        for each in range(index, index + count):
            self._heap.free(self.data_address(each))
        super()._delete(index, count)
