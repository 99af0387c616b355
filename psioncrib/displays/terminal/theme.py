"""The styles of the LCD and its case, for as many colours as the terminal has.

The *LCD* is the handheld's screen. *Ink* is a cell's foreground shade, and *paper* its background.
"""

from collections.abc import Iterable
from itertools import product
from typing import Literal

from rich.color import Color
from rich.console import COLOR_SYSTEMS
from rich.segment import Segment
from rich.style import Style

from psioncrib.displays.terminal.charset import Charset
from psioncrib.graphics.palette import CASE, LETTERING, PALETTES, Palette
from psioncrib.graphics.picture import Ink

# These are rich's names for its colour systems. None stands for NO_COLOR.
Colours = Literal["truecolor", "256", "standard"] | None

_UNCOLOURED = Palette((255, 255, 255), (128, 128, 128), (0, 0, 0))
# With 16 colours the shades are named, since rich would round two of them to the same colour.
_STANDARD_PAPER = {"amber": "yellow"}


class Theme:
    """The styles for rich. `cells` has one for each (ink, paper, bold) of the LCD."""

    def __init__(self, palette: str, colours: Colours, *, unicode: bool) -> None:
        self.coloured = colours is not None
        self.palette = PALETTES[palette] if self.coloured else _UNCOLOURED
        self._system = COLOR_SYSTEMS[colours or "standard"]
        self.charset = Charset(unicode=unicode)
        if colours == "standard":
            names = _STANDARD_PAPER.get(palette, "white"), "bright_black", "black"
            shades = [Color.parse(name) for name in names]
            case, lettering = Color.parse("bright_black"), Color.parse("bright_white")
        else:
            shades = [Color.from_rgb(*shade) for shade in self.palette]
            case, lettering = Color.from_rgb(*CASE), Color.from_rgb(*LETTERING)

        self.cells = {
            (ink, paper, bold): _uncoloured(ink, paper, bold)
            if colours is None
            # With 16 colours, bold black is often drawn grey.
            else Style(
                color=shades[ink], bgcolor=shades[paper], bold=bold and colours != "standard"
            )
            for ink, paper, bold in product(Ink, Ink, (False, True))
        }
        self.case = Style(color=lettering, bgcolor=case)
        self.maker = Style(color=lettering, bgcolor=case, bold=True)
        self.edge = Style(color=case)
        self.margin = Style(color=shades[Ink.PAPER], bgcolor=case)
        self.key = self.maker if self.coloured else Style(reverse=True)

    def render(self, segments: Iterable[Segment]) -> str:
        return "".join(
            style.render(text, color_system=self._system) if style else text
            for text, style, _ in segments
        )


def _uncoloured(ink: Ink, paper: Ink, bold: bool) -> Style:
    """Return a cell's style under NO_COLOR, where the terminal's own background is the paper."""
    return Style(reverse=paper != Ink.PAPER, dim=(paper or ink) == Ink.GREY, bold=bold)
