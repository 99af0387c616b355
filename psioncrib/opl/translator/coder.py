"""Generates the code for expressions, with their casts, and counts the stack that they need."""

from dataclasses import dataclass

from psioncrib.opl import syntax as ast
from psioncrib.opl.instructions import Operand
from psioncrib.opl.opcodes import BY_NAME, SIZES, SWITCHES, TYPES, Opcode, Target, type_of
from psioncrib.opl.translator.diagnostics import SourceError
from psioncrib.opl.translator.forms import choose_form, type_of_assignable
from psioncrib.opl.translator.scope import CallSite, Scope, Symbol


@dataclass(eq=False)
class JumpTarget:
    """The destination of a jump. `step` is the index of its instruction, once that is known."""

    step: int | None = None


# An operand whose offset is known only when the whole procedure has been coded.
PendingOperand = Operand | Symbol | JumpTarget | list[JumpTarget]
Step = tuple[Opcode, tuple[PendingOperand, ...]]  # An instruction that is not yet encoded.

# The bytes that the handheld's translator counts for each kind of value on the stack.
_REFERENCE_SIZE = 6
_TAG_SIZE = 2
_SIZES = SIZES | {"uint": 2, "str": 0}
_TYPE_WORDS = {"int": "an integer", "long": "a long integer", "real": "a floating-point"}
_TYPE_WORDS |= {"str": "a string", "num": "a numeric"}
_SHORTEST_FIRST = {
    "int": (("const.int8", 7), ("const.int", 15)),
    "long": (("const.long8", 7), ("const.long16", 15), ("const.long", 31)),
}


