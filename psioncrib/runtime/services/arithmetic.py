"""The services for longs and reals. A long is in two registers, and a real is at an address."""

import math
from collections.abc import Callable

from psioncrib.runtime.core.memory import signed, signed_long
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.numeric import functions
from psioncrib.runtime.numeric.arithmetic import add, divide, multiply, overflow, quotient
from psioncrib.runtime.numeric.random import Random, next_random
from psioncrib.runtime.services import SIGN, ZERO, Registers, service
from psioncrib.runtime.state import ProcessState

_INT, _UNSIGNED_INT = range(-(1 << 15), 1 << 15), range(1 << 16)
_LONG, _UNSIGNED_LONG = range(-(1 << 31), 1 << 31), range(1 << 32)


def _signed_order(first: float, second: float) -> int:
    """Return the flags of a signed comparison."""
    if first == second:
        return ZERO
    return SIGN if first < second else 0


def _fitting(number: int, allowed: range) -> int:
    return number if number in allowed else overflow()


def _real(process: ProcessState, address: int) -> float:
    """Read a real. The machine has no infinity and no NaN, so those count as an overflow."""
    value = process.memory.real(address)
    return value if math.isfinite(value) else overflow()


@service(0xBB)
def compare_longs(process: ProcessState, r: Registers) -> None:
    r.flags = _signed_order(signed_long(r.ax_bx), signed_long(r.cx_dx))


@service(0xBE)
def compare_unsigned_longs(process: ProcessState, r: Registers) -> None:
    """As on the machine, a difference that fits a word never counts as less."""
    difference = r.ax_bx - r.cx_dx & 0xFFFF_FFFF
    if difference in _UNSIGNED_INT:
        r.compare(difference, 0, 16)
    else:
        r.compare(r.ax_bx, r.cx_dx, 32)


@service(0xBC)
def multiply_longs(process: ProcessState, r: Registers) -> None:
    r.set_ax_bx(_fitting(signed_long(r.ax_bx) * signed_long(r.cx_dx), _LONG))


@service(0xBF)
def multiply_unsigned_longs(process: ProcessState, r: Registers) -> None:
    r.set_ax_bx(_fitting(r.ax_bx * r.cx_dx, _UNSIGNED_LONG))


@service(0xBD)
def divide_longs(process: ProcessState, r: Registers) -> None:
    dividend, divisor = signed_long(r.ax_bx), signed_long(r.cx_dx)
    r.set_ax_bx(quotient(dividend, divisor, _LONG.start))
    r.cx, r.dx = divmod(int(math.fmod(dividend, divisor or 1)), 0x10000)


@service(0xC0)
def divide_unsigned_longs(process: ProcessState, r: Registers) -> None:
    if r.ax_bx and not r.cx_dx:
        raise OplError(Err.DIVIDE_BY_ZERO)
    result, remainder = divmod(r.ax_bx, r.cx_dx or 1)
    r.set_ax_bx(result)
    r.cx, r.dx = divmod(remainder, 0x10000)


@service(0x048B)
def random_long(process: ProcessState, r: Registers) -> None:
    number = next_random(process.memory.number("ulong", r.bx))
    process.memory.set_number("ulong", r.bx, number)
    r.set_ax_bx(number)


@service(0x0B8C)
def random_real(process: ProcessState, r: Registers) -> None:
    random = Random(process.memory.number("ulong", r.si))
    process.memory.set_real(r.di, random.fraction())
    process.memory.set_number("ulong", r.si, random.state)


def _register_operator(number: int, operator: Callable[[float, float], float]) -> None:
    @service(number)
    def combine_reals(process: ProcessState, r: Registers) -> None:
        process.memory.set_real(r.di, operator(_real(process, r.di), _real(process, r.si)))


def _register_function(number: int, function: Callable[[float], float]) -> None:
    @service(number)
    def function_of_real(process: ProcessState, r: Registers) -> None:
        process.memory.set_real(r.di, function(_real(process, r.si)))


def _whole_part(x: float) -> float:
    return math.modf(x)[1] + 0.0


def _exponential(x: float) -> float:
    """Unlike EXP, this reports a result that is too small."""
    if result := functions.exponential(x):
        return result
    raise OplError(Err.UNDERFLOW)


_register_operator(0xC1, add)
_register_operator(0xC2, lambda first, second: add(first, -second))
_register_operator(0xC3, multiply)
_register_operator(0xC4, divide)
_register_function(0x008C, functions.sine)
_register_function(0x018C, functions.cosine)
_register_function(0x028C, functions.tangent)
_register_function(0x038C, functions.arc_sine)
_register_function(0x048C, functions.arc_cosine)
_register_function(0x058C, functions.arc_tangent)
_register_function(0x068C, _exponential)
_register_function(0x078C, functions.natural_logarithm)
_register_function(0x088C, functions.logarithm)
_register_function(0x098C, functions.square_root)
_register_function(0x0D8C, _whole_part)


@service(0x0A8C)
def power(process: ProcessState, r: Registers) -> None:
    process.memory.set_real(r.di, functions.power(_real(process, r.si), _real(process, r.dx)))


@service(0x0C8C)
def modulo(process: ProcessState, r: Registers) -> None:
    dividend, divisor = _real(process, r.si), _real(process, r.dx)
    times = _whole_part(divide(dividend, divisor)) if divisor else 0.0
    process.memory.set_real(r.di, add(dividend, -multiply(divisor, times)))


@service(0xC5)
def compare_reals(process: ProcessState, r: Registers) -> None:
    r.flags = _signed_order(_real(process, r.di), _real(process, r.si))


@service(0xC6)
def negate_real(process: ProcessState, r: Registers) -> None:
    process.memory.set_real(r.di, 0.0 - _real(process, r.di))


@service(0xC7)
def real_to_int(process: ProcessState, r: Registers) -> None:
    r.ax = _fitting(int(_real(process, r.si)), _INT)


@service(0xC8)
def real_to_unsigned_int(process: ProcessState, r: Registers) -> None:
    r.ax = _fitting(abs(int(_real(process, r.si))), _UNSIGNED_INT)


@service(0xC9)
def real_to_long(process: ProcessState, r: Registers) -> None:
    r.set_ax_bx(_fitting(int(_real(process, r.si)), _LONG))


@service(0xCA)
def real_to_unsigned_long(process: ProcessState, r: Registers) -> None:
    r.set_ax_bx(_fitting(abs(int(_real(process, r.si))), _UNSIGNED_LONG))


@service(0xCB)
def int_to_real(process: ProcessState, r: Registers) -> None:
    process.memory.set_real(r.di, signed(r.ax))


@service(0xCC)
def unsigned_int_to_real(process: ProcessState, r: Registers) -> None:
    process.memory.set_real(r.di, r.ax)


@service(0xCD)
def long_to_real(process: ProcessState, r: Registers) -> None:
    process.memory.set_real(r.di, signed_long(r.ax_bx))


@service(0xCE)
def unsigned_long_to_real(process: ProcessState, r: Registers) -> None:
    process.memory.set_real(r.di, r.ax_bx)
