"""Dates as the machine counts them."""

from datetime import date, datetime, timedelta

from psioncrib.runtime.errors import Err, OplError

FIRST_DAY = date(1900, 1, 1)
EPOCH = datetime(1970, 1, 1)
YEARS = range(1900, 2156)


def moment(
    year: int, month: int, day: int, hour: int = 0, minute: int = 0, second: int = 0
) -> datetime:
    """Return a date and time, or raise "Invalid arguments" if the machine has no such date."""
    try:
        if year in YEARS:
            return datetime(year, month, day, hour, minute, second)
    except ValueError:
        pass
    raise OplError(Err.ARGUMENTS)


def day_number(when: datetime) -> int:
    """Return the days since 1 January 1900."""
    return (when.date() - FIRST_DAY).days


def to_seconds(when: datetime) -> int:
    return (when - EPOCH) // timedelta(seconds=1)


def from_seconds(seconds: int) -> datetime:
    """Return the time that is an unsigned number of seconds after 1970."""
    return EPOCH + timedelta(seconds=seconds & 0xFFFF_FFFF)


def name_of(names: tuple[str, ...], index: int) -> bytes:
    """Return a day's or month's name by its index, or raise OPL's "Invalid arguments"."""
    if not 0 <= index < len(names):
        raise OplError(Err.ARGUMENTS)
    return names[index].encode()


def week_of(when: datetime, first_weekday: int) -> int:
    """Return the week's number. A week belongs to the year that has its fourth day."""
    fourth_day = when + timedelta(3 - (when.weekday() - first_weekday) % 7)
    return (fourth_day.timetuple().tm_yday - 1) // 7 + 1
