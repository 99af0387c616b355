"""Agenda files. The Series 3's is a data file, and the 3a's has records of its own kinds."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from typing import Any

from construct import (
    Array,
    Byte,
    Bytes,
    Const,
    GreedyBytes,
    GreedyRange,
    If,
    Int16sl,
    Int16ul,
    Int32ul,
    Padding,
    Prefixed,
    Struct,
    Switch,
    this,
)

from psioncrib.formats import dbf, signatures
from psioncrib.formats.common import FormatError, ParsedFile, Problems, parse_at
from psioncrib.formats.repeats import LAST, Period, Repeat
from psioncrib.formats.word import SPECIAL_CHARACTERS

_TEXT = Prefixed(Byte, GreedyBytes)
_NONE = 0xFFFF  # A day number that means "no day".
_END_OF_DAY = 23 * 60 + 59  # An alarm is stored as the minutes before this time on the entry's day.

HEADER = Struct(signature=Const(signatures.AGENDA), version=Int16ul, first_record=Int16ul)
# The kinds of record in a Series 3a's file.
_TIMED, _UNTIMED, _ANNIVERSARY, _TO_DO, _REPEAT, _LIST, _UNFINISHED = 1, 2, 3, 4, 5, 9, 15
# The bits of an entry's flags. _SINGLE means that it does not repeat, _PENDING not crossed out.
_SINGLE, _PENDING, _NO_ALARM, _NO_MEMO = 1, 2, 8, 16
ENTRY = Struct(
    "day" / Int16ul,
    "minute" / Int16ul,
    "flags" / Byte,
    Padding(1),
    "details"
    / Switch(
        this._.kind,
        {
            _TIMED: Struct(length=Int16ul),
            _ANNIVERSARY: Struct("year" / Int16sl, Padding(1)),
            _TO_DO: Struct("due" / Int16ul, "list" / Byte, "priority" / Byte, Padding(4)),
        },
    ),
    Padding(1),
    "text" / _TEXT,
    "alarm" / If(this.flags & _NO_ALARM == 0, Struct("minutes" / Int16ul, Padding(9))),
    "memo" / If(this.flags & _NO_MEMO == 0, Prefixed(Int16ul, GreedyBytes)),
)
# A memo is a small Word document. The low 12 bits of `word` are the size in bytes of its settings
# (always 10) and its text.
MEMO = Struct("word" / Int16ul, Padding(12), "text" / Bytes((this.word & 0xFFF) - 10))
_LOCKED_MEMO = 0x8000
_WEEKLY, _BY_DATE, _BY_DAY = 1, 2, 3  # The repeat rules that come with a set of days.
REPEAT = Struct(
    rule=Byte,
    skipped=Byte,  # The periods skipped between repeats: one less than the interval.
    until=Int16ul,
    entry_kind=Byte,
    days=Switch(
        this.rule & 7,
        {_WEEKLY: Struct(bits=Byte, week_start=Byte), _BY_DATE: Int32ul, _BY_DAY: Array(5, Byte)},
    ),
    entry_at=Int32ul,  # The file offset of the entry that repeats.
    exceptions=GreedyRange(Int16ul),
)
TO_DO_LIST = Struct(Padding(1), "code" / Byte, "name" / Bytes(17))
_DAY_ZERO = date(1970, 1, 1)

SERIES_3_ENTRY = Struct(day=Int16ul, length=Int16ul, minute=Int16ul, alarm=Int16ul, text=_TEXT)
SERIES_3_REPEAT = Struct(rule=Byte, interval=Byte, first=Int16ul, until=Int16ul)
# A Series 3 agenda is a data file with these field types (four ints and a string). Applications
# keep settings in a data file as numbered records, and the Agenda's record is number 15.
_SERIES_3_FIELDS, _SERIES_3_SETTINGS = b"\0\0\0\0\3", 15
# On the Series 3: the day number of a repeating entry, and the bit of `minute` for an untimed one.
_REPEATING, _DAY_NOTE = 0xFFFE, 0x8000
_SERIES_3_DAY_ZERO = date(1900, 1, 1)


class EntryKind(StrEnum):
    """The kinds of entry. An event may be timed or untimed."""

    EVENT = "event"
    ANNIVERSARY = "anniversary"
    TO_DO = "to-do"


@dataclass(frozen=True)
class Entry:
    """One entry of an agenda. Times are in minutes after the midnight that starts its day."""

    kind: EntryKind
    text: str
    day: date | None  # The first day, or a to-do's due date if it has one.
    start: int | None = None  # An untimed entry has none.
    length: int = 0  # In minutes.
    alarm: int | None = None  # The alarm's time, which is negative if it rings on an earlier day.
    repeat: Repeat | None = None
    memo: str = ""
    is_crossed_out: bool = False
    since_year: int | None = None  # An anniversary counts from this year.
    priority: int | None = None  # A to-do's is from 1, the highest, to 9.
    list_name: str = ""  # The name of the list that a to-do is on.
    shown_from: date | None = None  # A to-do that is not yet done appears from this day.
    done_on: date | None = None


@dataclass(frozen=True, kw_only=True)
class Agenda(ParsedFile):
    """The entries of an Agenda file, by day and time. Those with no day come last."""

    entries: tuple[Entry, ...]


def read_agenda(data: bytes, encoding: str) -> Agenda:
    """Read an Agenda file of the Series 3a or later."""
    header, end = parse_at(HEADER, data, 0)
    if header is None or not end <= header.first_record <= len(data):
        raise FormatError("an Agenda file with no whole header")
    problems = Problems()
    records = dbf.read_records(data, header.first_record, problems)
    repeats = {each.entry_at: each for each in _parse_all(records, _REPEAT, REPEAT)}
    lists = {
        each.code: each.name.partition(b"\0")[0].decode(encoding, "replace")
        for each in _parse_all(records, _LIST, TO_DO_LIST)
    }
    entries = []
    for offset, (kind, body) in records.items():
        if kind == _UNFINISHED:
            problems.warnings.append(f"the record at byte {offset:,} was never finished")
        if not _TIMED <= kind <= _TO_DO:
            continue
        stored, _ = parse_at(ENTRY, body, 0, kind=kind)
        if stored is None:
            problems.damage.append(f"the entry at byte {offset:,} cannot be read")
            continue
        entry = _entry(kind, stored, lists, encoding)
        if stored.memo:
            entry = replace(entry, memo=_memo(stored.memo, entry.text, encoding, problems))
        if not stored.flags & _SINGLE:
            repeat = _repeat(repeats[offset]) if offset in repeats and entry.day else None
            if repeat is None:
                problems.damage.append(f'how "{entry.text}" repeats is lost')
            entry = replace(entry, repeat=repeat)
        entries.append(entry)
    return Agenda(entries=_in_order(entries), **problems.fields())


def as_series_3_agenda(file: dbf.DataFile, encoding: str) -> Agenda | None:
    """Return a data file as an agenda, or None if the Series 3's Agenda did not write it."""
    if file.types != _SERIES_3_FIELDS or _SERIES_3_SETTINGS not in dbf.settings(file):
        return None
    entries, damage = [], list(file.damage)
    for kind, body in file.records:
        if kind in dbf.DATA_KINDS:
            # A record may leave out its last fields, if they are empty.
            stored, _ = parse_at(SERIES_3_ENTRY, body.ljust(9, b"\0"), 0)
            if stored and (entry := _series_3_entry(stored, encoding)):
                entries.append(entry)
            else:
                damage.append("an entry cannot be read")
    return Agenda(entries=_in_order(entries), warnings=file.warnings, damage=tuple(damage))


