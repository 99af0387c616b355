"""The two handhelds, and drawing on their screens."""

from typing import NamedTuple

from psioncrib.lcd.canvas import Canvas, Metrics
from psioncrib.lcd.font import Font, builtin
from psioncrib.lcd.frame import Frame, Ink, Rect


class Machine(NamedTuple):
    title: str
    font: str
    grey: bool
    metrics: Metrics

    @property
    def size(self) -> tuple[int, int]:
        return self.metrics.width, self.metrics.height

    def has_room_for(self, font: Font) -> bool:
        return font.height < self.metrics.pitch


MACHINES = {
    "s3": Machine(
        "Series 3",
        font="series3",
        grey=False,
        metrics=Metrics(240, 80, pitch=9, space=2, margin=4, edge=2, rule=3, shadow=1),
    ),
    "s3a": Machine(
        "Series 3a",
        font="series3a",
        grey=True,
        metrics=Metrics(480, 160, pitch=14, space=4, margin=8, edge=4, rule=5, shadow=3),
    ),
}


class PixelCanvas(Canvas):
    def __init__(self, machine: Machine, font: Font | None = None) -> None:
        """A `font` that is too tall for the machine gives way to our own."""
        super().__init__(machine.metrics)
        self.font = font if font and machine.has_room_for(font) else builtin(machine.font)
        self.frame = Frame(*machine.size, grey=machine.grey)

    def measure(self, text: str, *, bold: bool = False) -> int:
        return self.font.width(text, bold=bold)

    def write(self, x: int, y: int, text: str, *, bold: bool = False, lit: bool = False) -> None:
        top = y + (self.metrics.pitch - self.font.height + 1) // 2
        self.font.draw(self.frame, x, top, text, Ink.PAPER if lit else Ink.BLACK, bold=bold)

    def highlight(self, rect: Rect) -> None:
        self.frame.fill(rect)

    def panel(self, rect: Rect) -> None:
        shadow = self.metrics.shadow
        self.frame.fill(rect.moved(shadow, shadow), Ink.GREY)
        self.frame.fill(rect, Ink.PAPER)
        self.frame.outline(rect)

    def rule(self, x: int, y: int, width: int) -> None:
        self.frame.fill(Rect(x, y + self.metrics.rule // 2, width, 1))
