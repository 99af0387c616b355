"""The date and time in gCLOCK's formats, as a machine with the British settings gives them."""

import re
from datetime import datetime

# %1 to %7 depend on the country. In Britain %1 to %3 are the day, month and year, %4 and %5 are
# the day and month of a date with no year, %6 is the hour of 12, and %7 is am or pm.
_ORDERED = {"1": "D", "2": "M", "3": "Y", "4": "D", "5": "M", "6": "I", "7": "A"}
# %G, %P and %U toggle the short forms of these codes. %F toggles the day's name, %O the month's
# name, and %L the day's suffix.
_SHORTENERS = {"1": "G", "2": "P", "3": "U", "4": "G", "5": "P"}
_SUFFIXES = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTH_NAMES = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def day_suffix(day: int) -> str:
    return _SUFFIXES.get(day, "th")


def clock_text(layout: str, when: datetime, separator: str = ":") -> str:
    """Return `when` in one of gCLOCK's formats. `separator` replaces %:, which blinks."""
    toggled: set[str] = set()

    def expand(found: re.Match[str]) -> str:
        short, code = bool(found[1]), found[2].upper()
        if code in "FOGPUL":
            toggled.symmetric_difference_update(code)
            return ""
        if code not in _ORDERED:
            return (
                {":": separator, "/": "/", "%": "%"}.get(code)
                or _item(code, short, when)
                or found[0]
            )
        if code in _SHORTENERS:
            short = _SHORTENERS[code] in toggled
        code = _ORDERED[code]
        if code == "D" and "F" in toggled:
            return _item("E", short, when)  # This is the day's name.
        if code == "M" and "O" in toggled:
            return _item("N", short, when)  # This is the month's name.
        suffix = day_suffix(when.day) if code == "D" and "L" in toggled else ""
        return _item(code, short, when) + suffix

    return re.sub(r"%(\*?)(.)", expand, layout, flags=re.DOTALL)


def _item(code: str, short: bool, when: datetime) -> str:
    numbers = {
        **{"D": when.day, "W": when.isocalendar().week, "M": when.month},
        **{"H": when.hour, "I": (when.hour - 1) % 12 + 1, "T": when.minute, "S": when.second},
    }
    if code in numbers:
        return str(numbers[code]) if short else f"{numbers[code]:02}"
    whole, shortened = {
        "A": ("am" if when.hour < 12 else "pm", slice(1)),
        "E": (DAY_NAMES[when.weekday()], slice(3)),
        "N": (MONTH_NAMES[when.month - 1], slice(3)),
        "X": (day_suffix(when.day), slice(None)),
        "Y": (str(when.year), slice(2, None)),
    }.get(code, ("", slice(None)))
    return whole[shortened] if short else whole
