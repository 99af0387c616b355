"""What a terminal reports."""

from dataclasses import dataclass

KEY_NAMES = (
    *("left", "right", "up", "down", "enter", "esc", "tab", "space", "backspace", "delete"),
    *("home", "end", "pageup", "pagedown"),
    *(f"f{number}" for number in range(1, 13)),
)


@dataclass(frozen=True)
class Key:
    """`name` is one of `KEY_NAMES`, or a printable character as itself."""

    name: str


@dataclass(frozen=True)
class Click:
    """The left button went down on the LCD: at a frame's pixel or, if `cells`, at a cell."""

    x: int
    y: int
    cells: bool


@dataclass(frozen=True)
class Redraw:
    """The screen must be shown again: after a resize, Ctrl-L or a return from Ctrl-Z."""


Event = Key | Click | Redraw
