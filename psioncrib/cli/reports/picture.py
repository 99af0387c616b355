"""Draws a picture in the terminal, two pixels to a character."""

from collections.abc import Iterator
from itertools import groupby

from rich.color import Color
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.segment import Segment
from rich.style import Style

from psioncrib.graphics.blocks import block_rows
from psioncrib.graphics.palette import PALETTES
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.rect import Rect

# For a terminal with no colour, these map each block character of grey or of black pixels to two
# substitutes. The first is Unicode, and the second is for a terminal that has only ASCII.
_GREYS = {"▀": "░'", "▄": "░.", " ": "▒:"}
_BLACKS = {"▀": '▀"', "▄": "▄o", " ": "  ", "█": "█#"}


class Preview:
    """A rich renderable that shows as much of the top left of a picture as fits."""

    def __init__(self, picture: Picture, most_rows: int) -> None:
        self.most_rows = most_rows
        self.picture = picture

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(self.picture.width, self.picture.width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        width = min(self.picture.width, options.max_width)
        part = self.picture.part(Rect(0, 0, width, min(self.picture.height, self.most_rows)))
        colours = _colours(console, options)
        for row in block_rows(part.inks(), seams=not colours):
            for (char, ink, paper, _), run in groupby(row):
                length = len(list(run))
                if colours:
                    yield Segment(char * length, Style.from_color(colours[ink], colours[paper]))
                else:
                    shade = paper if char == " " else ink
                    marks = _GREYS if shade is Ink.GREY else _BLACKS
                    yield Segment(marks[char][1 if options.ascii_only else 0] * length)
            yield Segment.line()


def _colours(console: Console, options: ConsoleOptions) -> list[Color]:
    if console.no_color or options.ascii_only or not console.color_system:
        return []
    if console.color_system in ("256", "truecolor"):
        return [Color.from_rgb(*shade) for shade in PALETTES["green"]]
    return [Color.parse(name) for name in ("white", "bright_black", "black")]
