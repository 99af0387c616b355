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
from psioncrib.runtime.process import Process
from psioncrib.runtime.services import CARRY, Registers, System

_REGISTERS = 6
# Psion's cure for a leak in the Series 3's MENU, which has nothing to do here: lengths and CRCs
_MENU_PATCH = {28: 0x838A6577, 25: 0x7F863B54}
# MOV AH; INT; JC over an XOR AX,AX; RETF
_ONE_SERVICE = re.compile(
    rb"(?s)(?:\xb4(?P<ah>.))?\xcd(?P<interrupt>.)(?P<zero>\x72\x02[\x31\x33]\xc0)?\xcb"
)


@keyword("CALL", on=System, cost=180)
def call(system: System, number: int, *others: int) -> int:
    r = Registers(number & 0xFF00, *(word & 0xFFFF for word in others))
    system.call(number & 0xFF, r)
    system.process.memory.set_words(STATE + 6, r.flags)
    return r.ax


@keyword("OS", on=System, cost=180)
def os(system: System, interrupt: int, given: int = 0, results: int | None = None) -> int:
    memory = system.process.memory
    r = Registers(*(word & 0xFFFF for word in memory.words(given, _REGISTERS)))
    system.call(interrupt & 0xFF, r)
    memory.set_words(given if results is None else results, *astuple(r)[:_REGISTERS])
    return r.flags


@keyword("USR", on=System, cost=180)
def usr(system: System, address: int, *registers: int) -> int:
    """Of all machine code, it knows two pieces that went from one program to the next."""
    code = system.process.memory.read(address, max(_MENU_PATCH))
    if any(crc32(code[:length]) == crc for length, crc in _MENU_PATCH.items()):
        return 0
    if not (stub := _ONE_SERVICE.match(code)):
        machine_code(system.process)
    r = Registers(*(word & 0xFFFF for word in registers))
    if stub["ah"]:
        r.ax = stub["ah"][0] << 8 | r.al
    system.call(stub["interrupt"][0], r)
    return 0 if stub["zero"] and not r.flags & CARRY else r.ax


@keyword("USR$")
def machine_code(process: Process, *registers: int) -> NoReturn:
    process.note("USR runs 8086 machine code, which is not supported")
    raise OplError(Err.NOT_SUPPORTED)


@keyword("LOADLIB", "FINDLIB")
def loadlib(process: Process, handle_at: int, name: bytes, link: int = 0) -> NoReturn:
    process.note(f"{decode(name)} is a library of machine code, which is not supported")
    raise OplError(Err.NO_FILE)


@keyword("UNLOADLIB")
def unloadlib(process: Process, handle: int) -> int:
    return Err.NOT_OPEN


@keyword("GETLIBH", "NEWOBJ", "NEWOBJH")
def no_object(process: Process, *numbers: int) -> int:
    """Zero is what they give when memory is short."""
    process.note("objects from the system's libraries are not supported")
    return 0


@keyword("LINKLIB")
def linklib(process: Process, handle: int) -> None:
    no_object(process)


@keyword("SEND", on=System, cost=1000)
def send(system: System, handle: int, number: int = 0, *addresses: int) -> int:
    return system.send(handle, number, *addresses)


@keyword("ENTERSEND", on=System, cost=1000)
def entersend(system: System, *arguments: int) -> int:
    return result_of(lambda: send(system, *arguments))


@keyword("ENTERSEND0", on=System, cost=1000)
def entersend0(system: System, *arguments: int) -> int:
    return result_of(lambda: send(system, *arguments) * 0)
