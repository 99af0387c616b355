"""The LCD as the window's own pixels, for the graphics protocols."""

from dataclasses import dataclass, replace

from psioncrib.lcd.frame import Frame
from psioncrib.terminal.layout import Layout


@dataclass(frozen=True)
class Raster:
    """Lines of `Ink` values, scaled downwards already but not yet across, which is less work.

    Each is to be stretched by `scale`, and put `left` pixels into `width` pixels of paper.
    """

    lines: tuple[bytes, ...]
    scale: int
    left: int
    width: int

    def strip(self, top: int, bottom: int) -> "Raster":
        return replace(self, lines=self.lines[top:bottom])


def rasterise(frame: Frame, layout: Layout) -> Raster:
    """The whole glass: the frame, and paper out to the edges of the cells."""
    pixels = frame.inks().tobytes()
    paper = bytes(frame.width)
    across, down = layout.cell_dots
    left, top = layout.origin
    lines = [paper] * top
    for at in range(0, len(pixels), frame.width):
        lines += [pixels[at : at + frame.width]] * layout.scale
    lines += [paper] * (layout.glass.height * down - len(lines))
    return Raster(tuple(lines), layout.scale, left, layout.glass.width * across)
