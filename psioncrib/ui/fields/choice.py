"""dCHOICE, and the list that Tab opens over it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas, Panel, steps
from psioncrib.ui.fields.field import Field, Slot


@dataclass
class Choice(Field):
    prompt: str = field()
    options: Sequence[str]
    value: int = 0
    widest: str = ""  # For options that are too many to measure
    listed: int | None = None  # The highlighted option, while the list is open
    focusable = True

    def width(self, canvas: Canvas) -> int:
        return self._text_width(canvas) + canvas.metrics.dialog.choice_slack

    def press(self, key: Key, canvas: Canvas) -> bool:
        if self.listed is not None:
            self._press_list(self.listed, key)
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

    def draw(self, canvas: Canvas, slot: Slot) -> None:
        canvas.spot(slot.area, *slot.way, Code.TAB)
        text = canvas.label(slot.area, self.options[self.value])
        if slot.focused:
            left, right = canvas.arrows(text)
            canvas.spot(left, Code.LEFT)
            canvas.spot(right, Code.RIGHT)

    def draw_over(self, canvas: Canvas, slot: Slot) -> None:
        if self.listed is None:
            return
        sizes, screen, pitch = canvas.metrics.choices, canvas.screen, canvas.metrics.pitch
        (above, below), (left, right), space = sizes.rows, sizes.sides, canvas.metrics.space
        count = min(len(self.options), (screen.height - above - below) // pitch)
        first = min(max(self.listed - count // 2, 0), len(self.options) - count)
        width = min(self._text_width(canvas) + 2 * space - sizes.shift + left + right, screen.width)
        height = count * pitch + above + below
        x = min(slot.area.x + sizes.shift - space - left, screen.width - width)
        y = slot.area.y - above - pitch * min(max(self.value - first, 0), count - 1)
        window = Rect(max(x, 0), min(max(y, 0), screen.height - height), width, height)
        canvas.spot(screen, Code.ESC)
        canvas.panel(window, Panel.LIST)
        row = Rect(window.x + left, window.y + above, width - left - right, pitch)
        for index in range(first, first + count):
            if index == self.listed:
                canvas.highlight(row, rounded=True)
            canvas.label(row.reaching(-space, 0), self.options[index], lit=index == self.listed)
            canvas.spot(row, *steps(self.listed, index, Code.UP, Code.DOWN), Code.ENTER)
            row = row.moved(0, pitch)

    def _press_list(self, at: int, key: Key) -> None:
        last = len(self.options) - 1
        if key.code in (Code.ENTER, Code.ESC):
            self.value, self.listed = at if key.code == Code.ENTER else self.value, None
        elif key.code in (Code.UP, Code.DOWN):
            self.listed = min(max(at + (-1 if key.code == Code.UP else 1), 0), last)
        elif key.code in (Code.PAGEUP, Code.HOME, Code.PAGEDOWN, Code.END):
            self.listed = 0 if key.code in (Code.PAGEUP, Code.HOME) else last
        elif key.char:
            self.listed = self._next_with(key.char, at)

    def _next_with(self, initial: str, start: int) -> int:
        count = len(self.options)
        onward = ((start + step) % count for step in range(1, count + 1))
        return next((n for n in onward if self.options[n][:1].lower() == initial.lower()), start)

    def _text_width(self, canvas: Canvas) -> int:
        return max(map(canvas.measure, [self.widest] if self.widest else self.options))
