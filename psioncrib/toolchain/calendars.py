"""Converts an agenda to iCalendar. Times have no zone, as they have none on a Psion."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from icalendar import Alarm, Calendar, Event, Todo

from psioncrib.formats.agenda import Agenda, Entry, EntryKind
from psioncrib.formats.common import sha256
from psioncrib.formats.repeats import WEEKDAYS, Period, Repeat
from psioncrib.printable import printable
from psioncrib.toolchain.documents import printable_lines

_FREQUENCIES = dict(zip(Period, ("DAILY", "WEEKLY", "MONTHLY", "YEARLY"), strict=True))
# iCalendar demands a time of writing. A fixed one makes every conversion of a file the same.
_STAMP = datetime(1991, 9, 1, tzinfo=UTC)


def as_icalendar(agenda: Agenda) -> bytes:
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//psioncrib//Agenda//EN")
    for number, entry in enumerate(agenda.entries):
        component = _to_do(entry) if entry.kind is EntryKind.TO_DO else _event(entry)
        component.add("uid", f"{sha256(repr(entry).encode())[:24]}-{number}@psioncrib")
        component.add("dtstamp", _STAMP)
        component.add("summary", printable(entry.text))
        notes = [f"Since {entry.since_year}"] if entry.since_year else []
        notes += printable_lines(entry.memo) if entry.memo else []
        if notes:
            component.add("description", "\n".join(notes))
        if entry.day and entry.repeat:
            _add_repeat(component, entry, entry.day, entry.repeat)
        if entry.day and entry.alarm is not None:
            component.add_component(_alarm(entry, entry.alarm))
        calendar.add_component(component)
    return bytes(calendar.to_ical())


def _time_on_day(entry: Entry, day: date) -> date:
    """Return the entry's time on a day, or just the day if it is untimed."""
    if entry.start is None:
        return day
    return datetime.combine(day, time()) + timedelta(minutes=entry.start)


def _event(entry: Entry) -> Any:
    assert entry.day
    event = Event()
    start = _time_on_day(entry, entry.day)
    event.add("dtstart", start)
    if entry.start is None:
        event.add("dtend", start + timedelta(days=1))
    elif entry.length:
        event.add("dtend", start + timedelta(minutes=entry.length))
    categories = ["Anniversary"] if entry.kind is EntryKind.ANNIVERSARY else []
    if entry.is_crossed_out:
        categories.append("Crossed out")
    if categories:
        event.add("categories", categories)
    return event


def _to_do(entry: Entry) -> Any:
    to_do = Todo()
    to_do.add("priority", entry.priority)
    to_do.add("status", "COMPLETED" if entry.is_crossed_out else "NEEDS-ACTION")
    if entry.done_on:
        to_do.add("completed", datetime.combine(entry.done_on, time(12), UTC))
    if entry.list_name:
        to_do.add("categories", [printable(entry.list_name)])
    if entry.day:
        to_do.add("due", entry.day)
        if entry.repeat:  # iCalendar repeats from the start date, but Agenda repeats the due date.
            to_do.add("dtstart", entry.day)
        elif entry.shown_from and entry.shown_from < entry.day:
            to_do.add("dtstart", entry.shown_from)
    return to_do


def _alarm(entry: Entry, minute: int) -> Any:
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", printable(entry.text))
    related = {"RELATED": "END"} if entry.kind is EntryKind.TO_DO else {}
    alarm.add("trigger", timedelta(minutes=minute - (entry.start or 0)), parameters=related)
    return alarm


def _add_repeat(component: Any, entry: Entry, first: date, repeat: Repeat) -> None:
    rule: dict[str, object] = {"freq": _FREQUENCIES[repeat.period], "interval": repeat.interval}
    if repeat.until:
        rule["until"] = _time_on_day(entry, repeat.until)
    if repeat.weekdays:
        rule["byday"] = [
            f"{week or ''}{_weekday_code(weekday)}" for week, weekday in repeat.weekdays
        ]
    if repeat.period is Period.WEEK:
        rule["wkst"] = _weekday_code(repeat.week_start)
    if repeat.uses_month_end and repeat.dates[-1] > 28:
        # Day -1, the month's last, is added. "bysetpos" keeps it only if the month lacks one of the
        # dates.
        rule["bymonthday"] = [*repeat.dates, -1]
        rule["bysetpos"] = list(range(1, len(repeat.dates) + 1))
    elif repeat.dates:
        rule["bymonthday"] = list(repeat.dates)
    if repeat.period is Period.YEAR and (first.month, first.day) == (2, 29):
        rule |= {"bymonth": 2, "bymonthday": -1}
    component.add("rrule", rule)
    # iCalendar counts the start as an occurrence, even if the rule does not pick it.
    exceptions = {*repeat.exceptions} if repeat.picks(first) else {first, *repeat.exceptions}
    for day in sorted(exceptions):
        component.add("exdate", [_time_on_day(entry, day)])


def _weekday_code(weekday: int) -> str:
    return WEEKDAYS[weekday][:2].upper()
