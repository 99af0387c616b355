"""Runs a program in real time, in a terminal or a desktop window."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime, timedelta

from psioncrib.displays.monitor import Click, InputEvent, Leave, Monitor
from psioncrib.displays.terminal.environment import Environment
from psioncrib.displays.terminal.session import TerminalUse, open_terminal
from psioncrib.keys import Key
from psioncrib.machines import Machine
from psioncrib.ui.program import Hints, HostClosed, Screen

# Seconds
_FRAME = 1 / 30
_SLACK = 0.01  # How far a program may run ahead of the real machine, or behind it
# A busy program gets at least this many times as long as its frames take to show.
_PROGRAMS_SHARE = 3


def open_monitor(
    machine: Machine, display: str, title: str, use: TerminalUse, *, fall_back: bool = False
) -> AbstractContextManager[Monitor]:
    """With `fall_back`, which suits a saved setting, a display that cannot be shown is "auto"."""
    if display == "window":
        from psioncrib.displays.desktop import open_window

        return open_window(machine, title)
    environment = Environment.of_process(use.without_one)
    return open_terminal(environment, machine, display, use, fall_back=fall_back)


class LiveHost:
    """Frames are dropped so that a slow terminal does not hold up a busy program."""

    def __init__(
        self,
        monitor: Monitor,
        clock: Callable[[], float] = time.monotonic,
        date: datetime | None = None,
    ) -> None:
        """`date` is when the program takes it to be as it starts."""
        self.display = monitor
        self.screen: Screen | None = None
        self.real_speed = True
        self._clock = clock
        self._ahead = date - datetime.now() if date else timedelta()
        self._start = self._next_frame = self._busy_until = clock()
        self._stale = False
        self._answering = False  # A key has come since the last frame.
        self._roused = False  # The program has something to attend to, other than a key.
        self._keys: deque[Key] = deque()

    def now(self) -> float:
        return self._clock() - self._start

    def date(self) -> datetime:
        return datetime.now() + self._ahead

    def show(self, screen: Screen) -> None:
        self.screen, self._stale = screen, True

    def wait(self, timeout: float | None) -> Key | None:
        if timeout is None or (timeout > 0 and self._answering):
            self._next_frame = self._clock()  # There is time to spare, or someone is waiting.
        if not self._keys:
            self._pump(None if timeout is None else self._clock() + timeout, for_key=True)
        self._roused = False
        if not self._keys:
            return None
        self._answering = True
        return self._keys.popleft()

    def spend(self, seconds: float) -> None:
        now = self._clock()
        self._busy_until = max(self._busy_until, now - _SLACK) + seconds * self.real_speed
        if self._busy_until > now + _SLACK or (self._stale and now >= self._next_frame):
            self._pump(self._busy_until, for_key=False)

    def _pump(self, deadline: float | None, *, for_key: bool) -> None:
        """Show frames and gather keys. Time stands still while the window is too small."""
        while True:
            if self._stale and self._clock() >= self._next_frame:
                self._present()
            times = (
                None if self.display.too_small else deadline,
                self._next_frame if self._stale else None,
                self._attend(),
            )
            if for_key and (self._keys or self._roused):
                return
            until = min((each for each in times if each is not None), default=None)
            if happening := self.display.read(
                None if until is None else max(until - self._clock(), 0)
            ):
                self._take(happening)
            over = deadline is not None and self._clock() >= deadline
            if (for_key and self._keys) or (over and not self.display.too_small):
                return

    def _take(self, happening: InputEvent) -> None:
        if isinstance(happening, Key):
            self._keys.append(happening)
        elif isinstance(happening, Leave):
            raise HostClosed
        elif isinstance(happening, Click) and self.screen:
            self._present()  # What is clicked on must be what the program shows now.
            for key in self.screen.keys_at(happening.x, happening.y):
                self._keys += key, key.released()
        else:
            self._stale, self._next_frame = True, self._clock()

    def _attend(self) -> float | None:
        """Do whatever of the host's own is due, and say when more will be."""
        return None

    def _hints(self, screen: Screen) -> Hints:
        return screen.hints()

    def _present(self) -> None:
        began = self._clock()
        if (screen := self.screen) and self._stale:
            self.display.show(screen, palette=screen.palette, hints=self._hints(screen))
        self._stale = self._answering = False
        self._next_frame = began + max(_FRAME, (self._clock() - began) * (1 + _PROGRAMS_SHARE))
