"""Interrupt $8B: what the system is, and its settings."""

from binascii import crc_hqx

from psioncrib.machines import S3, S3A
from psioncrib.runtime.calendar import to_seconds
from psioncrib.runtime.characters import encode
from psioncrib.runtime.core import memory
from psioncrib.runtime.devices.sound import Loudspeaker
from psioncrib.runtime.errors import error_text
from psioncrib.runtime.keywords.maths import next_random
from psioncrib.runtime.process import Process
from psioncrib.runtime.services import Registers, fixed_answer, service

# The United Kingdom's: its dialling code, formats, separators, currency and working days
_COUNTRY = b"\x2c\0\0\0\1\0\0\1\2\1\1,./:\x9c".ljust(27, b"\0") + b"\3\3\x1f".ljust(13, b"\0")
_TICKS_AT, _TIME_AT = 1052, 1058  # In the kernel's own memory

fixed_answer(0x008B, "system version", {S3: 0x236F, S3A: 0x320F})
fixed_answer(0x2A8B, "ROM version", {S3: 0x191F, S3A: 0x322F})
fixed_answer(0x018B, "screen type", {S3: 5, S3A: 11}, "al")
fixed_answer(0x0D8B, "memory fitted", {S3: 0x4000, S3A: 0x8000})
fixed_answer(0x1B8B, "language", 1)
fixed_answer(0x0E8B, "command line", memory.COMMAND_LINE)
fixed_answer(0x158B, "notify state", 1, "al")
fixed_answer(0x1F8B, "battery type", 0, "al")


class SystemSettings:
    """What a program can change, for the rest of its own run."""

    def __init__(self, process: Process) -> None:
        self.country = _COUNTRY
        self.auto_off = 300


@service(0x128B, 0x138B, 0x168B, 0x208B, 0xD4)
def no_effect_here(process: Process, r: Registers) -> None:
    """They concern switching off and the batteries, or do nothing anywhere."""


@service(0x058B)
def get_country_data(process: Process, r: Registers) -> None:
    process.memory.write(r.bx, process.part(SystemSettings).country)


@service(0x1E8B)
def set_country_data(process: Process, r: Registers) -> None:
    process.part(SystemSettings).country = process.memory.read(r.bx, len(_COUNTRY))


@service(0x178B)
def get_auto_off(process: Process, r: Registers) -> None:
    r.ax = process.part(SystemSettings).auto_off


@service(0x188B)
def set_auto_off(process: Process, r: Registers) -> None:
    process.part(SystemSettings).auto_off = max(r.bx, 15)


@service(0x0F8B)
def get_sound_flags(process: Process, r: Registers) -> None:
    r.ax = process.part(Loudspeaker).flags


@service(0x108B)
def set_sound_flags(process: Process, r: Registers) -> None:
    process.part(Loudspeaker).flags = r.bx


@service(0x118B)
def beep(process: Process, r: Registers) -> None:
    process.part(Loudspeaker).beep(memory.signed(r.bx), r.cx)


@service(0x068B)
def error_message(process: Process, r: Registers) -> None:
    process.memory.set_c_string(r.bx, encode(error_text(r.al, process.machine)))


@service(0x078B)
def kernel_data(process: Process, r: Registers) -> None:
    ticks, seconds = process.clock.ticks(), to_seconds(process.clock.date())
    words = ticks, 0, 32 - ticks % 32, seconds, seconds >> 16
    known = b"".join((word & 0xFFFF).to_bytes(2, "little") for word in words)
    if not _TICKS_AT <= r.si <= r.si + r.cx <= _TIME_AT + 4:
        process.note("of the kernel's memory only the clock can be read: the rest is zeros")
    process.memory.write(r.di, (bytes(_TICKS_AT) + known)[r.si : r.si + r.cx].ljust(r.cx, b"\0"))


@service(0x048B)
def random_long(process: Process, r: Registers) -> None:
    number = next_random(process.memory.number("ulong", r.bx))
    process.memory.set_number("ulong", r.bx, number)
    r.set_ax_bx(number)


@service(0x298B)
def checksum(process: Process, r: Registers) -> None:
    r.ax = crc_hqx(process.memory.read(r.si, r.cx), r.dx)


@service(0x1C8B)
def day_suffixes(process: Process, r: Registers) -> None:
    special = {1: b"st", 2: b"nd", 3: b"rd", 21: b"st", 22: b"nd", 23: b"rd", 31: b"st"}
    process.memory.write(r.bx, b"".join(special.get(day, b"th") + b"\0" for day in range(1, 32)))


@service(0x1D8B)
def am_or_pm(process: Process, r: Registers) -> None:
    process.memory.set_c_string(r.bx, b"pm" if r.al else b"am")
