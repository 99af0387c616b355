"""Writes the Python for calls of procedures and of keywords."""

from psioncrib.formats.procedure import Procedure
from psioncrib.opl.frame import call_offsets
from psioncrib.opl.instructions import Instruction
from psioncrib.opl.opcodes import SIZES, SWITCHES, TYPES, Opcode, type_of
from psioncrib.runtime.codegen.environment import Environment
from psioncrib.runtime.codegen.frames import FrameCoder
from psioncrib.runtime.codegen.units import CallSite
from psioncrib.runtime.codegen.values import (
    RANGES,
    DamageError,
    ExposedError,
    Namespace,
    Stack,
    Term,
)

_TAG_SIZE = 2  # On OPL's stack, a word after each argument gives its type.
_CALL_SIZE = 2  # A call takes this many more bytes of OPL's stack.


def _stack_in_use(stack: Stack, arguments: list[Term]) -> str:
    """Return an expression for the bytes of OPL's stack that are in use during a call."""
    fixed = (
        stack.size() + _CALL_SIZE + sum(SIZES.get(each.type, 0) + _TAG_SIZE for each in arguments)
    )
    # A string takes its characters and a length byte, rounded up to a whole word.
    strings = [f"(len({each.text}) + 2 & 510)" for each in arguments if each.type == "str"]
    return " + ".join(["stack", f"{fixed:d}", *strings])


def _wrapped_to_fit(expression: str, type_: str) -> str:
    """Return an expression that keeps only the bits of a signed int or long."""
    half = -RANGES[type_][0]
    return f"({expression} + {half} & {2 * half - 1}) - {half}"


class CallCoder:
    """Writes the Python for one procedure's calls of procedures and keywords."""

    def __init__(
        self, environment: Environment, procedure: Procedure, names: Namespace, frame: FrameCoder
    ) -> None:
        self._environment = environment
        self._procedure = procedure
        self._names = names
        self._frame = frame
        self._calls = call_offsets(procedure.globals, procedure.calls)
        # Each call goes through its own global of the generated Python, whose name is the key.
        self.sites: dict[str, CallSite] = {}

    def procedure(self, stack: Stack, instruction: Instruction) -> None:
        """Write a call of an OPL procedure, and push its result."""
        by_name = instruction.opcode.family == "callname"
        if not by_name and instruction.number not in self._calls:
            raise DamageError("a procedure that is not listed")
        if self._frame.private and self._procedure.globals:
            raise ExposedError
        count = instruction.number if by_name else self._calls[instruction.number].argument_count
        arguments = [self._argument(stack) for _ in range(count)][::-1]
        name = stack.pop("str").text if by_name else ""
        types = tuple(each.type for each in arguments)
        stack.freeze_variables()
        listed = ", ".join([_stack_in_use(stack, arguments), *(each.text for each in arguments)])
        if by_name:
            function = f"by_name({name}, {self._names.of(types)}, '{instruction.returns}')"
            stack.push(Term(instruction.returns, stack.temporary(f"{function}({listed})")))
        else:
            site, callee = f"call{instruction.offset:d}", self._calls[instruction.number].name
            self.sites[site] = CallSite(callee, types, type_of(callee))
            stack.push(Term("any", stack.temporary(f"{site}({listed})"), site=site))

    def _argument(self, stack: Stack) -> Term:
        tag = stack.pop("int")
        if not tag.is_constant or tag.low not in range(len(TYPES)):
            raise DamageError("an argument with no type")
        term = stack.storable(stack.pop(TYPES[tag.low]))
        return stack.simple(term) if term.type == "str" else term

    def keyword(self, stack: Stack, instruction: Instruction, *, trapped: bool) -> int:
        """Write a call of a keyword, and return the keyword's cost."""
        opcode, of = instruction.opcode, self._names.of
        keyword = self._environment.find_keyword(opcode.name)
        if keyword is None:
            raise DamageError("this keyword is not implemented")
        kinds = opcode.forms[instruction.qualifier]
        arguments = [self._keyword_argument(stack, kind, opcode) for kind in reversed(kinds)][::-1]
        operands = {"file": f"{instruction.number:d}", "fields": of(instruction.fields)}
        arguments[:0] = [operands[kind] for kind in opcode.operands if kind in operands]
        if keyword.receiver is not None:
            arguments.insert(0, of(keyword.receiver))
            stack.freeze_variables()
        extras = {"frame": "frame", "trapped": trapped}
        arguments += [f"{name}={extras[name]}" for name in keyword.extras]
        if "frame" in keyword.extras:
            self._frame.wants_frame = True
        call = f"{of(keyword.function)}({', '.join(arguments)})"
        if opcode.result:
            if keyword.receiver is not None and opcode.result in RANGES:
                call = _wrapped_to_fit(call, opcode.result)
            stack.push(Term(opcode.result, stack.temporary(call)))
        elif trapped and opcode.trappable:
            stack.emit(f"try: {call}; core.err = 0")
            stack.emit("except OplError as error: core.err = error.code")
        else:
            stack.emit(call)
        if keyword.does_io:
            stack.emit("clock.io_count += 1")
        return keyword.cost

    def _keyword_argument(self, stack: Stack, kind: str, opcode: Opcode) -> str:
        if kind in SWITCHES:
            return str(kind == "ON")
        if kind == "uint" or kind.startswith("addr."):
            return f"{stack.pop('int').text} & 65535"
        if not kind.startswith("ref."):
            return stack.pop(kind).text
        target = stack.pop_target(kind.removeprefix("ref.").removesuffix("[]"))
        if target.field and opcode.family in ("INPUT", "EDIT"):
            return target.field
        return f"Slot(memory, '{target.type}', {target.exposed().address}, {target.max_length})"
