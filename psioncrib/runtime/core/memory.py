"""The process's one 64 KB segment of memory, and references to the variables in it."""

import struct
from functools import cache
from typing import Any, Protocol

from psioncrib.runtime.errors import Err, OplError

SIZE = 0x10000
_SLACK = 264  # These spare bytes let a value that starts at the very top be read and written.
_LEAST_STORED = 9.999999999999998e-100
_LETTERS = {"byte": "B", "int": "h", "uint": "H", "long": "i", "ulong": "I", "real": "d"}
_LAYOUTS = {kind: struct.Struct("<" + letter) for kind, letter in _LETTERS.items()}

# The real machines keep these pointers and flags at these addresses, where programs PEEK for them.
STATE_POINTER, NAME_POINTER, COMMAND_POINTER, STATUS_NAME_POINTER = 0x1C, 0x22, 0x24, 0x3C
HELP_OBJECT, LOCKED, FILE_NAME_POINTER = 0x38, 0x3A, 0x3E
SERVER_POINTER, DIALOG_POINTER = 0x18, 0x36
EVENT_READER_POINTER, APP_MANAGER_POINTER = 0x12, 0x14  # Each has the handle of a HWIM object.
COMMAND_LINE = 0xA20
STATE = 0xB3C  # The interpreter's state. The flags after a CALL are at +6.
# These addresses are our choice, in space that the real interpreter keeps for itself.
CALCULATOR, DOCUMENT_NAME, CACHE_INDEX, DATA_FILE_BLOCKS = 0x1000, 0x1100, 0x1200, 0x1240
SERVER_BLOCK, DIALOG_BLOCK = 0x12A0, 0x12C0
EVENT_READER_BLOCK, APP_MANAGER_BLOCK = 0x1400, 0x1480

Value = int | float | bytes


def storable(x: float) -> float:
    """Return `x`, or raise if a variable cannot hold it. Intermediate results have more range."""
    if _LEAST_STORED <= abs(x) < 1e100 or not x:
        return x
    raise OplError(Err.UNDERFLOW if abs(x) < 1 else Err.OVERFLOW)


def signed(word: int) -> int:
    return (word + 0x8000 & 0xFFFF) - 0x8000


def signed_long(value: int) -> int:
    return (value + 0x8000_0000 & 0xFFFF_FFFF) - 0x8000_0000


class Memory:
    """The data segment. Addresses are taken modulo 64 KB, so any integer is a valid one."""

    def __init__(self) -> None:
        self.bytes = bytearray(SIZE + _SLACK)
        self._whole = memoryview(self.bytes)
        self.view = cache(self._view)

    def read(self, address: int, count: int) -> bytes:
        start = address & 0xFFFF
        if start + count <= SIZE:
            return self._whole[start : start + max(count, 0)].tobytes()
        return (bytes(self._whole[:SIZE]) * 2)[start : start + count]

    def write(self, address: int, data: bytes) -> None:
        start = address & 0xFFFF
        head, rest = data[: SIZE - start], data[SIZE - start : SIZE]
        self._whole[start : start + len(head)] = head
        self._whole[: len(rest)] = rest

    def number(self, kind: str, address: int) -> int:
        """Read an integer. `kind` is "byte", "int", "uint", "long" or "ulong"."""
        return int(_LAYOUTS[kind].unpack_from(self.bytes, address & 0xFFFF)[0])

    def set_number(self, kind: str, address: int, value: int) -> None:
        """Write an integer, dropping the bits that do not fit its `kind`."""
        size = _LAYOUTS[kind].size
        self.write(address, (value & (1 << 8 * size) - 1).to_bytes(size, "little"))

    def word(self, address: int) -> int:
        return self.number("int", address)

    def words(self, address: int, count: int) -> tuple[int, ...]:
        return struct.unpack(f"<{count}h", self.read(address, 2 * count))

    def set_words(self, address: int, *words: int) -> None:
        self.write(address, struct.pack(f"<{len(words)}H", *(word & 0xFFFF for word in words)))

    def real(self, address: int) -> float:
        return float(_LAYOUTS["real"].unpack_from(self.bytes, address & 0xFFFF)[0])

    def set_real(self, address: int, value: float) -> None:
        _LAYOUTS["real"].pack_into(self.bytes, address & 0xFFFF, value)

    def string(self, address: int) -> bytes:
        """Read an OPL string, which is a length byte and then the characters."""
        start = (address & 0xFFFF) + 1
        return self._whole[start : start + self.bytes[start - 1]].tobytes()

    def set_string(self, address: int, text: bytes, max_length: int = 255) -> None:
        if (length := len(text)) > max_length:
            raise OplError(Err.STRING_TOO_LONG)
        start = (address & 0xFFFF) + 1
        self.bytes[start - 1] = length
        self._whole[start : start + length] = text

    def c_string(self, address: int, limit: int = 255) -> bytes:
        return self.read(address, limit).partition(b"\0")[0]

    def set_c_string(self, address: int, text: bytes) -> None:
        self.write(address, text + b"\0")

    def _view(self, kind: str, address: int) -> "memoryview[Any]":
        """Return the memory from `address` to the top as numbers, for generated code to index."""
        size = _LAYOUTS[kind].size
        stretch: Any = self._whole[address : address + (SIZE + 8 - address) // size * size]
        view: memoryview[Any] = stretch.cast(_LETTERS[kind])
        return view


class Reference(Protocol):
    """Where INPUT and EDIT put their result: a `Slot`, or a field of a data file."""

    @property
    def type(self) -> str: ...

    @property
    def max_length(self) -> int: ...

    def get(self) -> Value: ...

    def set(self, value: Value) -> None: ...


class Slot:
    """A variable or array element that a keyword may assign. For `name()` it is the first one."""

    def __init__(self, memory: Memory, type_: str, address: int, max_length: int = 0) -> None:
        self._memory = memory
        self.type = type_
        self.address = address
        self.max_length = max_length  # A string's declared length.

    def get(self) -> Value:
        if self.type in ("int", "long"):
            return self._memory.number(self.type, self.address)
        return (self._memory.string if self.type == "str" else self._memory.real)(self.address)

    def set(self, value: Value) -> None:
        if isinstance(value, bytes):
            self._memory.set_string(self.address, value, self.max_length)
        elif self.type == "real":
            self._memory.set_real(self.address, storable(value))
        else:
            self._memory.set_number(self.type, self.address, int(value))

    def elements(self, count: int) -> list["Slot"]:
        """Return the first `count` elements of this array. Raise -111 if there are fewer."""
        text = self.type == "str"
        length_at = self.address - (3 if text else 2)  # A string array also has a maximum length.
        if not 0 < count <= self._memory.number("uint", length_at):
            raise OplError(Err.SUBSCRIPT)
        step = self.max_length + 1 if text else _LAYOUTS[self.type].size
        addresses = range(self.address, self.address + count * step, step)
        return [Slot(self._memory, self.type, at, self.max_length) for at in addresses]
