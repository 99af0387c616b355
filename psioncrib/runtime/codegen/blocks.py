"""Turns Q-code instructions into blocks of Python statements.

A damaged instruction becomes code that raises "Illegal Opcode" (-96) if it is reached.
"""

from collections.abc import Callable

from psioncrib.formats.procedure import Procedure
from psioncrib.opl.instructions import Decoded, Instruction
from psioncrib.opl.opcodes import SIZES, Opcode, Target, type_of
from psioncrib.runtime.characters import encode
from psioncrib.runtime.codegen import operators
from psioncrib.runtime.codegen.calls import CallCoder
from psioncrib.runtime.codegen.costs import instruction_cost
from psioncrib.runtime.codegen.environment import Environment
from psioncrib.runtime.codegen.flow import Block
from psioncrib.runtime.codegen.frames import STACK_SIZE, FrameCoder
from psioncrib.runtime.codegen.values import (
    DamageError,
    Line,
    Namespace,
    Stack,
    Term,
    VariableRef,
    integer_term,
)
from psioncrib.runtime.core.memory import CALCULATOR
from psioncrib.runtime.errors import Err

# These opcode families end a block.
_BLOCK_ENDERS = ("GOTO", "jumpfalse", "VECTOR", "RETURN", "RAISE", "STOP")


