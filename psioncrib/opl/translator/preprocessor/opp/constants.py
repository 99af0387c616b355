"""Works out the expressions in OPPEVAL and #if.

They are OPL, read as EVAL reads it: only a hex number is an integer. So `1 OR 2` is true, which is
-1, and `$1 OR $2` is 3.
"""

import math
import operator
import re
from collections.abc import Callable

from psioncrib.opl import syntax as ast
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator.diagnostics import SourceError
from psioncrib.opl.translator.expressions import ExpressionParser
from psioncrib.opl.translator.preprocessor.reader import DirectiveError
from psioncrib.opl.translator.scanner import Scanner

_WORD_OR_NUMBER = re.compile(
    r"%.|[$&]\w+|(?P<word>[^\W\d]\w*[%&$]?)|(?P<whole>\d++(?![.Ee]))|[\d.]+(?:[Ee][-+]?\d+)?"
)
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "**": math.pow,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "ABS": math.fabs,
    "IABS": lambda value: abs(int(value)),
    "INT": int,
    "INTF": lambda value: float(int(value)),
    "FLT": float,
    "SQR": math.sqrt,
    "EXP": math.exp,
    "LN": math.log,
    "LOG": math.log10,
    "SIN": math.sin,
    "COS": math.cos,
    "TAN": math.tan,
    "ASIN": math.asin,
    "ACOS": math.acos,
    "ATAN": math.atan,
    "DEG": math.degrees,
    "RAD": math.radians,
    "PI": lambda: math.pi,
    "MAX": lambda *values: float(max(values)),
    "MIN": lambda *values: float(min(values)),
    "SUM": lambda *values: math.fsum(values),
}


def evaluate(text: str, warn: Callable[[str], None]) -> float:
    """Return the value of an expression. An unknown name counts as 0, with a warning."""

    def prepare(found: re.Match[str]) -> str:
        if found["whole"]:
            return f"{found[0]}."
        word = found["word"]
        if word and word.upper() not in (*_FUNCTIONS, "AND", "OR", "NOT"):
            if text[found.end() :].startswith("("):
                raise DirectiveError(f"{word}() cannot be worked out during translation")
            warn(f"{word} is not defined, so it counts as 0")
            return "0."
        return found[0]

    scanner = Scanner(Target.S3A)
    scanner.start(_WORD_OR_NUMBER.sub(prepare, text), 1)
    try:
        expression = ExpressionParser(scanner).expression()
        scanner.expect_statement_end()
        value = _value(expression)
        if not math.isfinite(value):
            raise OverflowError("the result is too large")
    except (SourceError, ArithmeticError, ValueError, TypeError, RecursionError) as error:
        raise DirectiveError(f"'{text.strip():.60}' cannot be worked out: {error}") from error
    return value


def numeral(value: float) -> str:
    """Return a number as OPL source."""
    return f"{value:.15G}"


def _value(node: ast.Expression) -> float:
    match node:
        case ast.Constant(_, int() | float() as number):
            return number
        case ast.Unary("-", operand):
            return -_value(operand)
        case ast.Unary(_, operand):
            value = _value(operand)
            return ~value if isinstance(value, int) else _truth(value == 0)
        case ast.Binary(sign, left, right, percent=False):
            return _binary(sign, _value(left), _value(right))
        case ast.Function(keyword, arguments):
            return _FUNCTIONS[keyword](*map(_value, arguments))
    raise ValueError("it is not all numbers")


def _binary(sign: str, left: float, right: float) -> float:
    if sign in _COMPARISONS:
        return _truth(_COMPARISONS[sign](left, right))
    if isinstance(left, int) and isinstance(right, int):
        if sign == "AND":
            return left & right
        if sign == "OR":
            return left | right
        return int(_ARITHMETIC[sign](left, right))
    if sign == "AND":
        return _truth(left != 0 and right != 0)
    if sign == "OR":
        return _truth(left != 0 or right != 0)
    return _ARITHMETIC[sign](left, right)


def _truth(condition: bool) -> int:
    return -1 if condition else 0
