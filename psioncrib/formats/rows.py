"""Fast construct layouts for the tables of an object file.

A file has thousands of rows, and construct's own Struct takes several times as long over each.
"""

import struct
from collections.abc import Callable
from typing import Any

from construct import (
    Byte,
    Bytes,
    Construct,
    ExprAdapter,
    GreedyBytes,
    GreedyRange,
    Int16ul,
    Prefixed,
    ValidationError,
)

from psioncrib.formats.common import ENCODING


class Row:
    """The layout of a table row: an optional name, then numbers in a `struct` format."""

    def __init__(
        self,
        record: Callable[..., Any],
        numbers: str,
        *,
        named: bool = True,
        valid: Callable[[Any], object] = lambda _: True,
    ) -> None:
        self._record, self._named, self._valid = record, named, valid
        self._numbers = struct.Struct(f"<{numbers}")

    def one(self) -> Construct:
        """Return the layout of a single row."""
        size = self._numbers.size
        length = ExprAdapter(Byte, lambda name, _: name + size, lambda whole, _: whole - size)
        stored = Prefixed(length, GreedyBytes) if self._named else Bytes(size)
        return ExprAdapter(stored, self._unpack, self._pack)

    def while_valid(self) -> Construct:
        """Return the layout of a run of rows, which ends at the first that is not valid."""
        return ExprAdapter(GreedyRange(self.one()), lambda got, _: tuple(got), lambda rows, _: rows)

    def sized(self) -> Construct:
        """Return the layout of a 16-bit byte count, then named rows that fill it exactly."""
        build = self.one().build
        stored = Prefixed(Int16ul, GreedyBytes)
        return ExprAdapter(stored, self._split, lambda rows, _: b"".join(map(build, rows)))

    def _split(self, table: bytes, context: object) -> tuple[Any, ...]:
        rows, at = [], 0
        while at < len(table):
            start, at = at + 1, at + 1 + table[at] + self._numbers.size
            if at > len(table):
                raise ValidationError("the last row is cut short")
            rows.append(self._unpack(table[start:at], context))
        return tuple(rows)

    def _unpack(self, stored: bytes, context: object) -> Any:
        split = len(stored) - self._numbers.size
        numbers = self._numbers.unpack_from(stored, split)
        if self._named:
            row = self._record(stored[:split].decode(ENCODING), *numbers)
        else:
            row = self._record(*numbers)
        if not self._valid(row):
            raise ValidationError("not a valid row")
        return row

    def _pack(self, row: Any, context: object) -> bytes:
        try:
            numbers = self._numbers.pack(*(row[1:] if self._named else row))
        except struct.error as error:
            raise ValidationError(str(error)) from error
        if not self._valid(row):
            raise ValidationError("not a valid row")
        return bytes(row[0].encode(ENCODING) + numbers) if self._named else numbers
