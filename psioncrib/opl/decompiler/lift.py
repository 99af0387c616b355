"""The first pass: simulates the stack, and turns instructions into a flat list of statements.

A cast is dropped only where the translator would put it back, so the meaning never changes.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import copysign, inf, isfinite, nextafter

from psioncrib.formats.common import ENCODING
from psioncrib.formats.procedure import Procedure
from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler.flat import DecompileError, FlatJump, FlatStatement, Respelling
from psioncrib.opl.decompiler.names import Names
from psioncrib.opl.decompiler.style import style, style_arguments
from psioncrib.opl.frame import call_offsets
from psioncrib.opl.instructions import Data, Instruction
from psioncrib.opl.opcodes import BY_NAME, OPCODES, PRINTS, SWITCHES, TYPES, Opcode, type_of
from psioncrib.opl.reals import RealError, read_real, spell_real
from psioncrib.opl.variables import Variables
from psioncrib.opl.words import MAX_DEPTH

_SIGNS = {operator.family: sign for sign, operator in ast.BINARY.items()}
_UNARY_SIGNS = {family: sign for sign, family in ast.UNARY.items()}
# `IF x&` is translated as `IF x&<>0`, with the zero in this four-byte form. A typed zero gets a
# shorter form, so the opcode tells the two apart.
_LONG_ZERO = BY_NAME["const.long"]
_ZERO = {"long": ast.Constant("long", 0), "real": ast.Constant("real", 0.0)}


@dataclass(slots=True)
class _StackValue:
    """An expression whose value would be on the stack at this point in the code."""

    node: ast.Expression
    type: str  # The type on the stack, which is "ref.int" and so on for a reference.
    uncast_type: str  # The type before any cast.
    depth: int = 1  # How deeply the expression nests.
    # If this is a constant, or `x<>0`, here is the opcode of the constant. It shows whether a
    # condition's `<>0` was typed or implied.
    constant_opcode: Opcode | None = None


class Lifter:
    """Builds the flat statements of one procedure, an instruction at a time."""

    def __init__(
        self, procedure: Procedure, variables: Variables, names: Names, unsafe: re.Pattern[str]
    ) -> None:
        """Characters that match `unsafe` are written with CHR$, and not inside quotes."""
        self.flats: list[FlatStatement] = []
        self.end = 0  # The offset after the last whole statement.
        # The type that the procedure returns. If its name is lost, the first RETURN sets it.
        self.result = None if procedure.name_lost else type_of(procedure.name)
        # Reasons why the source will not translate to the same code.
        self.changes: set[str] = set()
        self._code = procedure.code
        self._variables = variables
        self._names = names
        self._unsafe = unsafe
        self._calls = call_offsets(procedure.globals, procedure.calls)
        self._stack: list[_StackValue] = []
        self._trap = False
        self._respellings: list[Respelling] = []

    def lift(self, items: Sequence[Instruction | Data], *, cut_short: bool) -> None:
        """Add the statements of `items` to `flats`. `cut_short` says the code is truncated."""
        for item in items:
            try:
                if isinstance(item, Instruction):
                    if self._trap and not item.opcode.trappable:
                        raise DecompileError(f"TRAP before {item.opcode.name}")
                    _HANDLERS[item.opcode](self, item)
                else:
                    self._finish(ast.RawCode(self._code[item.offset : item.end]), item.end)
            except DecompileError as error:
                raise DecompileError(f"{error} at {item.offset:04X}") from None
        if (self._stack or self._trap) and not cut_short:
            raise DecompileError("the code ends inside a statement")

    def _finish(self, statement: ast.Statement | FlatJump, end: int) -> None:
        if self._stack:
            raise DecompileError("a value is left on the stack")
        self.flats.append(
            FlatStatement(self.end, statement, tuple(self._respellings), end - self.end)
        )
        self._respellings.clear()
        self.end, self._trap = end, False

    def _push(self, node: ast.Expression, type_: str, below: int) -> None:
        if below >= MAX_DEPTH:
            raise DecompileError(f"an expression nested more than {MAX_DEPTH} deep")
        self._stack.append(_StackValue(node, type_, type_, below + 1))

    def _pop(self, type_: str | None = None) -> _StackValue:
        if not self._stack:
            raise DecompileError("a value is missing from the stack")
        value = self._stack.pop()
        unsigned = type_ == "uint" and value.type == value.uncast_type == "int"
        if type_ and value.type != type_ and not unsigned:
            raise DecompileError(f"{value.type} where {type_} is needed")
        return value

    def _pop_uncast(self, type_: str | None = None) -> _StackValue:
        value = self._pop(type_)
        if value.type != value.uncast_type or value.type not in TYPES:
            raise DecompileError("a cast that OPL would not make")
        return value

    def _constant(self, item: Instruction) -> None:
        type_, value = item.opcode.result or "", item.constant
        node: ast.Expression = ast.Constant(type_, value)
        if isinstance(value, float):
            node = ast.Constant(type_, self._writable(abs(value)))
            node = ast.Unary("-", node) if copysign(1, value) < 0 else node
        if isinstance(value, str) and self._unsafe.search(value):
            self._spell_out(value)
        else:
            self._stack.append(_StackValue(node, type_, type_, 1, item.opcode))

    def _writable(self, value: float) -> float:
        """Return the nearest value that a literal can give to Psion's translators.

        A file from a third party's translator may hold a real that no literal gives.
        """
        if not isfinite(value):
            raise DecompileError("a constant that is not a number")
        if spell_real(value):
            return value
        self.changes.add("has a floating-point constant that no literal gives, so it is rounded")
        for near in (nextafter(value, 0), nextafter(value, inf)):
            if spell_real(near):
                return near
        try:
            return read_real(f"{value:.14e}")
        except RealError:
            raise DecompileError(f"the constant {value}, which is out of range") from None

    def _spell_out(self, text: str) -> None:
        """Push a string with control characters as a sum, such as "a"+CHR$(7)."""
        self.changes.add("has control characters in a string, which are written with CHR$")
        parts: list[ast.Expression] = [
            ast.Function("CHR$", [ast.Constant("int", part.encode(ENCODING)[0])])
            if self._unsafe.match(part)
            else ast.Constant("str", part)
            for part in re.split(f"({self._unsafe.pattern})", text)
            if part
        ]
        node = parts[0]
        for part in parts[1:]:
            node = ast.Binary("+", node, part)
        self._push(node, "str", len(parts))

    def _variable(self, item: Instruction) -> None:
        variable, result = self._variables.find(item), item.opcode.result or ""
        if variable is None:
            raise DecompileError("a variable that is not in the frame")
        if variable.role == "parameter" and result != variable.type:
            raise DecompileError("a change to a parameter")
        if variable.array:
            index = self._pop("int")
            self._push(ast.Variable(variable.name, True, index.node), result, index.depth)
        else:
            self._stack.append(_StackValue(ast.Variable(variable.name), result, result))

    def _field(self, item: Instruction) -> None:
        name, result = self._pop("str").node, item.opcode.result or ""
        if not isinstance(name, ast.Constant):
            raise DecompileError("a field whose name is not plain")
        field = self._names.field(str(name.value), result.removeprefix("ref."))
        self._push(ast.FileField(item.number, field), result, 0)

    def _memory(self, item: Instruction) -> None:
        self._push(ast.CalcMemory(item.number), item.opcode.result or "", 0)

    def _cast(self, item: Instruction) -> None:
        value = self._pop_uncast(item.opcode.forms[None][0])
        self._stack.append(
            _StackValue(value.node, item.opcode.result or "", value.type, value.depth)
        )

    def _unary(self, item: Instruction) -> None:
        opcode = item.opcode
        value = self._pop_uncast(opcode.forms[None][0])
        node = ast.Unary(_UNARY_SIGNS[opcode.family], value.node)
        self._push(node, opcode.result or "", value.depth)

    def _binary(self, item: Instruction) -> None:
        opcode = item.opcode
        type_, percent = opcode.forms[None][0], opcode.family == "pct"
        right, left = self._pop(type_), self._pop(type_)
        # The narrower side is cast to the other's type, and never the wider to the narrower's.
        if not percent and not (
            left.uncast_type == type_ == right.uncast_type or _wider(left, right) == type_
        ):
            raise DecompileError("a cast that OPL would not make")
        sign = _SIGNS[opcode.name[4:] if percent else opcode.family]
        if sign in ("AND", "OR"):
            style(right.node, "hex")
        node = ast.Binary(sign, left.node, right.node, percent)
        self._push(node, opcode.result or "", max(left.depth, right.depth))
        if sign == "<>" and left.uncast_type == type_ and right.node == _ZERO.get(type_):
            self._stack[-1].constant_opcode = right.constant_opcode

    def _call(self, item: Instruction) -> None:
        by_name = item.opcode.operands == ("call",)
        if not by_name and item.number not in self._calls:
            raise DecompileError("a call to a procedure that is not listed")
        count = item.number if by_name else self._calls[item.number].argument_count
        values = []
        for _ in range(count):
            tag, value = self._pop("int"), self._pop_uncast()
            if tag.node != ast.Constant("int", TYPES.index(value.type)):
                raise DecompileError("an argument with the wrong type tag")
            values.append(value)
        arguments = [value.node for value in reversed(values)]
        node: ast.Expression
        if by_name:
            values.append(self._pop("str"))
            type_ = item.returns
            node = ast.CallByName(type_, values[-1].node, arguments)
        else:
            node = ast.Call(self._names.procedure(self._calls[item.number].name), arguments)
            type_ = type_of(node.name)
        self._push(node, type_, max((value.depth for value in values), default=0))

    def _keyword(self, item: Instruction) -> None:
        opcode = item.opcode
        kinds = opcode.forms[item.qualifier]
        arguments: list[ast.Expression] = [ast.Switch(kind) for kind in kinds]
        depth = 0
        first = 1 if kinds and kinds[0] in SWITCHES else 0  # ON and OFF push nothing.
        for place in reversed(range(first, len(kinds))):
            kind = kinds[place]
            if kind.startswith("addr."):
                value = self._pop("int")
                arguments[place] = self._address(value.node, kind, arguments, place)
            elif kind.startswith("ref."):
                value = self._pop()
                arguments[place] = _reference(value, kind, opcode.family)
            else:
                value = self._pop(kind)
                arguments[place] = value.node
            depth = max(depth, value.depth)
        style_arguments(opcode.family, arguments)
        if opcode.result:
            self._push(ast.Function(opcode.family, arguments), opcode.result, depth + 1)
            return
        command = ast.Command(opcode.family, arguments, self._trap)
        if "file" in opcode.operands:
            command.file = item.number
            command.fields = tuple(self._names.field(name, type_of(name)) for name in item.fields)
        self._finish(command, item.end)

    def _address(
        self, node: ast.Expression, kind: str, within: list[ast.Expression], place: int
    ) -> ast.Expression:
        """Write an address argument as `x%` if possible. `#ADDR(x%)` has the same code."""
        if isinstance(node, ast.Function) and node.keyword == "ADDR":
            (variable,) = node.arguments
            assert isinstance(variable, ast.Variable)
            type_ = type_of(variable.name)
            suitable = ["any", type_, f"{type_}[]"] if variable.array else ["any", type_]
            if kind.removeprefix("addr.") in suitable:
                self._respellings.append(Respelling(within, place, variable, ast.Address(node)))
                return variable
        return ast.Address(node)

    def _store(self, item: Instruction) -> None:
        reference, type_ = item.opcode.forms[None]
        value, target = self._pop(type_).node, self._pop(reference).node
        assert isinstance(target, ast.Assignable)
        self._finish(ast.Assign(target, value), item.end)

    def _drop(self, item: Instruction) -> None:
        action = self._pop_uncast(item.opcode.forms[None][0]).node
        if not isinstance(action, ast.Action):
            raise DecompileError("a value that is thrown away")
        self._finish(action, item.end)

    def _print(self, item: Instruction) -> None:
        """Make each item of a PRINT a statement for now, since a jump may land between two."""
        keyword, _, part = item.opcode.name.partition(".")
        items = [ast.PrintItem(self._pop_uncast(part).node, ";")] if part in TYPES else []
        if part != "comma":
            self._finish(ast.Print(keyword, items), item.end)
            return
        last = self.flats[-1].statement if self.flats and not self._stack else None
        if not (isinstance(last, ast.Print) and last.keyword == keyword and last.items):
            raise DecompileError("a comma with no item before it")
        if last.items[0].separator == ",":
            raise DecompileError("two commas in a row")
        last.items[0] = last.items[0]._replace(separator=",")
        self.end = item.end

    def _return(self, item: Instruction) -> None:
        value = self._pop(self.result) if item.opcode.forms[None] else None
        type_ = value.type if value else item.opcode.name.rpartition(".")[2]
        if type_ not in TYPES or (self.result or type_) != type_:
            raise DecompileError("a RETURN of the wrong type")
        self.result = type_
        self._finish(ast.Return(value.node if value else None), item.end)

    def _transfer(self, item: Instruction) -> None:
        value = [self._pop("int").node] if item.opcode.forms[None] else []
        self._finish(FlatJump(item.opcode.name, list(item.targets), value), item.end)

    def _unless(self, item: Instruction) -> None:
        test = self._pop_uncast("int")
        value = [test.node]
        may_be_implied = test.constant_opcode in (_LONG_ZERO, BY_NAME["const.real"])
        if may_be_implied and isinstance(test.node, ast.Binary):
            value = [test.node.left]
            if test.constant_opcode is not _LONG_ZERO:
                self._respellings.append(Respelling(value, 0, value[0], test.node))
        self._finish(FlatJump("unless", list(item.targets), value), item.end)

    def _trap_next(self, item: Instruction) -> None:
        self._trap = True


def _wider(left: _StackValue, right: _StackValue) -> str:
    return max(left.uncast_type, right.uncast_type, key=TYPES.index)


def _reference(value: _StackValue, kind: str, keyword: str) -> ast.Expression:
    node, whole = value.node, kind.endswith("[]")
    numeric = kind == "ref.num" and value.type in ("ref.int", "ref.long", "ref.real")
    if value.type != kind.removesuffix("[]") and not numeric:
        raise DecompileError(f"{value.type} where {kind} is needed")
    if keyword in ("INPUT", "EDIT"):
        return node
    if not isinstance(node, ast.Variable):
        raise DecompileError(f"a field or memory given to {keyword}")
    first = node.index == ast.Constant("int", 1)
    if whole and not first:
        raise DecompileError(f"part of an array given to {keyword}")
    return ast.Variable(node.name, True) if first and (whole or keyword == "ADDR") else node


_Handler = Callable[[Lifter, Instruction], None]
_BY_FAMILY: dict[str, _Handler] = {
    "const": Lifter._constant,
    "cast": Lifter._cast,
    "store": Lifter._store,
    "drop": Lifter._drop,
    "jumpfalse": Lifter._unless,
    "RETURN": Lifter._return,
    "TRAP": Lifter._trap_next,
    **dict.fromkeys(("loadfield", "reffield"), Lifter._field),
    **dict.fromkeys(("loadmem", "refmem"), Lifter._memory),
    **dict.fromkeys(("callproc", "callname"), Lifter._call),
    **dict.fromkeys(("GOTO", "ONERR", "VECTOR"), Lifter._transfer),
    **dict.fromkeys((*_SIGNS, "pct"), Lifter._binary),
    **dict.fromkeys(_UNARY_SIGNS, Lifter._unary),
    **dict.fromkeys(PRINTS, Lifter._print),
}
_HANDLERS = {
    opcode: _BY_FAMILY.get(
        opcode.family, Lifter._keyword if opcode.is_keyword else Lifter._variable
    )
    for opcode in OPCODES
}
