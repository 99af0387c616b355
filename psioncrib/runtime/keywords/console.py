"""PRINT, INPUT and the other keywords of the console, on the screen or on standard output."""

from math import trunc

from psioncrib.opl.opcodes import TYPES
from psioncrib.runtime.codegen.values import RANGES
from psioncrib.runtime.console.interface import Console
from psioncrib.runtime.core.memory import Reference, Value
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.numeric.numerals import parse_real, printed

_LONGEST_NUMBER = 255  # The most characters that INPUT takes for a number


@keyword(*(f"PRINT.{type_}" for type_ in TYPES), on="console", cost=1000)
def print_(console: Console, value: Value) -> None:
    console.write(printed(value))


@keyword("PRINT.comma", on="console", cost=1000)
def print_comma(console: Console) -> None:
    console.write(b" ")


@keyword("PRINT.newline", on="console", cost=400)
def print_newline(console: Console) -> None:
    console.newline()


@keyword("AT", on="console", cost=400)
def at(console: Console, column: int, row: int) -> None:
    console.move(column, row)


@keyword("CLS", on="console", cost=400)
def cls(console: Console) -> None:
    console.clear()


@keyword("SCREEN", "SCREEN.at", on="console", cost=2000)
def screen(console: Console, width: int, height: int, *corner: int) -> None:
    console.set_area(width, height, (corner[0], corner[1]) if corner else None)


@keyword("EDIT", on="console")
def edit(console: Console, target: Reference, *, trapped: bool) -> None:
    target.set(_line(console, printed(target.get()), target.max_length, trapped))
    console.end_edit()


@keyword("INPUT.str", on="console")
def input_string(console: Console, target: Reference, *, trapped: bool) -> None:
    target.set(_line(console, b"", target.max_length, trapped))
    console.end_edit()


@keyword("INPUT.int", "INPUT.long", "INPUT.real", on="console")
def input_number(console: Console, target: Reference, *, trapped: bool) -> None:
    while True:
        text = _line(console, b"", _LONGEST_NUMBER, trapped)
        try:
            target.set(_number(text, target.type))
        except OplError as error:
            if trapped:
                raise OplError(Err.GENERAL) from error
            console.end_edit()
            console.write(b"?")
        else:
            console.end_edit()
            return


def _line(console: Console, text: bytes, max_length: int, trapped: bool) -> bytes:
    if (edited := console.edit(text, max_length, escapable=trapped)) is None:
        raise OplError(Err.ESCAPE)
    return edited


def _number(text: bytes, type_: str) -> Value:
    value = parse_real(text)
    if type_ == "real":
        return value
    if not RANGES[type_][0] <= trunc(value) <= RANGES[type_][1]:
        raise OplError(Err.OVERFLOW)
    return trunc(value)
