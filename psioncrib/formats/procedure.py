"""One procedure of an object file: the tables that describe its variables, and its Q-code.

Q-code is OPL's bytecode. A frame is the block of memory that holds one call's variables.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from construct import Byte, Const, ExprAdapter, Int16ul, OneOf, PrefixedArray, Struct

from psioncrib.formats.common import build
from psioncrib.formats.rows import Row

TYPE_BYTES = range(4)  # The types integer, long, floating-point and string. An array adds ARRAY.
ARRAY = 0x80
# The runtime keeps the first bytes of every frame for itself.
FRAME_START = 18


class Global(NamedTuple):
    """A variable that the procedure declares with GLOBAL, and its offset in the frame."""

    name: str
    type: int
    offset: int


class Callee(NamedTuple):
    """A procedure that this one calls."""

    name: str
    argument_count: int


class External(NamedTuple):
    """A variable that the procedure uses, and that a caller must have declared."""

    name: str
    type: int


class StringSize(NamedTuple):
    """A string variable's limit. `offset` is that of its maximum-length byte."""

    offset: int
    max_length: int


class ArraySize(NamedTuple):
    """An array's length. `offset` is that of its count word."""

    offset: int
    length: int


@dataclass(frozen=True, kw_only=True)
class Procedure:
    """One procedure. Equality ignores its line number and its position in the file."""

    name: str
    frame_size: int = FRAME_START  # In bytes.
    max_stack: int = 0  # In bytes.
    parameters: tuple[int, ...] = ()  # Type bytes, in source order.
    globals: tuple[Global, ...] = ()
    calls: tuple[Callee, ...] = ()
    externals: tuple[External, ...] = ()
    strings: tuple[StringSize, ...] = ()
    arrays: tuple[ArraySize, ...] = ()
    code: bytes = b""
    line: int = field(default=0, compare=False)  # The source line of PROC, from zero.
    offset: int = field(default=0, compare=False)  # The file offset of the procedure's header.
    code_offset: int = field(default=0, compare=False)  # The file offset of its code.
    # A truncated file can lose the end of the code, and the table that holds the name.
    missing_bytes: int = field(default=0, compare=False)
    name_lost: bool = field(default=False, compare=False)


SCALAR = OneOf(Byte, set(TYPE_BYTES))
_TYPES = {kind | shape for kind in TYPE_BYTES for shape in (0, ARRAY)}
_GLOBAL = Row(Global, "BH", valid=lambda row: row.type in _TYPES)
_CALLEE = Row(Callee, "B")
# A zero ends each list of these.
_EXTERNAL = Row(External, "B", valid=lambda row: row.name and row.type in _TYPES)
_STRING = Row(StringSize, "HB", named=False, valid=lambda row: row.offset)
_ARRAY = Row(ArraySize, "HH", named=False, valid=lambda row: row.offset)


def _last_first(types: list[int], context: object) -> tuple[int, ...]:
    return tuple(reversed(types))


HEADER = Struct(
    frame_size=Int16ul,
    code_size=Int16ul,
    max_stack=Int16ul,
    parameters=ExprAdapter(PrefixedArray(Byte, SCALAR), _last_first, _last_first),
    globals=_GLOBAL.sized(),
    calls=_CALLEE.sized(),
    externals=_EXTERNAL.while_valid(),
    externals_end=Const(b"\0"),
    strings=_STRING.while_valid(),
    strings_end=Const(0, Int16ul),
    arrays=_ARRAY.while_valid(),
    arrays_end=Const(0, Int16ul),
)
# Only the Series 3a's format puts this word, the header's size in bytes, before the header.
HEADER_SIZE = Int16ul


def build_procedure(procedure: Procedure, *, series_3a: bool) -> bytes:
    what = f"procedure {procedure.name}"
    header = build(HEADER, vars(procedure) | {"code_size": len(procedure.code)}, what)
    size = build(HEADER_SIZE, len(header), what) if series_3a else b""
    return size + header + procedure.code
