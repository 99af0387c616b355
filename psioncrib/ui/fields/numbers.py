"""Fields made of whole numbers: that of dLONG, and the base for dDATE and dTIME."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from psioncrib.keys import Code, Key, Modifier
from psioncrib.ui.canvas import Canvas, steps
from psioncrib.ui.fields.field import Field, RefusalError, ValueArea

_STEP_KEYS = {"<": -1, ",": -1, ">": 1, ".": 1}
_OUT_OF_RANGE = "Out of range - reset to limit"
_LEAVING_KEYS = (Code.UP, Code.DOWN, Code.PAGEUP, Code.PAGEDOWN)


@dataclass
class NumberPart:
    """One number within a field, such as the month of a date."""

    low: int
    high: int
    digits: int
    before: str = ""  # The separator that comes before the number.
    padded: bool = True
    words: Sequence[str] = ()  # If the values have names, such as am and pm, they are not typed.
    value: int = 0

    @property
    def text(self) -> str:
        if self.words:
            return self.words[self.value]
        return f"{self.value:0{self.digits}}" if self.padded else str(self.value)

    def set(self, value: int) -> bool:
        """Set the value and return True, or set the nearest limit and return False."""
        self.value = min(max(value, self.low), self.high)
        return self.value == value

    def nudge(self, step: int) -> None:
        """Add `step` to the value. Past one limit, it goes to the other."""
        if not self.set(self.value + step):
            self.value = self.low if step > 0 else self.high


class NumberField(Field):
    """A field made of numbers. At any time, one of them is either selected or being typed."""

    focusable = True

    def __init__(
        self, prompt: str, parts: Sequence[NumberPart], value: int, low: int, high: int
    ) -> None:
        self.prompt = prompt
        self.parts = parts
        self.low, self.high = low, high
        self._at = 0
        self._typed: str | None = None
        self._changed = False
        self.show(value)
        self.show(self.value)  # The value may now have been moved into range.

    @property
    def value(self) -> int:
        return min(max(self.joined(), self.low), self.high)

    @property
    def text(self) -> str:
        return "".join(part.before + part.text for part in self.parts)

    def split(self, value: int) -> Sequence[int]:
        """Return the number that each part shows for a value."""
        return [value]

    def joined(self) -> int:
        """Return the value that the parts make together."""
        return self.parts[0].value

    def show(self, value: int) -> None:
        for part, number in zip(self.parts, self.split(value), strict=False):
            part.set(number)

    def take(self, text: str) -> None:
        """Set the parts from text like the field's own. Those left out stay as they are."""
        pieces = re.findall(
            r"-?[0-9]{1,20}|[^\W\d]+" if len(self.parts) == 1 else r"[0-9]{1,9}|[^\W\d]+",
            text.lower(),
        )
        if not 0 < len(pieces) <= len(self.parts):
            raise RefusalError(f"Give it in the form {self.text}")
        for part, piece in zip(self.parts, pieces, strict=False):
            if piece in part.words:
                part.value = part.words.index(piece)
            elif part.words or not piece[-1].isdigit():
                raise RefusalError(f"Give it in the form {self.text}")
            elif not part.set(int(piece)):
                raise RefusalError(_OUT_OF_RANGE)

    def width(self, canvas: Canvas) -> int:
        places = sum(len(part.before) + part.digits for part in self.parts)
        return places * canvas.measure("0")

    def press(self, key: Key, canvas: Canvas) -> bool:
        part, last, char = self.parts[self._at], self.parts[-1], key.char
        before = self.text
        signed = (part.low < 0 or self._typed == "") and char in ("-", "+")
        if key.code in (Code.BACKSPACE, Code.DELETE):
            self._backspace()
        elif char and char.lower() in (word[0] for word in last.words):
            self._move_to(-1)
            last.nudge(1)
        elif char.isascii() and char.isdigit():
            self._type(char)
        elif signed and not self._typed:
            self._typed = char.strip("+")
        elif char in _STEP_KEYS and self._typed is None:
            part.nudge(_STEP_KEYS[char] * (10 if Modifier.CONTROL in key.modifiers else 1))
        elif key.code in (Code.LEFT, Code.RIGHT, Code.SPACE, Code.TAB):
            self._move_to(self._at + (-1 if key.code == Code.LEFT else 1))
        elif key.code in _LEAVING_KEYS or char in _STEP_KEYS or signed:
            self._finish()
        self._changed |= self._typed is not None or self.text != before
        return key.code not in _LEAVING_KEYS

    def leave(self) -> None:
        if self._changed:
            self._at = 0
        self._changed = False
        self.check()

    def arrive(self) -> None:
        self._at = 0

    def check(self) -> None:
        fitted, shown = self._finish(), self.text
        if not fitted:
            self._at = 0
        self.show(self.value)
        if not fitted or self.text != shown:
            raise RefusalError(_OUT_OF_RANGE)

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        place = slot.area._replace(width=0)
        canvas.click_area(slot.area, *slot.focus_keys)
        for index, part in enumerate(self.parts):
            canvas.write(place, part.before)
            place = place.moved(canvas.measure(part.before), 0)
            typed = self._typed if index == self._at else None
            text = part.text if typed is None else typed
            canvas.write(place, text)
            extent = place._replace(width=canvas.measure(text))
            if slot.focused and typed is not None:
                width = canvas.metrics.edits.figure_cursor
                canvas.cursor(place._replace(x=extent.right, width=width))
            elif slot.focused and index == self._at:
                canvas.invert(extent.extended(canvas.metrics.hairline, 0))
            canvas.click_area(
                extent, *slot.focus_keys, *steps(self._at, index, Code.LEFT, Code.RIGHT)
            )
            place = place.moved(part.digits * canvas.measure("0"), 0)

    def _type(self, digit: str) -> None:
        part = self.parts[self._at]
        if part.words:
            return
        self._typed = (self._typed or "") + digit
        if len(self._typed) >= part.digits:
            self._move_to(min(self._at + 1, len(self.parts) - 1))

    def _backspace(self) -> None:
        """Delete a digit. A selected part is left alone, and the one before it loses the digit."""
        if self._typed is None:
            self._move_to(self._at - 1)
            if self.parts[self._at].words:
                self._at -= 1
            self._typed = str(self.parts[self._at].value)
        self._typed = self._typed[:-1]

    def _move_to(self, at: int) -> None:
        self._finish()
        self._at = at % len(self.parts)

    def _finish(self) -> bool:
        """Store what was being typed, and return whether it was in range. A blank is not."""
        part, typed, self._typed = self.parts[self._at], self._typed, None
        return typed is None or part.set(int(typed) if typed.strip("-") else part.high + 1)


class Integer(NumberField):
    """The field of dLONG: one whole number."""

    def __init__(self, prompt: str, value: int, low: int, high: int) -> None:
        spare = 1 if low < 0 else 0  # The machine leaves an extra place for a negative limit.
        digits = max(len(str(low)) + spare, len(str(high)))
        super().__init__(prompt, [NumberPart(low, high, digits, padded=False)], value, low, high)
