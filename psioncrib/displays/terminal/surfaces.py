"""Draws the handheld's screen (the LCD) in characters or in graphics.

A *surface* remembers the last frame, and sends only what has changed.
"""

from rich.console import RenderableType
from rich.segment import Segments

from psioncrib.displays.monitor import Showable
from psioncrib.displays.terminal.abilities import Known
from psioncrib.displays.terminal.encoders.kitty import kitty
from psioncrib.displays.terminal.encoders.patches import CellPatch, Rows, escape, move_to
from psioncrib.displays.terminal.encoders.raster import Raster, rasterise, stretched
from psioncrib.displays.terminal.encoders.sixel import sixel
from psioncrib.displays.terminal.layout import Layout
from psioncrib.displays.terminal.theme import Theme
from psioncrib.graphics.blocks import block_rows, seamless

# After this many partial updates (strips), the whole picture is sent again. xterm keeps only the
# last 16 pictures, and a whole one must be among them.
_MOST_SIXEL_STRIPS = 12


class CellSurface:
    """Draws the LCD in characters: as text, or with its pixels as blocks."""

    def __init__(self, layout: Layout, theme: Theme) -> None:
        self._layout = layout
        self._theme = theme
        self._shown: Rows | None = None

    def update(self, drawable: Showable) -> RenderableType | None:
        layout = self._layout
        if layout.display == "text":
            rows = drawable.cells(layout.blocks).rows
            if self._theme.coloured:
                unicode = layout.window.unicode
                rows = [[seamless(cell, unicode=unicode) for cell in row] for row in rows]
        else:
            inks = [stretched(row, layout.scale) for row in drawable.picture().inks()]
            inks = [row for row in inks for _ in range(layout.scale)]
            rows = block_rows(inks, layout.display, colour=self._theme.coloured, seams=False)
        shown, self._shown = self._shown, rows
        return None if rows == shown else CellPatch(rows, shown, layout.glass, self._theme)


class GraphicSurface:
    """Draws the LCD as sixel or kitty pictures, which it updates by whole rows of cells."""

    def __init__(self, layout: Layout, theme: Theme, known: Known) -> None:
        self._layout = layout
        self._palette = theme.palette
        self._most_strips = _MOST_SIXEL_STRIPS if known.sixel_strips else 0
        self._whole_bands = known.sixel_spills
        self._strips = 0
        self._shown: Raster | None = None

    def update(self, drawable: Showable) -> RenderableType | None:
        glass = self._layout.glass
        raster = rasterise(drawable.picture(), self._layout)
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
        """Encode each changed row as an image of its own."""
        return [(row, kitty(self._rows(raster, row, row), self._palette, row)) for row in changed]

    def _sixel(self, raster: Raster, changed: list[int]) -> list[tuple[int, str]]:
        whole = 0, self._layout.glass.height - 1
        first, last = (changed[0], changed[-1]) if self._strips < self._most_strips else whole
        self._strips = 0 if (first, last) == whole else self._strips + 1
        strip = self._rows(raster, first, last)
        return [
            (first, sixel(strip.in_whole_bands() if self._whole_bands else strip, self._palette))
        ]

    def _rows(self, raster: Raster, first: int, last: int) -> Raster:
        down = self._layout.cell_dots[1]
        return raster.strip(first * down, (last + 1) * down)
