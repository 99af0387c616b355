"""Series 3 dialogs: a title over lines. Up and down move, and a key that is an exit closes it."""

from collections.abc import Sequence
from itertools import zip_longest

from psioncrib.formats.dtext import Align
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas, steps
from psioncrib.ui.fields import GAP, Columns, Field, Slot


class Dialog:
    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        *,
        focus: int = 0,
        mark: str = "",
        exits: Sequence[int] = (),
    ) -> None:
        """`focus` counts only the fields that can take it. `mark` goes beside the title.

        Esc, the buttons and `exits` close it. With no buttons, so does Enter.
        """
        self.title = title
        self.fields = fields
        self.mark = mark
        self.focus = focus
        self.stops = [index for index, field in enumerate(fields) if field.focusable]
        self._buttons = [code for field in fields for code in field.exits()]
        self._exits = {Code.ESC, *(self._buttons or [Code.ENTER]), *exits}

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        if key.folded in self._exits:
            return key
        if not self.stops:
            return None
        if key.code in (Code.UP, Code.DOWN):
            self.focus = (self.focus + (-1 if key.code == Code.UP else 1)) % len(self.stops)
        elif key.code in (Code.HOME, Code.PAGEUP):
            self.focus = 0
        elif key.code in (Code.END, Code.PAGEDOWN):
            self.focus = len(self.stops) - 1
        else:
            self.fields[self.stops[self.focus]].press(key)
        return None

    def height(self, canvas: Canvas) -> int:
        sizes = canvas.metrics
        rules = 1 + sum(field.rule for field in self.fields)
        return 2 * sizes.edge + (1 + len(self.fields)) * sizes.pitch + rules * sizes.rule

    def draw(self, canvas: Canvas, *, least_width: int = 0) -> None:
        sizes, columns = canvas.metrics, self._columns(canvas)
        title_width = canvas.measure(self.title, bold=True)
        if self.mark:
            title_width += 2 * canvas.measure(" " + self.mark)
        widths = [least_width, title_width, *(each.width(canvas, columns) for each in self.fields)]
        width = min(max(widths), text_room(canvas))
        outer, height = width + 2 * sizes.margin, self.height(canvas)
        panel = Rect((sizes.width - outer) // 2, (sizes.height - height) // 2, outer, height)
        canvas.spot(canvas.screen, Code.ESC)
        canvas.spot(panel, *(() if self.stops or self._buttons else (Code.ENTER,)))
        canvas.panel(panel)
        heading = Rect(panel.x + sizes.margin, panel.y + sizes.edge, width, sizes.pitch)
        canvas.label(heading, self.title, Align.CENTRE, bold=True)
        canvas.label(heading, self.mark, Align.RIGHT)
        canvas.rule(panel.x, heading.bottom, panel.width)
        self.draw_fields(canvas, heading.moved(0, sizes.pitch + sizes.rule))

    def draw_fields(self, canvas: Canvas, row: Rect) -> None:
        """Draw the fields alone, the first of them in `row`."""
        sizes, columns = canvas.metrics, self._columns(canvas)
        for index, field in enumerate(self.fields):
            stop = self.stops.index(index) if field.focusable else None
            way = () if stop is None else steps(self.focus, stop, Code.UP, Code.DOWN)
            if stop == self.focus:
                canvas.highlight(row.widened(sizes.space))
            field.draw(canvas, Slot(row, columns, stop == self.focus, way))
            row = row.moved(0, sizes.pitch)
            if field.rule:
                canvas.rule(row.x - sizes.margin, row.y, row.width + 2 * sizes.margin)
                row = row.moved(0, sizes.rule)

    def _columns(self, canvas: Canvas) -> Columns:
        prompts = (canvas.measure(field.prompt + GAP) for field in self.fields if field.prompt)
        figures = zip_longest(*(field.figures for field in self.fields), fillvalue="")
        return Columns(
            max(prompts, default=0),
            [max(canvas.measure(GAP + figure) for figure in column) for column in figures],
        )


def text_room(canvas: Canvas) -> int:
    """The widest line that a dialog can hold."""
    sizes = canvas.metrics
    return sizes.width - 2 * (sizes.margin + sizes.shadow)
