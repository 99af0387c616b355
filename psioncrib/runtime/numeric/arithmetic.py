"""The operators, to the last bit.

Reals are IEEE doubles, but the ROM rounds a tie away from zero, and has no infinity, no
subnormal numbers and no negative zero.
"""

import sys
from math import copysign, frexp, ldexp, trunc
from typing import NoReturn

from psioncrib.runtime.errors import Err, OplError

_LARGEST, _SMALLEST = sys.float_info.max, sys.float_info.min
# With y = x * _KEEP_26, y - (y - x) is x rounded to 26 bits. This is Veltkamp's splitting.
_KEEP_26, _KEEP_27 = 2.0**27 + 1, 2.0**26 + 1
_GUARD_BITS = 11


def overflow() -> NoReturn:
    raise OplError(Err.OVERFLOW)


def normal(x: float) -> float:
    """Return a non-zero result, or raise if it has underflowed or overflowed."""
    if _SMALLEST <= abs(x) <= _LARGEST:
        return x
    raise OplError(Err.UNDERFLOW if abs(x) < 1 else Err.OVERFLOW)


def add(a: float, b: float) -> float:
    total = a + b
    part = total - a
    lost = a - (total - part) + (b - part)
    if not lost:
        if total > 1e-300 or total < -1e-300:
            return total
        return normal(total) if total else 0.0
    # Only a tie, or very nearly one, can round differently on the machine.
    if total + lost * 1.004 == total:
        return total
    gap = lost + lost
    if total + gap - total == gap and (a < 0.0) is (b < 0.0):
        return total + gap if (gap < 0.0) is (total < 0.0) else total
    return _add_exactly(a, b)


def _add_exactly(a: float, b: float) -> float:
    """Add as the ROM does: the smaller number first loses its bits below the guard bits."""
    normal(a + b)
    shift = 53 + _GUARD_BITS - frexp(max(abs(a), abs(b)))[1]
    return _rounded(trunc(ldexp(a, shift)) + trunc(ldexp(b, shift)), -shift)


def _rounded(mantissa: int, exponent: int) -> float:
    size = abs(mantissa)
    spare = max(size.bit_length() - 53, 0)
    try:
        return normal(
            copysign(ldexp(size + (1 << spare >> 1) >> spare, exponent + spare), mantissa)
        )
    except OverflowError:
        overflow()


def multiply(a: float, b: float) -> float:
    product = a * b
    if 1e-250 < product < 1e250 or -1e250 < product < -1e-250:
        # A tie has 54 bits, so one of its factors has at most 27. Let that one be `a`.
        scaled = a * _KEEP_27
        if scaled - (scaled - a) != a:
            scaled = b * _KEEP_27
            if scaled - (scaled - b) != b:
                return product
            a, b = b, a
        # Each half of `b` times `a` is exact, so `gap` is twice what rounding lost.
        scaled = b * _KEEP_26
        high = scaled - (scaled - b)
        gap = (a * high - product + a * (b - high)) * 2.0
        if gap and product + gap - product == gap and (gap < 0.0) is (product < 0.0):
            return product + gap
        return product
    if not (a and b):
        return 0.0
    normal(product)
    (a, a_exponent), (b, b_exponent) = frexp(a), frexp(b)
    return _rounded(trunc(ldexp(a, 53)) * trunc(ldexp(b, 53)), a_exponent + b_exponent - 106)


def divide(a: float, b: float) -> float:
    """Divide two reals. Python's rounding will do, because no quotient is ever a tie."""
    if not b:
        raise OplError(Err.DIVIDE_BY_ZERO)
    result = a / b
    if 1e-300 < result < 1e300 or -1e300 < result < -1e-300:
        return result
    return normal(result) if a else 0.0


def quotient(a: int, b: int, lowest: int) -> int:
    """Divide two integers. `lowest` is the least value of their type, int or long."""
    if lowest < -0x8000:
        # With longs, both ROMs make 0/0 zero, and lose the divisor's sign: &8/-2 is 4.
        if not a:
            return 0
        if b != lowest:
            b = abs(b)
    if not b:
        raise OplError(Err.DIVIDE_BY_ZERO)
    result = trunc(a / b)
    return lowest if result == -lowest else result


def whole_power(base: int, exponent: int, lowest: int) -> int:
    """Raise an integer to a power. `lowest` is the least value of its type, int or long."""
    if not base and exponent <= 0:
        raise OplError(Err.ARGUMENTS)
    if abs(base) <= 1:
        return base if exponent & 1 else abs(base)
    if exponent < 0:
        return 0
    result: int = base ** min(exponent, 32)
    return result if lowest <= result < -lowest else overflow()


def _scaled(a: float, over: float, under: float) -> float:
    return divide(multiply(a, over), under)


# OPL's percentage operators, such as `a + b%`, by the name of the operator
PERCENTAGES = {
    "add": lambda a, b: _scaled(a, add(100.0, b), 100.0),
    "sub": lambda a, b: _scaled(a, add(100.0, -b), 100.0),
    "mul": lambda a, b: _scaled(a, b, 100.0),
    "div": lambda a, b: _scaled(a, 100.0, b),
    "gt": lambda a, b: _scaled(a, 100.0, add(100.0, b)),
    "lt": lambda a, b: _scaled(a, b, add(100.0, b)),
}
