"""What dialogs and menus are drawn on, so that one layout serves both pixels and characters."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Key


class Metrics(NamedTuple):
    """A canvas's sizes, in its own unit: pixels or character cells."""

    width: int
    height: int
    pitch: int  # From one line of text to the next
    space: int  # Between text and the end of its highlight
    margin: int  # From a panel's side to its text
    edge: int  # From a panel's top or bottom to its text
    rule: int  # The height that a rule takes, with the air around it
    shadow: int


class Canvas(ABC):
    """`cut` notes text that had to be shortened, for the tests."""

    def __init__(self, metrics: Metrics) -> None:
        self.metrics = metrics
        self.screen = Rect(0, 0, metrics.width, metrics.height)
        self.cut: list[str] = []
        self._spots: list[tuple[Rect, tuple[Key, ...]]] = []

    @abstractmethod
    def measure(self, text: str, *, bold: bool = False) -> int: ...

    @abstractmethod
    def write(self, x: int, y: int, text: str, *, bold: bool = False, lit: bool = False) -> None:
        """Draw a line whose top is at `y`. `lit` text goes on a highlight."""

    @abstractmethod
    def highlight(self, rect: Rect) -> None: ...

    @abstractmethod
    def panel(self, rect: Rect) -> None:
        """A blank box with a border, and a shadow outside `rect`."""

    @abstractmethod
    def rule(self, x: int, y: int, width: int) -> None:
        """A level line, in the band `metrics.rule` high whose top is at `y`."""

    def label(
        self,
        area: Rect,
        text: str,
        align: Align = Align.LEFT,
        *,
        bold: bool = False,
        lit: bool = False,
    ) -> None:
        """Write one line within `area`, shortened with an ellipsis if it must be."""
        if self.measure(text, bold=bold) > area.width:
            self.cut.append(text)
            while text and self.measure(text + "…", bold=bold) > area.width:
                text = text[:-1]
            text += "…"
        slack = area.width - self.measure(text, bold=bold)
        self.write(area.x + (0, slack, slack // 2)[align], area.y, text, bold=bold, lit=lit)

    def wrap(self, text: str, width: int) -> list[str]:
        """Break text at spaces, and within a word only if it is wider than a line."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.measure(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for char in word:
                if lines[-1] and self.measure(lines[-1] + char) > width:
                    lines.append("")
                lines[-1] += char
        return lines

    def spot(self, rect: Rect, *codes: int) -> None:
        """Make a click in `rect` stand for some keys. Later spots hide earlier ones."""
        self._spots.append((rect, tuple(map(Key, codes))))

    def keys_at(self, x: int, y: int) -> tuple[Key, ...]:
        return next((keys for rect, keys in reversed(self._spots) if rect.contains(x, y)), ())


def steps(start: int, end: int, back: int, forward: int) -> tuple[int, ...]:
    """The keys that move a cursor from one place in a list to another."""
    return (forward,) * (end - start) + (back,) * (start - end)
