"""The choice field of OPL's dCHOICE, and the list that Tab opens over it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from psioncrib.graphics.fonts import Sign
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas, Panel
from psioncrib.ui.fields.field import Field, ValueArea
from psioncrib.ui.scrolling import Scroller


@dataclass
class Choice(Field):
    """A field that chooses one of `options`. `value` is its index."""

    prompt: str = field()
    options: Sequence[str]
    value: int = 0
    widest: str = ""  # If the options are too many to measure, this stands for the widest.
    _list: Scroller | None = field(default=None, init=False, compare=False)
    focusable = True

    @property
    def listed(self) -> int | None:
        """The highlighted option, while the list is open."""
        return self._list.at if self._list else None

    @listed.setter
    def listed(self, at: int | None) -> None:
        self._list = None if at is None else Scroller(len(self.options), at)

    @property
    def is_open(self) -> bool:
        return self._list is not None

    def width(self, canvas: Canvas) -> int:
        return self._text_width(canvas) + canvas.metrics.dialog.choice_slack

    def press(self, key: Key, canvas: Canvas) -> bool:
        if self._list:
            self._press_list(self._list, key, canvas)
        elif key.code == Code.TAB:
            self.listed = self.value
        elif key.code in (Code.LEFT, Code.RIGHT):
            self.value = (self.value + (-1 if key.code == Code.LEFT else 1)) % len(self.options)
        elif key.code in (Code.HOME, Code.END):
            self.value = 0 if key.code == Code.HOME else len(self.options) - 1
        elif key.char:
            self.value = self._next_with(key.char, self.value)
        else:
            return False
        return True

    def follow(self, canvas: Canvas, box: Rect) -> None:
        if self._list:
            self._list.top(self._rows(canvas), self._first_listed(canvas, box))

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        canvas.click_area(slot.area, *slot.focus_keys, Code.TAB)
        text = canvas.label(slot.area, self.options[self.value])
        if slot.focused:
            left, right = canvas.arrows(text)
            canvas.click_area(left, Code.LEFT)
            canvas.click_area(right, Code.RIGHT)

    def draw_over(self, canvas: Canvas, slot: ValueArea) -> None:
        if not self._list:
            return
        sizes, screen, pitch = canvas.metrics.choices, canvas.screen, canvas.metrics.pitch
        (above, below), (left, right), space = sizes.rows, sizes.sides, canvas.metrics.space
        rows, margins = self._rows(canvas), 2 * space - canvas.metrics.hairline
        arrow = canvas.measure(Sign.MORE_BELOW) if rows < len(self.options) else 0
        width = min(self._text_width(canvas) + margins + arrow + left + right, screen.width)
        height = rows * pitch + above + below
        x = min(slot.area.x - space - left, screen.width - width)
        y = slot.area.y - above - pitch * (self.value - self._first_listed(canvas, slot.area))
        window = Rect(max(x, 0), min(max(y, 0), screen.height - height), width, height)
        canvas.click_area(screen, Code.ESC)
        canvas.panel(window, Panel.LIST)
        first = Rect(window.x + left, window.y + above, width - left - right - arrow, pitch)
        for index, row in self._list.lay_out(
            canvas, first, rows, first.right + canvas.metrics.hairline
        ):
            text, lit = self.options[index], index == self.listed
            if lit:
                reach = min(canvas.measure(text) + margins, row.width)
                canvas.highlight(row._replace(width=reach), rounded=True)
            canvas.label(row.extended(-space, 0), text, lit=lit)

    def _press_list(self, cursor: Scroller, key: Key, canvas: Canvas) -> None:
        if key.code in (Code.ENTER, Code.ESC):
            if key.code == Code.ENTER:
                self.value = cursor.at
            self.listed = None
        elif not cursor.press(key, self._rows(canvas)) and key.char:
            cursor.at = self._next_with(key.char, cursor.at)

    def _first_listed(self, canvas: Canvas, box: Rect) -> int:
        """Return the top line as the list opens, by a formula fitted to the ROMs."""
        rows, pitch = self._rows(canvas), canvas.metrics.pitch
        last_top = len(self.options) - rows
        if self.value < rows:
            above = box.y // pitch
        else:
            lean = 6 if self.value > last_top else 1 if pitch <= 10 else 4
            above = min((box.y + lean) * rows // canvas.screen.height, rows - 2)
        return min(max(self.value - above, 0), last_top)

    def _rows(self, canvas: Canvas) -> int:
        return min(len(self.options), canvas.metrics.dialog.most_rows)

    def _next_with(self, initial: str, start: int) -> int:
        count = len(self.options)
        onward = ((start + step) % count for step in range(1, count + 1))
        return next((n for n in onward if self.options[n][:1].lower() == initial.lower()), start)

    def _text_width(self, canvas: Canvas) -> int:
        return max(map(canvas.measure, [self.widest] if self.widest else self.options))
