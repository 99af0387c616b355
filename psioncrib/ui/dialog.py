"""Dialogs, laid out and worked as on the machine."""

from collections.abc import Sequence

from psioncrib.formats.dtext import Align
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key, Modifier
from psioncrib.ui.canvas import Canvas, Panel, steps
from psioncrib.ui.fields import Field, Label, Slot


class Dialog:
    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        *,
        focus: int = 0,
        position: tuple[int, int] = (0, 0),
    ) -> None:
        """`focus` counts only the lines that can take it. `position` is as in dPOSITION."""
        self.title = title
        self.fields = fields
        self.lines: list[Field] = [Label(title, Align.CENTRE, rule=bool(fields))] if title else []
        self.lines += fields
        self.focus = focus
        self.position = position
        self.stops = [index for index, line in enumerate(self.lines) if line.focusable]
        self._buttons = [code for field in fields for code in field.exits()]

    @property
    def current(self) -> Field | None:
        return self.lines[self.stops[self.focus]] if self.stops else None

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        """Esc and the buttons close it. With no buttons, so does Enter."""
        if key.char and Modifier.PSION in key.modifiers:
            return None
        if key.char and key.folded in self._buttons:
            return key
        if self.current and self.current.press(key, canvas):
            return None
        if key.code in (Code.ESC, *(self._buttons or [Code.ENTER])):
            return key
        if self.stops and key.code in (Code.UP, Code.DOWN):
            self.focus = (self.focus + (-1 if key.code == Code.UP else 1)) % len(self.stops)
        elif self.stops and key.code in (Code.PAGEUP, Code.PAGEDOWN):
            self.focus = 0 if key.code == Code.PAGEUP else len(self.stops) - 1
        return None

    def too_tall(self, canvas: Canvas) -> bool:
        return sum(line.rows(canvas) for line in self.lines) > canvas.metrics.dialog.most_rows

    def too_wide(self, canvas: Canvas) -> bool:
        return self._width(canvas) > canvas.screen.width + _overhang(canvas)

    def window(self, canvas: Canvas, within: Rect | None = None) -> Rect:
        sizes, room, hang = canvas.metrics.dialog, within or canvas.screen, _overhang(canvas)
        rows = sum(line.rows(canvas) for line in self.lines)
        width = min(self._width(canvas), room.width + hang)
        height = sizes.top + rows * canvas.metrics.pitch + sizes.bottom
        height += len(self._ruled(canvas)) * sizes.rule
        # The machine rounds towards zero.
        x, y = (
            int(spare / 2) if not side else spare + hang if side > 0 else -hang
            for side, spare in zip(
                self.position, (room.width - width, room.height - height), strict=True
            )
        )
        return Rect(room.x + x, room.y + y, width, height)

    def draw(self, canvas: Canvas, within: Rect | None = None) -> None:
        sizes, pitch = canvas.metrics.dialog, canvas.metrics.pitch
        window, ruled = self.window(canvas, within), self._ruled(canvas)
        canvas.spot(within or canvas.screen, Code.ESC)
        canvas.spot(window, *(() if self.stops or self._buttons else (Code.ENTER,)))
        canvas.panel(window, Panel.DIALOG)
        row = window._replace(y=window.y + sizes.top, height=pitch)
        row, indent = row.reaching(-sizes.left, -sizes.right), sizes.bullet * bool(self.stops)
        prompts, values = self._columns(canvas)
        values = min(values, row.width - indent - prompts)
        focused = None
        for index, line in enumerate(self.lines):
            stop = self.stops.index(index) if line.focusable else None
            way = () if stop is None else steps(self.focus, stop, Code.UP, Code.DOWN)
            area = row._replace(x=row.right - values, width=values) if line.prompt else row
            if line.focusable and not line.prompt:
                area = row.moved(indent, 0)
            slot = Slot(area, stop == self.focus, way)
            if line.prompt:
                _draw_prompt(canvas, row.reaching(-indent, 0), line, slot)
            line.draw(canvas, slot)
            focused = slot if slot.focused else focused
            row = row.moved(0, line.rows(canvas) * pitch)
            if index in ruled:
                rule = window.reaching(*(-inset for inset in sizes.rule_inset))
                canvas.rule(rule.x, row.y + sizes.rule_at, rule.width)
                row = row.moved(0, sizes.rule)
        if self.current and focused:
            self.current.draw_over(canvas, focused)

    def _columns(self, canvas: Canvas) -> tuple[int, int]:
        """The widths of the prompts, with the gap after them, and of the values beside them."""
        prompted = [line for line in self.lines if line.prompt]
        if not prompted:
            return 0, 0
        prompts = max(canvas.measure(line.prompt) for line in prompted)
        return prompts + canvas.metrics.dialog.gap, max(line.width(canvas) for line in prompted)

    def _width(self, canvas: Canvas) -> int:
        sizes = canvas.metrics.dialog
        across = (line.width(canvas) for line in self.lines if not line.prompt)
        content = max([sum(self._columns(canvas)), *across])
        return sizes.left + sizes.bullet * bool(self.stops) + content + sizes.right

    def _ruled(self, canvas: Canvas) -> list[int]:
        ruled = [index for index, line in enumerate(self.lines) if line.rule]
        return ruled if canvas.metrics.dialog.every_rule else ruled[-1:]


def text_room(canvas: Canvas) -> int:
    """The widest line of plain text that is wholly on the screen."""
    sizes = canvas.metrics.dialog
    return canvas.screen.width - sizes.left - sizes.right - sizes.slack


def _overhang(canvas: Canvas) -> int:
    """A window's clear margin may lie off the screen. Cells have none."""
    return int(canvas.metrics.pitch > 1)


def _draw_prompt(canvas: Canvas, row: Rect, line: Field, slot: Slot) -> None:
    prompt = canvas.placed(row, line.prompt, Align.LEFT)
    if slot.focused:
        canvas.highlight(prompt.reaching(*canvas.metrics.dialog.lit_prompt), rounded=True)
    if line.focusable:
        canvas.bullet(prompt, lit=slot.focused)
        canvas.spot(row, *slot.way)
    canvas.label(prompt, line.prompt, lit=slot.focused)
