"""The messages of gIPRINT and BUSY: light text on black, in a corner of the screen."""

from enum import IntEnum

from psioncrib.graphics.rect import Rect
from psioncrib.ui.canvas import Canvas


class Corner(IntEnum):
    """The corners of the screen, numbered as in OPL."""

    TOP_LEFT = 0
    BOTTOM_LEFT = 1
    TOP_RIGHT = 2
    BOTTOM_RIGHT = 3


def draw_message(
    canvas: Canvas, text: str, corner: Corner = Corner.BOTTOM_RIGHT, *, blinked: bool = False
) -> None:
    """Draw a message in a corner. While a busy message is `blinked`, its box is empty."""
    sizes, screen = canvas.metrics, canvas.screen
    width = canvas.measure(text) + 2 * sizes.space
    width = width if sizes.hairline else min(width, screen.width)
    x = screen.width - width if corner in (Corner.TOP_RIGHT, Corner.BOTTOM_RIGHT) else 0
    y = screen.height - sizes.message if corner in (Corner.BOTTOM_LEFT, Corner.BOTTOM_RIGHT) else 0
    box = Rect(x, y, width, sizes.message)
    canvas.clear(box.inset(-sizes.hairline))
    canvas.highlight(box, rounded=True)
    if not blinked:
        canvas.label(box.widened(-sizes.space), text, lit=True)
