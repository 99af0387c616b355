"""The row of buttons that dBUTTONS adds to a dialog."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics.fonts import Sign
from psioncrib.graphics.fonts.characters import CHARACTERS
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields.field import Field, ValueArea

_NAMES: dict[int, str] = {
    **{code: code.name.capitalize() for code in (Code.TAB, Code.ENTER, Code.ESC, Code.SPACE)},
    **{Code.BACKSPACE: "Del", Code.MENU: "Menu"},
    **{Code.UP: Sign.UP, Code.DOWN: Sign.DOWN, Code.RIGHT: Sign.RIGHT, Code.LEFT: Sign.LEFT},
}


class Button(NamedTuple):
    """One button: its label, and the code of the key that presses it."""

    label: str
    code: int
    keeps: bool = True  # Whether it keeps the changes made in the dialog.

    @property
    def name(self) -> str:
        """The text on the button. A key with no name shows the character of its low byte."""
        typed = Key(self.code).char.upper()
        return _NAMES.get(self.code) or typed or CHARACTERS[self.code & 0xFF].strip("\0")


@dataclass
class Buttons(Field):
    """A dialog's row of buttons."""

    buttons: Sequence[Button]

    def rows(self, canvas: Canvas) -> int:
        return canvas.metrics.buttons.rows

    def exits(self) -> Sequence[int]:
        return [Key(button.code).folded for button in self.buttons]

    def cancels(self) -> Sequence[int]:
        return [Key(button.code).folded for button in self.buttons if not button.keeps]

    def width(self, canvas: Canvas) -> int:
        return sum(self._cells(canvas)) + sum(self._gaps(canvas))

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        sizes, area = canvas.metrics.buttons, slot.area
        share = (area.width - self.width(canvas)) // (len(self.buttons) + 1)
        x = area.x + share
        gaps = [*self._gaps(canvas), 0]
        for button, width, gap in zip(self.buttons, self._cells(canvas), gaps, strict=True):
            label = Rect(x, area.y + sizes.label, width, area.height)
            key = Rect(x + (width - sizes.cell) // 2, area.y + sizes.top, sizes.width, sizes.height)
            canvas.label(label, button.label, Align.CENTRE)
            canvas.button(key, button.name)
            canvas.click_area(label._replace(height=key.bottom - label.y), button.code)
            x += width + gap + share

    def _gaps(self, canvas: Canvas) -> list[int]:
        """Return the gaps between labels that space the buttons themselves evenly."""
        spans = [left // 2 + right // 2 for left, right in pairwise(self._cells(canvas))]
        return [canvas.metrics.buttons.gap + max(spans) - span for span in spans]

    def _cells(self, canvas: Canvas) -> list[int]:
        least = canvas.metrics.buttons.cell
        return [max(canvas.measure(button.label), least) for button in self.buttons]