def _parse_all(records: dict[int, dbf.StoredRecord], wanted: int, layout: Struct) -> list[Any]:
    parsed = (parse_at(layout, body, 0)[0] for kind, body in records.values() if kind == wanted)
    return [each for each in parsed if each]


def _in_order(entries: list[Entry]) -> tuple[Entry, ...]:
    return tuple(sorted(entries, key=lambda each: (each.day or date.max, each.start or 0)))


def _day(number: int) -> date | None:
    return None if number == _NONE else _DAY_ZERO + timedelta(number)


def _entry(kind: int, stored: Any, lists: dict[int, str], encoding: str) -> Entry:
    entry = Entry(
        EntryKind.EVENT,
        stored.text.decode(encoding, "replace"),
        _DAY_ZERO + timedelta(stored.day),
        alarm=_END_OF_DAY - stored.alarm.minutes if stored.alarm else None,
        is_crossed_out=not stored.flags & _PENDING,
    )
    details = stored.details
    if kind == _TIMED:
        return replace(entry, start=stored.minute, length=details.length)
    if kind == _ANNIVERSARY:
        return replace(entry, kind=EntryKind.ANNIVERSARY, since_year=details.year or None)
    if kind == _UNTIMED:
        return entry
    return replace(
        entry,
        kind=EntryKind.TO_DO,
        day=_day(details.due),
        priority=min((details.priority & 15) + 1, 9),
        list_name=lists.get(details.list, ""),
        shown_from=None if entry.is_crossed_out else _day(stored.day),
        done_on=_day(stored.day) if entry.is_crossed_out else None,
    )


