"""What dialogs, menus and readers have in common."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Protocol

from psioncrib.lcd.canvas import Canvas
from psioncrib.lcd.frame import Rect


class Verdict(Enum):
    ACCEPT = auto()
    CANCEL = auto()


class Window(Protocol):
    def press(self, key: str, canvas: Canvas) -> Verdict | None:
        """Take a key. None means that the window stays open. `canvas` is only measured."""

    def draw(self, canvas: Canvas) -> None: ...

    def state(self) -> list[int]:
        """Where the user has got to."""

    def restore(self, state: Sequence[int]) -> None:
        """Go back to a `state`. Any list is safe, as it may come from a file."""


def draw_notice(canvas: Canvas, text: str) -> None:
    """A message in the bottom right corner, like OPL's gIPRINT."""
    sizes = canvas.metrics
    width = min(canvas.measure(text) + 2 * sizes.space, sizes.width)
    bar = Rect(sizes.width - width, sizes.height - sizes.pitch, width, sizes.pitch)
    canvas.highlight(bar)
    canvas.label(bar.widened(-sizes.space), text, lit=True)
