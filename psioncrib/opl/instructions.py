"""Decodes Q-code, OPL's bytecode, into instructions, and encodes them again.

Decoding follows control flow, since some authors put junk where it never runs. What control never
reaches is kept as instructions if it reads as whole statements, and as data otherwise.
"""

import struct
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from psioncrib.formats.common import ENCODING
from psioncrib.formats.procedure import Callee, Procedure
from psioncrib.opl.frame import call_offsets
from psioncrib.opl.opcodes import (
    BY_CODE,
    BY_NAME,
    OPCODES,
    PREFIXES,
    SWITCHES,
    TYPES,
    Opcode,
    type_of,
)

FILES = "ABCD"  # The letters by which OPL knows open data files.
MEMORIES = 10  # The calculator's memories, M0 to M9.
MAX_VECTOR = 255  # A VECTOR has at most this many labels.
_SUFFIX_BYTES = {"int": 0x25, "long": 0x26, "real": 0x00, "str": 0x24}
_SUFFIX_TYPES = {byte: type_ for type_, byte in _SUFFIX_BYTES.items()}
_FIELDS_END = 0xFF

_Bytes = bytes | memoryview
Operand = int | float | str | tuple[int, ...] | tuple[str, ...]


@dataclass(slots=True)
class Instruction:
    """A decoded instruction. Its operand is in the field for that kind; the rest are unused."""

    offset: int
    end: int
    opcode: Opcode
    number: int = 0  # A frame offset, qualifier, file or memory number, or count of arguments.
    constant: int | float | str = 0  # The value of a number or string constant.
    targets: tuple[int, ...] = ()  # The offsets jumped to. ONERR OFF has none.
    fields: tuple[str, ...] = ()  # The field names of OPEN or CREATE, with their suffixes.
    returns: str = ""  # The result type of a call by name.
    reached: bool = True  # Whether any path from the start of the procedure leads here.

    @property
    def qualifier(self) -> int | None:
        """The byte that chooses among a keyword's forms, or None if the opcode has none."""
        return self.number if self.opcode.operands == ("q",) else None


class Data(NamedTuple):
    """Bytes that are not code."""

    offset: int
    end: int


class Fault(NamedTuple):
    """Damage in a part of the code that can run."""

    offset: int
    reason: str

    def __str__(self) -> str:
        return f"{self.reason} at {self.offset:04X}"


class Decoded(NamedTuple):
    """A procedure's code. The `items` are in order, and cover every byte once."""

    items: list[Instruction | Data]
    faults: list[Fault]


class UndecodableError(Exception):
    """The bytes at some offset are not an instruction that could stand there."""


_GOTO, _JUMP_FALSE, _ONERR, _VECTOR = (
    BY_NAME[name] for name in ("GOTO", "jumpfalse", "ONERR", "VECTOR")
)
_JUMPS = frozenset([_GOTO, _JUMP_FALSE, _ONERR, _VECTOR])
# Execution never goes on to the next instruction after these opcodes.
ENDS = frozenset(op for op in OPCODES if op.family in ("GOTO", "RETURN", "RAISE", "STOP"))
_ENDS_A_RUN = _JUMPS | ENDS
_INT_CONSTANTS = (BY_NAME["const.int8"], BY_NAME["const.int"])
_NUMBERS = {
    kind: struct.Struct("<" + letter)
    for letter, kinds in {
        "b": "i8",
        "h": "i16 rel",
        "i": "i32",
        "d": "f64",
        "H": "var slot proc",
        "B": "q file mem",
    }.items()
    for kind in kinds.split()
}


def decode(procedure: Procedure) -> Decoded:
    """Return a procedure's instructions, the data between them, and any damage."""
    code = procedure.code
    found, faults = _follow(code)
    if sum(each.end - each.offset for each in found.values()) == len(code):
        return Decoded([found[offset] for offset in sorted(found)], faults)
    gaps = list(_gaps(found, len(code)))
    junk = _add_dead_code(procedure, gaps, found, {fault.offset for fault in faults})
    items: list[Instruction | Data] = [*found.values(), *junk]
    return Decoded(sorted(items, key=lambda item: item.offset), faults)


def stack_effect(
    instruction: Instruction, calls: dict[int, Callee]
) -> tuple[tuple[str, ...], str | None]:
    """Return the kinds of value that an instruction pops, in source order, and the kind it pushes.

    `calls` is from `frame.call_offsets`. Raises KeyError for a call that is not in it.
    """
    opcode = instruction.opcode
    if opcode.operands == ("proc",):
        return ("any", "int") * calls[instruction.number].argument_count, "any"
    if opcode.operands == ("call",):
        return ("str", *("any", "int") * instruction.number), instruction.returns
    kinds = opcode.forms[instruction.qualifier]
    return kinds[1:] if kinds and kinds[0] in SWITCHES else kinds, opcode.result


