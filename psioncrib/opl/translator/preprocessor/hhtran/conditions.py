"""Works out the condition of an #if, as C does, in 16-bit integers."""

import operator
import re
from collections.abc import Callable

from psioncrib.opl.translator.preprocessor.hhtran.macros import NAME, Macros
from psioncrib.opl.translator.preprocessor.reader import DirectiveError

_DEFINED = re.compile(rf"\bdefined\b\s*(?:\(\s*({NAME.pattern})\s*\)|({NAME.pattern}))")
_TOKEN = re.compile(r"[$\w]+|&&|\|\||[<>=!]=|<<|>>|\S")
_NUMBERS = (("(?:0[xX]|[$])([0-9A-Fa-f]+)", 16), ("(0[0-7]*)", 8), ("([1-9][0-9]*)", 10))
_MAX_TOKENS = 200


def _quotient(left: int, right: int) -> int:
    if right == 0:
        raise DirectiveError("this condition divides by zero")
    return int(left / right)


_UNARY: dict[str, Callable[[int], int]] = {
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.invert,
    "!": operator.not_,
}
# The levels of precedence go from the loosest to the tightest.
_LEVELS: tuple[dict[str, Callable[[int, int], int]], ...] = (
    {"||": lambda left, right: bool(left or right)},
    {"&&": lambda left, right: bool(left and right)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    {"<<": lambda left, by: left << (by & 31), ">>": lambda left, by: left >> (by & 31)},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _quotient, "%": lambda a, b: a - _quotient(a, b) * b},
)
_BINARY = {sign: (n, apply) for n, level in enumerate(_LEVELS) for sign, apply in level.items()}


def is_true(condition: str, macros: Macros, warn: Callable[[str], None]) -> bool:
    settled = _DEFINED.sub(lambda found: f" {int((found[1] or found[2]) in macros)} ", condition)
    tokens = _TOKEN.findall(macros.expand(settled, warn))
    if len(tokens) > _MAX_TOKENS:
        raise DirectiveError("this condition is too long")
    stack = ["", *reversed(tokens)]
    value = _expression(stack, 0, warn)
    if stack[-1]:
        raise _unexpected(stack[-1], "an operator, such as == or !=")
    return value != 0


def _expression(stack: list[str], least: int, warn: Callable[[str], None]) -> int:
    value = _wrapped(_operand(stack, warn))
    while stack[-1] in _BINARY and _BINARY[stack[-1]][0] >= least:
        level, apply = _BINARY[stack.pop()]
        value = _wrapped(apply(value, _expression(stack, level + 1, warn)))
    return value


def _operand(stack: list[str], warn: Callable[[str], None]) -> int:
    token = stack.pop()
    if token in _UNARY:
        return _UNARY[token](_wrapped(_operand(stack, warn)))
    if token == "(":
        value = _expression(stack, 0, warn)
        if (token := stack.pop()) != ")":
            raise _unexpected(token, "')'")
        return value
    if NAME.fullmatch(token):
        warn(f"{token} is not defined, so it counts as 0")
        return 0
    for pattern, base in _NUMBERS:
        if found := re.fullmatch(f"{pattern}[Ll]?", token):
            return int(found[1][-16:], base)
    raise _unexpected(token, "a whole number")


def _wrapped(value: int) -> int:
    return (value + 0x8000 & 0xFFFF) - 0x8000


def _unexpected(token: str, wanted: str) -> DirectiveError:
    found = f"'{token}'" if token else "the end of the line"
    return DirectiveError(f"expected {wanted}, but found {found}")
