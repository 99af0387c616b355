"""The interface of a *monitor*: a terminal or window that shows a screen and reads input.

The *LCD* is the handheld's screen. A *display* is a way of drawing it, such as sixel graphics or
text. *Hints* are the legend of keys under the screen, each with what it does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from psioncrib.graphics.cells import Cells
from psioncrib.graphics.picture import Picture
from psioncrib.keys import Key
from psioncrib.machines import Machine


@dataclass(frozen=True)
class Click:
    """The left button went down on the LCD: at a pixel or, in the text display, at a cell."""

    x: int
    y: int


@dataclass(frozen=True)
class Redraw:
    """The screen must be shown again: after a resize, Ctrl-L or a return from Ctrl-Z."""


@dataclass(frozen=True)
class Leave:
    """The user has pressed Ctrl-C, or closed the window."""


InputEvent = Key | Click | Redraw | Leave
Hints = Sequence[tuple[str, str]]  # Keys, and what each does


class Showable(Protocol):
    """A screen that can be drawn as pixels or as characters, whichever the display needs."""

    def picture(self) -> Picture: ...

    def cells(self, blocks: str = "half") -> Cells: ...


class Monitor(Protocol):
    """A terminal or a desktop window. Call `show` again after a `Redraw` or a `set_` method."""

    @property
    def name(self) -> str: ...

    @property
    def identity(self) -> str: ...

    @property
    def too_small(self) -> bool:
        """Whether the window is too small for the picture, and shows a notice instead."""

    @property
    def tells_releases(self) -> bool:
        """Whether each key that goes down is also seen to come up."""

    def set_display(self, name: str) -> str | None: ...

    def set_machine(self, machine: Machine) -> str | None: ...

    def show(self, drawable: Showable, *, palette: str, hints: Hints = ()) -> None: ...

    def read(self, timeout: float | None = None) -> InputEvent | None:
        """Return the next event, or None after `timeout` seconds."""

    def post(self, event: InputEvent) -> None:
        """Queue an event for `read`. A signal handler may call this."""


def key_of_hint(name: str) -> Key | None:
    """Return the key that a click on a hint presses, or None if it names no single key."""
    try:
        return Key.named(name.lower()) if name.isascii() else None
    except KeyError:
        return None
