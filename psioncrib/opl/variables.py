"""Recovers a procedure's variables from its header and from what its code touches.

Locals and parameters have no stored names, so they are given some. An unused numeric local is only
a gap in the frame, and gets a stand-in that fills it.
"""

from collections import Counter, deque
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import count, product
from string import ascii_uppercase, digits

from psioncrib.formats.procedure import ARRAY, Procedure
from psioncrib.opl.frame import (
    COUNT_SIZE,
    MAX_FRAME,
    SLOT_SIZE,
    first_slot,
    prefix_size,
    storage_size,
)
from psioncrib.opl.instructions import Data, Instruction
from psioncrib.opl.opcodes import OPCODES, SIZES, SUFFIXES, TYPES, Opcode, Target
from psioncrib.opl.words import MEMORY_NAMES, keywords

Rename = Callable[[str, str], str]  # Turns a stored name and its type into a valid name.

_STEMS = {"int": "I", "long": "L", "real": "F", "str": "S"}
_WIDEST_FIRST = ("real", "long", "int")


@dataclass(eq=False, slots=True)
class FrameVariable:
    """A variable that a procedure declares or uses, as far as it can be recovered."""

    role: str  # "GLOBAL", "LOCAL", "parameter" or "external"
    type: str
    array: bool = False
    name: str = ""
    start: int = 0  # The offset of its storage in the frame, the procedure's block of variables.
    elements: int = 0
    max_length: int = 0
    unused: bool = False


# For each opcode, the type of the variable that it uses, and whether that is an array.
SHAPES: dict[Opcode, tuple[str, bool]] = {
    opcode: (opcode.name.partition(".")[2], opcode.family.endswith("el"))
    for opcode in OPCODES
    if opcode.operands in (("var",), ("slot",))
}


