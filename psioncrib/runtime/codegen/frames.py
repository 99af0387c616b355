"""A procedure's variables, and the code that makes its frame and takes it down."""

from functools import lru_cache, partial
from typing import NamedTuple, NoReturn

from psioncrib.formats.procedure import ARRAY, FRAME_START, External, Global, Procedure
from psioncrib.opl.frame import SLOT_SIZE, first_slot, prefix_size
from psioncrib.opl.opcodes import SIZES, TYPES
from psioncrib.runtime.codegen.costs import LOADING, LOADING_A_BYTE
from psioncrib.runtime.codegen.environment import Binding, Environment
from psioncrib.runtime.codegen.units import UNIT
from psioncrib.runtime.codegen.values import DamageError, Line, Namespace, Stack, Term, VariableRef
from psioncrib.runtime.core.heap import cell_size
from psioncrib.runtime.core.memory import Memory
from psioncrib.runtime.errors import Err, OplError

STACK_SIZE = 2048  # The bytes in OPL's stack
_ZEROS = {"int": "0", "long": "0", "real": "0.0", "str": "b''"}


class _FrameVariable(NamedTuple):
    """A local or global variable that lies in this procedure's own frame."""

    type: str
    array: bool
    offset: int

    @property
    def name(self) -> str:
        return f"{self.type}{'s' if self.array else ''}{self.offset:d}"


def binding(memory: Memory, type_: str, array: bool, address: int) -> Binding:
    """Return the views through which generated code reaches a variable. Arrays count from 1."""
    length = memory.view("uint", address - prefix_size(type_, array=True)) if array else None
    if type_ == "str":
        return address, None, length
    return address, memory.view(type_, address - SIZES[type_] if array else address), length


def variable_key(variable: Global | External) -> str:
    """Return the key by which an external is matched with a global: its type and name."""
    return f"{variable.type} {variable.name}"


def frame_cell(environment: Environment, procedure: Procedure) -> int:
    """Return the size of a procedure's heap cell, which holds its code as well as its variables."""
    return cell_size(
        procedure.frame_size + len(procedure.code) + environment.core.machine.frame_overhead
    )


def loading_cost(procedure: Procedure) -> int:
    return LOADING + round(LOADING_A_BYTE * len(procedure.code))


def external_name(external: External) -> str:
    """Return the name as an error message spells it, with brackets after an array's."""
    return f"{external.name}()" if external.type >= ARRAY else external.name


def _raise_missing(externals: tuple[External, ...], visible: dict[str, Binding | None]) -> NoReturn:
    missing = (each for each in externals if not visible.get(variable_key(each)))
    raise OplError(Err.NO_EXTERNAL, ",".join(map(external_name, missing)))


def _bindings(memory: Memory, variables: list[_FrameVariable], base: int) -> list[Binding]:
    return [binding(memory, each.type, each.array, base + each.offset) for each in variables]


