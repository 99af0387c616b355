"""Operators and casts. Bounds are tracked so that a check for overflow is made only if needed."""

from collections.abc import Callable
from math import frexp

from psioncrib.opl.opcodes import Opcode
from psioncrib.runtime.codegen.values import RANGES, Namespace, Stack, Term, integer_term
from psioncrib.runtime.errors import Err
from psioncrib.runtime.numeric.arithmetic import PERCENTAGES

_COMPARISONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
FAMILIES = {*_COMPARISONS, *"add sub mul div pow neg AND OR NOT pct cast".split()}  # noqa: SIM905


def apply(opcode: Opcode, stack: Stack, names: Namespace) -> None:
    """Replace the operands on the stack with the expression for an operator or a cast."""
    terms = [stack.pop(kind) for kind in reversed(opcode.forms[None])][::-1]
    family, _, rest = opcode.name.partition(".")
    if family == "cast":
        result = _cast(stack, terms[0], opcode.result or "")
    elif family == "pct":
        result = _call(stack, "real", names.of(PERCENTAGES[rest]), *terms)
    elif family in _COMPARISONS:
        result = _truth(f"({terms[0].text} {_COMPARISONS[family]} {terms[1].text})", *terms)
    elif family in ("AND", "OR", "NOT"):
        result = _logic(family, *terms)
    elif rest == "str":
        result = Term("str", stack.temporary(f"{terms[0].text} + {terms[1].text}"))
        stack.require(f"len({result.text}) < 256", Err.STRING_TOO_LONG)
    elif rest == "real":
        result = _real(stack, family, *terms)
    else:
        result = _INTEGER_OPERATORS[family](stack, family, *terms)
    stack.push(result)


def _pure(type_: str, text: str, bounds: tuple[int, int] | None, *terms: Term) -> Term:
    return Term(type_, text, bounds, changeable=any(term.changeable for term in terms))


def _truth(test: str, *terms: Term) -> Term:
    return _pure("int", f"(-1 if {test} else 0)", (-1, 0), *terms)._replace(test=test)


def _call(stack: Stack, type_: str, function: str, *terms: Term) -> Term:
    return Term(type_, stack.temporary(f"{function}({', '.join(term.text for term in terms)})"))


def _checked(stack: Stack, type_: str, term: Term) -> Term:
    """Return `term` as a `type_`, with a check for overflow if its bounds need one."""
    lowest, highest = RANGES[type_]
    if lowest <= term.low and term.high <= highest:
        return term._replace(type=type_, bounds=(term.low, term.high))
    name = stack.simple(term)
    tests = []
    if term.low < lowest:
        tests.append(f"{name.text} < {lowest}")
    if term.high > highest:
        tests.append(f"{name.text} > {highest}")
    stack.emit(f"if {' or '.join(tests)}: overflow()")
    low, high = (min(max(bound, lowest), highest) for bound in (term.low, term.high))
    return name._replace(type=type_, bounds=(low, high))


def _cast(stack: Stack, term: Term, wanted: str) -> Term:
    if wanted == "real":
        if term.is_constant:
            return Term("real", f"({term.low:d}.0)", in_range=True, real_constant=term.low)
        return Term("real", f"({term.text} + 0.0)", changeable=term.changeable, in_range=True)
    if wanted == "uint":
        term = stack.simple(term)
        text = term.text if term.type == "long" else f"abs({term.text})"
        stack.require(f"0 <= {text} < 65536", Err.OVERFLOW)
        return _pure("int", f"((trunc({text}) ^ 32768) - 32768)", None, term)
    if term.type != "real":
        return _checked(stack, wanted, term._replace(bounds=(term.low, term.high)))
    term, (lowest, highest) = stack.simple(term), RANGES[wanted]
    stack.require(f"{lowest - 1}.0 < {term.text} < {highest + 1}.0", Err.OVERFLOW)
    return _pure(wanted, f"trunc({term.text})", None, term)


