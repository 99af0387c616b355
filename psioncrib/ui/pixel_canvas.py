"""Dialogs and menus in pixels."""

from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.rect import Rect
from psioncrib.machines import S3, S3A, Machine
from psioncrib.ui.canvas import Canvas, Metrics
from psioncrib.ui.font import Font, builtin

_METRICS = {
    S3: Metrics(*S3.size, pitch=9, space=2, margin=4, edge=2, rule=3, shadow=1),
    S3A: Metrics(*S3A.size, pitch=14, space=4, margin=8, edge=4, rule=5, shadow=3),
}


def tallest_font(machine: Machine) -> int:
    return _METRICS[machine].pitch - 1


class PixelCanvas(Canvas):
    def __init__(self, machine: Machine, font: Font | None = None) -> None:
        """A `font` that is too tall for the machine gives way to our own."""
        super().__init__(_METRICS[machine])
        fits = font and font.height <= tallest_font(machine)
        self.font = font if font and fits else builtin("series3a" if machine.grey else "series3")
        self.picture = Picture.blank(*machine.size, grey=machine.grey)

    def measure(self, text: str, *, bold: bool = False) -> int:
        return self.font.width(text, bold=bold)

    def write(self, x: int, y: int, text: str, *, bold: bool = False, lit: bool = False) -> None:
        top = y + (self.metrics.pitch - self.font.height + 1) // 2
        self.font.draw(self.picture, x, top, text, Ink.PAPER if lit else Ink.BLACK, bold=bold)

    def highlight(self, rect: Rect) -> None:
        self.picture.fill(rect)

    def panel(self, rect: Rect) -> None:
        shadow = self.metrics.shadow
        self.picture.fill(rect.moved(shadow, shadow), Ink.GREY)
        self.picture.fill(rect, Ink.PAPER)
        self.picture.outline(rect)

    def rule(self, x: int, y: int, width: int) -> None:
        self.picture.fill(Rect(x, y + self.metrics.rule // 2, width, 1))
