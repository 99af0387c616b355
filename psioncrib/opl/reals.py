"""Converts decimals to doubles as the Psion's ROM does, in its translator and in VAL, and back.

The first 17 digits make an integer, which is multiplied by a power of ten. Each step rounds, so the
result is often not the nearest double, and "0.3" and "0.30" give different values.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import frexp, inf, ldexp

from psioncrib.errors import PsioncribError

INVALID, UNDERFLOW, OVERFLOW = -2, -5, -6  # OPL's error numbers.

_DECIMAL = re.compile(r" *([-+]?)(?=\.?[0-9])0*([0-9]*)\.?([0-9]*)(?:[Ee]([-+]?)0*([0-9]{1,5}))?")
_DIGITS = 17  # The digits that are kept. Leading zeros count if they are after the point.
_BITS = 53  # The bits in a double's mantissa.
_POWERS = range(-120, 120)  # The powers of ten that the ROM has.
_EXPONENTS = range(-0x8000, 0x8000)
_VAL_LEAST, _VAL_LIMIT = 9.999999999999998e-100, 1e100


class RealError(PsioncribError):
    """Text that the machine cannot read as a number. `code` is the error that VAL raises."""

    def __init__(self, text: str, code: int) -> None:
        super().__init__(f"{text} is not a number that the machine can read")
        self.code = code


def val(text: str) -> float:
    """Do as OPL's VAL, which has a narrower range than a literal. Raises RealError."""
    value = read_real(text)
    if value and not _VAL_LEAST <= abs(value) < _VAL_LIMIT:
        raise RealError(text, UNDERFLOW if abs(value) < 1 else OVERFLOW)
    return value


def read_real(text: str) -> float:
    """Return the value of a literal, perhaps after spaces and a sign. Raises RealError."""
    found = _DECIMAL.fullmatch(text)
    if not found:
        raise RealError(text, INVALID)
    sign, whole, fraction, exponent_sign, exponent_digits = found.groups("")
    kept = (whole + fraction)[:_DIGITS]
    digits, exponent = int(kept or 0), int(exponent_sign + exponent_digits or 0)
    power = exponent + len(whole) - len(kept)
    if exponent not in _EXPONENTS or (digits and power not in _POWERS):
        raise RealError(text, INVALID)
    if not digits:
        return 0.0
    return -_scaled(digits, power) if sign == "-" else _scaled(digits, power)


@lru_cache(maxsize=1024)
def spell_real(value: float, *, terse: bool = False) -> str | None:
    """Return the literal of fewest digits that gives exactly `value`, or None if none does.

    `terse` allows forms that are shorter but harder to read: .5 and 3. for 0.5 and 3.0.
    """
    if value == 0:
        return "0." if terse else "0.0"
    texts = (text for pair in _factors(value) for text in _layouts(*pair, terse=terse))
    exact = (text for text in texts if read_real(text) == value)
    return min(exact, key=len, default=None) if terse else next(exact, None)


def _factors(value: float) -> Iterator[tuple[int, int]]:
    """Yield each integer and power of ten whose product is `value`, the fewest digits first."""
    if not 0 < value < inf:
        return
    magnitude = int(f"{value:.14e}".partition("e")[2])
    for power in range(
        min(magnitude, _POWERS[-1]), max(magnitude - _DIGITS - 1, _POWERS[0] - 1), -1
    ):
        guess = round(value / power_of_ten(power))
        candidates = [guess]
        if guess.bit_length() > _BITS - 3:  # The division may have been out by one step.
            step = 1 << max(guess.bit_length() - _BITS, 0)
            candidates += [guess - step, guess + step]
        for digits in candidates:
            if 0 < digits < 10**_DIGITS and _scaled(digits, power) == value:
                yield digits, power


def _layouts(number: int, power: int, *, terse: bool) -> list[str]:
    """Return ways to write a number, the most readable first. Added zeros can change its value."""
    digits = str(number)
    exponent = power + len(digits) - 1
    mantissa = f"{digits[0]}.{digits[1:]}" if number > 9 else digits
    scientific = f"{mantissa}E{exponent}"
    if power < 0:
        padded = digits.zfill(-power)
        whole = padded[:power] or ("" if terse else "0")
        plain = [f"{whole}.{padded[power:]}"]
    else:
        whole = digits + "0" * power
        plain = [f"{whole}.0", f"{whole}."]
        if int(whole) >= 1 << 31:  # A smaller number with no point would be an integer.
            plain.append(whole)
    if terse:
        return [*plain, f"{digits}E{power}", scientific]
    return [*plain, scientific] if exponent >= -4 and power < 6 else [scientific]


def _scaled(digits: int, power: int) -> float:
    spare = max(digits.bit_length() - _BITS, 0)
    return _times(float(digits >> spare << spare), power_of_ten(power))


@cache
def power_of_ten(power: int) -> float:
    """Return 10**power as the ROM computes it, from two table entries. Even 1E11 is inexact."""
    coarse = (power + 8) // 16 * 16
    return _times(float(f"1e{coarse}"), float(f"1e{power - coarse}"))


def _times(left: float, right: float) -> float:
    """Multiply two positive numbers as the ROM does. A tie rounds up, not to even."""
    (left, left_twos), (right, right_twos) = frexp(left), frexp(right)
    product = int(ldexp(left, _BITS)) * int(ldexp(right, _BITS))
    spare = product.bit_length() - _BITS
    half = 1 << (spare - 1)
    return ldexp((product + half) >> spare, left_twos + right_twos + spare - 2 * _BITS)
