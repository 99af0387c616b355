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
        self.sites: dict[str, CallSite] = {}  # By the global that holds each call's target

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
        used = f"stack + {stack.size() + 2 + sum(SIZES.get(each, 0) + 2 for each in types):d}"
        used += "".join(
            f" + (len({each.text}) + 2 & 510)" for each in arguments if each.type == "str"
        )
        listed = ", ".join([used, *(each.text for each in arguments)])
        if by_name:
            function = f"by_name({name}, {self._names.of(types)}, '{instruction.returns}')"
            stack.push(Term(instruction.returns, stack.temporary(f"{function}({listed})")))
        else:
            site, callee = f"call{instruction.offset:d}", self._calls[instruction.number].name
            self.sites[site] = CallSite(callee, types, type_of(callee))
            stack.push(Term("any", stack.temporary(f"{site}({listed})"), site=site))

    def _argument(self, stack: Stack) -> Term:
        tag = stack.pop("int")
        if tag.low != tag.high or tag.low not in range(len(TYPES)):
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
                half = -RANGES[opcode.result][0]
                call = f"({call} + {half} & {2 * half - 1}) - {half}"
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
        target = stack.pop_target(kind[4:].removesuffix("[]"))
        if target.field and opcode.family in ("INPUT", "EDIT"):
            return target.field
        return f"Slot(memory, '{target.type}', {target.exposed().address}, {target.max_length})"
