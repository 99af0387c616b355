"""The game's dialogs, menu and dialog lines. They accept a few more keys than a Psion's do."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from psioncrib.formats.dtext import Align
from psioncrib.game.typed_number import TypedNumber
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Button, Buttons, Choice, Field, TextLine, ValueArea
from psioncrib.ui.menu import Menu

MENU_KEYS = (Code.MENU, Code.TAB)
_IN_A_DIALOG: dict[int, int] = {Code.HOME: Code.PAGEUP, Code.END: Code.PAGEDOWN}


class GameDialog(Dialog):
    """A dialog that Enter always closes. Home and End move the focus; Space changes a choice."""

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        current, key = self.current, Key(_IN_A_DIALOG.get(key.code, key.code))
        if isinstance(current, Choice) and current.listed is not None:
            return super().press(key, canvas)
        if isinstance(current, Choice) and key.code == Code.SPACE:
            key = Key(Code.RIGHT)
        if key.code == Code.BACKSPACE and Code.DELETE in self.exits:
            key = Key(Code.DELETE)  # A Mac's Backspace key is marked "delete".
        return key if key.code == Code.ENTER else super().press(key, canvas)


class GameMenu(Menu):
    """A menu whose hot-keys work with no modifier held. Tab or Menu closes it again."""

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        if key.code in MENU_KEYS:
            return Key(Code.ESC)
        return super().press(Key.named(f"psion+{key.char}") if key.char else key, canvas)


class _DeleteButton(Button):
    """A button for a PC's Delete key, which the handheld has no name for."""

    @property
    def name(self) -> str:
        return "Delete"


def buttons(**labels: str) -> Buttons:
    """Return a row of buttons. Each keyword is a key's name, and its value is the label."""
    row = []
    for name, label in labels.items():
        code = Key.named(name).code
        row.append(_DeleteButton(label, code) if code == Code.DELETE else Button(label, code))
    return Buttons(row)


@dataclass
class KeyOffer(Field):
    """A row that says what a key does, for a dialog with no room for buttons."""

    key: str
    text: str
    beside: str = ""  # Other text, at the left of the same row

    def exits(self) -> Sequence[int]:
        return [Key.named(self.key.lower()).code]

    def width(self, canvas: Canvas) -> int:
        return self._label.width(canvas) + canvas.measure(self.beside and f"{self.beside}  ")

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        canvas.label(slot.area, self.beside)
        self._label.draw(canvas, slot)
        canvas.click_area(slot.area, *self.exits())

    @property
    def _label(self) -> TextLine:
        return TextLine(f"{self.key}: {self.text}", Align.RIGHT if self.beside else Align.CENTRE)


def named_keys(dialog: Dialog) -> dict[str, str]:
    """Return each key that a dialog offers, and what that key does."""
    named: dict[str, str] = {}
    for line in dialog.fields:
        if isinstance(line, Buttons):
            named |= {button.name: button.label.lower() for button in line.buttons}
        elif isinstance(line, KeyOffer):
            named[line.key] = line.text
    return named


@dataclass
class NumberLine(Field):
    """A dialog line in which the player types a whole number."""

    prompt: str = field()
    number: TypedNumber
    focusable = True

    def width(self, canvas: Canvas) -> int:
        forms = self.number.blank, "0" * len(str(self.number.most))
        return max(map(canvas.measure, forms)) + canvas.metrics.dialog.choice_slack

    def press(self, key: Key, canvas: Canvas) -> bool:
        return self.number.press(key)

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        if slot.focused:
            canvas.highlight(canvas.placed(slot.area, self.number.shown(), Align.LEFT))
        canvas.label(slot.area, self.number.shown(), lit=slot.focused)


@dataclass
class _Row(Field):
    """One row of a table. It holds all the rows, to find the widths of the columns."""

    heading: str
    figures: Sequence[str]
    table: Sequence[Sequence[str]]
    rule: bool

    def width(self, canvas: Canvas) -> int:
        return TextLine(self.heading).width(canvas) + sum(self._columns(canvas))

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        columns = self._columns(canvas)
        cell = slot.area.extended(0, -sum(columns))
        canvas.label(cell, self.heading)
        for figure, width in zip(self.figures, columns, strict=True):
            cell = cell._replace(x=cell.right, width=width)
            canvas.label(cell, figure, Align.RIGHT)

    def _columns(self, canvas: Canvas) -> list[int]:
        columns = list(zip(*self.table, strict=True))[1:]
        gap = canvas.measure("00" if len(columns) < 4 else "0")
        return [gap + max(map(canvas.measure, ("00", *column))) for column in columns]


def table(*rows: Sequence[str], rule_under: int | None = None) -> list[Field]:
    """Return a table's lines. Each row is a heading and then right-aligned numbers."""
    return [_Row(row[0], row[1:], rows, n == rule_under) for n, row in enumerate(rows)]
