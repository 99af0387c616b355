"""The line of text that dTEXT adds to a dialog."""

from dataclasses import dataclass

from psioncrib.formats import dtext
from psioncrib.formats.dtext import Align
from psioncrib.keys import Code
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields.field import Field, ValueArea


@dataclass
class TextLine(Field):
    """A line of fixed text, perhaps with a prompt, which may be selectable."""

    body: str
    align: Align = Align.LEFT
    bold: bool = False
    rule: bool = False
    focusable: bool = False
    prompt: str = ""

    @classmethod
    def from_flags(cls, prompt: str, body: str, flags: int) -> "TextLine":
        """Return the line for dTEXT's arguments."""
        bold, rule, selectable = (
            bool(flags & f) for f in (dtext.BOLD, dtext.RULE, dtext.SELECTABLE)
        )
        return cls(body, Align.of(flags), bold, rule, selectable, prompt)

    @property
    def in_column(self) -> bool:
        return bool(self.prompt)

    def width(self, canvas: Canvas) -> int:
        return canvas.measure(self.body, bold=self.bold) + canvas.metrics.dialog.slack

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        area = slot.area
        if self.focusable:
            canvas.click_area(area, *slot.focus_keys, Code.ENTER)
        if slot.focused:
            place = canvas.placed(area, self.body, self.align, bold=self.bold)
            canvas.highlight(place.extended(*canvas.metrics.dialog.value_highlight), rounded=True)
        canvas.label(area, self.body, self.align, bold=self.bold, lit=slot.focused)