class BlockCoder:
    """Turns one procedure's instructions into blocks of Python statements."""

    def __init__(
        self, environment: Environment, procedure: Procedure, names: Namespace, frame: FrameCoder
    ) -> None:
        self._environment = environment
        self._procedure = procedure
        self._names = names
        self._frame = frame
        self._opl_target = Target(environment.core.machine.opl_target)
        self._numbers: dict[int, int] = {}  # This maps offsets to block numbers.
        self._stack = Stack()
        self._block = Block()
        self._trapped = False
        self.calls = CallCoder(environment, procedure, names, frame)
        # A RETURN of another type than the procedure's own adds its type here as it runs.
        self.wrong_returns: list[str] = []
        self.has_wrong_return = False

    def blocks(self, decoded: Decoded) -> list[Block]:
        """Return the blocks in code order, and then one that raises the error for damaged code."""
        found = {i.offset: i for i in decoded.items if isinstance(i, Instruction) and i.reached}
        starts = {0} | {to for each in found.values() for to in each.targets}
        starts |= {each.end for each in found.values() if each.opcode.family in _BLOCK_ENDERS}
        self._numbers = {start: n for n, start in enumerate(sorted(starts & found.keys()))}
        blocks = [self._code(found, start) for start in self._numbers]
        reason = str(decoded.faults[0]) if decoded.faults else "the code ends with no RETURN"
        return [*blocks, Block([Line(self._illegal(reason))])]

    def _illegal(self, reason: str) -> str:
        return f"fail({Err.ILLEGAL_OPCODE:d}, '', {self._names.of(reason)})"

    def _number(self, offset: int) -> int:
        return self._numbers.get(offset, len(self._numbers))

    def _code(self, found: dict[int, Instruction], offset: int) -> Block:
        stack = self._stack = Stack()
        block = self._block = Block(stack.lines)
        self._trapped = False
        while True:
            instruction = found[offset]
            stack.begin(offset)
            block.offset, block.onward = offset, self._number(instruction.end)
            if (tracer := self._environment.tracer) and not len(stack) and not self._trapped:
                stack.emit(f"{self._names.of(tracer)}.before_statement({offset:d})")
            try:
                self._instruction(instruction)
            except DamageError as error:
                stack.emit(self._illegal(f"{instruction.opcode.name} at {offset:04X}: {error}"))
                block.onward, block.test, block.table = None, "", ()
                break
            offset = instruction.end
            if (
                instruction.opcode.family in _BLOCK_ENDERS
                or offset in self._numbers
                or offset not in found
            ):
                break
        for name, type_ in stack.result_types.items():
            self.calls.sites[name] = self.calls.sites[name]._replace(result=type_)
        return block

    def _instruction(self, instruction: Instruction) -> None:
        opcode = instruction.opcode
        if not opcode.known_to(self._opl_target):
            raise DamageError(f"the {self._environment.core.machine.title} does not have it")
        if len(self._stack) > STACK_SIZE // 2:
            raise DamageError("more values than the stack holds")
        self._block.cost += instruction_cost(opcode)
        if opcode.family in operators.FAMILIES:
            operators.apply(opcode, self._stack, self._names)
        else:
            CODERS.get(opcode.family, BlockCoder._keyword)(self, instruction)
        self._trapped = opcode.family == "TRAP"

    def _constant(self, instruction: Instruction) -> None:
        type_, value = instruction.opcode.result or "", instruction.constant
        if isinstance(value, int):
            self._stack.push(integer_term(type_, value))
        elif isinstance(value, str):
            self._stack.push(Term(type_, self._names.of(encode(value))))
        else:
            name, in_range = self._names.of(value), 1e-99 <= value < 1e100
            self._stack.push(Term(type_, name, in_range=in_range, real_constant=value))

    def _variable(self, instruction: Instruction) -> VariableRef:
        family, number, stack = instruction.opcode.family, instruction.number, self._stack
        type_ = _type(instruction.opcode)
        if family.endswith("mem"):
            address = CALCULATOR + number * SIZES["real"]
            view = self._names.of(self._environment.core.memory.view("real", address))
            return VariableRef("real", f"{view}[0]", f"{address:d}")
        if family.endswith("field"):
            files = self._names.of(self._environment.data_files())
            field = f"{files}.field({number:d}, {stack.pop('str').text}, '{type_}')"
            return VariableRef(type_, field=stack.temporary(field))
        index = stack.pop("int") if family.endswith("el") else None
        reach = self._frame.external if family.startswith("x") else self._frame.own
        return reach(stack, number, type_, index)

    def _refer(self, instruction: Instruction) -> None:
        self._stack.push(self._variable(instruction))

    def _load(self, instruction: Instruction) -> None:
        type_ = _type(instruction.opcode)
        if instruction.opcode.family == "xload" and (
            parameter := self._frame.parameter(instruction.number, type_)
        ):
            self._stack.push(parameter)
            return
        target = self._variable(instruction)
        text = target.place or f"string({target.address})"
        if target.field:
            text = self._stack.temporary(f"{target.field}.get()")
        # A Python local was checked when it was assigned. POKE may have changed anything else.
        in_range = not target.address and not target.field
        self._stack.push(Term(type_, text, changeable=bool(target.address), in_range=in_range))

    def _store(self, instruction: Instruction) -> None:
        stack, type_ = self._stack, _type(instruction.opcode)
        value, target = stack.storable(stack.pop(type_)), stack.pop_target(type_)
        if len(stack):
            raise DamageError("an assignment inside an expression")
        if target.field:
            stack.emit(f"{target.field}.set({value.text})")
        elif not target.place:
            stack.emit(f"set_string({target.address}, {value.text}, {target.max_length})")
        else:
            if type_ == "str":
                value = stack.simple(value)
                stack.require(f"len({value.text}) <= {target.max_length}", Err.STRING_TOO_LONG)
            stack.emit(f"{target.place} = {value.text}")

    def _drop(self, instruction: Instruction) -> None:
        self._stack.pop(_type(instruction.opcode))

    def _address(self, instruction: Instruction) -> None:
        (argument,) = instruction.opcode.forms[None]
        target = self._stack.pop_target(argument.removeprefix("ref.")).exposed()
        self._stack.push(Term("int", f"(({target.address} + 32768 & 65535) - 32768)"))

    def _return(self, instruction: Instruction) -> None:
        if instruction.opcode.name == "RETURN":
            term = self._stack.pop("any", type_of(self._procedure.name))
        else:
            type_ = _type(instruction.opcode)
            term = Term(type_, self._names.of({"real": 0.0, "str": b""}.get(type_, 0)))
        if term.type != type_of(self._procedure.name):
            self.has_wrong_return = True
            self._stack.emit(f"{self._names.of(self.wrong_returns)}.append('{term.type}')")
        self._stack.emit(f"return {term.text}")
        self._block.onward = None

    def _jump(self, instruction: Instruction) -> None:
        family, block = instruction.opcode.family, self._block
        targets = tuple(map(self._number, instruction.targets))
        if family == "GOTO":
            block.onward = targets[0]
        elif family == "ONERR":
            block.handlers += targets
            self._stack.emit(f"handler = {targets[0] if targets else None}")
        elif family == "VECTOR":
            block.test, block.table = self._stack.simple(self._stack.pop("int")).text, targets
        else:
            condition = self._stack.pop("int")
            if not condition.is_constant:
                block.test, block.otherwise = condition.truth, targets[0]
            elif condition.low == 0:
                block.onward = targets[0]

    def _trap(self, instruction: Instruction) -> None:
        """TRAP needs no code, because it only changes the next instruction."""

    def _call(self, instruction: Instruction) -> None:
        self.calls.procedure(self._stack, instruction)

    def _keyword(self, instruction: Instruction) -> None:
        self._block.cost += self.calls.keyword(self._stack, instruction, trapped=self._trapped)
        if instruction.opcode.family in _BLOCK_ENDERS:
            self._block.onward = None


def _type(opcode: Opcode) -> str:
    return "real" if opcode.family.endswith("mem") else opcode.name.rpartition(".")[2]


# This gives the method that writes each opcode family. Any other opcode is an operator, or else a
# keyword, which becomes a call of that keyword's function.
CODERS: dict[str, Callable[[BlockCoder, Instruction], None]] = {
    "const": BlockCoder._constant,
    **dict.fromkeys(
        ("load", "xload", "loadel", "xloadel", "loadfield", "loadmem"), BlockCoder._load
    ),
    **dict.fromkeys(("ref", "xref", "refel", "xrefel", "reffield", "refmem"), BlockCoder._refer),
    "store": BlockCoder._store,
    "drop": BlockCoder._drop,
    "ADDR": BlockCoder._address,
    **dict.fromkeys(("callproc", "callname"), BlockCoder._call),
    "RETURN": BlockCoder._return,
    **dict.fromkeys(("GOTO", "jumpfalse", "VECTOR", "ONERR"), BlockCoder._jump),
    "TRAP": BlockCoder._trap,
}
