"""The syntax tree: what the parser and the decompiler make, and the coder and printer read.

It holds what the source says and no more, so there are no casts in it. Names keep their suffix.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from psioncrib.opl.opcodes import type_of


class SourcePosition(NamedTuple):
    """A line and column of the source, both counted from 1."""

    line: int = 0
    column: int = 0


NOWHERE = SourcePosition()


class Operator(NamedTuple):
    """A binary operator: the family of its opcodes, and its precedence. Higher binds tighter."""

    family: str
    level: int


UNARY_LEVEL, POWER_LEVEL, ATOM_LEVEL = 5, 6, 7
UNARY = {"-": "neg", "NOT": "NOT"}
BINARY = {
    "AND": Operator("AND", 1),
    "OR": Operator("OR", 1),
    "<": Operator("lt", 2),
    "<=": Operator("le", 2),
    ">": Operator("gt", 2),
    ">=": Operator("ge", 2),
    "=": Operator("eq", 2),
    "<>": Operator("ne", 2),
    "+": Operator("add", 3),
    "-": Operator("sub", 3),
    "*": Operator("mul", 4),
    "/": Operator("div", 4),
    "**": Operator("pow", POWER_LEVEL),
}


@dataclass(slots=True)
class Node:
    """The base of the tree's nodes. `at` is the node's position in the source."""

    at: SourcePosition = field(default=NOWHERE, kw_only=True, compare=False, repr=False)


@dataclass(slots=True)
class Constant(Node):
    """A literal. `style` says only how an integer is to be written."""

    type: str
    value: int | float | str
    style: Literal["plain", "hex", "character"] = field(default="plain", compare=False)


@dataclass(slots=True)
class Variable(Node):
    """A variable or an array's element. An `array` with no `index` is written `name()`."""

    name: str
    array: bool = False
    index: "Expression | None" = None


@dataclass(slots=True)
class FileField(Node):
    """A field of a data file, such as `A.name$`. `file` is 0 for A."""

    file: int
    name: str


@dataclass(slots=True)
class CalcMemory(Node):
    """One of the calculator's memories, M0 to M9."""

    number: int


@dataclass(slots=True)
class Bracketed(Node):
    """Brackets round a variable, which make it a value. Other brackets leave no node."""

    inner: "Expression"


@dataclass(slots=True)
class Unary(Node):
    """A minus sign or NOT, and its operand."""

    operator: str
    operand: "Expression"


@dataclass(slots=True)
class Binary(Node):
    """A binary operation. `percent` marks OPL's percentage form, as in `price+15%`."""

    operator: str
    left: "Expression"
    right: "Expression"
    percent: bool = False


@dataclass(slots=True)
class Switch(Node):
    """The argument ON or OFF."""

    word: str


@dataclass(slots=True)
class Address(Node):
    """The argument `#value`, which gives an address where a keyword expects a variable."""

    value: "Expression"


@dataclass(slots=True)
class Function(Node):
    """A call of a built-in function, such as `LEN(a$)`."""

    keyword: str
    arguments: "list[Expression]"


@dataclass(slots=True)
class Call(Node):
    """A call of a procedure, such as `deal:(6)`."""

    name: str
    arguments: "list[Expression]"


@dataclass(slots=True)
class CallByName(Node):
    """A call of the form `@%(name$):(arguments)`."""

    type: str
    name: "Expression"
    arguments: "list[Expression]"


Assignable = Variable | FileField | CalcMemory
Action = Function | Call | CallByName  # These can also stand as statements.
Expression = Constant | Assignable | Bracketed | Unary | Binary | Switch | Address | Action


@dataclass(slots=True)
class Assign(Node):
    """An assignment statement."""

    target: Assignable
    value: Expression


@dataclass(slots=True)
class Command(Node):
    """A keyword used as a statement. `file` and `fields` are for CREATE, OPEN, OPENR and USE."""

    keyword: str
    arguments: list[Expression]
    trap: bool = False
    file: int | None = None
    fields: tuple[str, ...] = ()


class PrintItem(NamedTuple):
    """One value in a PRINT list, and the separator after it."""

    value: Expression
    separator: str  # "," or ";", or "" at the end of a list.


@dataclass(slots=True)
class Print(Node):
    """A PRINT, LPRINT or gPRINT statement."""

    keyword: str
    items: list[PrintItem]


@dataclass(slots=True)
class Branch:
    """A condition and the statements that it governs, in an IF, ELSEIF or loop."""

    condition: Expression
    body: "list[Statement]"


@dataclass(slots=True)
class If(Node):
    """An IF with its ELSEIFs (`arms`), and its ELSE (`otherwise`) if it has one."""

    arms: list[Branch]
    otherwise: "list[Statement] | None" = None


@dataclass(slots=True)
class Loop(Node):
    """A WHILE...ENDWH or DO...UNTIL loop."""

    keyword: str  # WHILE or DO
    arm: Branch


@dataclass(slots=True)
class LoopJump(Node):
    """A BREAK or CONTINUE statement."""

    keyword: str


@dataclass(slots=True)
class Label(Node):
    """A label, both where it is defined (`name::`) and where a jump names it."""

    name: str


@dataclass(slots=True)
class Jump(Node):
    """A GOTO or ONERR statement."""

    keyword: str
    label: Label | None  # None is ONERR OFF.


@dataclass(slots=True)
class Vector(Node):
    """A VECTOR statement, which jumps to the label whose number is `selector`."""

    selector: Expression
    labels: list[Label]


@dataclass(slots=True)
class Return(Node):
    """A RETURN statement."""

    value: Expression | None = None


@dataclass(slots=True)
class Remark(Node):
    """A REM or an empty statement. One after a RETURN makes ENDP add another RETURN."""

    text: str = ""


@dataclass(slots=True)
class RawCode(Node):
    """Bytes of code that no OPL statement produces, such as junk meant to defeat decompilers."""

    code: bytes


Statement = (
    Assign
    | Command
    | Print
    | If
    | Loop
    | LoopJump
    | Label
    | Jump
    | Vector
    | Return
    | Remark
    | RawCode
    | Action
)


@dataclass(slots=True)
class Declaration(Node):
    """One variable of a LOCAL or GLOBAL statement."""

    keyword: str  # LOCAL or GLOBAL
    name: str
    elements: int = 0  # 0 unless the variable is an array.
    max_length: int = 0  # 0 unless the variable is a string.

    @property
    def type(self) -> str:
        return type_of(self.name)


@dataclass(slots=True)
class Proc(Node):
    """A procedure, from PROC to ENDP."""

    name: str
    parameters: list[Variable] = field(default_factory=list)
    declarations: list[Declaration] = field(default_factory=list)
    body: list[Statement] = field(default_factory=list)
    end: SourcePosition = field(default=NOWHERE, compare=False)  # The position of its ENDP.
    # For a body with `RawCode`: the externals and calls to list in the procedure's header, and the
    # least stack size in bytes to state there.
    hidden_uses: list[Variable | Call] = field(default_factory=list)
    least_stack: int = 0


@dataclass(slots=True)
class AppBlock(Node):
    """An APP...ENDA block, which makes a program an application."""

    name: str
    settings: dict[str, Constant] = field(default_factory=dict)  # The keys are TYPE and so on.


APP_DEFAULTS: dict[str, int | str] = {"TYPE": 0, "PATH": "\\OPD\\", "EXT": "ODB", "ICON": ""}


@dataclass(slots=True)
class Program:
    """A whole source file."""

    app: AppBlock | None = None
    procs: list[Proc] = field(default_factory=list)
