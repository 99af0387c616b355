"""Numbers as text, and text as numbers."""

from typing import NamedTuple

from psioncrib.opl.reals import RealError, val
from psioncrib.runtime.arithmetic import storable
from psioncrib.runtime.characters import decode
from psioncrib.runtime.errors import Err, OplError

_DIGITS = 15
_PRINT_WIDTH = 20


class _Decimal(NamedTuple):
    """sign × digits × 10 ** exponent"""

    sign: str
    digits: int
    exponent: int

    @classmethod
    def of(cls, x: float) -> "_Decimal":
        """Every format starts from these 15 digits, and rounds them again."""
        numerator, denominator = abs(storable(x)).as_integer_ratio()
        exponent = int(f"{x:.17e}".partition("e")[2]) - _DIGITS + 1
        numerator *= 10 ** max(-exponent, 0)
        denominator *= 10 ** max(exponent, 0)
        digits = (2 * numerator + denominator) // (2 * denominator)
        return cls("-" * (x < 0), digits, exponent).checked()

    @property
    def magnitude(self) -> int:
        """The power of ten of the first digit."""
        return len(str(self.digits)) - 1 + self.exponent if self.digits else 0

    def checked(self) -> "_Decimal":
        if self.magnitude > 99:
            raise OplError(Err.OVERFLOW)
        return self

    def rounded(self, exponent: int) -> "_Decimal":
        """To a multiple of that power of ten, with halves away from zero."""
        if exponent <= self.exponent:
            return _Decimal(self.sign, self.digits * 10 ** (self.exponent - exponent), exponent)
        unit = 10 ** (exponent - self.exponent)
        return _Decimal(self.sign, (self.digits + unit // 2) // unit, exponent)

    def fixed(self, places: int) -> str:
        digits = str(self.rounded(-places).digits).zfill(places + 1)
        return self.sign + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)

    def scientific(self, places: int) -> tuple[str, str]:
        rounded = self.rounded(self.magnitude - places).checked()
        digits = str(rounded.digits).ljust(places + 1, "0")[: places + 1]
        return f"{self.sign}{digits[0]}.{digits[1:]}".rstrip("."), f"E{rounded.magnitude:+03d}"


def _trimmed(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def fixed(x: float, places: int) -> str:
    return _Decimal.of(x).fixed(places)


def scientific(x: float, places: int) -> str:
    return "".join(_Decimal.of(x).scientific(places))


def general(x: float, width: int = _PRINT_WIDTH) -> str:
    """The most exact text of that width, or else one that is too long."""
    if -1e15 < x < 1e15 and x.is_integer() and len(text := str(int(x))) <= width:
        return text
    number = _Decimal.of(x)
    room = width - len(number.sign)
    if number.magnitude < 0 and room < 2:
        return "*" * (width + 1)
    if number.magnitude >= -4 or room < 5:
        whole_digits = max(number.magnitude, 0) + 1
        rounded = number.rounded(-max(room - whole_digits - 1, 0))
        text = rounded.fixed(-rounded.exponent)
        if len(text := _trimmed(text) if rounded.digits else text) <= width:
            return text
    mantissa, exponent = number.scientific(max(room - 6, 0))
    return _trimmed(mantissa) + exponent


def printed(value: int | float | bytes) -> bytes:
    """As PRINT, LPRINT and gPRINT show it."""
    if isinstance(value, bytes):
        return value
    return (general(value) if isinstance(value, float) else str(value)).encode()


def parse_real(text: bytes) -> float:
    """As VAL and INPUT read it."""
    try:
        return val(decode(text))
    except RealError as error:
        raise OplError(error.code) from None
