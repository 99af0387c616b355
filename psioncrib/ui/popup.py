"""What dialogs, menus and readers have in common."""

from typing import Protocol

from psioncrib.graphics.rect import Rect
from psioncrib.keys import Key
from psioncrib.ui.canvas import Canvas


class Popup(Protocol):
    def press(self, key: Key, canvas: Canvas) -> Key | None:
        """Take a key, and give it back if it closes the popup. `canvas` is only measured."""

    def draw(self, canvas: Canvas) -> None: ...


def draw_notice(canvas: Canvas, text: str) -> None:
    """A message in the bottom right corner, like OPL's gIPRINT."""
    sizes = canvas.metrics
    width = min(canvas.measure(text) + 2 * sizes.space, sizes.width)
    bar = Rect(sizes.width - width, sizes.height - sizes.pitch, width, sizes.pitch)
    canvas.highlight(bar)
    canvas.label(bar.widened(-sizes.space), text, lit=True)
