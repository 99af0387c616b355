"""The keywords that are functions of numbers."""

import math
from collections.abc import Callable
from functools import reduce

from psioncrib.runtime.core.memory import Slot
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.numeric import functions
from psioncrib.runtime.numeric.arithmetic import add, divide, multiply, overflow
from psioncrib.runtime.numeric.random import Random
from psioncrib.runtime.state import ProcessState

for _name, _function, _cost in (
    ("SQR", functions.square_root, 6400),
    ("SIN", functions.sine, 16_200),
    ("COS", functions.cosine, 19_100),
    ("TAN", functions.tangent, 34_700),
    ("ASIN", functions.arc_sine, 28_900),
    ("ACOS", functions.arc_cosine, 29_200),
    ("ATAN", functions.arc_tangent, 19_100),
    ("EXP", functions.exponential, 14_700),
    ("LN", functions.natural_logarithm, 18_100),
    ("LOG", functions.logarithm, 19_100),
):
    keyword(_name, on=None, cost=_cost)(_function)


@keyword("PI", on=None)
def pi() -> float:
    return math.pi


@keyword("DEG", on=None, cost=1080)
def deg(x: float) -> float:
    return multiply(x, 180 / math.pi)


@keyword("RAD", on=None, cost=1080)
def rad(x: float) -> float:
    return multiply(x, math.pi / 180)


@keyword("ABS", on=None, cost=10)
def abs_(x: float) -> float:
    return abs(x)


@keyword("IABS", on=None, cost=40)
def iabs(n: int) -> int:
    return abs(n) if n > -0x8000_0000 else overflow()


@keyword("INT", on=None, cost=220)
def int_(x: float) -> int:
    return math.trunc(x) if -2147483649.0 < x < 2147483648.0 else overflow()


@keyword("INTF", on=None, cost=10)
def intf(x: float) -> float:
    return math.modf(x)[1] + 0.0


@keyword("FLT", on=None, cost=180)
def flt(n: int) -> float:
    return n + 0.0


@keyword("RANDOMIZE", on="random")
def randomize(random: Random, seed: int) -> None:
    random.state = seed


keyword("RND", on="random", cost=330)(Random.fraction)


def _sum(values: list[float]) -> float:
    return reduce(add, values)


def _mean(values: list[float]) -> float:
    return divide(_sum(values), len(values))


def _variance(values: list[float]) -> float:
    mean = _mean(values)
    gaps = [add(value, -mean) for value in values]
    return divide(_sum([multiply(gap, gap) for gap in gaps]), len(values) - 1)


def _deviation(values: list[float]) -> float:
    return functions.square_root(_variance(values)) if values[1:] else 0.0


def _of_list(name: str, function: Callable[[list[float]], float], cost: int) -> None:
    """Register a keyword that takes either a list of values, or an array and a count."""

    @keyword(name, cost=cost)
    def apply(process: ProcessState, first: float | Slot, *rest: float) -> float:
        if isinstance(first, Slot):
            values = [process.memory.real(each.address) for each in first.elements(int(rest[0]))]
        else:
            values = [first, *rest][::-1]  # The machine adds them in the stack's order.
        process.clock.charge(cost * len(values))
        return function(values)


_of_list("MAX", max, 60)
_of_list("MIN", min, 60)
_of_list("SUM", _sum, 250)
_of_list("MEAN", _mean, 600)
_of_list("VAR", _variance, 2200)
_of_list("STD", _deviation, 3800)
