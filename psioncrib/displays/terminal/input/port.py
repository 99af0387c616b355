"""What the session needs from the operating system."""

from enum import Enum, auto
from typing import Protocol

from psioncrib.displays.terminal.layout import WindowSize


class Signal(Enum):
    RESIZED = auto()
    INTERRUPT = auto()  # Ctrl-C, where it comes as a key
    # Ctrl-Z: the session must leave the terminal and call `suspend`.
    SUSPEND = auto()
    # The same, but sent as a signal, so that whatever started us may have stopped already.
    STOPPING = auto()
    # Something else stopped us, and may have used the terminal since.
    CONTINUED = auto()


class Port(Protocol):
    def take_keyboard(self) -> None:
        """Read each key as it is pressed, unechoed, keeping any that were typed ahead."""

    def release_keyboard(self) -> None: ...

    def window(self) -> WindowSize: ...

    def wait(self, timeout: float | None) -> str | Signal:
        """Input, or "" if there is none yet. Raises `SystemExit` if there never will be."""

    def suspend(self, cause: Signal) -> None:
        """Stop until the shell brings us back."""

    def close(self) -> None: ...
