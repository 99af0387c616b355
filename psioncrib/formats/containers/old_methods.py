"""Shrink and implode, PKZIP 1's methods, which Python lacks. See PKWARE's APPNOTE, 5.1 and 5.3.

Each gives what it could decode before any damage, and never more than `size` bytes.
"""

from contextlib import suppress
from heapq import heappop, heappush

_ESCAPE, _WIDEN, _CLEAR = 256, 1, 2  # In shrunk data, _ESCAPE is followed by one of the other two.
_FIRST_WIDTH, _LAST_WIDTH = 9, 13  # The width of a code, in bits.
_BYTES = {code: bytes([code]) for code in range(_ESCAPE)}
_LONGEST_CODE = 16  # In bits.


class _BadCodeError(Exception):
    """The compressed data is damaged, or has run out."""


class _Bits:
    """Reads a stream of bits, from the lowest of each byte."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = self._held = self._count = 0

    def take(self, count: int) -> int:
        if self._count < count:
            self._fill()
            if self._count < count:
                raise _BadCodeError
        value = self._held & (1 << count) - 1
        self._held >>= count
        self._count -= count
        return value

    def symbol(self, table: list[tuple[int, int]]) -> int:
        """Read one code, and return its symbol from a table that `_read_tree` made."""
        if self._count < _LONGEST_CODE:
            self._fill()
        symbol, length = table[self._held & len(table) - 1]
        if not 0 < length <= self._count:
            raise _BadCodeError
        self._held >>= length
        self._count -= length
        return symbol

    def _fill(self) -> None:
        more = self._data[self._at : self._at + 16]
        self._held |= int.from_bytes(more, "little") << self._count
        self._at += len(more)
        self._count += 8 * len(more)


def explode(packed: bytes, size: int, *, large_window: bool, coded_literals: bool) -> bytes:
    """Decode imploded data, which is LZ77 with Shannon-Fano codes."""
    bits, out = _Bits(packed), bytearray()
    low_bits = 7 if large_window else 6
    shortest = 3 if coded_literals else 2
    with suppress(_BadCodeError):
        literals = _read_tree(bits, 256) if coded_literals else None
        lengths, distances = _read_tree(bits, 64), _read_tree(bits, 64)
        while len(out) < size:
            if bits.take(1):
                out.append(bits.symbol(literals) if literals else bits.take(8))
                continue
            distance = (bits.take(low_bits) | bits.symbol(distances) << low_bits) + 1
            length = bits.symbol(lengths)
            length += shortest + (bits.take(8) if length == 63 else 0)
            start = len(out) - distance
            # A match that reaches back before the start of the file copies zeros.
            run = out[start : start + length] if start >= 0 else bytes(-start) + out[:length]
            out += (run * (length // len(run) + 1))[:length]
    return bytes(out[:size])


def _read_tree(bits: _Bits, symbols: int) -> list[tuple[int, int]]:
    """Read a Shannon-Fano tree, as a table from the next bits to a symbol and its length."""
    lengths: list[int] = []
    for _ in range(bits.take(8) + 1):
        lengths += [bits.take(4) + 1] * (bits.take(4) + 1)
    longest = max(lengths)
    if len(lengths) != symbols or sum(1 << longest - each for each in lengths) > 1 << longest:
        raise _BadCodeError
    table, code = [(0, 0)] * (1 << longest), 0
    for length, symbol in sorted(zip(lengths, range(symbols), strict=True), reverse=True):
        # A code's highest bit is read first, so the table is indexed by the code in reverse.
        code_bits = format(code >> (longest - length), f"0{length}b")
        first = int(code_bits[::-1], 2)
        table[first :: 1 << length] = [(symbol, length)] * (1 << longest - length)
        code += 1 << longest - length
    return table


def unshrink(packed: bytes, size: int) -> bytes:
    """Decode shrunk data: LZW whose full table drops only strings that no other starts with."""
    bits, width, out = _Bits(packed), _FIRST_WIDTH, bytearray()
    table = _Strings()
    with suppress(_BadCodeError):
        last = bits.take(width)
        text = table.string(last)
        out += text
        while len(out) < size:
            code = bits.take(width)
            if code != _ESCAPE:
                text = table.string(code) if table.has(code) else text + text[:1]
                table.add(last, text[:1])
                out += text
                last = code
            elif (command := bits.take(width)) == _CLEAR:
                table.clear_leaves()
            elif command == _WIDEN and width < _LAST_WIDTH:
                width += 1
            else:
                break
    return bytes(out[:size])


class _Strings:
    """The LZW table, in which each string is an earlier code and one more byte.

    The earlier code may be cleared and reused, so a string is only built when it is first needed.
    """

    def __init__(self) -> None:
        self._links: dict[int, tuple[int, bytes]] = {}
        self._spelt = dict(_BYTES)
        self._free = list(range(_ESCAPE + 1, 1 << _LAST_WIDTH))

    def has(self, code: int) -> bool:
        return code < _ESCAPE or code in self._links

    def add(self, before: int, byte: bytes) -> None:
        if self._free:
            self._links[heappop(self._free)] = before, byte

    def string(self, code: int) -> bytes:
        if code not in self._spelt:
            start, ending = code, list[bytes]()
            while start not in self._spelt:
                if start not in self._links or len(ending) > len(self._links):
                    raise _BadCodeError
                start, byte = self._links[start]
                ending.append(byte)
            self._spelt[code] = self._spelt[start] + b"".join(reversed(ending))
        return self._spelt[code]

    def clear_leaves(self) -> None:
        leaves = self._links.keys() - {before for before, _ in self._links.values()}
        if not leaves:
            raise _BadCodeError
        for code in leaves:
            del self._links[code]
            self._spelt.pop(code, None)
            heappush(self._free, code)
