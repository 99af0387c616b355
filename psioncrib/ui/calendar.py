"""The calendar that Tab opens over a date on the Series 3a."""

from calendar import monthrange
from datetime import date, timedelta
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics.clock_text import DAY_NAMES, MONTH_NAMES
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key, Modifier
from psioncrib.ui.canvas import LARGE_FONT, SMALL_FONT, Canvas, Panel

_FIRST, _LAST = date(1900, 1, 1), date(2155, 12, 31)
_DIRECTIONS: dict[int, tuple[int, int]] = {
    Code.LEFT: (-1, 0),
    Code.RIGHT: (1, 0),
    Code.UP: (0, -1),
    Code.DOWN: (0, 1),
}
_DAYS = {",": -1, "<": -1, ".": 1, ">": 1}


class _Sizes(NamedTuple):
    """The calendar's layout, in pixels or in cells."""

    height: int
    sides: int  # The width of the frame's two sides.
    month: int  # The step from one month to the next.
    left: int  # The x of the first column.
    column: int
    figures: int  # The width of a day's number.
    year: int  # The y of the year.
    top: int  # The y of the month's name.
    pitch: int  # The height of a row.


_PIXELS = _Sizes(126, 6, month=142, left=9, column=19, figures=16, year=7, top=21, pitch=12)
_CELLS = _Sizes(12, 3, month=22, left=2, column=3, figures=2, year=1, top=2, pitch=1)


class Calendar:
    """A popup that shows one month or three, in which the arrow keys choose `day`."""

    def __init__(self, day: date, today: date, modifiers: Modifier, canvas: Canvas) -> None:
        """`canvas` is not drawn on. If it is too narrow for three months, one is shown."""
        sizes = _sizes(canvas)
        self._most_months = 3 if sizes.sides + 3 * sizes.month <= canvas.screen.width else 1
        self.day = day
        self._today = today
        self._months = 0  # The number of months shown
        self._first = 0  # The first month shown, as 12 * year + month - 1
        self._show(3 if modifiers & (Modifier.SHIFT | Modifier.CONTROL) else 1)

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        if key.code in (Code.ENTER, Code.ESC):
            return key
        if key.code == Code.TAB:
            self._show(4 - self._months)
        elif key.code == Code.SPACE:
            self.day = self._today
        elif key.code in (Code.PAGEUP, Code.PAGEDOWN):
            months = self._months * (-1 if key.code == Code.PAGEUP else 1)
            self._first += months
            self._go_to_cell(_month(self.day) + months, self.day.weekday())
        elif key.code in (Code.HOME, Code.END):
            end = key.code == Code.END
            self._go_to_cell(
                self._first + self._months - 1 if end else self._first, self.day.weekday()
            )
            edge = self.day + timedelta((6 if end else 0) - self.day.weekday())
            last = self.day.replace(day=monthrange(self.day.year, self.day.month)[1])
            self.day = min(max(edge, self.day.replace(day=1)), last)
        elif key.char in _DAYS:
            self.day += timedelta(_DAYS[key.char])
        elif key.code in _DIRECTIONS:
            self._move(*_DIRECTIONS[key.code], key.modifiers)
        self.day = min(max(self.day, _FIRST), _LAST)
        month = _month(self.day)
        self._first = min(max(self._first, month - self._months + 1), month)
        return None

    def draw(self, canvas: Canvas) -> None:
        sizes = _sizes(canvas)
        width, screen = sizes.sides + sizes.month * self._months, canvas.screen
        x, y = (screen.width - width) // 2, (screen.height - sizes.height) // 2
        window = Rect(x, y, width, sizes.height)
        canvas.click_area(screen, Code.ESC)
        canvas.click_area(window)
        canvas.panel(window, Panel.CALENDAR)
        years = dict.fromkeys(str((self._first + n) // 12) for n in range(self._months))
        heading = window._replace(y=y + sizes.year, height=sizes.top - sizes.year)
        with canvas.in_font(LARGE_FONT):
            canvas.centre(heading, "-".join(years))
        for half, code in enumerate((Code.PAGEUP, Code.PAGEDOWN)):
            canvas.click_area(heading._replace(x=x + half * width // 2, width=width // 2), code)
        with canvas.in_font(SMALL_FONT):
            for n in range(self._months):
                corner = Rect(x + sizes.left + n * sizes.month, y + sizes.top, 0, sizes.pitch)
                self._draw_month(canvas, sizes, corner, *divmod(self._first + n, 12))

    def _draw_month(self, canvas: Canvas, sizes: _Sizes, top: Rect, year: int, month: int) -> None:
        def place(column: int, row: int) -> Rect:
            return top._replace(width=sizes.figures).moved(column * sizes.column, row * sizes.pitch)

        hair, last = canvas.metrics.hairline, 12 * year + month == self._first + self._months - 1
        width = sizes.month - 1 if hair and not last else place(6, 0).right - top.x
        canvas.centre(top._replace(width=width), MONTH_NAMES[month], bold=True)
        for column, name in enumerate(DAY_NAMES):
            canvas.write(
                canvas.placed(place(column, 1).moved(-hair, 0), name[0], Align.RIGHT), name[0]
            )
        start, length = monthrange(year, month + 1)
        for number in range(1, length + 1):
            week, column = divmod(start + number - 1, 7)
            day = date(year, month + 1, number)
            cell, days = place(column, week + 2), (day - self.day).days
            figures = canvas.placed(cell, str(number), Align.RIGHT)
            canvas.write(figures, str(number), bold=day == self._today)
            step = ord("<") if days < 0 else ord(">")  # These keys move by one day.
            steps = [step] * abs(days)
            canvas.click_area(cell, *steps, Code.ENTER)
            if not days:
                canvas.cursor(figures.extended(canvas.metrics.hairline, 0), rounded=True)

    def _show(self, months: int) -> None:
        self._months = min(months, self._most_months)
        self._first = _month(self.day) - self._months // 2

    def _move(self, across: int, down: int, modifiers: Modifier) -> None:
        several, next_day = self._months > 1, self.day + timedelta(across + 7 * down)
        off_the_side = across and next_day.weekday() != self.day.weekday() + across
        if Modifier.CONTROL in modifiers and (down or several):
            self._first += 12 * down
            self._add_months(across + 12 * down)
        elif several and off_the_side and Modifier.SHIFT not in modifiers:
            self._go_to_cell(_month(self.day) + across, next_day.weekday())
        else:
            self.day = next_day

    def _go_to_cell(self, month: int, column: int) -> None:
        """Go to a column of another month, in the same row or the nearest that has a day there."""
        row = (self.day.replace(day=1).weekday() + self.day.day - 1) // 7
        year, month = divmod(month, 12)
        start, length = monthrange(year, month + 1)
        days = range((column - start) % 7 + 1, length + 1, 7)
        self.day = date(
            year, month + 1, min(days, key=lambda day: abs((start + day - 1) // 7 - row))
        )

    def _add_months(self, months: int) -> None:
        year, month = divmod(_month(self.day) + months, 12)
        self.day = date(year, month + 1, min(self.day.day, monthrange(year, month + 1)[1]))


def _sizes(canvas: Canvas) -> _Sizes:
    return _PIXELS if canvas.metrics.hairline else _CELLS


def _month(day: date) -> int:
    return 12 * day.year + day.month - 1
