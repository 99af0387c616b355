"""The keywords that work on strings, or convert between strings and numbers."""

import re

from psioncrib.runtime.characters import FOLD, LOWER, UPPER
from psioncrib.runtime.core.clock import Clock
from psioncrib.runtime.errors import Err, OplError, PanicError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.numeric import numerals
from psioncrib.runtime.state import ProcessState

# These are costs in microseconds.
_READING_A_NUMBER, _READING_A_CHARACTER, _WRITING_A_DIGIT = 2400, 180, 250
_NUMBER = re.compile(rb"[0-9.]+")
_MAX_WIDTH = 127
_CHARACTERS = [bytes([code]) for code in range(256)]


@keyword("LEN", on=None, cost=50)
def len_(text: bytes) -> int:
    return len(text)


@keyword("ASC", on=None, cost=50)
def asc(text: bytes) -> int:
    return text[0] if text else 0


@keyword("CHR$", on=None, cost=10)
def chr_(code: int) -> bytes:
    return _CHARACTERS[code & 0xFF]


@keyword("LEFT$", on=None, cost=70)
def left(text: bytes, count: int) -> bytes:
    if count < 0:
        raise OplError(Err.ARGUMENTS)
    return text[:count]


@keyword("RIGHT$", on=None, cost=70)
def right(text: bytes, count: int) -> bytes:
    if count < 0:
        raise OplError(Err.ARGUMENTS)
    return text[-count:] if count else b""


@keyword("MID$", on=None, cost=70)
def mid(text: bytes, start: int, count: int) -> bytes:
    if count < 0 or not 0 < start <= len(text) + 1:
        raise OplError(Err.ARGUMENTS)
    return text[start - 1 : start - 1 + count]


@keyword("REPT$", on=None, cost=580)
def rept(text: bytes, count: int) -> bytes:
    if len(text) * (count & 0xFFFF) > 255:
        raise OplError(Err.STRING_TOO_LONG)
    return text * count


@keyword("UPPER$", on=None, cost=360)
def upper(text: bytes) -> bytes:
    return text.translate(UPPER)


@keyword("LOWER$", on=None, cost=360)
def lower(text: bytes) -> bytes:
    return text.translate(LOWER)


@keyword("LOC", on=None, cost=390)
def loc(text: bytes, part: bytes) -> int:
    return text.translate(FOLD).find(part.translate(FOLD)) + 1


@keyword("HEX$", on=None, cost=1100)
def hex_(number: int) -> bytes:
    return b"%X" % (number & 0xFFFF_FFFF)


@keyword("VAL", on="clock", cost=1550)
def val(clock: Clock, text: bytes) -> float:
    clock.charge(_READING_A_CHARACTER * len(text))
    return numerals.parse_real(text)


@keyword("EVAL", cost=3300)
def eval_(process: ProcessState, text: bytes) -> float:
    numbers = len(_NUMBER.findall(text))
    process.clock.charge(_READING_A_NUMBER * numbers + _READING_A_CHARACTER * len(text))
    return process.evaluator.evaluate(text)


def _checked(width: int) -> int:
    if abs(width) > _MAX_WIDTH:
        raise OplError(Err.ARGUMENTS)
    return abs(width)


def _fitted(text: str, width: int) -> bytes:
    """Return `text`, or stars if it is too long. A negative `width` also pads it on the left."""
    size = _checked(width)
    return ("*" * size if len(text) > size else text.rjust(-width)).encode()


def _charge_for_digits(clock: Clock, x: float) -> None:
    """Charge for each significant digit, since the machine finds all of them before it rounds."""
    digits = f"{abs(x):.14e}".partition("e")[0].replace(".", "").rstrip("0")
    clock.charge(_WRITING_A_DIGIT * len(digits))


@keyword("GEN$", on="clock", cost=650)
def gen(clock: Clock, x: float, width: int) -> bytes:
    _charge_for_digits(clock, x)
    return _fitted(numerals.general(x, _checked(width)), width)


@keyword("NUM$", on=None, cost=1100)
def num(x: float, width: int) -> bytes:
    exact = -1e10 < x < 1e10 and x.is_integer()
    return _fitted(str(int(x)) if exact else numerals.fixed(x, 0), width)


@keyword("FIX$", on="clock", cost=650)
def fix(clock: Clock, x: float, places: int, width: int) -> bytes:
    _charge_for_digits(clock, x)
    if places < 0:
        raise PanicError("FIX$ with a negative number of places")
    return _fitted(numerals.fixed(x, places & 0xFF), width)


@keyword("SCI$", on="clock", cost=650)
def sci(clock: Clock, x: float, places: int, width: int) -> bytes:
    _charge_for_digits(clock, x)
    return _fitted(numerals.scientific(x, places & 0xFF, _checked(width)), width)
