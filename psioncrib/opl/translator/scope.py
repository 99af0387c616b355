"""The names that one procedure uses, and their layout in its frame (its block of variables)."""

from dataclasses import dataclass
from typing import NamedTuple

from psioncrib.formats.procedure import (
    ARRAY,
    ArraySize,
    Callee,
    External,
    Global,
    Procedure,
    StringSize,
)
from psioncrib.opl import syntax as ast
from psioncrib.opl.frame import (
    MAX_FRAME,
    SLOT_SIZE,
    call_offsets,
    first_slot,
    prefix_size,
    storage_size,
)
from psioncrib.opl.opcodes import TYPES, type_of
from psioncrib.opl.translator.diagnostics import SourceError


@dataclass(eq=False)
class Symbol:
    """A name that a procedure uses. `offset` is its operand, set when the frame is laid out."""

    name: str
    role: str  # "parameter", "external", "declared" or "procedure"
    at: ast.SourcePosition
    array: bool = False
    argument_count: int = 0
    offset: int = 0

    @property
    def type_byte(self) -> int:
        byte = TYPES.index(type_of(self.name))
        return byte | ARRAY if self.array else byte


class CallSite(NamedTuple):
    """One call of a procedure by its name, with the type of each argument."""

    call: ast.Call
    argument_types: list[str]


class Scope:
    """The variables of one procedure, and the procedures that it calls."""

    def __init__(self) -> None:
        self._variables: dict[tuple[str, bool], Symbol] = {}
        self._declarations: list[tuple[ast.Declaration, Symbol]] = []
        self._calls: dict[str, Symbol] = {}
        self.call_sites: list[CallSite] = []
        self.loads_modules = False
        self.opened_fields: set[str] = set()  # The fields that its CREATE and OPEN statements name.
        self.used_fields: list[ast.FileField] = []

    def add_parameter(self, parameter: ast.Variable) -> None:
        self._add(Symbol(parameter.name, "parameter", parameter.at))

    def declare(self, declaration: ast.Declaration) -> None:
        symbol = Symbol(declaration.name, "declared", declaration.at, declaration.elements > 0)
        self._add(symbol)
        self._declarations.append((declaration, symbol))

    def variable(self, variable: ast.Variable) -> Symbol:
        """Return a variable's symbol. One that has not been declared is an external."""
        key = variable.name, variable.array
        if key not in self._variables:
            self._variables[key] = Symbol(variable.name, "external", variable.at, variable.array)
        return self._variables[key]

    def call(self, call: ast.Call) -> Symbol:
        """Return a called procedure's symbol. Raises if its calls differ in argument count."""
        count = len(call.arguments)
        new = Symbol(call.name, "procedure", call.at, argument_count=count)
        symbol = self._calls.setdefault(call.name, new)
        if symbol.argument_count != count:
            raise SourceError(
                call.at,
                f"{call.name.lower()}: is given {count} here, but {symbol.argument_count} on {{}}; "
                "calls must agree in their number of arguments",
                symbol.at,
            )
        return symbol

    def with_role(self, role: str) -> list[Symbol]:
        return [symbol for symbol in self._variables.values() if symbol.role == role]

    def lay_out(self, proc: ast.Proc) -> Procedure:
        """Give every symbol its offset. Return the procedure, without its code and stack size."""
        parameters, externals = self.with_role("parameter"), self.with_role("external")
        shared = [symbol for each, symbol in self._declarations if each.keyword == "GLOBAL"]
        unplaced = [Global(symbol.name, symbol.type_byte, 0) for symbol in shared]
        calls = tuple(Callee(symbol.name, symbol.argument_count) for symbol in self._calls.values())
        for offset, call in call_offsets(unplaced, calls).items():
            self._calls[call.name].offset = offset
        offset = first_slot(unplaced, calls)
        for symbol in parameters + externals:
            symbol.offset = offset
            offset += SLOT_SIZE
        at = proc.at
        for each, symbol in sorted(self._declarations, key=lambda pair: pair[0].keyword):
            symbol.offset = offset + prefix_size(each.type, array=symbol.array)
            at = each.at if offset <= MAX_FRAME else at
            offset += storage_size(each.type, each.elements, each.max_length)
        if offset > MAX_FRAME:
            message = (
                f"this procedure's variables need {offset:,} bytes; the limit is {MAX_FRAME:,}"
            )
            raise SourceError(at, message)
        return Procedure(
            name=proc.name,
            line=max(proc.at.line - 1, 0),
            frame_size=offset,
            parameters=tuple(symbol.type_byte for symbol in parameters),
            globals=tuple(Global(each.name, each.type_byte, each.offset) for each in shared),
            calls=calls,
            externals=tuple(External(symbol.name, symbol.type_byte) for symbol in externals),
            strings=tuple(
                StringSize(symbol.offset - 1, each.max_length)
                for each, symbol in self._declarations
                if each.max_length
            ),
            arrays=tuple(
                ArraySize(symbol.offset - prefix_size(each.type, array=True), each.elements)
                for each, symbol in self._declarations
                if each.elements
            ),
        )

    def _add(self, symbol: Symbol) -> None:
        first = self._variables.setdefault((symbol.name, symbol.array), symbol)
        if first is not symbol:
            message = f"{symbol.name.lower()} is already declared, on {{}}"
            raise SourceError(symbol.at, message, first.at)
