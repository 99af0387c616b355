"""The password field that dXINPUT adds to a dialog."""

from dataclasses import dataclass, field

from psioncrib.graphics.fonts import Sign
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields.field import Field, ValueArea

SECRET_LENGTH = 8


@dataclass
class Secret(Field):
    """A field for a password, which shows a padlock for each character."""

    prompt: str = field()
    text: str = ""
    focusable = True

    def take(self, text: str) -> None:
        self.text = text[:SECRET_LENGTH]

    def width(self, canvas: Canvas) -> int:
        return (SECRET_LENGTH + 1) * canvas.metrics.edits.secret[2]

    def press(self, key: Key, canvas: Canvas) -> bool:
        if key.code == Code.BACKSPACE:
            self.text = self.text[:-1]
        elif 0 < key.code < 256 and key.code != Code.ENTER:  # Even Tab counts as a character.
            self.take(self.text + (key.char or chr(key.code)))
        else:
            return False
        return True

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        _, drop, step, height = canvas.metrics.edits.secret
        blank = Sign.SECRET_BLANK if canvas.measure("_") != step else "_"
        typed = Sign.PADLOCK * len(self.text)
        canvas.write(slot.area.moved(0, drop), typed.ljust(SECRET_LENGTH, blank))
        canvas.click_area(slot.area, *slot.focus_keys)
        if slot.focused:
            place = slot.area.moved(canvas.measure(typed), 0)
            canvas.highlight(place._replace(width=step - canvas.metrics.hairline, height=height))
