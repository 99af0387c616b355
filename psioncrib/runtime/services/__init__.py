"""The system's services, which CALL and OS reach. Each is one function:

    @service(0x1B8B)
    def language(process: ProcessState, r: Registers) -> None:
        r.ax = 1

The number is as CALL has it: the interrupt, with AH above it for interrupts up to $8E, $D6 and
$D8. To fail, raise `OplError`. State that lasts between calls belongs in `runtime/system/`.
A method of a system object, for SEND, is added with `@method`.
"""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from psioncrib.machines import Feature, SystemInfo
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.state import ProcessState

# These modules of this package are all imported at the first CALL, OS or SEND.
SUBJECTS = (
    *("general", "hardware", "processes", "times", "files", "io", "text", "environment"),
    *("windows", "clients", "help", "data"),
)
CARRY, ZERO = 0x01, 0x40  # These are the processor's flags.
_WITH_FUNCTIONS = {*range(0x8F), 0xD6, 0xD8}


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

    def set_ax_bx(self, value: int) -> None:
        self.ax, self.bx = value >> 16, value & 0xFFFF


_Service = Callable[[ProcessState, Registers], None]
_Method = Callable[..., int]  # A method takes the process, and then up to three addresses.


class Service(NamedTuple):
    """A service's function, and the features that a machine must have to offer it."""

    function: _Service
    needs: Feature


_SERVICES: dict[int, Service] = {}
_METHODS: dict[tuple[int, int], _Method] = {}


def service(*numbers: int, needs: Feature = Feature.NONE) -> Callable[[_Service], _Service]:
    def register(function: _Service) -> _Service:
        assert not _SERVICES.keys() & numbers, numbers
        _SERVICES.update(dict.fromkeys(numbers, Service(function, needs)))
        return function

    return register


def fixed_answer(
    number: int, name: str, answer: int | Callable[[SystemInfo], int], register: str = "ax"
) -> None:
    """Register a service that only gives a number. If that is in AL, CALL gives AH with it."""

    def give(process: ProcessState, r: Registers) -> None:
        setattr(r, register, answer if isinstance(answer, int) else answer(process.machine.system))

    give.__name__ = name
    service(number)(give)


def method(pointer: int, number: int) -> Callable[[_Method], _Method]:
    """Register a method of the object whose handle is in the word at `pointer`."""

    def register(function: _Method) -> _Method:
        _METHODS[pointer, number] = function
        return function

    return register


@cache
def all_services() -> dict[int, Service]:
    """Import every subject, and return the services by their numbers."""
    for subject in SUBJECTS:
        importlib.import_module(f"{__name__}.{subject}")
    return _SERVICES


def call_service(process: ProcessState, interrupt: int, r: Registers) -> None:
    """Run a service. If it fails, AX has the error and the carry flag is set."""
    number = interrupt | (r.ax & 0xFF00 if interrupt in _WITH_FUNCTIONS else 0)
    found = all_services().get(number)
    given = f"AL={r.al:02X} BX={r.bx:04X} CX={r.cx:04X} DX={r.dx:04X} SI={r.si:04X} DI={r.di:04X}"
    name = found.function.__name__.strip("_").replace("_", " ") if found else "unknown"
    process.trace(f"service ${number:04X} ({name}): {given}")
    try:
        if found is None or found.needs not in process.machine.features:
            reason = f"is not on the {process.machine.title}" if found else "is not supported"
            process.note(f"system service ${number:04X} {reason}")
            raise OplError(Err.NOT_SUPPORTED)
        found.function(process, r)
    except OplError as error:
        process.trace(f"service ${number:04X}: error {error.code}")
        r.ax, r.flags = error.code, CARRY


def call_method(process: ProcessState, handle: int, number: int = 0, *arguments: int) -> int:
    """Run a method of a system object, as SEND does, and return its result."""
    all_services()
    for (pointer, known), function in _METHODS.items():
        if known == number and process.memory.word(pointer) == handle:
            return function(process, *arguments)
    process.note(f"method {number} of a system object is not supported")
    raise OplError(Err.NOT_SUPPORTED)
