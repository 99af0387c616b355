"""The time services, interrupt $89. They count seconds from 1970, and days from 1900."""

from calendar import monthrange
from datetime import datetime, timedelta

from psioncrib.graphics.clock_text import DAY_NAMES, MONTH_NAMES
from psioncrib.runtime.calendar import (
    FIRST_DAY,
    YEARS,
    day_number,
    from_seconds,
    moment,
    name_of,
    to_seconds,
    week_of,
)
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState

_DAY = 86400


def _on_day(day: int, seconds: int = 0) -> datetime:
    if day > day_number(moment(YEARS[-1], 12, 31)) or seconds >= _DAY:
        raise OplError(Err.ARGUMENTS)
    return moment(FIRST_DAY.year, 1, 1) + timedelta(day, seconds)


def _read_day(process: ProcessState, address: int) -> datetime:
    return _on_day(*(process.memory.number("ulong", address + at) for at in (0, 4)))


def _write_day(process: ProcessState, address: int, when: datetime) -> None:
    process.memory.set_number("ulong", address, day_number(when))
    process.memory.set_number("ulong", address + 4, to_seconds(when) % _DAY)


@service(0x0089)
def sleep_tenths(process: ProcessState, r: Registers) -> None:
    process.clock.sleep(process.clock.until_tenths(r.cx_dx))


@service(0x0189)
def sleep_ticks(process: ProcessState, r: Registers) -> None:
    # An idle machine does not wake in under four ticks.
    ticks = max(r.cx_dx, 4) if r.cx_dx else 0
    process.clock.sleep(process.clock.until_tick(ticks))


@service(0x0C89)
def sleep_until(process: ProcessState, r: Registers) -> None:
    process.clock.sleep((from_seconds(r.cx_dx) - process.clock.date()).total_seconds())


@service(0x0289)
def get_time(process: ProcessState, r: Registers) -> None:
    r.set_ax_bx(to_seconds(process.clock.date()))


@service(0x0389)
def set_time(process: ProcessState, r: Registers) -> None:
    process.clock.offset += from_seconds(r.cx_dx) - process.clock.date()


@service(0x0489)
def seconds_to_day(process: ProcessState, r: Registers) -> None:
    _write_day(process, r.di, from_seconds(r.cx_dx))


@service(0x0589)
def day_to_seconds(process: ProcessState, r: Registers) -> None:
    seconds = to_seconds(_read_day(process, r.si))
    if seconds >> 32:
        raise OplError(Err.OVERFLOW)
    r.set_ax_bx(seconds)


@service(0x0689)
def day_to_parts(process: ProcessState, r: Registers) -> None:
    parts = _read_day(process, r.si).timetuple()
    year, month, day, *time = parts[:6]
    process.memory.write(r.di, bytes([year - FIRST_DAY.year, month - 1, day - 1, *time]))
    process.memory.set_words(r.di + 6, parts.tm_yday - 1)


@service(0x0789)
def parts_to_day(process: ProcessState, r: Registers) -> None:
    year, month, day, *time = process.memory.read(r.si, 6)
    _write_day(process, r.di, moment(year + FIRST_DAY.year, month + 1, day + 1, *time))


@service(0x0889)
def days_in_month(process: ProcessState, r: Registers) -> None:
    first = moment((r.cx & 0xFF) + FIRST_DAY.year, (r.cx >> 8) + 1, 1)
    r.ax = monthrange(first.year, first.month)[1]


@service(0x0989)
def day_of_week(process: ProcessState, r: Registers) -> None:
    r.ax = r.cx_dx % 7


@service(0x0D89)
def week_number(process: ProcessState, r: Registers) -> None:
    r.ax = week_of(_on_day(r.cx_dx), process.settings.first_weekday)


@service(0x0A89, 0x0B89)
def day_or_month_name(process: ProcessState, r: Registers) -> None:
    process.memory.set_c_string(r.bx, name_of(MONTH_NAMES if r.ax & 0x100 else DAY_NAMES, r.al))


@service(0x0E89, 0x0F89)
def short_day_or_month_name(process: ProcessState, r: Registers) -> None:
    name = name_of(MONTH_NAMES if r.ax & 0x100 else DAY_NAMES, r.al)
    process.memory.set_c_string(r.bx, name[:3])
