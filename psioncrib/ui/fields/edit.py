"""The text field of OPL's dEDIT, with a cursor and a selection."""

import re

from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key, Modifier
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields.field import Field, RefusalError, ValueArea


class Edit(Field):
    """A field for a line of text of at most `limit` characters."""

    focusable = shrinks = True
    when_full = ""  # The message for a key that would make the text too long

    def __init__(self, prompt: str, text: str, limit: int, letters: int | None = None) -> None:
        """The box is as wide as `letters` of the widest letter. The default is `limit`."""
        self.prompt = prompt
        self.limit = limit
        self._letters = limit if letters is None else max(letters, 0)
        self.set_text(text)

    def set_text(self, text: str) -> None:
        """Replace the text, and select all of it."""
        self.text = text
        self._anchor, self._cursor = 0, len(text)
        self._typed = False
        # How far the text is scrolled, by row height: pixel and character canvases differ.
        self._scrolled: dict[int, int] = {}

    def take(self, text: str) -> None:
        self.set_text(text[: self.limit])

    def width(self, canvas: Canvas) -> int:
        return canvas.widest_letters(self._letters)

    def press(self, key: Key, canvas: Canvas) -> bool:
        start, end = sorted((self._anchor, self._cursor))
        shifted, psion = (each in key.modifiers for each in (Modifier.SHIFT, Modifier.PSION))
        if key.code in (Code.LEFT, Code.RIGHT, Code.HOME, Code.END):
            if start < end and not shifted and key.code in (Code.LEFT, Code.RIGHT):
                self._cursor = start if key.code == Code.LEFT else end
            else:
                self._cursor = self._moved(key)
            self._anchor = self._anchor if shifted else self._cursor
        elif key.code in (Code.BACKSPACE, Code.DELETE):
            forward = key.code == Code.DELETE
            if psion:
                start, end = (self._anchor, len(self.text)) if forward else (0, self._anchor)
            elif start == end:
                start, end = (start, end + 1) if forward else (max(start - 1, 0), end)
            self._replace(start, end, "")
        elif key.char:
            self._replace(start, end, key.char)
        else:
            return False
        self._typed = bool(key.char) and self._cursor > 0
        return True

    def follow(self, canvas: Canvas, box: Rect) -> None:
        """Scroll so that the cursor is visible, and so is a letter that was just typed."""
        pitch, room = canvas.metrics.pitch, box.width - 1 + canvas.metrics.hairline
        first = self._cursor - 1 if self._typed else self._cursor
        for letters in (first, self._cursor):
            at = canvas.measure(self.text[:letters])
            self._scrolled[pitch] = min(max(self._scrolled.get(pitch, 0), at - room), at)

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        box = slot.area
        left = box.x - self._scrolled.get(canvas.metrics.pitch, 0)

        def span(start: int, end: int) -> Rect:
            x = left + canvas.measure(self.text[:start])
            return box._replace(x=x, width=canvas.measure(self.text[start:end]))

        with canvas.clipped(box):
            canvas.write(box._replace(x=left), self.text)
            if slot.focused:
                canvas.invert(span(*sorted((self._anchor, self._cursor))))
        if not slot.focused:
            canvas.click_area(box, *slot.focus_keys)
            return
        canvas.cursor(span(self._cursor, 0)._replace(width=canvas.metrics.edits.cursor))
        canvas.click_area(box, *slot.focus_keys, Code.END)
        for at in range(len(self.text)):
            if letter := span(at, at + 1).overlap(box):
                canvas.click_area(letter, Code.HOME, *[Code.RIGHT] * at)

    def _moved(self, key: Key) -> int:
        at, last = self._cursor, len(self.text)
        if key.code in (Code.HOME, Code.END):
            return last if key.code == Code.END else 0
        stops = [*range(last + 1)]
        if Modifier.CONTROL in key.modifiers:
            stops = [0, *(word.start() for word in re.finditer("[^ ]+", self.text)), last]
        if key.code == Code.LEFT:
            return max((stop for stop in stops if stop < at), default=0)
        return min((stop for stop in stops if stop > at), default=last)

    def _replace(self, start: int, end: int, typed: str) -> None:
        if len(text := self.text[:start] + typed + self.text[end:]) <= self.limit:
            self.text = text
            self._anchor = self._cursor = start + len(typed)
        else:
            raise RefusalError(self.when_full)