def encode(opcode: Opcode, *operands: Operand) -> bytes:
    """Return the bytes of one instruction. Jumps are given as distances from its first byte.

    A call by a computed name takes two operands: the number of arguments, and the result's type.
    """
    if opcode.operands == ("call",):
        count, returns = operands
        return opcode.encoding + _write("q", count) + bytes([_SUFFIX_BYTES[str(returns)]])
    encoded = opcode.encoding
    for kind, value in zip(opcode.operands, operands, strict=True):
        encoded += _write(kind, value)
    return encoded


def _follow(code: bytes) -> tuple[dict[int, Instruction], list[Fault]]:
    found: dict[int, Instruction] = {}
    faults: list[Fault] = []
    taken = bytearray(len(code))
    pending = [(0, 0)]
    while pending:
        offset, source = pending.pop()
        if not 0 <= offset < len(code) and offset:
            faults.append(Fault(source, "a jump out of the procedure"))
        elif offset not in found and taken[offset : offset + 1] == b"\1":
            faults.append(Fault(source, "a jump into the middle of an instruction"))
        else:
            # Reading stops where another path has been, so every byte is read once.
            # A jump's target is read first, so that any junk the jump skips cannot overrun real
            # code.
            pending += _follow_run(code, offset, found, taken, faults)
    return found, sorted(set(faults))


def _follow_run(
    code: bytes, offset: int, found: dict[int, Instruction], taken: bytearray, faults: list[Fault]
) -> list[tuple[int, int]]:
    """Read up to the next jump. Return (offset to go on from, offset of the jump) pairs."""
    start, previous = offset, None
    onward: list[tuple[int, int]] = []
    try:
        while offset not in found:
            instruction = read_instruction(code, offset)
            if instruction.end - offset > 1 and taken.find(1, offset, instruction.end) >= 0:
                raise UndecodableError("an instruction that overlaps another")
            found[offset] = instruction
            offset = instruction.end
            if instruction.opcode in _ENDS_A_RUN:
                onward = [(to, instruction.offset) for to in _successors(instruction, previous)]
                break
            previous = instruction
    except UndecodableError as error:
        faults.append(Fault(offset, str(error)))
    taken[start:offset] = b"\1" * (offset - start)
    if onward and onward[0][0] == offset == len(code):
        faults.append(Fault(offset, "the code ends with no RETURN"))
        del onward[0]
    return onward


def _successors(instruction: Instruction, previous: Instruction | None) -> tuple[int, ...]:
    if instruction.opcode in ENDS:
        return instruction.targets
    # `IF 0` hides junk as well as GOTO does.
    if instruction.opcode is _JUMP_FALSE and previous and previous.opcode in _INT_CONSTANTS:
        return (instruction.end,) if previous.constant else instruction.targets
    return (instruction.end, *instruction.targets)


def _gaps(found: dict[int, Instruction], size: int) -> Iterator[Data]:
    end = 0
    for offset in sorted(found):
        if offset > end:
            yield Data(end, offset)
        end = found[offset].end
    if size > end:
        yield Data(end, size)


def _add_dead_code(
    procedure: Procedure, gaps: list[Data], found: dict[int, Instruction], faulty: set[int]
) -> list[Data]:
    """Add to `found` the gaps that are code, and return the others."""
    calls = call_offsets(procedure.globals, procedure.calls)
    read = {gap: _read_gap(procedure.code, gap, calls) for gap in gaps if gap.offset not in faulty}
    found |= {each.offset: each for instructions in read.values() for each in instructions}
    owners = {each.offset: gap for gap, instructions in read.items() for each in instructions}
    for gap, instructions in read.items():
        if any(
            to not in found and to not in owners for each in instructions for to in each.targets
        ):
            for each in instructions:
                del found[each.offset]
            read[gap] = []
    return [gap for gap in gaps if not read.get(gap)]


def _read_gap(code: bytes, gap: Data, calls: dict[int, Callee]) -> list[Instruction]:
    """Return a gap's instructions if they are whole statements whose types agree, or else none."""
    instructions = []
    stack: list[str] = []
    offset, within = gap.offset, memoryview(code)[: gap.end]
    try:
        while offset < gap.end:
            instruction = read_instruction(within, offset)
            apply_to_stack(instruction, calls, stack)
            instruction.reached = False
            instructions.append(instruction)
            offset = instruction.end
    except UndecodableError:
        return []
    return instructions if offset == gap.end and not stack else []


def apply_to_stack(instruction: Instruction, calls: dict[int, Callee], stack: list[str]) -> None:
    """Update a stack of types. Raises UndecodableError if it lacks what the instruction needs."""
    try:
        pops, push = stack_effect(instruction, calls)
    except KeyError:
        raise UndecodableError("a call to a procedure that is not listed") from None
    for kind in reversed(pops):
        if not stack or not _fits(stack.pop(), kind):
            raise UndecodableError(f"{instruction.opcode.name} without its arguments")
    if push:
        stack.append(push)


def _fits(value: str, kind: str) -> bool:
    if kind.startswith("ref."):
        return value.startswith("ref.") and kind.removesuffix("[]") in (value, "ref.num")
    if kind.startswith("addr.") or kind == "uint":
        return value in ("int", "uint", "any")
    return value == kind or ("any" in (value, kind) and not value.startswith("ref."))


