"""Series 3 dialogs: a title over lines. Up and down move, Enter accepts and Esc cancels."""

from collections.abc import Sequence
from itertools import zip_longest

from psioncrib.lcd.canvas import Align, Canvas, steps
from psioncrib.lcd.frame import Rect
from psioncrib.lcd.lines import Buttons, Field, Line, Text
from psioncrib.lcd.window import Verdict

GAP = "   "


class Dialog:
    def __init__(
        self, title: str, lines: Sequence[Line], *, focus: int = 0, mark: str = ""
    ) -> None:
        """`focus` counts only the lines that can take it. `mark` goes beside the title."""
        self.title = title
        self.lines = lines
        self.mark = mark
        self.focus = focus
        self.pressed = ""  # The key that accepted the dialog
        self._fields = [line for line in lines if isinstance(line, Field)]
        self._stops = [
            index
            for index, line in enumerate(lines)
            if isinstance(line, Field) or (isinstance(line, Text) and line.selectable)
        ]

    @property
    def current(self) -> Line | None:
        return self.lines[self._stops[self.focus]] if self._stops else None

    def press(self, key: str, canvas: Canvas) -> Verdict | None:
        last = len(self._stops) - 1
        if key == "esc":
            return Verdict.CANCEL
        rows = [line.buttons for line in self.lines if isinstance(line, Buttons)]
        if key == "enter" or any(key in dict(row) for row in rows):
            self.pressed = key
            return Verdict.ACCEPT
        if key in ("up", "down") and self._stops:
            self.focus = (self.focus + (-1 if key == "up" else 1)) % len(self._stops)
        elif key in ("home", "pageup", "end", "pagedown") and self._stops:
            self.focus = 0 if key in ("home", "pageup") else last
        elif isinstance(self.current, Field):
            self.current.press(key)
        return None

    def state(self) -> list[int]:
        return [self.focus, *(field.value for field in self._fields)]

    def restore(self, state: Sequence[int]) -> None:
        if state and self._stops:
            self.focus = state[0] % len(self._stops)
        for field, value in zip(self._fields, state[1:], strict=False):
            field.restore(value)

    def height(self, canvas: Canvas) -> int:
        sizes = canvas.metrics
        rules = 1 + sum(isinstance(line, Text) and line.rule for line in self.lines)
        return 2 * sizes.edge + (1 + len(self.lines)) * sizes.pitch + rules * sizes.rule

    def draw(self, canvas: Canvas, *, least_width: int = 0) -> None:
        sizes = canvas.metrics
        title_width = canvas.measure(self.title, bold=True)
        if self.mark:
            title_width += 2 * canvas.measure(" " + self.mark)
        widths = [least_width, title_width, *(self._width(canvas, line) for line in self.lines)]
        width = min(max(widths), text_room(canvas))
        outer, height = width + 2 * sizes.margin, self.height(canvas)
        panel = Rect((sizes.width - outer) // 2, (sizes.height - height) // 2, outer, height)
        canvas.spot(canvas.screen, "esc")
        asks = self._stops or any(isinstance(line, Buttons) for line in self.lines)
        canvas.spot(panel, *(() if asks else ("enter",)))
        canvas.panel(panel)
        heading = Rect(panel.x + sizes.margin, panel.y + sizes.edge, width, sizes.pitch)
        canvas.label(heading, self.title, Align.CENTRE, bold=True)
        canvas.label(heading, self.mark, Align.RIGHT)
        canvas.rule(panel.x, heading.bottom, panel.width)
        self.draw_lines(canvas, heading.moved(0, sizes.pitch + sizes.rule))

    def draw_lines(self, canvas: Canvas, row: Rect) -> None:
        """Draw the lines alone, the first of them in `row`."""
        sizes = canvas.metrics
        for index, line in enumerate(self.lines):
            bar = row.widened(sizes.space)
            focused = index in self._stops and self._stops[self.focus] == index
            way: tuple[str, ...] = ()
            if index in self._stops:
                way = steps(self.focus, self._stops.index(index), "up", "down")
                canvas.spot(bar, *way, *(() if isinstance(line, Field) else ("enter",)))
            if focused:
                canvas.highlight(bar)
            if isinstance(line, Buttons):
                _draw_buttons(canvas, row, line)
            elif isinstance(line, Text):
                self._draw_text(canvas, row, line, focused)
            else:
                self._draw_field(canvas, row, line, focused, way)
            row = row.moved(0, sizes.pitch)
            if isinstance(line, Text) and line.rule:
                canvas.rule(row.x - sizes.margin, row.y, row.width + 2 * sizes.margin)
                row = row.moved(0, sizes.rule)

    def _width(self, canvas: Canvas, line: Line) -> int:
        if isinstance(line, Buttons):
            return canvas.measure(GAP.join(map(_button, line.buttons)))
        if isinstance(line, Text):
            columns = sum(self._column_widths(canvas)) if line.columns else 0
            return canvas.measure(line.text, bold=line.bold) + columns
        return self._prompt_width(canvas) + max(canvas.measure(f"◄ {x} ►") for x in line.forms)

    def _prompt_width(self, canvas: Canvas) -> int:
        return max(canvas.measure(field.text + GAP) for field in self._fields)

    def _column_widths(self, canvas: Canvas) -> list[int]:
        rows = [line.columns for line in self.lines if isinstance(line, Text)]
        columns = zip_longest(*rows, fillvalue="")
        return [max(canvas.measure(GAP + cell) for cell in column) for column in columns]

    def _draw_text(self, canvas: Canvas, row: Rect, line: Text, lit: bool) -> None:
        if line.columns:
            widths = self._column_widths(canvas)
            row = row._replace(width=row.width - sum(widths))
            x = row.right
            for cell, width in zip(line.columns, widths, strict=False):
                canvas.label(row._replace(x=x, width=width), cell, Align.RIGHT, lit=lit)
                x += width
        canvas.label(row, line.text, line.align, bold=line.bold, lit=lit)

    def _draw_field(
        self, canvas: Canvas, row: Rect, field: Field, lit: bool, way: tuple[str, ...]
    ) -> None:
        canvas.label(row, field.text, lit=lit)
        left = row._replace(x=row.x + self._prompt_width(canvas), width=canvas.measure("◄ "))
        value = row._replace(x=left.right, width=row.right - left.right)
        canvas.label(left, "◄" if lit else "", lit=lit)
        canvas.label(value, field.shown + (" ►" if lit else ""), lit=lit)
        canvas.spot(left, *way, "left")
        canvas.spot(value, *way, "right")


def text_room(canvas: Canvas) -> int:
    """The widest line that a dialog can hold."""
    sizes = canvas.metrics
    return sizes.width - 2 * (sizes.margin + sizes.shadow)


def _button(button: tuple[str, str]) -> str:
    key, meaning = button
    return f"{key.title()}: {meaning}"


def _draw_buttons(canvas: Canvas, row: Rect, line: Buttons) -> None:
    x = row.x + max(0, row.width - canvas.measure(GAP.join(map(_button, line.buttons)))) // 2
    for button in line.buttons:
        area = row._replace(x=x, width=min(canvas.measure(_button(button)), row.right - x))
        canvas.label(area, _button(button))
        canvas.spot(area, button[0])
        x = area.right + canvas.measure(GAP)
