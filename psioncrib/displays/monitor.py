"""What a host needs of a terminal or a desktop window."""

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
    """The user wants to go."""


InputEvent = Key | Click | Redraw | Leave
Hints = Sequence[tuple[str, str]]


class Showable(Protocol):
    """Something to show. Only the form that the display needs is asked for."""

    def picture(self) -> Picture: ...

    def cells(self, blocks: str = "half") -> Cells: ...


class Monitor(Protocol):
    """After a `Redraw` or a `set_` call, `show` the picture again. It is also a `ui` Display."""

    @property
    def name(self) -> str: ...

    @property
    def identity(self) -> str: ...

    @property
    def too_small(self) -> bool:
        """Whether a notice stands in for the picture."""

    @property
    def tells_releases(self) -> bool:
        """Whether each key that goes down is also seen to come up."""

    def set_display(self, name: str) -> str | None: ...

    def set_machine(self, machine: Machine) -> str | None: ...

    def show(self, drawable: Showable, *, palette: str, hints: Hints = ()) -> None: ...

    def read(self, timeout: float | None = None) -> InputEvent | None:
        """The next, or None after `timeout` seconds."""

    def post(self, happening: InputEvent) -> None:
        """For `read` to give next. A signal's handler may call this."""


def key_of_hint(name: str) -> Key | None:
    """What a click on a hint stands for, if it names just one key."""
    try:
        return Key.named(name.lower()) if name.isascii() else None
    except KeyError:
        return None
