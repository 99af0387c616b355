"""The mathematical functions of reals, to the last bit.

The ROMs follow Cody and Waite's *Software Manual for the Elementary Functions*, and so does this,
with the machine's rounding. Two of the ROMs' constants are slightly wrong, and are marked.
"""

from collections.abc import Sequence
from math import copysign, frexp, isfinite, ldexp, pi, trunc

from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.numeric.arithmetic import add, divide, multiply, normal, overflow

_NEGLIGIBLE = 1e-9  # An angle this small is its own sine and tangent.
_ROOT_HALF = 0.7071067811865476
# Each constant is in two parts, of which the first multiplies without error.
_PI = 3.1416015625, -8.908910206761538e-06
_LN_2 = 0.693359375, -0.00021219444005469057

# A polynomial's coefficients are listed from the highest power down.
_SINE = (
    *(2.7204790957888847e-15, -7.642917806891047e-13, 1.605893649037159e-10),
    *(-2.5052106798274583e-08, 2.7557319210152756e-06, -0.0001984126984120184),
    *(0.008333333333333165, -0.16666666666666666),
)
_ATAN_P = -0.8375829936815006, -8.494624035132068, -20.50585519586165, -13.688768894191927
_ATAN_Q = 1.0, 15.024001160028575, 59.57843614259735, 86.15734959713025, 41.06630668257578
# The ROM's last coefficient is wrong: it should be 0.25. So its EXP(1) ends in 828 and not 905.
_EXP_P = 1.6520330026827912e-05, 0.006943600015117929, 0.24999999999977263
_EXP_Q = 0.0004958628849054413, 0.05555386669690012, 0.5
_LN_P = -0.7895611288749126, 16.383943563021536, -64.12494342374558
_LN_Q = 1.0, -35.66797773903465, 312.03222091924533, -769.4993210849487
_POWER_LOG = 0.0004344577567216312, 0.002232142128592426, 0.012500000000503799, 0.08333333333333322
_POWER_EXP = (
    *(1.4928852680595609e-05, 0.00015400290440989765, 0.0013333541313585784),
    *(0.009618129059517241, 0.055504108664085595, 0.24022650695909537, 0.6931471805599453),
)
_OCTANTS = 0.0, 0.5235987755982989, pi / 2, 1.0471975511965979
# `_SIXTEENTHS` is 2 ** (-n / 16) truncated, and `_REMAINDERS` is what truncation took from those
# with odd n. The ROM's middle entry is wrong: it should end in 476.
_SIXTEENTHS = (
    *(1.0, 0.9576032806985736, 0.9170040432046712, 0.8781260801866497, 0.8408964152537145),
    *(0.8052451659746271, 0.7711054127039704, 0.7384130729697496, 0.7071067811865468),
    *(0.6771277734684463, 0.6484197773255048, 0.620928906036742, 0.5946035575013605),
    *(0.5693943173783458, 0.5452538663326287, 0.5221368912137069, 0.5),
)
_REMAINDERS = (
    *(2.8961237370346525e-17, 7.400324200910747e-18, 6.176781386289153e-18),
    *(4.680112466953166e-17, 1.92523309721512e-17, 1.1645023848103147e-17),
    *(2.2281964958434604e-17, 7.689081289506372e-17),
)


def _polynomial(coefficients: Sequence[float], x: float) -> float:
    total = coefficients[0]
    for coefficient in coefficients[1:]:
        total = add(multiply(total, x), coefficient)
    return total


def _check(x: float, allowed: bool = True) -> None:
    if not (allowed and isfinite(x)):
        raise OplError(Err.ARGUMENTS)


def _less_multiple(x: float, count: float, parts: tuple[float, float]) -> float:
    return add(add(x, -parts[0] * count), -multiply(parts[1], count))


def square_root(x: float) -> float:
    if not 0.0 < x < 1.7976931348623157e308:
        _check(x, x >= 0)
        if not x:
            return 0.0
    fraction, exponent = frexp(x)
    root = add(multiply(fraction, 0.59016), 0.41731)
    for _ in (1, 2, 3):
        # Newton's step, with `add` written out for two positive numbers that are nearly equal.
        quotient = fraction / root
        total = root + quotient
        gap = (quotient - (total - root)) * 2.0
        if gap > 0.0 and total + gap - total == gap:
            total += gap
        root = total * 0.5
    return ldexp(multiply(root, _ROOT_HALF) if exponent & 1 else root, exponent + 1 >> 1)


def _sine(x: float, *, quarter_on: bool) -> float:
    """Return the sine of a positive angle, or with `quarter_on` its cosine."""
    _check(x)
    turns = add(multiply(add(x, pi / 2) if quarter_on else x, 0.3183098861837907), 0.5)
    _check(x, turns < 32768)
    rest = _less_multiple(x, trunc(turns) - (0.5 if quarter_on else 0.0), _PI)
    if abs(rest) > _NEGLIGIBLE:
        square = multiply(rest, rest)
        rest = add(rest, multiply(multiply(_polynomial(_SINE, square), square), rest))
    return 0.0 - rest if trunc(turns) & 1 else rest


