"""The kinds of line that a dialog holds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from psioncrib.formats.dtext import Align
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas

GAP = "   "


class Columns(NamedTuple):
    """The widths that a dialog's lines share."""

    prompt: int
    figures: Sequence[int]


class Slot(NamedTuple):
    """Where a line is drawn."""

    row: Rect
    columns: Columns
    focused: bool
    way: tuple[int, ...]  # The keys that bring the focus here


class Field(Protocol):
    """The defaults are those of a line that only shows something."""

    prompt: str = ""
    figures: tuple[str, ...] = ()  # Set to the right, under those of other lines
    focusable: bool = False
    rule: bool = False  # Under the line

    def exits(self) -> Sequence[int]:
        """The keys that it offers for closing the dialog."""
        return ()

    def press(self, key: Key) -> None:
        return

    def width(self, canvas: Canvas, columns: Columns) -> int: ...

    def draw(self, canvas: Canvas, slot: Slot) -> None: ...


@dataclass
class Label(Field):
    body: str
    figures: tuple[str, ...] = ()
    align: Align = Align.LEFT
    bold: bool = False
    rule: bool = False
    focusable: bool = False
    prompt: str = ""

    def width(self, canvas: Canvas, columns: Columns) -> int:
        beside = columns.prompt * bool(self.prompt) + sum(columns.figures) * bool(self.figures)
        return canvas.measure(self.body, bold=self.bold) + beside

    def draw(self, canvas: Canvas, slot: Slot) -> None:
        row, columns, lit, way = slot
        if self.focusable:
            canvas.spot(row.widened(canvas.metrics.space), *way, Code.ENTER)
        if self.prompt:
            canvas.label(row, self.prompt, lit=lit)
            row = row._replace(x=row.x + columns.prompt, width=row.width - columns.prompt)
        if self.figures:
            row = row._replace(width=row.width - sum(columns.figures))
            x = row.right
            for figure, width in zip(self.figures, columns.figures, strict=False):
                canvas.label(row._replace(x=x, width=width), figure, Align.RIGHT, lit=lit)
                x += width
        canvas.label(row, self.body, self.align, bold=self.bold, lit=lit)


class _Stepped(Field):
    """A value between two arrows."""

    focusable = True

    def shown(self) -> str:
        raise NotImplementedError

    def forms(self) -> Sequence[str]:
        """What the line may come to show, so that the dialog keeps its size."""
        raise NotImplementedError

    def width(self, canvas: Canvas, columns: Columns) -> int:
        return columns.prompt + max(canvas.measure(f"◄ {form} ►") for form in self.forms())

    def draw(self, canvas: Canvas, slot: Slot) -> None:
        row, columns, lit, way = slot
        canvas.spot(row.widened(canvas.metrics.space), *way)
        canvas.label(row, self.prompt, lit=lit)
        left = row._replace(x=row.x + columns.prompt, width=canvas.measure("◄ "))
        value = row._replace(x=left.right, width=row.right - left.right)
        canvas.label(left, "◄" if lit else "", lit=lit)
        canvas.label(value, self.shown() + (" ►" if lit else ""), lit=lit)
        canvas.spot(left, *way, Code.LEFT)
        canvas.spot(value, *way, Code.RIGHT)


@dataclass
class Choice(_Stepped):
    """Left and right step through the options; a letter jumps to the next that it starts."""

    prompt: str = field()
    options: Sequence[str]
    value: int = 0
    widest: str = ""  # For options that are too many to measure

    def shown(self) -> str:
        return self.options[self.value]

    def forms(self) -> Sequence[str]:
        return [self.widest] if self.widest else self.options

    def press(self, key: Key) -> None:
        count = len(self.options)
        if key.code in (Code.LEFT, Code.RIGHT, Code.SPACE):
            self.value = (self.value + (-1 if key.code == Code.LEFT else 1)) % count
        elif letter := key.char.lower():
            onward = ((self.value + step) % count for step in range(1, count + 1))
            starts = (index for index in onward if self.options[index].lower().startswith(letter))
            self.value = next(starts, self.value)


@dataclass
class Number(_Stepped):
    """Digits are typed or stepped. The first one typed replaces a number that was offered."""

    prompt: str = field()
    most: int
    blank: str  # Shown when there is no number
    value: int | None = None
    _typing: bool = False

    def shown(self) -> str:
        return self.blank if self.value is None else str(self.value)

    def forms(self) -> Sequence[str]:
        return self.blank, "0" * len(str(self.most))

    def press(self, key: Key) -> None:
        value = self.value
        if key.code == Code.LEFT:
            self.value, self._typing = value - 1 if value else None, False
        elif key.code == Code.RIGHT:
            self.value, self._typing = 0 if value is None else min(value + 1, self.most), False
        elif key.code in (Code.BACKSPACE, Code.DELETE):
            shorter = (value or 0) // 10 if key.code == Code.BACKSPACE else 0
            self.value, self._typing = shorter or None, True
        elif key.char.isdecimal():
            longer = (value or 0) * 10 + int(key.char)
            self.value = longer if self._typing and longer <= self.most else int(key.char)
            self._typing = True


@dataclass
class Buttons(Field):
    buttons: tuple[tuple[str, str], ...]  # Each is a key's name and what it does

    def exits(self) -> Sequence[int]:
        return [Key.named(name).code for name, _ in self.buttons]

    def width(self, canvas: Canvas, columns: Columns) -> int:
        return canvas.measure(GAP.join(self._labels()))

    def draw(self, canvas: Canvas, slot: Slot) -> None:
        row = slot.row
        x = row.x + max(0, row.width - self.width(canvas, slot.columns)) // 2
        for label, code in zip(self._labels(), self.exits(), strict=True):
            area = row._replace(x=x, width=min(canvas.measure(label), row.right - x))
            canvas.label(area, label)
            canvas.spot(area, code)
            x = area.right + canvas.measure(GAP)

    def _labels(self) -> list[str]:
        return [f"{name.title()}: {meaning}" for name, meaning in self.buttons]
