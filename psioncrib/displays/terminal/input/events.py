"""What a terminal reports."""

from dataclasses import dataclass

from psioncrib.keys import Key


@dataclass(frozen=True)
class Click:
    """The left button went down on the LCD: at a pixel or, in the text display, at a cell."""

    x: int
    y: int


@dataclass(frozen=True)
class Redraw:
    """The screen must be shown again: after a resize, Ctrl-L or a return from Ctrl-Z."""


Event = Key | Click | Redraw
