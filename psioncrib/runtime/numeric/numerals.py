"""Numbers as text, and text as numbers."""

from math import frexp
from typing import NamedTuple

from psioncrib.opl.reals import RealError, power_of_ten, val
from psioncrib.runtime.characters import decode
from psioncrib.runtime.errors import Err, OplError

_DIGITS = 15
_PRINT_WIDTH = 20
_SHORTEST_EXPONENT_FORM = len("1E+10")


class _Decimal(NamedTuple):
    """A number in decimal, whose value is sign 0.digits × 10 ** point."""

    sign: str
    digits: str
    point: int

    @classmethod
    def of(cls, x: float) -> "_Decimal":
        """Return the machine's digits for `x`, which every format rounds again.

        They come from dividing by one of the machine's powers of ten, and those can be inexact.
        """
        if not x:
            return cls("", "0", 1)
        twos = frexp(x)[1]
        if not abs(x) < 2.0**350 or twos < -350:
            raise OplError(Err.UNDERFLOW if abs(x) < 1 else Err.OVERFLOW)
        point = (twos * 90 + 100) // 299  # This estimate is exact, or one too small.
        scale = 10.0**point if abs(point) <= 10 else power_of_ten(point)
        (top, bottom), (over, under) = abs(x).as_integer_ratio(), scale.as_integer_ratio()
        if abs(x) >= scale:
            point, over = point + 1, over * 10
        number, left = divmod(top * under * 10 ** (_DIGITS + 1), bottom * over)
        found = cls("-" if x < 0 else "", f"{number:016}", point)
        if not left:
            return found._replace(digits=found.digits.rstrip("0"))
        found = found.rounded(_DIGITS)
        return found._replace(digits=found.digits[:_DIGITS])

    def rounded(self, count: int) -> "_Decimal":
        """Round to `count` digits, with halves away from zero. Later digits stay as they are."""
        if not 0 <= count < len(self.digits) or self.digits[count] < "5":
            return self
        head = str(int(self.digits[:count] or 0) + 1).zfill(count)
        return _Decimal(self.sign, head + self.digits[len(head) :], self.point + len(head) - count)

    def fixed(self, places: int) -> str:
        self._check()
        digits = ("0" * (1 - self.point) + self.digits).ljust(max(self.point, 1) + places, "0")
        whole = max(self.point, 1)
        fraction = f".{digits[whole : whole + places]}" if places > 0 else ""
        return self.sign + digits[:whole] + fraction

    def scientific(self, places: int) -> str:
        self._check()
        return self._replace(point=1).fixed(places) + f"E{self.point - 1:+03d}"

    def general(self, room: int, *, carried: bool = False) -> str:
        known = len(self.digits)
        exponent_form = room >= _SHORTEST_EXPONENT_FORM and not -4 < self.point <= room
        before = 1 if exponent_form else self.point  # This many digits come before the point.
        if exponent_form:
            count = min(known, max(room - _SHORTEST_EXPONENT_FORM, 1))
        elif self.point > 0:
            count = min(known, room - 1 if self.point < min(known, room) else room)
        elif room < 2:
            self._check()
            return "*" * (room + 2)
        else:
            count = min(known, room - 2 + self.point)
        number = self if carried else self.rounded(count)
        if number.point != self.point:
            return number.general(room, carried=True)
        if count > 0:
            count = max(len(number.digits[:count].rstrip("0")), min(count, before))
        return (number.scientific if exponent_form else number.fixed)(max(count - before, 0))

    def _check(self) -> None:
        if abs(self.point - 1) > 99:
            raise OplError(Err.OVERFLOW if self.point > 0 else Err.UNDERFLOW)


def fixed(x: float, places: int) -> str:
    """Return `x` with so many decimal places, as FIX$ does."""
    number = _Decimal.of(x)
    count = number.point + places
    return (number.rounded(count) if count < _DIGITS else number).fixed(places)


def scientific(x: float, places: int, width: int) -> str:
    """Return `x` with an exponent, as SCI$ does, or else a text longer than `width`."""
    number = _Decimal.of(x)
    fraction = places + 1 if places > 0 else 0  # With its point
    if len(number.sign) + _SHORTEST_EXPONENT_FORM + fraction > width:
        return "*" * (width + 1)  # The machine does this even if `x` is out of range.
    return (number.rounded(places + 1) if places + 1 < _DIGITS else number).scientific(places)


def general(x: float, width: int = _PRINT_WIDTH) -> str:
    """Return the most exact text that fits `width`, or else a text that is too long."""
    if -1e10 < x < 1e10 and x.is_integer() and len(text := str(int(x))) <= width:
        return text
    number = _Decimal.of(x)
    return number.general(width - len(number.sign))


def printed(value: int | float | bytes) -> bytes:
    """Return a value as PRINT, LPRINT and gPRINT show it."""
    if isinstance(value, bytes):
        return value
    return (general(value) if isinstance(value, float) else str(value)).encode()


def parse_real(text: bytes) -> float:
    """Read a number as VAL and INPUT do."""
    try:
        return val(decode(text))
    except RealError as error:
        raise OplError(error.code) from None