class Variables:
    """The variables of a procedure. If no declarations could give its frame, `fault` says why."""

    def __init__(
        self,
        procedure: Procedure,
        items: Iterable[Instruction | Data],
        rename: Rename = lambda name, _type: name,
        taken: Container[str] = (),
        most_stand_ins: int = 0,
    ) -> None:
        """Invented names avoid those in `taken`.

        A damaged frame size can call for thousands of stand-ins, so at most `most_stand_ins` are
        made. The attribute `stand_ins` says how many were needed.
        """
        self.stand_ins = 0
        self._most_stand_ins = most_stand_ins
        self.fault = ""
        self._procedure = procedure
        self._taken = taken
        self.parameters = [FrameVariable("parameter", TYPES[byte]) for byte in procedure.parameters]
        self.externals = externals = [
            _from_header("external", each.name, each.type, rename) for each in procedure.externals
        ]
        slots = [*self.parameters, *externals]
        first = first_slot(procedure.globals, procedure.calls)
        self._slots = dict(zip(count(first, SLOT_SIZE), slots, strict=False))
        # The key is the offset in the frame by which instructions refer to a global or local.
        self._own: dict[int, FrameVariable] = {}
        self._globals = [
            _from_header("GLOBAL", each.name, each.type, rename) for each in procedure.globals
        ]
        for variable, entry in zip(self._globals, procedure.globals, strict=True):
            self._add(variable, entry.offset)
        self._note_uses(items)
        self._note_sizes()
        self._locals = self._fill_frame(first + SLOT_SIZE * len(slots))
        self._stored_names = {each.name for each in (*self._globals, *externals)}
        self._invent_names()

    def find(self, instruction: Instruction) -> FrameVariable | None:
        """Return the variable that an instruction uses, or None if there is none of that type."""
        table = self._own if instruction.opcode.operands[0] == "var" else self._slots
        variable = table.get(instruction.number)
        matches = variable and (variable.type, variable.array) == SHAPES[instruction.opcode]
        return variable if matches else None

    def declarations(self) -> list[FrameVariable]:
        """Return the globals and locals, in an order in which they could have been declared.

        The header lists the strings and the arrays in the order of their declarations, which shows
        how GLOBAL and LOCAL lines were mixed.
        """
        strings = deque(each.offset for each in self._procedure.strings)
        arrays = deque(each.offset for each in self._procedure.arrays)
        current, other = deque(self._globals), deque(self._locals)
        ordered: list[FrameVariable] = []

        def is_due(variable: FrameVariable) -> bool:
            """Return whether the header's lists allow this variable to come next."""
            string_start = variable.start + COUNT_SIZE if variable.array else variable.start
            if variable.type == "str" and strings and strings[0] != string_start:
                return False
            return not (variable.array and arrays and arrays[0] != variable.start)

        while current or other:
            if not current or (other and is_due(other[0]) and not is_due(current[0])):
                current, other = other, current
            variable = current.popleft()
            ordered.append(variable)
            if variable.type == "str" and strings:
                strings.popleft()
            if variable.array and arrays:
                arrays.popleft()
        return ordered

    def shorten_names(self, uses: Counter[str]) -> None:
        """Give the shortest names there are, first to the variables that are named most often."""
        supplies: dict[tuple[str, bool], Iterator[str]] = {}
        for each in sorted([*self.parameters, *self._locals], key=lambda each: -uses[each.name]):
            stems = supplies.setdefault((each.type, each.array), _shortest_stems())
            names = (stem + SUFFIXES[each.type] for stem in stems)
            each.name = next(name for name in names if name not in self._stored_names)

    def _add(self, variable: FrameVariable, operand: int) -> FrameVariable:
        variable.start = operand - prefix_size(variable.type, array=variable.array)
        return self._own.setdefault(operand, variable)

    def _note_uses(self, items: Iterable[Instruction | Data]) -> None:
        for item in items:
            if isinstance(item, Data) or item.opcode.operands != ("var",):
                continue
            if item.number not in self._own:
                self._add(FrameVariable("LOCAL", *SHAPES[item.opcode]), item.number)

    def _note_sizes(self) -> None:
        arrays = dict(self._procedure.arrays)
        for offset, max_length in self._procedure.strings:
            array = offset - COUNT_SIZE in arrays
            variable = self._add(FrameVariable("LOCAL", "str", array, unused=True), offset + 1)
            variable.max_length = max_length
            variable.elements = arrays.pop(offset - COUNT_SIZE, 0)
        for offset, elements in arrays.items():
            variable = self._add(
                FrameVariable("LOCAL", "int", True, unused=True), offset + COUNT_SIZE
            )
            variable.elements = elements

    def _fill_frame(self, offset: int) -> list[FrameVariable]:
        """Return the locals in the order of their storage, with stand-ins for the gaps."""
        size = self._procedure.frame_size
        known = sorted(self._own.values(), key=lambda variable: variable.start)
        found: list[FrameVariable] = []
        if size > MAX_FRAME:
            self.fault = f"its frame of {size:,} bytes is over the limit"
        elif known[: len(self._globals)] != self._globals:
            self.fault = "its globals are not at the start of its frame"
        for variable, end in zip(known, [*(each.start for each in known[1:]), size], strict=False):
            if variable.role == "LOCAL":
                found += self._fill_gap(variable.start - offset)
                found.append(variable)
            elif variable.start != offset:
                self.fault = "its globals do not lie end to end"
            if variable.unused and variable.type != "str":
                variable.type = _element_type(end - variable.start - COUNT_SIZE, variable.elements)
            stated_as_array, stated_as_string = variable.elements > 0, variable.max_length > 0
            if (variable.array, variable.type == "str") != (stated_as_array, stated_as_string):
                self.fault = f"the variable at {variable.start:04X} does not match its stated size"
            offset = variable.start + storage_size(
                variable.type, variable.elements, variable.max_length
            )
        return found + self._fill_gap(size - offset)

    def _fill_gap(self, gap: int) -> list[FrameVariable]:
        if gap < 0 or gap % SIZES["int"]:
            self.fault = "its variables do not fit its frame"
        found: list[FrameVariable] = []
        if self.fault:
            return found
        for type_ in _WIDEST_FIRST:
            number, gap = divmod(gap, SIZES[type_])
            self.stand_ins += number
            if self.stand_ins <= self._most_stand_ins:
                found += (FrameVariable("LOCAL", type_, unused=True) for _ in range(number))
        return found

    def _invent_names(self) -> None:
        numbers: Counter[str] = Counter()
        for each in (*self.parameters, *self._locals):
            stem = _stem(each)
            while not each.name or each.name in self._taken or each.name in self._stored_names:
                numbers[stem] += 1
                each.name = f"{stem}{numbers[stem]}{SUFFIXES[each.type]}"


def _stem(variable: FrameVariable) -> str:
    """Return the letters with which an invented name begins."""
    if variable.role == "parameter":
        return "P"
    if variable.unused:
        return "U"
    return "A" + _STEMS[variable.type] if variable.array else _STEMS[variable.type]


def _from_header(role: str, name: str, type_byte: int, rename: Rename) -> FrameVariable:
    type_ = TYPES[type_byte & ~ARRAY]
    return FrameVariable(role, type_, bool(type_byte & ARRAY), rename(name, type_))


def _element_type(room: int, elements: int) -> str:
    """Choose a type for an array that is never used. Any room that it leaves becomes a gap."""
    return next((each for each in _WIDEST_FIRST if SIZES[each] * elements <= room), "int")


def _shortest_stems() -> Iterator[str]:
    """Yield every name that is not reserved, shortest first, without a type's suffix."""
    reserved = {*keywords(Target.S3A), *MEMORY_NAMES}
    for more in count():
        for first, rest in product(ascii_uppercase, product(ascii_uppercase + digits, repeat=more)):
            stem = first + "".join(rest)
            if stem not in reserved and f"{stem}$" not in reserved:
                yield stem