def _logic(family: str, *terms: Term) -> Term:
    first, last = terms[0], terms[-1]
    if first.type == "real" or (first.test and last.test):
        joined = f"{first.truth} {family.lower()} {last.truth}"
        result = _truth(f"(not {first.truth})" if family == "NOT" else f"({joined})", *terms)
        return result if first.type == "real" else result._replace(type=first.type)
    if family == "NOT":
        return _pure(first.type, f"(~{first.text})", (~first.high, ~first.low), first)
    masks = [term.high for term in terms if term.low >= 0 and family == "AND"]
    text = f"({first.text} {'&' if family == 'AND' else '|'} {last.text})"
    return _pure(first.type, text, (0, min(masks)) if masks else None, *terms)


def _real(stack: Stack, family: str, *terms: Term) -> Term:
    if family == "neg":
        return terms[0]._replace(text=f"(0.0 - {terms[0].text})", real_constant=None)
    first, second = terms
    # Scaling a variable by a power of two is exact, so it needs none of the ROM's rounding.
    if family in ("mul", "div") and first.in_range and _is_power_of_two(second):
        symbol = "*" if family == "mul" else "/"
        return _pure("real", f"({first.text} {symbol} {second.text})", None, first)
    if family == "mul" and second.in_range and _is_power_of_two(first):
        return _pure("real", f"({first.text} * {second.text})", None, second)
    if family == "sub":
        return _call(stack, "real", "add", first, second._replace(text=f"-{second.text}"))
    function = {"add": "add", "mul": "multiply", "div": "divide", "pow": "power"}[family]
    return _call(stack, "real", function, *terms)


def _is_power_of_two(term: Term) -> bool:
    """Return whether a real is a constant such as 2 or 0.25, in the range of a variable."""
    if term.real_constant is None or not term.in_range:
        return False
    fraction, _exponent = frexp(term.real_constant)
    return fraction == 0.5


def _negate(stack: Stack, _: str, term: Term) -> Term:
    lowest = RANGES[term.type][0]
    if term.is_constant and term.low != lowest:
        return integer_term(term.type, -term.low)
    if term.low > lowest:
        return _pure(term.type, f"(-{term.text})", (-term.high, -term.low), term)
    term = stack.simple(term)
    return _pure(term.type, f"(-{term.text} if {term.text} != {lowest} else {lowest})", None, term)


def _add_or_subtract(stack: Stack, family: str, a: Term, b: Term) -> Term:
    # The machine subtracts by negating, so subtracting the lowest value adds it.
    if family == "sub":
        b = _negate(stack, family, b)
    total = _pure(a.type, f"({a.text} + {b.text})", (a.low + b.low, a.high + b.high), a, b)
    return _checked(stack, a.type, total)


def _multiply(stack: Stack, _: str, a: Term, b: Term) -> Term:
    corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    product = _pure(a.type, f"({a.text} * {b.text})", (min(corners), max(corners)), a, b)
    return _checked(stack, a.type, product)


def _divide(stack: Stack, _: str, a: Term, b: Term) -> Term:
    if b.low > 0:
        text = f"({a.text} // {b.text})" if a.low >= 0 else f"trunc({a.text} / {b.text})"
        return _pure(a.type, text, (min(a.low // b.low, 0), max(a.high // b.low, 0)), a, b)
    return _call(stack, a.type, "quotient", a, b, integer_term(a.type, RANGES[a.type][0]))


def _power(stack: Stack, _: str, a: Term, b: Term) -> Term:
    return _call(stack, a.type, "whole_power", a, b, integer_term(a.type, RANGES[a.type][0]))


_INTEGER_OPERATORS: dict[str, Callable[..., Term]] = {
    "neg": _negate,
    "add": _add_or_subtract,
    "sub": _add_or_subtract,
    "mul": _multiply,
    "div": _divide,
    "pow": _power,
}
