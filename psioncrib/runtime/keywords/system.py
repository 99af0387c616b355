"""CALL and OS, the keywords for libraries and objects, and the little of USR that is supported."""

from typing import NoReturn

from psioncrib.opl.support import ONE_SERVICE, is_menu_patch
from psioncrib.runtime.characters import decode
from psioncrib.runtime.core.memory import STATE
from psioncrib.runtime.devices.channels import result_of
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.services import (
    CARRY,
    Registers,
    call_method,
    call_service,
    call_with_block,
    libraries,
)
from psioncrib.runtime.state import ProcessState

_LONGEST_CODE = 32  # No machine code that USR can run is longer.


@keyword("CALL", cost=180)
def call(process: ProcessState, number: int, *others: int) -> int:
    r = Registers(number & 0xFF00, *(word & 0xFFFF for word in others))
    call_service(process, number & 0xFF, r)
    process.memory.set_words(STATE + 6, r.flags)
    return r.ax


@keyword("OS", cost=180)
def os(process: ProcessState, interrupt: int, given: int = 0, results: int | None = None) -> int:
    return call_with_block(process, interrupt & 0xFF, given, given if results is None else results)


@keyword("USR", cost=180)
def usr(process: ProcessState, address: int, *registers: int) -> int:
    """Run machine code, if it only calls one service.

    Many programs also carry Psion's cure for a memory leak in MENU, which has nothing to do here.
    """
    code = process.memory.read(address, _LONGEST_CODE)
    if is_menu_patch(code):
        return 0
    if not (stub := ONE_SERVICE.match(code)):
        machine_code(process)
    r = Registers(*(word & 0xFFFF for word in registers))
    if stub["ah"]:
        r.ax = stub["ah"][0] << 8 | r.al
    call_service(process, stub["interrupt"][0], r)
    return 0 if stub["zero"] and not r.flags & CARRY else r.ax


@keyword("USR$")
def machine_code(process: ProcessState, *registers: int) -> NoReturn:
    process.note("USR runs 8086 machine code, which is not supported")
    raise OplError(Err.NOT_SUPPORTED)


@keyword("LOADLIB")
def loadlib(process: ProcessState, handle_at: int, name: bytes, link: int = 0) -> NoReturn:
    process.note(f"{decode(name)} is a library of machine code, which is not supported")
    raise OplError(Err.NO_FILE)


@keyword("UNLOADLIB")
def unloadlib(process: ProcessState, handle: int) -> int:
    return Err.NOT_OPEN


@keyword("FINDLIB", cost=1000)
def findlib(process: ProcessState, handle_at: int, name: bytes) -> int:
    process.memory.set_words(handle_at, libraries.library_handle(process, name))
    return 0


@keyword("LINKLIB")
def linklib(process: ProcessState, handle: int) -> None:
    """Do nothing, because the ROM's libraries are linked already."""


@keyword("NEWOBJH", cost=1000)
def newobjh(process: ProcessState, library: int, class_number: int) -> int:
    """Return the new object's handle, or else zero, as the machine does when memory is short."""
    try:
        return libraries.new_object(process, library, class_number)
    except OplError:
        return 0


@keyword("NEWOBJ", cost=1000)
def newobj(process: ProcessState, category: int, class_number: int) -> int:
    try:
        return newobjh(process, libraries.category_handle(process, category), class_number)
    except OplError:
        return 0


keyword("GETLIBH")(libraries.category_handle)
keyword("SEND", cost=1000)(call_method)


@keyword("ENTERSEND", cost=1000)
def entersend(process: ProcessState, *arguments: int) -> int:
    return result_of(lambda: call_method(process, *arguments))


@keyword("ENTERSEND0", cost=1000)
def entersend0(process: ProcessState, *arguments: int) -> int:
    """As ENTERSEND, but any success gives zero."""
    try:
        call_method(process, *arguments)
    except OplError as error:
        return error.code
    return 0
