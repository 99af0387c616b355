"""gUPDATE OFF, under which changes wait to be shown, so that a game's pieces do not flicker."""

from psioncrib.runtime.core.keyboard import Keyboard
from psioncrib.runtime.windows.screen import ProgramScreen

_CAPACITY = 24  # The machine's buffer holds 15 to 29 changes, by their kind.


class UpdateBuffer:
    """Holds back changes: the screen shows copies of the windows as they were before them."""

    def __init__(self, keyboard: Keyboard, screen: ProgramScreen) -> None:
        self._keyboard = keyboard
        self._screen = screen
        self._windows = screen.windows
        self._holding = False
        self.room = 0  # The changes that can still be held back. At zero, drawing shows at once.

    def hold(self, holding: bool) -> None:
        """Start or stop holding back changes."""
        self._holding = holding and self._screen.live
        self._keyboard.before_waiting = self.flush_and_hold if self._holding else None
        self.flush()
        self.flush_and_hold()

    def count(self) -> None:
        """Count one change. A full buffer is shown."""
        self.room -= 1
        if not self.room:
            self.flush()

    def flush_and_hold(self) -> None:
        """Show the changes so far, and hold back later ones.

        The machine does this when the program waits for a key, or asks the window server something.
        """
        if self._holding and self.room < _CAPACITY:
            for window in self._windows:
                window.frozen_copy = window.snapshot() if window.visible else None
            self.room = _CAPACITY
            self._screen.changed()

    def flush(self) -> None:
        """Show every change, and hold no more back until the next `flush_and_hold`."""
        self.room = 0
        for window in self._windows:
            if window.frozen_copy:
                window.frozen_copy = None
                self._screen.changed()
