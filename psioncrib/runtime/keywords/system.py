"""CALL and OS, and what would need machine code: USR and dynamic libraries."""

import re
from dataclasses import astuple
from typing import NoReturn
from zlib import crc32

from psioncrib.runtime.characters import decode
from psioncrib.runtime.core.memory import STATE
from psioncrib.runtime.devices.channels import result_of
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.services import CARRY, Registers, call_method, call_service
from psioncrib.runtime.state import ProcessState

_REGISTERS = 6
# These are the lengths and CRCs of Psion's patch for a leak in the Series 3's MENU.
_MENU_PATCH = {28: 0x838A6577, 25: 0x7F863B54}
# This matches machine code that calls one service: MOV AH; INT; JC over XOR AX,AX; RETF.
_ONE_SERVICE = re.compile(
    rb"(?s)(?:\xb4(?P<ah>.))?\xcd(?P<interrupt>.)(?P<zero>\x72\x02[\x31\x33]\xc0)?\xcb"
)


@keyword("CALL", cost=180)
def call(process: ProcessState, number: int, *others: int) -> int:
    r = Registers(number & 0xFF00, *(word & 0xFFFF for word in others))
    call_service(process, number & 0xFF, r)
    process.memory.set_words(STATE + 6, r.flags)
    return r.ax


@keyword("OS", cost=180)
def os(process: ProcessState, interrupt: int, given: int = 0, results: int | None = None) -> int:
    memory = process.memory
    r = Registers(*(word & 0xFFFF for word in memory.words(given, _REGISTERS)))
    call_service(process, interrupt & 0xFF, r)
    memory.set_words(given if results is None else results, *astuple(r)[:_REGISTERS])
    return r.flags


@keyword("USR", cost=180)
def usr(process: ProcessState, address: int, *registers: int) -> int:
    """Run machine code, if it is Psion's patch for MENU or a call of one service."""
    code = process.memory.read(address, max(_MENU_PATCH))
    if any(crc32(code[:length]) == crc for length, crc in _MENU_PATCH.items()):
        return 0
    if not (stub := _ONE_SERVICE.match(code)):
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


@keyword("LOADLIB", "FINDLIB")
def loadlib(process: ProcessState, handle_at: int, name: bytes, link: int = 0) -> NoReturn:
    process.note(f"{decode(name)} is a library of machine code, which is not supported")
    raise OplError(Err.NO_FILE)


@keyword("UNLOADLIB")
def unloadlib(process: ProcessState, handle: int) -> int:
    return Err.NOT_OPEN


@keyword("GETLIBH", "NEWOBJ", "NEWOBJH")
def no_object(process: ProcessState, *numbers: int) -> int:
    """Return zero, as these keywords do when memory is short."""
    process.note("objects from the system's libraries are not supported")
    return 0


@keyword("LINKLIB")
def linklib(process: ProcessState, handle: int) -> None:
    no_object(process)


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
