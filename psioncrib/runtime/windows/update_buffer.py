"""gUPDATE OFF, under which changes wait to be shown, so that a game's pieces do not flicker."""

from psioncrib.runtime.core.keyboard import Keyboard
from psioncrib.runtime.windows.screen import ProgramScreen

_CAPACITY = 24  # The machine's buffer holds 15 to 29 changes, by their kind.


class UpdateBuffer:
    """Holds back changes by showing the screen copies of the windows from before them."""

    def __init__(self, keyboard: Keyboard, screen: ProgramScreen) -> None:
        self._keyboard = keyboard
        self._screen = screen
        self._windows = screen.windows
        self._holding = False
        self.room = 0  # When this many more changes are made, all are shown until the next `send`.

    def hold(self, holding: bool) -> None:
        self._holding = holding and self._screen.live
        self._keyboard.before_waiting = self.send if self._holding else None
        self.release()
        self.send()

    def count(self) -> None:
        self.room -= 1
        if not self.room:
            self.release()

    def send(self) -> None:
        """Show the changes so far, as the machine does for a key or an answer from the server."""
        if self._holding and self.room < _CAPACITY:
            for window in self._windows:
                window.before = window.snapshot() if window.visible else None
            self.room = _CAPACITY
            self._screen.changed()

    def release(self) -> None:
        self.room = 0
        for window in self._windows:
            if window.before:
                window.before = None
                self._screen.changed()
