"""The LCD as characters, for windows too small to show its pixels."""

from typing import NamedTuple

from psioncrib.graphics.picture import Ink
from psioncrib.graphics.rect import Rect

TEXT_SIZE = (80, 20)


class Cell(NamedTuple):
    """One character on the screen, with its colours."""

    char: str = " "
    ink: Ink = Ink.BLACK
    paper: Ink = Ink.PAPER
    bold: bool = False


class Cells:
    """A grid of cells. Drawing that falls off it is cut, and noted in `clipped` for the tests."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.rows = [[Cell()] * width for _ in range(height)]
        self.clipped: list[Rect] = []

    def write(
        self,
        x: int,
        y: int,
        text: str,
        ink: Ink = Ink.BLACK,
        paper: Ink = Ink.PAPER,
        bold: bool = False,
    ) -> int:
        """Put one character in each cell, and return the next column."""
        columns, rows = self._visible(Rect(x, y, len(text), 1))
        if rows:
            for column in columns:
                self.rows[y][column] = Cell(text[column - x], ink, paper, bold)
        return x + len(text)

    def fill(self, rect: Rect, cell: Cell) -> None:
        columns, rows = self._visible(rect)
        if columns:
            for row in rows:
                self.rows[row][columns.start : columns.stop] = [cell] * len(columns)

    def text(self) -> str:
        """Return the characters alone, a line to each row."""
        return "\n".join("".join(cell.char for cell in row) for row in self.rows)

    def _visible(self, rect: Rect) -> tuple[range, range]:
        drawn = rect.width > 0 and rect.height > 0
        if drawn and not Rect(0, 0, self.width, self.height).encloses(rect):
            self.clipped.append(rect)
        return (
            range(max(rect.x, 0), min(rect.right, self.width)),
            range(max(rect.y, 0), min(rect.bottom, self.height)),
        )
