"""The mathematical functions of reals."""

import math
from collections.abc import Callable

from psioncrib.runtime.arithmetic import normal, overflow
from psioncrib.runtime.errors import Err, OplError


def power(base: float, exponent: float) -> float:
    if not base:
        if not exponent:
            raise OplError(Err.ARGUMENTS)
        return 0.0
    try:
        return normal(math.pow(base, exponent))
    except ValueError:
        raise OplError(Err.ARGUMENTS) from None
    except OverflowError:
        overflow()


def _within(function: Callable[[float], float]) -> Callable[[float], float]:
    def apply(x: float) -> float:
        try:
            return float(function(x))
        except ValueError:
            raise OplError(Err.ARGUMENTS) from None
        except OverflowError:
            overflow()

    return apply


square_root = _within(math.sqrt)
sine, cosine, tangent = _within(math.sin), _within(math.cos), _within(math.tan)
arc_sine, arc_cosine, arc_tangent = _within(math.asin), _within(math.acos), _within(math.atan)
exponential, natural_logarithm, logarithm = map(_within, (math.exp, math.log, math.log10))