def read_instruction(code: _Bytes, offset: int) -> Instruction:
    """Return the instruction at `offset`. Raises UndecodableError."""
    try:
        number, at = code[offset], offset + 1
        if number in PREFIXES:
            number, at = number << 8 | code[at], at + 1
        if number not in _READERS:
            raise UndecodableError(f"unknown opcode {number:02X}")
        opcode, reader = _READERS[number]
        if reader is None:
            return Instruction(offset, at, opcode)
        return reader(opcode, code, offset, at)
    except (IndexError, struct.error):
        cut = offset < len(code)
        raise UndecodableError(
            "the code ends " + ("inside an instruction" if cut else "with no RETURN")
        ) from None


# A reader is given the opcode, the code, and the offsets of the instruction and of its operands.
_Reader = Callable[[Opcode, _Bytes, int, int], Instruction]


def _read_number(opcode: Opcode, code: _Bytes, offset: int, at: int) -> Instruction:
    return Instruction(offset, at + 2, opcode, code[at] | code[at + 1] << 8)


def _read_constant(opcode: Opcode, code: _Bytes, offset: int, at: int) -> Instruction:
    layout = _NUMBERS[opcode.operands[0]]
    return Instruction(offset, at + layout.size, opcode, 0, layout.unpack_from(code, at)[0])


def _read_choice(opcode: Opcode, code: _Bytes, offset: int, at: int) -> Instruction:
    value, kind = code[at], opcode.operands[0]
    if value not in (opcode.forms if kind == "q" else _CHOICES[kind]):
        raise UndecodableError(f"{opcode.name} with the unknown operand {value:02X}")
    return Instruction(offset, at + 1, opcode, value)


def _read_text(opcode: Opcode, code: _Bytes, offset: int, at: int) -> Instruction:
    text = _text_at(code, at)
    return Instruction(offset, at + 1 + len(text), opcode, 0, text)


def _read_jump(opcode: Opcode, code: _Bytes, offset: int, at: int) -> Instruction:
    (distance,) = _NUMBERS["rel"].unpack_from(code, at)
    off = opcode is _ONERR and not distance
    return Instruction(offset, at + 2, opcode, targets=() if off else (offset + distance,))


def _read_table(opcode: Opcode, code: _Bytes, offset: int, at: int) -> Instruction:
    count = code[at] | code[at + 1] << 8
    if not 0 < count <= MAX_VECTOR:
        raise UndecodableError(f"VECTOR with {count:,} labels")
    distances = struct.unpack_from(f"<{count}h", code, at + 2)
    targets = tuple(offset + distance for distance in distances)
    return Instruction(offset, at + 2 + 2 * count, opcode, targets=targets)


def _read_call(opcode: Opcode, code: _Bytes, offset: int, at: int) -> Instruction:
    if code[at + 1] not in _SUFFIX_TYPES:
        raise UndecodableError(f"{opcode.name} with the unknown suffix {code[at + 1]:02X}")
    return Instruction(offset, at + 2, opcode, code[at], returns=_SUFFIX_TYPES[code[at + 1]])


def _read_fields(opcode: Opcode, code: _Bytes, offset: int, at: int) -> Instruction:
    file, at = _read_choice(opcode, code, offset, at).number, at + 1
    names: list[str] = []
    while code[at] != _FIELDS_END:
        name = _text_at(code, at + 1)
        if code[at] != TYPES.index(type_of(name)) or len(names) == 255:
            raise UndecodableError(f"{opcode.name} with a damaged list of fields")
        names.append(name)
        at += 2 + len(name)
    return Instruction(offset, at + 1, opcode, file, fields=tuple(names))


def _text_at(code: _Bytes, at: int) -> str:
    end = at + 1 + code[at]
    if end > len(code):
        raise IndexError
    return str(code[at + 1 : end], ENCODING)


def _write(kind: str, value: Operand) -> bytes:
    if isinstance(value, str):
        text = bytes([len(value)]) + value.encode(ENCODING)
        return bytes([TYPES.index(type_of(value))]) + text if kind == "fields" else text
    if not isinstance(value, tuple):
        return _NUMBERS[kind].pack(value)
    if kind == "table":
        return struct.pack(f"<H{len(value)}h", len(value), *value)
    return b"".join(_write(kind, name) for name in value) + bytes([_FIELDS_END])


_CHOICES = {"file": range(len(FILES)), "mem": range(MEMORIES)}
_BY_LAST_OPERAND: dict[str, _Reader] = {
    **dict.fromkeys(("var", "slot", "proc"), _read_number),
    **dict.fromkeys(("i8", "i16", "i32", "f64"), _read_constant),
    **dict.fromkeys(("q", "file", "mem"), _read_choice),
    "text": _read_text,
    "rel": _read_jump,
    "table": _read_table,
    "call": _read_call,
    "fields": _read_fields,
}
_READERS = {
    number: (opcode, _BY_LAST_OPERAND[opcode.operands[-1]] if opcode.operands else None)
    for number, opcode in BY_CODE.items()
}
