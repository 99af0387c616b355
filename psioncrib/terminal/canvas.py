"""Dialogs and menus in characters."""

from psioncrib.lcd.canvas import Canvas, Metrics
from psioncrib.lcd.frame import Ink, Rect
from psioncrib.terminal.cells import TEXT_SIZE, Cell, Cells

LIGHT, ROUNDED, HEAVY = "┌┐└┘─│", "╭╮╰╯─│", "┏┓┗┛━┃"

# Red suits are hollow, as on the LCD.
_HOLLOW = str.maketrans("♥♦", "♡♢")


class CellCanvas(Canvas):
    def __init__(self) -> None:
        super().__init__(Metrics(*TEXT_SIZE, pitch=1, space=1, margin=3, edge=1, rule=1, shadow=1))
        self.cells = Cells(*TEXT_SIZE)

    def measure(self, text: str, *, bold: bool = False) -> int:
        return len(text)

    def write(self, x: int, y: int, text: str, *, bold: bool = False, lit: bool = False) -> None:
        ink, paper = (Ink.PAPER, Ink.BLACK) if lit else (Ink.BLACK, Ink.PAPER)
        self.cells.write(x, y, text.translate(_HOLLOW), ink, paper, bold)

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

    def box(self, rect: Rect, lines: str, *, lit: bool = False) -> None:
        """A blank box, with a border in `LIGHT`, `ROUNDED` or `HEAVY` lines."""
        top_left, top_right, bottom_left, bottom_right, level, upright = list(lines)
        inside = rect.width - 2
        self.write(rect.x, rect.y, top_left + level * inside + top_right, lit=lit)
        for y in range(rect.y + 1, rect.bottom - 1):
            self.write(rect.x, y, upright + " " * inside + upright, lit=lit)
        self.write(rect.x, rect.bottom - 1, bottom_left + level * inside + bottom_right, lit=lit)
