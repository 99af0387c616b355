"""The fields of dDATE and dTIME, as a machine with the British settings shows them."""

from calendar import monthrange
from collections.abc import Callable, Sequence
from datetime import date

from psioncrib.keys import Code, Key
from psioncrib.ui.calendar import Calendar
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields.field import ValueArea
from psioncrib.ui.fields.numbers import NumberField, NumberPart

_DAY_ZERO = date(1900, 1, 1).toordinal()


class Date(NumberField):
    """A field for days since 1 January 1900. If it is given `today`, Tab opens a calendar."""

    def __init__(
        self, prompt: str, value: int, low: int, high: int, today: Callable[[], date] | None = None
    ) -> None:
        years = NumberPart(_date(low).year, _date(high).year, 4, "/")
        super().__init__(
            prompt, [NumberPart(1, 31, 2), NumberPart(1, 12, 2, "/"), years], value, low, high
        )
        self._today = today
        self._calendar: Calendar | None = None

    @property
    def is_open(self) -> bool:
        return self._calendar is not None

    def split(self, value: int) -> Sequence[int]:
        day = _date(value)
        return day.day, day.month, day.year

    def joined(self) -> int:
        day, month, year = (part.value for part in self.parts)
        return date(year, month, min(day, monthrange(year, month)[1])).toordinal() - _DAY_ZERO

    def press(self, key: Key, canvas: Canvas) -> bool:
        if self._calendar:
            if closing_key := self._calendar.press(key, canvas):
                if closing_key.code == Code.ENTER:
                    self.show(self._calendar.day.toordinal() - _DAY_ZERO)
                self._calendar = None
        elif key.code == Code.TAB and self._today:
            self.leave()
            self._calendar = Calendar(_date(self.value), self._today(), key.modifiers, canvas)
        else:
            return super().press(key, canvas)
        return True

    def draw_over(self, canvas: Canvas, slot: ValueArea) -> None:
        if self._calendar:
            self._calendar.draw(canvas)


class Time(NumberField):
    """A field for seconds. A time of day has am or pm, and a `duration` does not."""

    def __init__(
        self, prompt: str, value: int, low: int, high: int, *, seconds: bool, duration: bool
    ) -> None:
        self._seconds, self._duration = seconds, duration
        hours = (
            NumberPart(max(low, 0) // 3600, high // 3600, 2) if duration else NumberPart(1, 12, 2)
        )
        parts = [hours, NumberPart(0, 59, 2, ":")]
        if seconds:
            parts.append(NumberPart(0, 59, 2, ":"))
        if not duration:
            parts.append(NumberPart(0, 1, 2, " ", words=("am", "pm")))
        super().__init__(prompt, parts, value, low, high)

    def split(self, value: int) -> Sequence[int]:
        hours, rest = divmod(max(value, 0), 3600)
        rest_parts = divmod(rest, 60)[: 2 if self._seconds else 1]
        if self._duration:
            return hours, *rest_parts
        return (hours - 1) % 12 + 1, *rest_parts, hours // 12

    def joined(self) -> int:
        hours, minutes, *rest = (part.value for part in self.parts)
        if not self._duration:
            hours = hours % 12 + 12 * rest.pop()
        return 3600 * hours + 60 * minutes + sum(rest)


def _date(number: int) -> date:
    return date.fromordinal(_DAY_ZERO + number)
