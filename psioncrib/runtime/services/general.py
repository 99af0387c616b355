"""Interrupt $8B: what the system is, and its settings."""

from binascii import crc_hqx

from psioncrib.graphics.clock_text import DAY_NAMES, MONTH_NAMES, day_suffix
from psioncrib.machines import Feature
from psioncrib.runtime.characters import encode
from psioncrib.runtime.core import memory
from psioncrib.runtime.errors import OplError, PanicError, error_text
from psioncrib.runtime.services import Registers, call_with_block, fixed_answer, service
from psioncrib.runtime.state import ProcessState

_FIRST_DAY_TEXT, _FIRST_ERROR_TEXT, _NO_TEXT = 2, 136, 1
_TEXTS = {1: "Unknown error", 22: "Retry", 23: "Fail", 26: "English"}
_TEXTS |= {64: "Enter", 65: "Esc", 66: "Space", 69: "Continue", 78: "System"}

fixed_answer(0x008B, "system version", lambda system: system.os_version)
fixed_answer(0x2A8B, "ROM version", lambda system: system.rom_version)
fixed_answer(0x018B, "screen type", lambda system: system.screen_type, "al")
fixed_answer(0x0D8B, "memory fitted", lambda system: system.fitted_paragraphs)
fixed_answer(0x1B8B, "language", 1)
fixed_answer(0x0E8B, "command line", memory.COMMAND_LINE)
fixed_answer(0x028B, "reason for last reset", 0, "al")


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
    r.ax = process.settings.auto_off = max(r.bx, 15)


@service(0x388B)
def get_stay_on_with_mains(process: ProcessState, r: Registers) -> None:
    r.ax = int(process.settings.stays_on_with_mains)


@service(0x398B)
def set_stay_on_with_mains(process: ProcessState, r: Registers) -> None:
    process.settings.stays_on_with_mains = bool(r.al)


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


@service(0x298B)
def checksum(process: ProcessState, r: Registers) -> None:
    r.ax = crc_hqx(process.memory.read(r.si, r.cx), r.dx)


@service(0x1C8B)
def day_suffixes(process: ProcessState, r: Registers) -> None:
    process.memory.write(r.bx, b"".join(day_suffix(day).encode() + b"\0" for day in range(1, 32)))


@service(0x1D8B)
def am_or_pm(process: ProcessState, r: Registers) -> None:
    process.memory.set_c_string(r.bx, b"pm" if r.al else b"am")


@service(0x148B)
def system_text(process: ProcessState, r: Registers) -> None:
    """Give one of the system's texts. From the Series 3a on, a name has its short form after it."""
    names = [*DAY_NAMES, *MONTH_NAMES]
    if Feature.LATER_SERVICES in process.machine.features:
        names = [f"{name}*{name[:3]}" for name in names]
    texts = _TEXTS | dict(enumerate(names, _FIRST_DAY_TEXT))
    if r.al >= _FIRST_ERROR_TEXT:
        texts[r.al] = error_text(r.al, process.machine)
    if r.al not in texts:
        raise OplError(_NO_TEXT)
    process.memory.set_c_string(r.bx, encode(texts[r.al]))


@service(0xD5)
def call_by_number(process: ProcessState, r: Registers) -> None:
    if r.al == 0xD5:
        raise PanicError("service $D5 was asked to call itself")
    r.al = call_with_block(process, r.al, r.si, r.di)
