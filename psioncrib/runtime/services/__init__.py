"""The system's services, which CALL and OS reach. Each is one function:

    @service(0x1B8B)
    def language(process: ProcessState, r: Registers) -> None:
        r.ax = 1

The number is as CALL has it. Its low byte is the interrupt. Interrupts up to $8E, and $D6 and $D8,
have several services, and the high byte is the value of AH that chooses one.
The number must also be in the list in `opl/support.py`, which says which machines have it.
To fail, raise `OplError`. State that lasts between calls belongs in `runtime/system/`.
A method of a system object, for SEND, is added with `@method`.
"""

import importlib
from collections.abc import Callable
from dataclasses import astuple, dataclass
from functools import cache
from typing import NoReturn

from psioncrib.machines import Feature, SystemInfo
from psioncrib.opl import support
from psioncrib.opl.support import Level
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.state import ProcessState

# These modules of this package are all imported at the first CALL, OS or SEND.
SUBJECTS = (
    *("general", "passwords", "hardware", "processes", "messages", "memory", "times"),
    *("files", "data", "io", "text", "numerals", "arithmetic", "environment"),
    *("windows", "pictures", "saving", "fonts", "drawing", "notices", "clients"),
    *("libraries", "dialogs", "help", "kernel_data"),
)
CARRY, ZERO, SIGN = 0x01, 0x40, 0x80  # These are the processor's flags.
_REGISTER_COUNT = 6


@dataclass(slots=True)
class Registers:
    """The 8086's registers. Each is 0 to 65535 on the way in, and is cut to that on the way out."""

    ax: int = 0
    bx: int = 0
    cx: int = 0
    dx: int = 0
    si: int = 0
    di: int = 0
    flags: int = 0

    @property
    def al(self) -> int:
        return self.ax & 0xFF

    @al.setter
    def al(self, value: int) -> None:
        self.ax = self.ax & 0xFF00 | value & 0xFF

    @property
    def cx_dx(self) -> int:
        return self.cx << 16 | self.dx

    @property
    def ax_bx(self) -> int:
        return self.ax << 16 | self.bx

    def compare(self, first: int, second: int, bits: int) -> None:
        """Set the flags as the processor does for two unsigned numbers of this many bits."""
        self.flags = ZERO if first == second else 0
        if first < second:
            self.flags |= CARRY
        if (first - second) >> (bits - 1) & 1:
            self.flags |= SIGN

    def set_ax_bx(self, value: int) -> None:
        self.ax, self.bx = value >> 16, value & 0xFFFF


Service = Callable[[ProcessState, Registers], None]
Method = Callable[..., int]  # A method takes the process, and then up to three addresses.

_SERVICES: dict[int, Service] = {}
_METHODS: dict[tuple[int, int], Method] = {}


def service(*numbers: int) -> Callable[[Service], Service]:
    def register(function: Service) -> Service:
        keys = [*map(support.service_key, numbers)]
        assert not _SERVICES.keys() & keys, numbers
        _SERVICES.update(dict.fromkeys(keys, function))
        return function

    return register


def fixed_answer(
    number: int, name: str, answer: int | Callable[[SystemInfo], int], register: str = "ax"
) -> None:
    """Register a service that only gives a number. The other registers stay as they were."""

    def give(process: ProcessState, r: Registers) -> None:
        setattr(r, register, answer if isinstance(answer, int) else answer(process.machine.system))

    give.__name__ = name
    service(number)(give)


def method(pointer: int, number: int) -> Callable[[Method], Method]:
    """Register a method of the object whose handle is in the word at `pointer`."""

    def register(function: Method) -> Method:
        _METHODS[pointer, number] = function
        return function

    return register


def refuse(process: ProcessState, what: str) -> NoReturn:
    """Tell the user that `what` is not supported, and fail with that error."""
    process.note(f"{what} is not supported")
    raise OplError(Err.NOT_SUPPORTED)


@cache
def all_services() -> dict[int, Service]:
    """Import every subject, and return the services by `support.service_key`."""
    for subject in SUBJECTS:
        importlib.import_module(f"{__name__}.{subject}")
    return _SERVICES


def all_methods() -> dict[tuple[int, int], Method]:
    """Return the system objects' methods, by the address of the handle and their number."""
    all_services()
    return _METHODS


def call_service(process: ProcessState, interrupt: int, r: Registers) -> None:
    """Run a service. If it fails, AX has the error and the carry flag is set."""
    number, given_ax = support.service_number(interrupt, r.ax), r.ax
    function = all_services().get(support.service_key(number))
    if process.log.tracing:
        name = f" ({function.__name__.strip('_').replace('_', ' ')})" if function else ""
        words = f"BX={r.bx:04X} CX={r.cx:04X} DX={r.dx:04X} SI={r.si:04X} DI={r.di:04X}"
        process.trace(f"service ${number:04X}{name}: AL={r.al:02X} {words}")
    is_window_call = interrupt == support.WINDOW_SERVER
    if is_window_call:
        r.ax = r.al
    try:
        _check_supported(process, number, has_function=function is not None)
        if function:
            function(process, r)
    except OplError as error:
        process.trace(f"service ${number:04X}: error {error.code}")
        r.ax, r.flags = error.code, CARRY
    else:
        if is_window_call and not number & support.REPLY:
            r.ax = given_ax


def call_with_block(process: ProcessState, interrupt: int, given: int, results: int) -> int:
    """Run a service as OS does, with the six registers in memory, and return the flags."""
    memory = process.memory
    r = Registers(*(word & 0xFFFF for word in memory.words(given, _REGISTER_COUNT)))
    call_service(process, interrupt, r)
    memory.set_words(results, *astuple(r)[:_REGISTER_COUNT])
    return r.flags


def call_method(process: ProcessState, handle: int, number: int = 0, *arguments: int) -> int:
    """Run a method of an object, as SEND does, and return its result."""
    handle &= 0xFFFF
    if handle in process.objects:
        if number == 0:
            process.objects.pop(handle).destroy()
            return 0
        first, second, third = (word & 0xFFFF for word in (*arguments, 0, 0, 0)[:3])
        return process.objects[handle].send(number, first, second, third)
    for (pointer, known), function in all_methods().items():
        if known == number and handle and process.memory.number("uint", pointer) == handle:
            return function(process, *arguments)
    refuse(process, f"method {number} of a system object")


def _check_supported(process: ProcessState, number: int, *, has_function: bool) -> None:
    """Raise if a service is not there, unless it has a function that fails in its own way."""
    group = support.find_service(number)
    if group is None:
        refuse(process, f"system service ${number:04X}")
    if group.since_3a and Feature.LATER_SERVICES not in process.machine.features:
        process.note(f"system service ${number:04X} is not on the {process.machine.title}")
        raise OplError(Err.NOT_SUPPORTED)
    if group.level is Level.LACKING and not has_function:
        process.note(f"{support.describe_service(number)} is not supported")
        raise OplError(group.error)
