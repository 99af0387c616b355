"""Draws a picture in the terminal, two pixels to a character."""

from collections.abc import Iterator
from itertools import groupby, zip_longest

from rich.color import Color
from rich.console import Console, ConsoleOptions
from rich.measure import Measurement
from rich.segment import Segment
from rich.style import Style

from psioncrib.formats.picture import WHITE, Picture
from psioncrib.terminal.palette import PALETTES

# Without colour, by the shade of the upper pixel and then of the lower: white, grey, black.
BLOCKS = (" ░▄", "░▒▄", "▀▀█")
ASCII = (" .o", "':o", '""#')


class Preview:
    """As much of the top left of a picture as fits."""

    def __init__(self, picture: Picture, most_rows: int) -> None:
        self.most_rows = most_rows
        self.picture = picture

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(self.picture.black.width, self.picture.black.width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        rows = [row[: options.max_width] for row in self.picture.shades()[: self.most_rows]]
        colours = _colours(console, options)
        marks = ASCII if options.ascii_only else BLOCKS
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[WHITE]):
            for (top, bottom), run in groupby(zip_longest(upper, lower, fillvalue=WHITE)):
                length = len(list(run))
                if colours:
                    style = Style.from_color(colours[top], colours[bottom])
                    yield Segment((" " if top == bottom else "▀") * length, style)
                else:
                    yield Segment(marks[top][bottom] * length)
            yield Segment.line()


def _colours(console: Console, options: ConsoleOptions) -> list[Color]:
    if console.no_color or options.ascii_only or not console.color_system:
        return []
    if console.color_system in ("256", "truecolor"):
        return [Color.from_rgb(*shade) for shade in PALETTES["green"]]
    return [Color.parse(name) for name in ("white", "bright_black", "black")]
