"""The interface between a program and its host. A program reads no clock or terminal itself."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Protocol

from psioncrib.keys import Key
from psioncrib.machines import Machine

if TYPE_CHECKING:
    from psioncrib.graphics.cells import Cells
    from psioncrib.graphics.picture import Picture

DISPLAYS = ("auto", "kitty", "sixel", "octants", "sextants", "half", "text", "window")
Hints = Sequence[tuple[str, str]]  # These are keys and what they do, the most useful first.


class HostClosed(BaseException):
    """The script has ended, or the user has left. No handler of errors may swallow it."""


class Screen(Protocol):
    """What a program shows now. The host asks only for the form that its display needs."""

    @property
    def palette(self) -> str: ...

    def hints(self) -> Hints: ...

    def picture(self) -> "Picture": ...

    def cells(self, blocks: str = "half") -> "Cells":
        """Return the screen as characters.

        `blocks` is the finest block characters that the display has: "half", "sextants" or
        "octants".
        """

    def keys_at(self, x: int, y: int) -> Sequence[Key]:
        """Return the keys that a click presses.

        `x` and `y` are in pixels if `picture` was called last, and in cells if `cells` was.
        """


class Display(Protocol):
    """The part of a live host that a program's settings can change."""

    @property
    def name(self) -> str:
        """The name of the display in use, which is never "auto"."""

    @property
    def identity(self) -> str:
        """Text that tells one of a user's terminals from another."""

    def set_display(self, name: str) -> str | None:
        """Change display and return None, or else change nothing and return a short reason."""

    def set_machine(self, machine: Machine) -> str | None:
        """Show another machine. If the chosen display no longer fits, use "auto" and say why."""


class Host(Protocol):
    """What gives a program its time and keys, and shows its screen: live, or from a script."""

    @property
    def display(self) -> Display | None: ...

    def now(self) -> float:
        """Return the seconds since the program began."""

    def date(self) -> datetime:
        """Return the local date and time, with no zone."""

    def show(self, screen: Screen) -> None:
        """Say that the screen has changed. It is cheap: the host draws it later, or never."""

    def wait(self, timeout: float | None) -> Key | None:
        """Return the next key, or None after `timeout` seconds. May raise `HostClosed`."""

    def spend(self, seconds: float) -> None:
        """Account for work that would take the real machine so long. May raise `HostClosed`."""
