"""What the full-screen terminal code needs from the operating system."""

from enum import Enum, auto
from typing import Protocol

from psioncrib.displays.terminal.layout import WindowSize


class Signal(Enum):
    """Something that has happened to the terminal or the process, other than input."""

    RESIZED = auto()
    INTERRUPT = auto()  # Ctrl-C has come as a key.
    # Ctrl-Z has come as a key. The caller must restore the terminal, and call `suspend`.
    SUSPEND = auto()
    STOPPING = auto()  # Ctrl-Z has come as a signal, so our parent may have stopped already.
    CONTINUED = auto()  # Something else stopped us, and may have used the terminal since.


class Port(Protocol):
    """The keyboard, window size and signals of one operating system."""

    def take_keyboard(self) -> None:
        """Read each key as it is pressed, unechoed, keeping any that were typed ahead."""

    def release_keyboard(self) -> None: ...

    def window(self) -> WindowSize: ...

    def wait(self, timeout: float | None) -> str | Signal:
        """Return input, or "" if there is none yet. Raises SystemExit if there never will be."""

    def suspend(self, cause: Signal) -> None:
        """Stop until the shell brings us back."""

    def close(self) -> None: ...