def sine(x: float) -> float:
    result = _sine(abs(x), quarter_on=False)
    return 0.0 - result if x < 0 else result


def cosine(x: float) -> float:
    return _sine(abs(x), quarter_on=True)


def tangent(x: float) -> float:
    try:
        rise, run = sine(x), cosine(x)
    except OplError:
        return x  # The machine ignores the error.
    return divide(rise, run) if run else overflow()


def arc_tangent(x: float) -> float:
    _check(x)
    slope, octant = (divide(1.0, abs(x)), 2) if abs(x) > 1 else (abs(x), 0)
    if slope > 0.2679491924311227:
        rise = add(add(multiply(slope, 0.7320508075688773), -1.0), slope)
        slope, octant = divide(rise, add(slope, 1.7320508075688772)), octant + 1
    if abs(slope) >= _NEGLIGIBLE:
        square = multiply(slope, slope)
        ratio = multiply(_polynomial(_ATAN_P, square), square) / _polynomial(_ATAN_Q, square)
        slope = add(slope, multiply(ratio, slope))
    angle = add(-slope if octant > 1 else slope, _OCTANTS[octant])
    return 0.0 - angle if x < 0 else angle


def arc_sine(x: float) -> float:
    _check(x, abs(x) <= 1)
    if abs(x) == 1:
        return x * pi / 2
    square = multiply(x, x)
    return arc_tangent(copysign(square_root(divide(square, add(1.0, -square))), x))


def arc_cosine(x: float) -> float:
    return add(pi / 2, -arc_sine(x))


def exponential(x: float) -> float:
    _check(x)
    if abs(x) > 706.893623:
        return overflow() if x > 0 else 0.0
    if abs(x) <= 5.551115125e-17:
        return 1.0
    twos = trunc(add(multiply(x, 1.4426950408889634), copysign(0.5, x)))
    rest = _less_multiple(x, twos, _LN_2)
    square = multiply(rest, rest)
    odd = multiply(_polynomial(_EXP_P, square), rest)
    return ldexp(add(divide(odd, add(_polynomial(_EXP_Q, square), -odd)), 0.5), twos + 1)


def natural_logarithm(x: float) -> float:
    _check(x, x > 0)
    fraction, twos = frexp(x)
    if fraction > _ROOT_HALF:
        z = (fraction - 1) / add(fraction * 0.5, 0.5)
    else:
        z, twos = (fraction - 0.5) / add((fraction - 0.5) * 0.5, 0.5), twos - 1
    square = multiply(z, z)
    ratio = multiply(square, _polynomial(_LN_P, square)) / _polynomial(_LN_Q, square)
    return add(add(multiply(twos, _LN_2[1]), add(multiply(ratio, z), z)), twos * _LN_2[0])


def logarithm(x: float) -> float:
    return multiply(natural_logarithm(x), 0.4342944819032518)


def power(base: float, exponent: float) -> float:
    _check(base, bool(base or exponent))
    _check(exponent, base >= 0 or exponent.is_integer())
    if not (base and exponent):
        return 1.0 if base else 0.0
    # The logarithm and its product are each kept as whole sixteenths, and a small remainder.
    coarse, fine = _binary_logarithm(abs(base))
    whole = _whole_sixteenths(exponent)
    rest = add(multiply(fine, exponent), multiply(add(exponent, -whole), coarse))
    total = add(_whole_sixteenths(rest), multiply(coarse, whole))
    rest = add(add(rest, -_whole_sixteenths(rest)), add(total, -_whole_sixteenths(total)))
    total = add(_whole_sixteenths(total), _whole_sixteenths(rest))
    if abs(total) >= 2048:
        overflow()
    size = _two_to_the(trunc(total * 16), add(rest, -_whole_sixteenths(rest)))
    return -size if base < 0 and exponent % 2 else size


def _whole_sixteenths(x: float) -> float:
    return trunc(x * 16) / 16 if abs(x) < 2**49 else x


def _binary_logarithm(x: float) -> tuple[float, float]:
    fraction, twos = frexp(x)
    place = 0
    for step in (8, 4, 2):
        if fraction <= _SIXTEENTHS[place + step]:
            place += step
    near = _SIXTEENTHS[place + 1]
    z = add(add(fraction, -near), -_REMAINDERS[place // 2]) / add(fraction, near) * 2
    square = multiply(z, z)
    tail = multiply(multiply(_polynomial(_POWER_LOG, square), square), z)
    excess = 0.4426950408889634  # This is log2(e) - 1.
    fine = add(add(add(tail, multiply(excess, tail)), multiply(excess, z)), z)
    return twos - (place + 1) / 16, fine


def _two_to_the(sixteenths: int, rest: float) -> float:
    if sixteenths < -16239:
        raise OplError(Err.UNDERFLOW)
    if rest > 0:
        sixteenths, rest = sixteenths + 1, add(rest, -1 / 16)
    twos = trunc(sixteenths / 16) + (1 if sixteenths >= 0 else 0)
    near = _SIXTEENTHS[16 * twos - sixteenths]
    fraction = add(multiply(multiply(_polynomial(_POWER_EXP, rest), rest), near), near)
    try:
        return normal(ldexp(fraction, twos))
    except OverflowError:
        overflow()
