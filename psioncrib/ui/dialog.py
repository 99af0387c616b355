"""Dialogs, which look and take keys as a Psion's do."""

from collections.abc import Sequence
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key, Modifier
from psioncrib.ui.canvas import Canvas, Panel, steps
from psioncrib.ui.fields import Button, Buttons, Field, RefusalError, TextLine, ValueArea


class _Question(NamedTuple):
    """A yes-or-no dialog that a field has opened in front of its own dialog."""

    dialog: "Dialog"
    closing_key: Key  # The key that was about to close the dialog behind.
    focus: int  # The focus that the dialog behind had then.


class Dialog:
    """A popup with a title and a column of fields, one of which may have the focus."""

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        *,
        focus: int = 0,
        position: tuple[int, int] = (0, 0),
    ) -> None:
        """`focus` counts only focusable lines.

        `position` is (x, y), each -1 for left or top, 0 for the centre, or 1 for right or bottom.
        """
        self.title = title
        self.fields = fields
        self.lines: list[Field] = [TextLine(title, Align.CENTRE, rule=True)] if title else []
        self.lines += fields
        self.focus = focus
        self.position = position
        # The indexes of the lines that can take the focus. `focus` is an index into this.
        self.focusable_lines = [index for index, line in enumerate(self.lines) if line.focusable]
        self.exits = [code for field in fields for code in field.exits()]
        self._typed_in = any(hasattr(field, "take") for field in fields)
        self.refusal_message = ""  # A message that says why the last key was refused.
        self._question: _Question | None = None

    @property
    def current(self) -> Field | None:
        return self.lines[self.focusable_lines[self.focus]] if self.focusable_lines else None

    @property
    def line_number(self) -> int:
        """The number of the line that has the focus, as DIALOG gives it."""
        return self.focusable_lines[self.focus] + 1 if self.focusable_lines else 1

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        """Handle a key, and return it if it closes the dialog.

        Those that do are Esc, a button's key, and Enter in a dialog that has no buttons.
        """
        self.refusal_message = ""
        self._follow(canvas)
        try:
            return self._answer(key, canvas) if self._question else self._press(key, canvas)
        except RefusalError as refusal:
            self.refusal_message = str(refusal)
            return None
        finally:
            self._follow(canvas)

    def keeps(self, key: Key) -> bool:
        """Return whether closing by this key keeps the changes."""
        cancels = (code for field in self.fields for code in field.cancels())
        return key.folded not in (Code.ESC, *cancels)

    def too_tall(self, canvas: Canvas) -> bool:
        """Return whether there are too many rows, or the lines between them make it too tall."""
        metrics, rows = canvas.metrics, sum(line.rows(canvas) for line in self.lines)
        room = canvas.screen.height + 2 * metrics.hairline
        return rows > metrics.dialog.most_rows or self.window(canvas).height > room

    def too_wide(self, canvas: Canvas) -> bool:
        return self._width(canvas, least=True) > canvas.screen.width + canvas.metrics.hairline

    def window(self, canvas: Canvas, within: Rect | None = None) -> Rect:
        """Return the dialog's rectangle, placed `within` an area or else on the whole screen."""
        sizes, room, hang = canvas.metrics.dialog, within or canvas.screen, canvas.metrics.hairline
        rows = sum(line.rows(canvas) for line in self.lines)
        width = min(self._width(canvas), room.width + 2 * hang)
        height = sizes.top + rows * canvas.metrics.pitch + sizes.bottom
        height += len(self._ruled(canvas)) * sizes.rule
        x = _offset(self.position[0], room.width - width, hang)
        y = _offset(self.position[1], room.height - height, hang)
        return Rect(room.x + x, room.y + y, width, height)

    def draw(self, canvas: Canvas, within: Rect | None = None) -> None:
        sizes, window = canvas.metrics.dialog, self.window(canvas, within)
        ruled, indent = self._ruled(canvas), self._bullet_room(canvas)
        # A stray click must not throw away what was typed.
        canvas.click_area(within or canvas.screen, *(() if self._typed_in else (Code.ESC,)))
        canvas.click_area(window, *(() if self.focusable_lines or self.exits else (Code.ENTER,)))
        canvas.panel(window, Panel.DIALOG, dim=bool(self._question))
        if self._typed_in and not self.exits:
            canvas.frame_buttons(window, {"Esc": Code.ESC, "Enter": Code.ENTER})
        slots = self._slots(canvas, window)
        for index, (line, slot) in enumerate(zip(self.lines, slots, strict=True)):
            row = slot.area._replace(x=window.x, width=window.width)
            if line.prompt:
                _draw_prompt(canvas, row.extended(-sizes.left - indent, -sizes.right), line, slot)
            line.follow(canvas, slot.area)
            line.draw(canvas, slot)
            if index in ruled:
                rule = row.extended(*(-inset for inset in sizes.rule_inset))
                under = row.y + line.rows(canvas) * row.height
                canvas.rule(rule.x, under + sizes.rule_at, rule.width)
        if self._question:
            self._question.dialog.draw(canvas)
        elif self.current:
            self.current.draw_over(canvas, slots[self.focusable_lines[self.focus]])

    def _press(self, key: Key, canvas: Canvas) -> Key | None:
        current = self.current
        if current and current.is_open:
            current.press(key, canvas)
        elif key.char and Modifier.PSION in key.modifiers:
            pass
        elif key.folded in (Code.ESC, *(self.exits or [Code.ENTER])):
            return self._close(key) if self.keeps(key) else key
        elif current and not current.press(key, canvas):
            moves: dict[int, int] = {Code.UP: self.focus - 1, Code.DOWN: self.focus + 1}
            moves |= {Code.PAGEUP: 0, Code.PAGEDOWN: -1}
            if key.code in moves:
                current.leave()
                self.focus = moves[key.code] % len(self.focusable_lines)
                if self.current and self.current is not current:
                    self.current.arrive()
        return None

    def _close(self, key: Key, first: int = 0) -> Key | None:
        """Check the fields from `first`, and return `key` if all pass.

        A field that fails, or that asks a question, gets the focus.
        """
        focus = self.focus
        if self.current and not first:
            self.current.check()
        for stop in range(first, len(self.focusable_lines)):
            self.focus = stop
            if question := self.lines[self.focusable_lines[stop]].check():
                answers = Buttons([Button("No", ord("n")), Button("Yes", ord("y"))])
                self._question = _Question(Dialog(question, [answers]), key, focus)
                return None
        self.focus = focus
        return key

    def _answer(self, key: Key, canvas: Canvas) -> Key | None:
        assert self._question
        question, closing_key, focus = self._question
        if answer := question.press(key, canvas):
            self._question = None
            if answer.folded == ord("y"):
                first, self.focus = self.focus + 1, focus
                return self._close(closing_key, first)
        return None

    def _follow(self, canvas: Canvas) -> None:
        """Let each line scroll, to keep its own cursor in sight."""
        slots = self._slots(canvas, self.window(canvas))
        for line, slot in zip(self.lines, slots, strict=True):
            line.follow(canvas, slot.area)

    def _slots(self, canvas: Canvas, window: Rect) -> list[ValueArea]:
        sizes, pitch, ruled = canvas.metrics.dialog, canvas.metrics.pitch, self._ruled(canvas)
        row = window._replace(y=window.y + sizes.top, height=pitch)
        row, indent = row.extended(-sizes.left, -sizes.right), self._bullet_room(canvas)
        prompts, values = self._columns(canvas)
        if values > (room := row.width - indent - prompts):
            values = max(room + sizes.gap - sizes.squeezed_gap, 0)
        slots = []
        for index, line in enumerate(self.lines):
            stop = self.focusable_lines.index(index) if line.focusable else None
            way = () if stop is None else steps(self.focus, stop, Code.UP, Code.DOWN)
            area = row._replace(x=row.right - values, width=values) if line.in_column else row
            if line.focusable and not line.in_column:
                area = row.moved(indent, 0)
            slots.append(ValueArea(area, stop == self.focus, way))
            row = row.moved(0, line.rows(canvas) * pitch + (sizes.rule if index in ruled else 0))
        return slots

    def _columns(self, canvas: Canvas, *, least: bool = False) -> tuple[int, int]:
        """Return the width of the prompts' column, with its gap, and that of the values'."""
        prompted = [line for line in self.lines if line.in_column]
        if not prompted:
            return 0, 0
        prompts = max(canvas.measure(line.prompt) for line in prompted)
        values = (0 if least and line.shrinks else line.width(canvas) for line in prompted)
        sizes = canvas.metrics.dialog
        prompt_width = prompts + sizes.gap if prompts else sizes.least
        return prompt_width, max(values)

    def _width(self, canvas: Canvas, *, least: bool = False) -> int:
        sizes = canvas.metrics.dialog
        across = (line for line in self.lines if not (line.in_column or (least and line.shrinks)))
        widths = (line.width(canvas) for line in across)
        content = max([sizes.least, sum(self._columns(canvas, least=least)), *widths])
        return sizes.left + self._bullet_room(canvas) + content + sizes.right

    def _bullet_room(self, canvas: Canvas) -> int:
        return canvas.metrics.dialog.bullet if self.focusable_lines else 0

    def _ruled(self, canvas: Canvas) -> list[int]:
        ruled = [index for index, line in enumerate(self.lines) if line.rule]
        return ruled if canvas.metrics.dialog.every_rule else ruled[-1:]


def _offset(side: int, spare: int, overhang: int) -> int:
    """Return a dialog's place along one axis, for dPOSITION's -1, 0 or 1."""
    if side:
        return spare + overhang if side > 0 else -overhang
    return int(spare / 2)  # The machine rounds towards zero.


def text_room(canvas: Canvas) -> int:
    """Return the width of the widest line of plain text that is wholly on the screen."""
    sizes = canvas.metrics.dialog
    return canvas.screen.width - sizes.left - sizes.right - sizes.slack


def _draw_prompt(canvas: Canvas, row: Rect, line: Field, slot: ValueArea) -> None:
    indent = canvas.measure(line.indent)
    prompt = canvas.placed(row, line.indent + line.prompt, Align.LEFT)
    if slot.focused:
        canvas.highlight(prompt.extended(*canvas.metrics.dialog.prompt_highlight), rounded=True)
    if line.focusable:
        canvas.bullet(prompt, lit=slot.focused)
        canvas.click_area(row, *slot.focus_keys)
    canvas.label(prompt.extended(-indent, 0), line.prompt, lit=slot.focused)