class Coder:
    """Turns expressions into steps, each an opcode and its operands.

    `depth` is the bytes on the stack, and `peak` its maximum, which goes in the procedure's header.
    Both are counted as the handheld's translator counts them, which is not always the true depth.
    """

    def __init__(self, scope: Scope, target: Target) -> None:
        self.steps: list[Step] = []
        self.depth = 0
        self.peak = 0
        self._scope = scope
        self._target = target

    def emit(self, name: str, *operands: PendingOperand) -> None:
        self.steps.append((BY_NAME[name], operands))

    def value(self, node: ast.Expression) -> str:
        """Generate the code for an expression, and return its type."""
        start = self.depth
        match node:
            case ast.Constant(type_):
                self._constant(node)
            case ast.Variable(array=True, index=None):
                raise SourceError(node.at, f"{node.name.lower()}() needs an index here")
            case ast.Variable() | ast.FileField() | ast.CalcMemory():
                type_ = self._access(node, "load")
            case ast.Binary():
                type_ = self._binary(node)
            case ast.Unary(operator, operand):
                if (type_ := self.value(operand)) == "str":
                    raise SourceError(node.at, f"{operator} needs a number, not a string")
                type_ = self._apply(f"{ast.UNARY[operator]}.{type_}")
            case ast.Bracketed(inner):
                type_ = self.value(inner)
            case ast.Function():
                step = self.keyword(node)
                self.steps.append(step)
                type_ = step[0].result or ""
            case ast.Call() | ast.CallByName():
                type_ = self._call(node)
            case _:
                word = node.word if isinstance(node, ast.Switch) else "'#'"
                raise SourceError(node.at, f"expected a value, but found {word}")
        self._set_depth(start + _SIZES[type_])
        return type_

    def value_as(self, node: ast.Expression, wanted: str, user: str) -> None:
        """Generate an expression and cast it to `wanted`. Errors say that `user` needs it."""
        found = self.value(node)
        if (found == "str") != (wanted == "str"):
            if wanted == "str":
                raise SourceError(start_of(node), f"{user} needs a string here, not a number")
            raise SourceError(start_of(node), f"{user} needs a number here, not a string")
        self._cast(found, wanted, len(self.steps))

    def action(self, node: ast.Action) -> None:
        """Generate the code for a call or function that is a whole statement."""
        if isinstance(node, ast.Function):
            type_ = self.value(node)
        else:
            type_ = self._call(node)
            self._set_depth(_REFERENCE_SIZE)
        self.emit(f"drop.{type_}")

    def reference(self, node: ast.Assignable, *, whole_array: bool = False) -> str:
        """Generate the code that pushes a reference to a variable, and return its type."""
        start = self.depth
        if isinstance(node, ast.Variable):
            if self._scope.variable(node).role == "parameter":
                message = f"{node.name.lower()} is a parameter, so it can only be read"
                raise SourceError(node.at, message)
            if node.array and node.index is None and not whole_array:
                raise SourceError(node.at, f"{node.name.lower()}() needs an index here")
        type_ = self._access(node, "ref")
        self._set_depth(start + _REFERENCE_SIZE)
        return type_

    def keyword(self, node: ast.Function | ast.Command) -> Step:
        """Generate a keyword's arguments, and return its own step for the caller to add."""
        opcode, qualifier, kinds = choose_form(node, self._target)
        for kind, argument in zip(kinds, node.arguments, strict=True):
            if kind in SWITCHES:
                if argument != ast.Switch(kind):
                    wanted = "ON or OFF" if len(kinds) == 1 else kind
                    raise SourceError(start_of(argument), f"{node.keyword} needs {wanted} here")
            elif kind.startswith("addr.") and isinstance(argument, ast.Address):
                self.value_as(argument.value, "int", "'#'")
            elif kind.startswith(("addr.", "ref.")):
                self._variable_argument(argument, kind, node.keyword)
            else:
                self.value_as(argument, kind, node.keyword)
        return opcode, () if qualifier is None else (qualifier,)

    def _variable_argument(self, node: ast.Expression, kind: str, keyword: str) -> None:
        way, _, wanted = kind.removesuffix("[]").partition(".")
        reads_in = keyword in ("INPUT", "EDIT")
        what = "a" if wanted == "any" or keyword in ("INPUT", "ADDR") else _TYPE_WORDS[wanted]
        what += " array" if kind.endswith("[]") else " variable"
        wrong = SourceError(start_of(node), f"{keyword} needs {what} here")
        if not isinstance(node, ast.Assignable) or not (reads_in or isinstance(node, ast.Variable)):
            raise wrong
        if wanted not in ("any", "num", type_of_assignable(node)):
            raise wrong
        if kind.endswith("[]") and isinstance(node, ast.Variable):
            if not node.array:
                raise wrong
            if way == "ref" and node.index is not None:
                raise SourceError(
                    node.at, f"{keyword} needs the whole array: {node.name.lower()}()"
                )
        type_ = self.reference(node, whole_array=not reads_in)
        if way == "addr":
            self.emit("ADDR.str" if type_ == "str" else "ADDR")

    def _constant(self, node: ast.Constant) -> None:
        name, value = f"const.{node.type}", node.value
        if isinstance(value, int) and node.type in _SHORTEST_FIRST:
            sizes = _SHORTEST_FIRST[node.type]
            name = next(name for name, bits in sizes if -(1 << bits) <= value < 1 << bits)
        self.emit(name, value)

    def _access(self, node: ast.Assignable, way: str) -> str:
        type_ = type_of_assignable(node)
        if isinstance(node, ast.CalcMemory):
            self.emit(f"{way}mem", node.number)
        elif isinstance(node, ast.FileField):
            self._scope.used_fields.append(node)
            self.emit("const.str", node.name)
            self.emit(f"{way}field.{type_}", node.file)
        else:
            symbol = self._scope.variable(node)
            if node.index is not None:
                self.value_as(node.index, "int", "an index")
            elif node.array:
                self.emit("const.int8", 1)
            external = "" if symbol.role == "declared" else "x"
            element = "el" if node.array else ""
            self.emit(f"{external}{way}{element}.{type_}", symbol)
        return type_

    def _binary(self, node: ast.Binary) -> str:
        left = self.value(node.left)
        between = len(self.steps)
        right = self.value(node.right)
        family = ast.BINARY[node.operator].family
        wider = "real" if node.percent else max(left, right, key=TYPES.index)
        name = f"pct.{family}" if node.percent else f"{family}.{wider}"
        if "str" in (left, right):
            if node.percent or name not in BY_NAME:
                sign = "%" if node.percent else node.operator
                raise SourceError(node.at, f"'{sign}' needs numbers, not strings")
            if left != right:
                raise SourceError(node.at, f"'{node.operator}' cannot mix a string with a number")
        self._cast(left, wider, between)
        self._cast(right, wider, len(self.steps))
        return self._apply(name)

    def _call(self, node: ast.Call | ast.CallByName) -> str:
        if isinstance(node, ast.CallByName):
            self.value_as(node.name, "str", "'@'")
        argument_types = []
        for argument in node.arguments:
            argument_types.append(self.value(argument))
            self.emit("const.int8", TYPES.index(argument_types[-1]))
        self._set_depth(self.depth + _TAG_SIZE * len(node.arguments))
        if isinstance(node, ast.CallByName):
            self.emit("callname", len(node.arguments), node.type)
            return node.type
        self.emit("callproc", self._scope.call(node))
        self._scope.call_sites.append(CallSite(node, argument_types))
        return type_of(node.name)

    def _apply(self, name: str) -> str:
        self.emit(name)
        return BY_NAME[name].result or ""

    def _cast(self, found: str, wanted: str, place: int) -> None:
        if cast := BY_NAME.get(f"cast.{found}.{wanted}"):
            self.steps.insert(place, (cast, ()))
            self._set_depth(self.depth + _SIZES[wanted] - _SIZES[found])

    def _set_depth(self, depth: int) -> None:
        self.depth = depth
        self.peak = max(self.peak, depth)


def start_of(node: ast.Expression) -> ast.SourcePosition:
    """Return where an expression starts. A binary node's own position is its operator's."""
    while isinstance(node, ast.Binary):
        node = node.left
    return node.at
