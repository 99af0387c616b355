"""Draws the handheld's case around its screen, and the legend of keys, where they fit.

The screen is the *LCD* or *glass*. Its background is the *paper*, and its dark pixels are *ink*. A
*hint* is one key of the legend, with what it does.
"""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.segment import Segment, Segments
from rich.style import Style

from psioncrib.displays.monitor import Hints, key_of_hint
from psioncrib.displays.terminal.encoders.patches import escape, move_to
from psioncrib.displays.terminal.layout import GRAPHICS, Layout
from psioncrib.displays.terminal.theme import Theme
from psioncrib.graphics.picture import Ink
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Key

_SIDE = 2  # The width of the case's sides, in columns
_HINT_GAP = 2  # The columns between hints


class Case:
    """The handheld's case, as a rich renderable. `hint_line` draws the hints, which change."""

    def __init__(self, layout: Layout, theme: Theme, advice: str = "") -> None:
        """`advice` is a line of text that goes on the foot of the case, if there is room."""
        self._advice = advice
        self._layout = layout
        self._theme = theme
        glass, window = layout.glass, layout.window
        above, below = glass.y, window.rows - glass.bottom
        # With no colour there is no paper to frame, and the case would look like ink.
        self._drawn = theme.coloured and above > 0
        # Graphics bring their own margin of paper.
        margins = self._drawn and layout.display not in GRAPHICS
        self._margin = 1 if margins and glass.x > _SIDE else 0
        self._side = min(glass.x, _SIDE) if self._drawn else 0
        self._halves = window.unicode
        self._margin_rows = 1 if margins and self._halves and above > 1 and below > 3 else 0
        reach = self._side + self._margin
        rows = self._margin_rows + 1 if self._drawn else 0
        self._body = Rect(
            glass.x - reach, glass.y - rows, glass.width + 2 * reach, glass.height + 2 * rows
        )
        self._hint_row = min(self._body.bottom + 1, window.rows - 1) if below else None
        self._buttons: list[tuple[Rect, str]] = []

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        if self._drawn:
            yield from self._case()
        foot = self._body.bottom - 1 if self._drawn else self._body.bottom
        room = self._layout.glass.bottom <= foot < (self._hint_row or 0)
        if room and 0 < len(self._advice) <= self._body.width:
            yield move_to(self._body.x + (self._body.width - len(self._advice)) // 2, foot)
            yield Segment(self._advice, self._theme.case if self._drawn else None)

    def _case(self) -> Iterator[Segment]:
        theme, body, glass = self._theme, self._body, self._layout.glass
        yield from self._name_plate()
        yield from self._bar(body.bottom - 1, " ", theme.case)
        if self._margin_rows:
            yield from self._bar(glass.y - 1, "▄", theme.margin, inset=self._side)
            yield from self._bar(glass.bottom, "▀", theme.margin, inset=self._side)
        yield from self._sides()
        if self._halves and self._hint_row != body.bottom:
            # The outer half rows stop short, which rounds the corners.
            inset = 1 if self._side else 0
            yield from self._bar(body.bottom, "▀", theme.edge, inset=inset)
            if body.y > 0 and not self._margin_rows:
                yield from self._bar(body.y - 1, "▄", theme.edge, inset=inset)

    def hint_line(self, hints: Hints) -> Segments:
        """Draw as many hints as fit, centred under the case."""
        if self._hint_row is None:
            return Segments([])
        columns = self._layout.window.columns
        hints = list(hints)
        while hints and _hints_width(hints) > columns:
            hints.pop()
        segments = [move_to(0, self._hint_row), escape("\x1b[2K")]
        self._buttons = []
        x = (columns - _hints_width(hints)) // 2
        for key, meaning in hints:
            width = _hints_width([(key, meaning)])
            self._buttons.append((Rect(x, self._hint_row, width, 1), key))
            segments += [
                move_to(x, self._hint_row),
                Segment(f" {key} ".translate(self._theme.charset), self._theme.key),
                Segment(f" {meaning}".translate(self._theme.charset)),
            ]
            x += width + _HINT_GAP
        return Segments(segments)

    def beside_glass(self) -> Segments:
        """Redraw the case to the right of the LCD and below it, where some sixels erase it."""
        if not self._drawn:
            return Segments([])
        return Segments([*self._sides(), *self._bar(self._body.bottom - 1, " ", self._theme.case)])

    def key_at(self, x: int, y: int) -> Key | None:
        """Return the key for a click on this cell, if it holds a hint that names one key."""
        return next(
            (key_of_hint(key) for place, key in self._buttons if place.contains(x, y)), None
        )

    def _name_plate(self) -> Iterator[Segment]:
        body = self._body
        indent = max(self._side, 1)
        model = self._layout.machine.title
        yield from self._bar(body.y, " ", self._theme.case)
        yield move_to(body.x + indent, body.y)
        yield Segment("P S I O N", self._theme.maker)
        yield move_to(body.right - indent - len(model), body.y)
        yield Segment(model, self._theme.case)

    def _sides(self) -> Iterator[Segment]:
        body, glass = self._body, self._layout.glass
        side = Segment(" " * self._side, self._theme.case)
        margin = Segment(" " * self._margin, self._theme.cells[Ink.BLACK, Ink.PAPER, False])
        if self._side:
            for y in range(body.y + 1, body.bottom - 1):
                yield from (move_to(body.x, y), side, move_to(body.right - self._side, y), side)
        if self._margin:
            for y in range(glass.y, glass.bottom):
                yield from (move_to(glass.x - 1, y), margin, move_to(glass.right, y), margin)

    def _bar(self, y: int, char: str, style: Style, inset: int = 0) -> Iterator[Segment]:
        yield move_to(self._body.x + inset, y)
        yield Segment(char * (self._body.width - 2 * inset), style)


def _hints_width(hints: Hints) -> int:
    return sum(cell_len(f" {key}  {meaning}") + _HINT_GAP for key, meaning in hints) - _HINT_GAP
