"""Follows the stack through a procedure, to learn what each keyword is given."""

from collections.abc import Callable, Iterator, Sequence
from operator import add, and_, neg, or_, sub
from typing import NamedTuple

from psioncrib.formats.common import ENCODING
from psioncrib.formats.procedure import Callee, Procedure
from psioncrib.opl.frame import call_offsets
from psioncrib.opl.instructions import FILES, Data, Instruction, stack_effect
from psioncrib.opl.reals import spell_real
from psioncrib.opl.variables import Variables

ELIDED = "..."
MAX_SOURCE = 40
# A string may be twice as long as OPL allows, to leave room for placeholders.
MAX_TEXT = 510
_ARITHMETIC: dict[str, Callable[..., int]] = {
    "add": add,
    "sub": sub,
    "neg": neg,
    "OR": or_,
    "AND": and_,
}


class Value(NamedTuple):
    """What is known of a value on the stack, without running the program."""

    source: str  # This is roughly the expression that gave it, for use as a placeholder.
    known: str | int | None = None  # A string may hold placeholders for some of its parts.

    @property
    def text(self) -> str:
        return self.known if isinstance(self.known, str) else f"{{{self.source}}}"


UNKNOWN = Value(ELIDED)


def follow_stack(
    procedure: Procedure, items: Sequence[Instruction | Data]
) -> Iterator[tuple[Instruction, list[Value]]]:
    """Yield each instruction with its arguments, in source order.

    One pass is enough, since OPL never jumps with anything on the stack.
    """
    calls = call_offsets(procedure.globals, procedure.calls)
    variables = Variables(procedure, items)
    stack: list[Value] = []
    for item in items:
        if isinstance(item, Data) or (
            item.opcode.operands == ("proc",) and item.number not in calls
        ):
            stack.clear()
            continue
        pops, push = stack_effect(item, calls)
        arguments = [stack.pop() if stack else UNKNOWN for _ in pops][::-1]
        yield item, arguments
        if push:
            source = _source(item, arguments, calls, variables)
            source = source if len(source) <= MAX_SOURCE else ELIDED
            stack.append(Value(source, _known(item, arguments)))


def numeral(constant: int | float | str) -> str:
    """Return a constant as its author would have written it."""
    return (isinstance(constant, float) and spell_real(constant)) or str(constant)


def _known(instruction: Instruction, arguments: list[Value]) -> str | int | None:
    opcode = instruction.opcode
    if opcode.family == "const":
        constant = instruction.constant
        return constant if isinstance(constant, str | int) else None
    known: str | int | None = None
    match opcode.family, *(value.known for value in arguments):
        case "add", _, _ if opcode.result == "str":
            known = arguments[0].text + arguments[1].text
        case "CHR$", int(code) if 0 <= code <= 0xFF:
            known = bytes([code]).decode(ENCODING)
        case "REPT$", str(text), int(times) if 0 <= times <= 0xFF:
            known = text * times
        case "cast", int(number):
            known = number
        case family, *numbers if family in _ARITHMETIC:
            if all(isinstance(number, int) for number in numbers):
                known = _ARITHMETIC[family](*numbers)
    return None if isinstance(known, str) and len(known) > MAX_TEXT else known


def _source(
    instruction: Instruction,
    arguments: list[Value],
    calls: dict[int, Callee],
    variables: Variables,
) -> str:
    opcode, number, constant = instruction.opcode, instruction.number, instruction.constant
    sources = [value.source for value in arguments]
    match opcode.family, *opcode.operands:
        case "const", kind:
            return f'"{constant}"' if kind == "text" else numeral(constant)
        case ("cast",):
            return sources[0]
        case _, "var" | "slot":
            variable = variables.find(instruction)
            return _applied(variable.name.lower() if variable else ELIDED, sources)
        case _, "proc":
            return _applied(f"{calls[number].name.lower()}:", sources[::2])
        case _, "file":
            return f"{FILES[number]}.{arguments[0].text.lower()}"
        case _, "mem":
            return f"M{number}"
    is_function = opcode.is_keyword and opcode.code > 0xFF
    return _applied(opcode.family, sources) if is_function else ELIDED


def _applied(name: str, sources: list[str]) -> str:
    whole = f"{name}({','.join(sources)})" if sources else name
    return whole if len(whole) <= MAX_SOURCE else f"{name}({ELIDED})"
