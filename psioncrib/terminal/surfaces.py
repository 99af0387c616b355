"""The glass of the LCD in each kind of display. A surface remembers what it last drew."""

from typing import Protocol

from rich.console import RenderableType
from rich.segment import Segments

from psioncrib.lcd.frame import Frame
from psioncrib.terminal.blocks import block_rows
from psioncrib.terminal.cells import Cell, Cells
from psioncrib.terminal.kitty import kitty
from psioncrib.terminal.layout import Layout
from psioncrib.terminal.patches import CellPatch, Rows, escape, move_to
from psioncrib.terminal.raster import Raster, rasterise
from psioncrib.terminal.sixel import sixel
from psioncrib.terminal.theme import Theme

# xterm keeps only the last 16 pictures, so a whole one must always be among them.
_MOST_SIXEL_STRIPS = 12


class Picture(Protocol):
    """Something to show. Only the form that the display needs is asked for."""

    def frame(self) -> Frame: ...

    def cells(self) -> Cells: ...


class CellSurface:
    """Text, and pixels as block characters."""

    def __init__(self, layout: Layout, theme: Theme) -> None:
        self._layout = layout
        self._theme = theme
        self._shown: Rows | None = None

    def update(self, picture: Picture) -> RenderableType | None:
        layout = self._layout
        if layout.display == "text":
            rows = picture.cells().rows
            if self._theme.coloured:
                rows = [[_seamless(cell, layout.window.unicode) for cell in row] for row in rows]
        else:
            colour = self._theme.coloured
            rows = block_rows(picture.frame(), layout.display, layout.scale, colour=colour)
        shown, self._shown = self._shown, rows
        return None if rows == shown else CellPatch(rows, shown, layout.glass, self._theme)


def _seamless(cell: Cell, unicode: bool) -> Cell:
    """Many fonts leave a gap above full and lower blocks, so we draw them with the background."""
    if cell.char == "█":
        return Cell(paper=cell.ink)
    return Cell("▀", cell.paper, cell.ink) if cell.char == "▄" and unicode else cell


class GraphicSurface:
    """Sixel and kitty pictures, which change by whole rows of cells."""

    def __init__(self, layout: Layout, theme: Theme, *, sixel_strips: bool) -> None:
        self._layout = layout
        self._palette = theme.palette
        self._most_strips = _MOST_SIXEL_STRIPS if sixel_strips else 0
        self._strips = 0
        self._shown: Raster | None = None

    def update(self, picture: Picture) -> RenderableType | None:
        glass = self._layout.glass
        raster = rasterise(picture.frame(), self._layout)
        changed = [
            row
            for row in range(glass.height)
            if not self._shown or self._rows(self._shown, row, row) != self._rows(raster, row, row)
        ]
        self._shown = raster
        if not changed:
            return None
        draw = self._kitty if self._layout.display == "kitty" else self._sixel
        return Segments(
            segment
            for row, codes in draw(raster, changed)
            for segment in (move_to(glass.x, glass.y + row), escape(codes))
        )

    def _kitty(self, raster: Raster, changed: list[int]) -> list[tuple[int, str]]:
        """Each row is an image of its own."""
        return [(row, kitty(self._rows(raster, row, row), self._palette, row)) for row in changed]

    def _sixel(self, raster: Raster, changed: list[int]) -> list[tuple[int, str]]:
        whole = 0, self._layout.glass.height - 1
        first, last = (changed[0], changed[-1]) if self._strips < self._most_strips else whole
        self._strips = 0 if (first, last) == whole else self._strips + 1
        return [(first, sixel(self._rows(raster, first, last), self._palette))]

    def _rows(self, raster: Raster, first: int, last: int) -> Raster:
        down = self._layout.cell_dots[1]
        return raster.strip(first * down, (last + 1) * down)
