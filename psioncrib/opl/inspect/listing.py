"""A procedure's Q-code as lines of text, in pieces that a terminal can colour."""

from collections import defaultdict
from collections.abc import Container, Iterator
from itertools import groupby
from textwrap import wrap
from typing import Literal

from psioncrib.formats.common import ENCODING
from psioncrib.formats.procedure import Procedure
from psioncrib.opl.frame import call_offsets
from psioncrib.opl.inspect.values import numeral
from psioncrib.opl.instructions import FILES, Data, Decoded, Instruction
from psioncrib.opl.opcodes import SWITCHES
from psioncrib.opl.variables import FrameVariable, Variables
from psioncrib.opl.words import sized
from psioncrib.printable import printable

Role = Literal["place", "keyword", "mnemonic", "number", "string", "name", "label", "note", "fault"]
Piece = tuple[str, Role]
Row = list[Piece]

BYTES_IN_ROW = 6
_NAME_WIDTH = 15


def plain(row: Row) -> str:
    return "".join(text for text, _ in row)


def quoted(text: str) -> str:
    return '"' + printable(text).replace('"', '""') + '"'


class Listing:
    """The rows that list one procedure."""

    def __init__(self, procedure: Procedure, decoded: Decoded, taken: Container[str] = ()) -> None:
        """A file keeps no names for locals, so some are invented, avoiding those in `taken`."""
        self._variables = Variables(procedure, decoded.items, taken=taken)
        self._procedure = procedure
        self._decoded = decoded
        self._calls = call_offsets(procedure.globals, procedure.calls)
        self._code = [item for item in decoded.items if isinstance(item, Instruction)]
        self._labels = {to for each in self._code for to in each.targets}
        self._labels &= {item.offset for item in decoded.items}

    def heading(self) -> Iterator[Row]:
        """Yield the PROC line, and the variables under the names that the rows use."""
        variables = self._variables
        parameters = ",".join(each.name.lower() for each in variables.parameters)
        name = f"{self._procedure.name}:" + (f"({parameters})" if parameters else "")
        yield [("PROC ", "keyword"), (printable(name), "name")]
        for role, alike in groupby([*variables.declarations(), *variables.externals], _role):
            for line in wrap(printable(" ".join(map(_declared, alike))), 66):
                yield [(f"; {role} {line}", "note")]

    def rows(self) -> Iterator[Row]:
        """Yield the code. Offsets count from the start of the procedure's code."""
        faults: dict[int, list[Row]] = defaultdict(list)
        for fault in self._decoded.faults:
            faults[fault.offset].append([(f"; {fault}", "fault")])
        running = True
        for item in self._decoded.items:
            if item.offset in self._labels:
                yield [(f"{self._label(item.offset)}:", "label")]
            yield from faults.pop(item.offset, ())
            if isinstance(item, Data):
                yield from self._data(item)
                continue
            if running and not item.reached:
                yield [("; never runs", "note")]
            running = item.reached
            yield from self._instruction(item)
        for rows in faults.values():
            yield from rows

    def _place(self, offset: int, end: int, *, elide: bool = False) -> Piece:
        shown = self._procedure.code[offset : min(end, offset + BYTES_IN_ROW)].hex(" ").upper()
        if elide and end - offset > BYTES_IN_ROW:
            shown = shown[:-2] + ".."
        return f"{offset:04X}  {shown:{BYTES_IN_ROW * 3}} ", "place"

    def _data(self, data: Data) -> Iterator[Row]:
        for offset in range(data.offset, data.end, BYTES_IN_ROW):
            end = min(offset + BYTES_IN_ROW, data.end)
            text = self._procedure.code[offset:end].decode(ENCODING)
            shown = "".join(char if " " <= char <= "~" else "." for char in text)
            yield [self._place(offset, end), (f"{'data':{_NAME_WIDTH}}|{shown}|", "note")]

    def _instruction(self, instruction: Instruction) -> Iterator[Row]:
        opcode, offset, end = instruction.opcode, instruction.offset, instruction.end
        # The rest of a string's bytes would only repeat its text.
        is_text = opcode.operands == ("text",)
        role: Role = "keyword" if opcode.is_keyword else "mnemonic"
        place = self._place(offset, end, elide=is_text)
        if opcode.operands:
            yield [place, (f"{opcode.name:{_NAME_WIDTH - 1}} ", role), self._operand(instruction)]
        else:
            yield [place, (opcode.name, role)]
        if not is_text:
            for more in range(offset + BYTES_IN_ROW, end, BYTES_IN_ROW):
                yield [(self._place(more, end)[0].rstrip(), "place")]

    def _operand(self, instruction: Instruction) -> Piece:
        value = instruction.number
        match instruction.opcode.operands[0]:
            case "text":
                return quoted(str(instruction.constant)), "string"
            case "i8" | "i16" | "i32" | "f64":
                return numeral(instruction.constant), "number"
            case "var" | "slot":
                variable = self._variables.find(instruction)
                if variable is None:
                    return _named(None, value)
                return _named(variable.name.lower() + ("()" if variable.array else ""), value)
            case "proc":
                call = self._calls.get(value)
                return _named(call and f"{call.name.lower()}:", value)
            case "rel" | "table":
                return ", ".join(map(self._label, instruction.targets)) or "OFF", "label"
            case "file":
                names = map(str.lower, instruction.fields)
                return printable(", ".join([FILES[value], *names])), "name"
            case "mem":
                return f"M{value}", "name"
            case "call":
                return f"{value}, {instruction.returns}", "number"
            case "q" if (form := instruction.opcode.forms[value]) and form[0] in SWITCHES:
                return form[0] if len(form) == 1 else f"{value} ({form[0]})", "keyword"
        return str(value), "number"

    def _label(self, offset: int) -> str:
        return f"L{offset:04X}" if offset in self._labels else f"?{offset:04X}"


def _named(name: str | None, operand: int) -> Piece:
    return (printable(name), "name") if name else (f"?{operand:04X}", "fault")


def _declared(variable: FrameVariable) -> str:
    name = sized(variable.name, variable.elements, variable.max_length)
    return f"{name}()" if variable.array and not variable.elements else name


def _role(variable: FrameVariable) -> str:
    return variable.role
