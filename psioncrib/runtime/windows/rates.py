"""How long a Series 3a takes to draw an area in one plane, as measured on its ROM."""

from typing import NamedTuple


class Rate(NamedTuple):
    """The microseconds that one kind of drawing takes for each row, and for each pixel."""

    row: int
    pixel: float


CLEARING = Rate(60, 0.04)
FILLING = Rate(62, 0.085)
INVERTING = Rate(66, 0.55)
OUTLINING = Rate(40, 0.0)
BORDERING = Rate(63, 0.0)
BEVELLING = Rate(170, 0.0)
BUTTON_DRAWING = Rate(330, 0.25)
COPYING = Rate(62, 0.74)
SHIFTED_COPYING = Rate(68, 1.3)  # The source and the target start at different bits of a byte.
PATTERNING = Rate(85, 1.15)
SCROLLING_UPRIGHT = Rate(160, 1.37)
SCROLLING_SIDEWAYS = Rate(345, 2.1)
SPRITE_MOVING = Rate(75, 1.5)
OPENING_WINDOW = Rate(200, 0.75)