def _memo(stored: bytes, title: str, encoding: str, problems: Problems) -> str:
    memo, _ = parse_at(MEMO, stored, 0)
    if memo is None or memo.word & _LOCKED_MEMO:
        cause = "is locked with a password" if memo else "cannot be read"
        problems.damage.append(f'the memo of "{title}" {cause}')
        return ""
    text: str = memo.text.decode(encoding, "replace")
    return text.translate(SPECIAL_CHARACTERS).replace("\0", "\n")


def _bits(number: int, count: int) -> list[int]:
    """Return the positions of the set bits, among the lowest `count` of a number."""
    return [bit for bit in range(count) if number >> bit & 1]


def _repeat(stored: Any) -> Repeat | None:
    """Return a Series 3a's rule, or None if it has no meaning."""
    rule, days = stored.rule & 7, stored.days
    periods = (Period.DAY, Period.WEEK, Period.MONTH, Period.MONTH, Period.YEAR)
    if rule >= len(periods):
        return None
    exceptions = sorted({_DAY_ZERO + timedelta(each) for each in stored.exceptions})
    repeat = Repeat(periods[rule], stored.skipped + 1, _day(stored.until), tuple(exceptions))
    if rule == _WEEKLY:
        weekdays = tuple((0, day) for day in _bits(days.bits, 7))
        return (
            repeat._replace(weekdays=weekdays, week_start=days.week_start % 7) if weekdays else None
        )
    if rule == _BY_DATE:
        dates = tuple(bit + 1 for bit in _bits(days, 31))
        return repeat._replace(dates=dates, uses_month_end=True) if dates else None
    if rule == _BY_DAY:
        weeks = zip((1, 2, 3, 4, LAST), days, strict=True)
        weekdays = tuple((week, day) for week, bits in weeks for day in _bits(bits, 7))
        return repeat._replace(weekdays=weekdays) if weekdays else None
    return repeat


def _series_3_entry(stored: Any, encoding: str) -> Entry | None:
    text, repeat = stored.text, None
    if stored.day == _NONE:
        priority = min(max(stored.minute, 1), 9)
        return Entry(EntryKind.TO_DO, text.decode(encoding, "replace"), None, priority=priority)
    day = _SERIES_3_DAY_ZERO + timedelta(stored.day)
    if stored.day == _REPEATING:
        split = len(text) - SERIES_3_REPEAT.sizeof()
        if split < 0:
            return None
        text, rule = text[:split], SERIES_3_REPEAT.parse(text[split:])
        day = _SERIES_3_DAY_ZERO + timedelta(rule.first)
        if (repeat := _series_3_repeat(rule, day)) is None:
            return None
    length, lacks_alarm = divmod(stored.length, 2)
    return Entry(
        EntryKind.EVENT,
        text.decode(encoding, "replace"),
        day,
        start=None if stored.minute & _DAY_NOTE else stored.minute,
        length=length,
        alarm=None if lacks_alarm else _END_OF_DAY - stored.alarm,
        repeat=repeat,
    )


def _series_3_repeat(stored: Any, first: date) -> Repeat | None:
    week = (first.day + 6) // 7
    rules = [
        Repeat(Period.YEAR),
        Repeat(Period.MONTH, dates=(first.day,)),
        Repeat(Period.MONTH, weekdays=((week if week < 5 else LAST, first.weekday()),)),
        Repeat(Period.WEEK, weekdays=((0, first.weekday()),)),
        Repeat(Period.DAY),
        Repeat(Period.DAY, weekdays=tuple((0, day) for day in range(5))),
    ]
    number: int = stored.rule
    if number >= len(rules):
        return None
    until = _SERIES_3_DAY_ZERO + timedelta(stored.until) if stored.until else None
    return rules[number]._replace(interval=max(stored.interval, 1), until=until)
