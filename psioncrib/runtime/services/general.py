"""Interrupt $8B: what the system is, and its settings."""

from binascii import crc_hqx

from psioncrib.graphics.clock_text import day_suffix
from psioncrib.runtime.calendar import to_seconds
from psioncrib.runtime.characters import encode
from psioncrib.runtime.core import memory
from psioncrib.runtime.errors import error_text
from psioncrib.runtime.numeric.random import next_random
from psioncrib.runtime.services import Registers, fixed_answer, service
from psioncrib.runtime.state import ProcessState

_TICKS_AT, _TIME_AT = 1052, 1058  # These are addresses in the kernel's own memory.

fixed_answer(0x008B, "system version", lambda system: system.os_version)
fixed_answer(0x2A8B, "ROM version", lambda system: system.rom_version)
fixed_answer(0x018B, "screen type", lambda system: system.screen_type, "al")
fixed_answer(0x0D8B, "memory fitted", lambda system: system.fitted_paragraphs)
fixed_answer(0x1B8B, "language", 1)
fixed_answer(0x0E8B, "command line", memory.COMMAND_LINE)
fixed_answer(0x158B, "notify state", 1, "al")
fixed_answer(0x1F8B, "battery type", 0, "al")


@service(0x128B, 0x138B, 0x168B, 0x208B, 0xD4)
def no_effect_here(process: ProcessState, r: Registers) -> None:
    """These services concern switching off and the batteries, or do nothing on any machine."""


@service(0x058B)
def get_country_data(process: ProcessState, r: Registers) -> None:
    process.memory.write(r.bx, process.settings.country)


@service(0x1E8B)
def set_country_data(process: ProcessState, r: Registers) -> None:
    process.settings.country = process.memory.read(r.bx, len(process.settings.country))


@service(0x178B)
def get_auto_off(process: ProcessState, r: Registers) -> None:
    r.ax = process.settings.auto_off


@service(0x188B)
def set_auto_off(process: ProcessState, r: Registers) -> None:
    process.settings.auto_off = max(r.bx, 15)


@service(0x0F8B)
def get_sound_flags(process: ProcessState, r: Registers) -> None:
    r.ax = process.loudspeaker.flags


@service(0x108B)
def set_sound_flags(process: ProcessState, r: Registers) -> None:
    process.loudspeaker.flags = r.bx


@service(0x118B)
def beep(process: ProcessState, r: Registers) -> None:
    process.loudspeaker.beep(memory.signed(r.bx), r.cx)


@service(0x068B)
def error_message(process: ProcessState, r: Registers) -> None:
    process.memory.set_c_string(r.bx, encode(error_text(r.al, process.machine)))


@service(0x078B)
def kernel_data(process: ProcessState, r: Registers) -> None:
    ticks, seconds = process.clock.ticks(), to_seconds(process.clock.date())
    words = ticks, 0, 32 - ticks % 32, seconds, seconds >> 16
    known = b"".join((word & 0xFFFF).to_bytes(2, "little") for word in words)
    if not _TICKS_AT <= r.si <= r.si + r.cx <= _TIME_AT + 4:
        process.note("of the kernel's memory only the clock can be read: the rest is zeros")
    process.memory.write(r.di, (bytes(_TICKS_AT) + known)[r.si : r.si + r.cx].ljust(r.cx, b"\0"))


@service(0x048B)
def random_long(process: ProcessState, r: Registers) -> None:
    number = next_random(process.memory.number("ulong", r.bx))
    process.memory.set_number("ulong", r.bx, number)
    r.set_ax_bx(number)


@service(0x298B)
def checksum(process: ProcessState, r: Registers) -> None:
    r.ax = crc_hqx(process.memory.read(r.si, r.cx), r.dx)


@service(0x1C8B)
def day_suffixes(process: ProcessState, r: Registers) -> None:
    process.memory.write(r.bx, b"".join(day_suffix(day).encode() + b"\0" for day in range(1, 32)))


@service(0x1D8B)
def am_or_pm(process: ProcessState, r: Registers) -> None:
    process.memory.set_c_string(r.bx, b"pm" if r.al else b"am")
