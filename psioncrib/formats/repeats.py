"""The rule by which an Agenda entry repeats, on either machine."""

from calendar import monthrange
from datetime import date
from enum import StrEnum
from typing import NamedTuple

LAST = -1  # As a week of the month, this means the last week.
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ORDINALS = {0: "", 1: "the 1st ", 2: "the 2nd ", 3: "the 3rd ", 4: "the 4th ", LAST: "the last "}


class Period(StrEnum):
    """The unit in which a repeat's interval is counted."""

    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    YEAR = "year"


class Repeat(NamedTuple):
    """A rule that picks days in every `interval` periods, counted from the entry's first day."""

    period: Period
    interval: int = 1
    until: date | None = None
    exceptions: tuple[date, ...] = ()
    # Pairs of a week of the month (1 to 4, LAST, or 0 for every week) and a weekday (Monday is 0).
    weekdays: tuple[tuple[int, int], ...] = ()
    week_start: int = 0  # The weekday that a week starts on.
    dates: tuple[int, ...] = ()  # Days of the month, from 1.
    uses_month_end: bool = False  # Whether a date that a month lacks becomes its last day.

    def picks(self, day: date) -> bool:
        """Return whether the rule picks this day, in a period that it does not skip."""
        month_length = monthrange(day.year, day.month)[1]
        if self.dates:
            is_stand_in = self.uses_month_end and day.day == month_length < self.dates[-1]
            return day.day in self.dates or is_stand_in
        weeks = {0, (day.day + 6) // 7}
        if day.day + 7 > month_length:
            weeks.add(LAST)
        return not self.weekdays or any((week, day.weekday()) in self.weekdays for week in weeks)

    def describe(self) -> str:
        """Return the rule in words, such as "every 2 weeks on Monday, until 1994-01-31"."""
        words = (
            f"every {self.interval} {self.period}s" if self.interval > 1 else f"every {self.period}"
        )
        days = [_ORDINALS[week] + WEEKDAYS[weekday] for week, weekday in self.weekdays]
        days += (f"day {number}" for number in self.dates)
        if days:
            words += f" on {', '.join(days)}"
        if self.until:
            words += f", until {self.until}"
        if self.exceptions:
            words += f", but not {', '.join(map(str, self.exceptions))}"
        return words
