"""The keywords for the clock and the calendar."""

from psioncrib.graphics.clock_text import DAY_NAMES, MONTH_NAMES
from psioncrib.runtime.calendar import (
    EPOCH,
    day_number,
    from_seconds,
    moment,
    name_of,
    to_seconds,
    week_of,
)
from psioncrib.runtime.core.memory import signed_long
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.keywords import keyword
from psioncrib.runtime.state import ProcessState

_LAST_DAY = moment(2106, 2, 7).date()


def _part_of_now(name: str) -> None:
    @keyword(name.upper(), cost=1430)
    def read(process: ProcessState) -> int:
        return int(getattr(process.clock.date(), name))


for _name in ("year", "month", "day", "hour", "minute", "second"):
    _part_of_now(_name)


@keyword("DATIM$", cost=2700)
def datim(process: ProcessState) -> bytes:
    now = process.clock.date()
    day, month = DAY_NAMES[now.weekday()][:3], MONTH_NAMES[now.month - 1][:3]
    return f"{day} {now.day:02} {month} {now.year} {now:%H:%M:%S}".encode()


@keyword("DAYNAME$", on=None, cost=1000)
def dayname(number: int) -> bytes:
    return name_of(DAY_NAMES, number - 1)[:3]


@keyword("MONTH$", on=None, cost=1000)
def month_name(number: int) -> bytes:
    return name_of(MONTH_NAMES, number - 1)[:3]


@keyword("DAYS", on=None, cost=230)
def days(day: int, month: int, year: int) -> int:
    return day_number(moment(year, month, day))


@keyword("DOW", on=None, cost=400)
def dow(day: int, month: int, year: int) -> int:
    return moment(year, month, day).isoweekday()


@keyword("WEEK", cost=2000)
def week(process: ProcessState, day: int, month: int, year: int) -> int:
    return week_of(moment(year, month, day), process.settings.first_weekday)


@keyword("DATETOSECS", on=None, cost=400)
def datetosecs(*parts: int) -> int:
    when = moment(*parts)
    if not EPOCH.date() <= when.date() <= _LAST_DAY:
        raise OplError(Err.OVERFLOW)
    return signed_long(to_seconds(when))


@keyword("SECSTODATE", cost=1500)
def secstodate(process: ProcessState, seconds: int, *addresses: int) -> None:
    parts = from_seconds(seconds).timetuple()
    for address, value in zip(addresses, (*parts[:6], parts.tm_yday), strict=True):
        process.memory.set_words(address, value)
