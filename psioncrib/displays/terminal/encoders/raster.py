"""Scales the handheld's screen to the terminal's pixels, for the graphics protocols."""

from dataclasses import dataclass, replace

from psioncrib.displays.terminal.layout import Layout
from psioncrib.graphics.picture import Picture


@dataclass(frozen=True)
class Raster:
    """Rows of pixels, a byte each, scaled in height but not yet in width, which is less work.

    The encoder stretches each row by `scale`, and puts it `left` pixels into a blank row that is
    `width` pixels wide.
    """

    lines: tuple[bytes, ...]
    scale: int
    left: int
    width: int

    def strip(self, top: int, bottom: int) -> "Raster":
        return replace(self, lines=self.lines[top:bottom])

    def in_whole_bands(self) -> "Raster":
        """Return a copy with blank lines added below, up to a multiple of a sixel's height."""
        paper = (bytes(len(self.lines[0])),) * (-len(self.lines) % 6)
        return replace(self, lines=self.lines + paper)


def rasterise(picture: Picture, layout: Layout) -> Raster:
    """Return the picture with a blank margin, out to the edges of the cells that it covers."""
    paper = bytes(picture.width)
    across, down = layout.cell_dots
    left, top = layout.origin
    lines = [paper] * top
    for row in picture.inks():
        lines += [row] * layout.scale
    lines += [paper] * (layout.glass.height * down - len(lines))
    return Raster(tuple(lines), layout.scale, left, layout.glass.width * across)


def stretched(line: bytes, scale: int) -> bytes:
    """Return a line with each byte repeated `scale` times."""
    if scale == 1:
        return line
    wide = bytearray(len(line) * scale)
    for offset in range(scale):
        wide[offset::scale] = line
    return bytes(wide)
