"""A procedure call that is in progress, and its variables.

An *external* variable is a global that the procedure uses but does not declare.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from psioncrib.debugger.listing import Listing
from psioncrib.opl.frame import prefix_size
from psioncrib.opl.opcodes import SIZES, type_of
from psioncrib.opl.translator.debug_info import DebugInfo
from psioncrib.runtime.characters import decode
from psioncrib.runtime.codegen.units import CompiledProcedure
from psioncrib.runtime.core.memory import Memory, Slot, Value
from psioncrib.runtime.numeric.numerals import printed

_MOST_ELEMENTS = 100


class Variable(NamedTuple):
    """A variable in the program's memory."""

    name: str
    array: bool
    address: int

    def read(self, memory: Memory) -> Value | list[Value]:
        type_ = type_of(self.name)
        if not self.array:
            return Slot(memory, type_, self.address).get()
        count = memory.word(self.address - prefix_size(type_, array=True))
        step = SIZES.get(type_) or memory.bytes[self.address - 1] + 1
        addresses = range(self.address, self.address + count * step, step)
        return [Slot(memory, type_, address).get() for address in addresses]


@dataclass(eq=False)
class Call:
    """One call of a procedure, and the statement that it has reached."""

    unit: CompiledProcedure
    listing: Listing
    info: DebugInfo
    frame: int  # The address of its own variables.
    arguments: list[Value]
    externals: list[int] = field(repr=False)  # The address of each external variable.
    offset: int = -1  # The current statement's offset in the code, or -1 before the first.
    row: int = 0  # The current line's number in `listing`, or 0 if none is known yet.
    has_handler: bool = False  # Whether an ONERR is in force.

    @property
    def parameters(self) -> dict[str, Value]:
        names = (symbol.name for symbol in self.info.scope.with_role("parameter"))
        return dict(zip(names, self.arguments, strict=False))

    def own_variables(self) -> list[Variable]:
        symbols = self.info.scope.with_role("declared")
        return [Variable(each.name, each.array, self.frame + each.offset) for each in symbols]

    def external_variables(self) -> list[Variable]:
        pairs = zip(self.info.scope.with_role("external"), self.externals, strict=False)
        return [Variable(symbol.name, symbol.array, address) for symbol, address in pairs]

    def global_variables(self) -> list[Variable]:
        names = {(each.name, each.offset) for each in self.unit.procedure.globals}
        return [
            each for each in self.own_variables() if (each.name, each.address - self.frame) in names
        ]

    def owns(self, variable: Variable) -> bool:
        """Return whether a variable is stored in this call's own frame."""
        return 0 <= variable.address - self.frame < self.unit.procedure.frame_size

    def describe(self) -> str:
        """Return the call's line and arguments, as in `GAME.OPL:12, in show:(3)`."""
        arguments = f"({','.join(map(show, self.arguments))})" if self.arguments else ""
        name = f"{self.unit.procedure.name.lower()}:{arguments}"
        if not self.row:
            return f"{self.listing.label}, in {name} at offset {max(self.offset, 0):04X}"
        line = self.listing.line(self.row)
        return f"{line.file}:{line.number}, in {name}"


def visible_variables(calls: list[Call]) -> dict[tuple[str, bool], Variable]:
    """Return what the last call can see: its own variables, and the globals of its callers."""
    variables = [each for call in calls[:-1] for each in call.global_variables()]
    variables += calls[-1].external_variables() + calls[-1].own_variables()
    return {(each.name, each.array): each for each in variables}


def show(value: Value | list[Value]) -> str:
    """Write a value as OPL would, with a string in quotes and an array in brackets."""
    if isinstance(value, list):
        shown = [show(each) for each in value[:_MOST_ELEMENTS]]
        if len(value) > _MOST_ELEMENTS:
            shown.append(f"and {len(value) - _MOST_ELEMENTS:,} more")
        return f"[{', '.join(shown)}]"
    if isinstance(value, bytes):
        return '"' + decode(value).replace('"', '""') + '"'
    return decode(printed(value))