class FrameCoder:
    """Writes the Python that reaches a procedure's variables, and that sets up its frame.

    In a `private` frame, which nothing reaches by address, scalars are Python locals.
    """

    def __init__(
        self, environment: Environment, procedure: Procedure, names: Namespace, *, private: bool
    ) -> None:
        self._environment = environment
        self._procedure = procedure
        self._names = names
        self.private = private
        self.wants_frame = False
        self._first_slot = first_slot(procedure.globals, procedure.calls)
        self._lengths = {each.offset + 1: each.max_length for each in procedure.strings}
        self._counts = {each.offset: each.length for each in procedure.arrays}
        self._locals: dict[_FrameVariable, None] = {}
        self._bound: dict[_FrameVariable, None] = {}

    def parameter(self, slot: int, type_: str) -> Term | None:
        """Return the parameter in this slot of the frame, or None if the slot is an external's."""
        number, parameters = self._slot_number(slot), self._procedure.parameters
        if number >= len(parameters):
            return None
        if TYPES[parameters[number]] != type_:
            raise DamageError("a parameter of the wrong type")
        return Term(type_, f"p{number}", in_range=True)

    def external(self, stack: Stack, slot: int, type_: str, index: Term | None) -> VariableRef:
        """Return a reference to an external (a caller's global), or to an element of one."""
        number = self._slot_number(slot) - len(self._procedure.parameters)
        shape = TYPES.index(type_) | (ARRAY if index else 0)
        if not 0 <= number < len(externals := self._procedure.externals):
            raise DamageError("an external that is not listed")
        if externals[number].type != shape:
            raise DamageError("an external of the wrong type")
        return self._reference(stack, f"x{number}", type_, index, f"x{number}_size[0]")

    def own(self, stack: Stack, offset: int, type_: str, index: Term | None) -> VariableRef:
        """Return a reference to a variable in this procedure's frame, or to an element of one."""
        variable = self._checked(_FrameVariable(type_, bool(index), offset))
        if self.private and not index:
            self._locals[variable] = None
            return VariableRef(type_, variable.name, max_length=f"{self._lengths.get(offset, 0):d}")
        self._bound[variable] = None
        count = f"{variable.name}_size[0]"
        if self.private:
            count = f"{self._counts.get(offset - prefix_size(type_, array=True), 0):d}"
        target = self._reference(stack, variable.name, type_, index, count)
        return target._replace(hidden=self.private)

    def function(self, body: list[Line]) -> list[Line]:
        """Return the whole Python function: `body`, between the frame's set-up and clean-up."""
        procedure, of = self._procedure, self._names.of
        size = frame_cell(self._environment, procedure)
        parameters = "".join(f", p{number}" for number in range(len(procedure.parameters)))
        entry = [
            f"clock.fuel -= {loading_cost(procedure):d}",
            "clock.io_count += 1",
            "if clock.fuel < 0: clock.turn()",
            f"if stack > {STACK_SIZE - procedure.max_stack:d}: fail({Err.NO_MEMORY:d})",
        ]
        for number, external in enumerate(procedure.externals):
            missing = f"{of(_raise_missing)}({of(procedure.externals)}, opl_globals)"
            found = f"opl_globals.get({of(variable_key(external))}) or {missing}"
            entry.append(f"{_binding_names(f'x{number}')} = {found}")
        entry.append(f"base = take_cell({size:d})")
        exits = [f"release_cell(base, {size:d})"]
        own_globals = {} if self.private else self._own_globals()
        if self._bound or not self.private:
            image = self._image()
            entry.append(f"octets[base : base + {len(image):d}] = {of(image)}")
        if self._bound:
            bind = lru_cache(8)(
                partial(_bindings, self._environment.core.memory, list(self._bound))
            )
            names = "".join(f"{_binding_names(each.name)}, " for each in self._bound)
            entry.append(f"{names}= {of(bind)}(base)")
        for number, (key, variable) in enumerate(own_globals.items()):
            entry.append(f"outer{number} = opl_globals.get({of(key)})")
            entry.append(f"opl_globals[{of(key)}] = {_binding_names(variable.name)}")
            exits.append(f"opl_globals[{of(key)}] = outer{number}")
        entry += [f"{each.name} = {_ZEROS[each.type]}" for each in self._locals]
        if self.wants_frame:
            entry.append("frame = Frame()")
            exits.append("frame.leave()")
        handler = []
        if tracer := self._environment.tracer:
            arguments = parameters.removeprefix(", ")
            externals = ", ".join(f"x{number}_at" for number in range(len(procedure.externals)))
            entry.append(f"{of(tracer)}.enter({UNIT}, base, [{arguments}], [{externals}])")
            exits.append(f"{of(tracer)}.leave()")
            report = f"{of(tracer)}.unwinding(escaping); raise"
            handler = [Line(f"except {of(BaseException)} as escaping: {report}", None, 1)]
        return [
            Line(f"def procedure(stack{parameters}):"),
            *(Line(text, None, 1) for text in [*entry, "try:"]),
            *(line._replace(indent=line.indent + 2) for line in body),
            *handler,
            Line("finally:", None, 1),
            *(Line(text, None, 2) for text in exits),
        ]

    def _slot_number(self, slot: int) -> int:
        number, odd = divmod(slot - self._first_slot, SLOT_SIZE)
        if odd or number < 0:
            raise DamageError("a parameter or external that is not listed")
        return number

    def _fits(self, variable: _FrameVariable) -> bool:
        last = self._procedure.frame_size - SIZES.get(variable.type, 1)
        return FRAME_START <= variable.offset <= last

    def _checked(self, variable: _FrameVariable) -> _FrameVariable:
        if not self._fits(variable):
            raise DamageError("a variable outside the frame")
        return variable

    def _reference(
        self, stack: Stack, name: str, type_: str, index: Term | None, count: str
    ) -> VariableRef:
        address = f"{name}_at"
        length = f"octets[{address} - 1]" if type_ == "str" else "0"
        if not index:
            return VariableRef(type_, "" if type_ == "str" else f"{name}[0]", address, length)
        index = stack.simple(index)
        lowest = "" if index.low > 0 else "0 < "
        stack.require(f"{lowest}{index.text} <= {count}", Err.SUBSCRIPT)
        step = SIZES.get(type_) or f"({length} + 1)"
        address = f"({address} + ({index.text} - 1) * {step})"
        return VariableRef(
            type_, "" if type_ == "str" else f"{name}[{index.text}]", address, length
        )

    def _own_globals(self) -> dict[str, _FrameVariable]:
        """Return the procedure's own GLOBALs, by the keys that its callees look for."""
        found = {}
        for each in reversed(self._procedure.globals):
            variable = _FrameVariable(TYPES[each.type & ~ARRAY], each.type >= ARRAY, each.offset)
            if self._fits(variable):
                self._bound[variable] = None
                found[variable_key(each)] = variable
        return found

    def _image(self) -> bytes:
        """Return the frame's initial bytes: zeros, string limits and array lengths."""
        size = self._procedure.frame_size
        image = bytearray(0x10002)
        for offset, length in self._procedure.strings:
            image[offset] = length
        for offset, count in self._procedure.arrays:
            image[offset : offset + 2] = count.to_bytes(2, "little")
        return bytes(image[:size])


def _binding_names(name: str) -> str:
    """Return the source of a tuple of the three locals that hold a variable's `Binding`."""
    return f"({name}_at, {name}, {name}_size)"
