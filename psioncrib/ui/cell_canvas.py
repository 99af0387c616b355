"""Dialogs and menus in characters."""

from collections.abc import Mapping

from psioncrib.graphics.cells import TEXT_SIZE, Cell, Cells
from psioncrib.graphics.picture import Ink
from psioncrib.graphics.rect import Rect
from psioncrib.ui.canvas import Canvas, Metrics

# A border is its top, middle and bottom rows, three characters each.
LIGHT, ROUNDED, HEAVY = ("┌─┐", "│ │", "└─┘"), ("╭─╮", "│ │", "╰─╯"), ("▄▄▄", "█ █", "▀▀▀")


class CellCanvas(Canvas):
    def __init__(self, spelling: Mapping[int, int] | None = None) -> None:
        """`spelling` swaps characters for others as they are written."""
        super().__init__(Metrics(*TEXT_SIZE, pitch=1, space=1, margin=3, edge=1, rule=1, shadow=1))
        self.cells = Cells(*TEXT_SIZE)
        self._spelling = spelling or {}

    def measure(self, text: str, *, bold: bool = False) -> int:
        return len(text)

    def write(self, x: int, y: int, text: str, *, bold: bool = False, lit: bool = False) -> None:
        ink, paper = (Ink.PAPER, Ink.BLACK) if lit else (Ink.BLACK, Ink.PAPER)
        self.cells.write(x, y, text.translate(self._spelling), ink, paper, bold)

    def highlight(self, rect: Rect) -> None:
        self.cells.fill(rect, Cell(" ", Ink.PAPER, Ink.BLACK))

    def panel(self, rect: Rect) -> None:
        self.cells.fill(Rect(rect.right, rect.y + 1, 1, rect.height - 1), Cell("█", Ink.GREY))
        self.cells.fill(Rect(rect.x + 1, rect.bottom, rect.width, 1), Cell("▀", Ink.GREY))
        self.box(rect, LIGHT)

    def rule(self, x: int, y: int, width: int) -> None:
        row = self.cells.rows[y]
        left = "├" if row[x].char == "│" else "─"
        right = "┤" if row[x + width - 1].char == "│" else "─"
        self.write(x, y, left + "─" * (width - 2) + right)

    def box(self, rect: Rect, border: tuple[str, str, str], *, lit: bool = False) -> None:
        top, middle, bottom = border
        for y, row in enumerate([top, *[middle] * (rect.height - 2), bottom], rect.y):
            self.write(rect.x, y, row[0] + row[1] * (rect.width - 2) + row[2], lit=lit)
