"""Runs a program in real time, in a terminal, a desktop window or a web page."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from psioncrib.displays.monitor import Click, InputEvent, Leave, Monitor
from psioncrib.keys import Key
from psioncrib.machines import Machine
from psioncrib.ui.program import Hints, HostClosed, Screen

if TYPE_CHECKING:
    from psioncrib.displays.terminal.session import TerminalUse

_FRAME_SECONDS = 1 / 30
_SLACK = 0.01  # A program may run this many seconds ahead of the real machine.
# A busy program that is held up, as by a slow frame, may catch up by this many seconds.
_MOST_BEHIND = 0.1
# Between frames, a busy program runs for at least this many times as long as a frame takes to show.
_PROGRAMS_SHARE = 3


def open_monitor(
    machine: Machine, display: str, title: str, use: "TerminalUse", *, fall_back: bool = False
) -> AbstractContextManager[Monitor]:
    """Open the window or the terminal. With `fall_back`, an impossible display becomes "auto"."""
    # The imports are late because each display needs libraries that a web page does not have.
    if display == "window":
        from psioncrib.displays.desktop import open_window

        return open_window(machine, title)
    from psioncrib.displays.terminal.environment import Environment
    from psioncrib.displays.terminal.session import open_terminal

    environment = Environment.of_process(use.without_one)
    return open_terminal(environment, machine, display, use, fall_back=fall_back)


class LiveHost:
    """A `Host` in real time. It drops frames, so that a slow terminal holds up no program."""

    def __init__(
        self,
        monitor: Monitor,
        clock: Callable[[], float] = time.monotonic,
        date: datetime | None = None,
    ) -> None:
        """`date` is what the program's clock shows at the start. The default is the real time."""
        self.display = monitor
        self.screen: Screen | None = None
        self.real_speed = True  # Whether the program is slowed to the real machine's speed
        self._clock = clock
        self._date_offset = date - datetime.now() if date else timedelta()
        self._start = self._next_frame = self._busy_until = clock()
        self._needs_frame = False
        self._key_since_frame = False
        self._wake_program = False  # This ends a wait even though no key has come.
        self._keys: deque[Key] = deque()

    def now(self) -> float:
        return self._clock() - self._start

    def date(self) -> datetime:
        return datetime.now() + self._date_offset

    def show(self, screen: Screen) -> None:
        self.screen, self._needs_frame = screen, True

    def wait(self, timeout: float | None) -> Key | None:
        if timeout is None or (timeout > 0 and self._key_since_frame):
            # The program is idle, or the user is waiting to see what a key did: draw at once.
            self._next_frame = self._clock()
        if not self._keys:
            self._pump(None if timeout is None else self._clock() + timeout, for_key=True)
        if timeout != 0:  # The program may not run fast later to catch up on time spent waiting.
            self._busy_until = max(self._busy_until, self._clock() - _SLACK)
        self._wake_program = False
        if not self._keys:
            return None
        self._key_since_frame = True
        return self._keys.popleft()

    def spend(self, seconds: float) -> None:
        now = self._clock()
        self._busy_until = max(self._busy_until, now - _MOST_BEHIND)
        if self.real_speed:
            self._busy_until += seconds
        if self._busy_until > now + _SLACK or (self._needs_frame and now >= self._next_frame):
            self._pump(self._busy_until, for_key=False)

    def _pump(self, deadline: float | None, *, for_key: bool) -> None:
        """Show frames and gather keys until the deadline, or longer if the window is too small."""
        while True:
            if self._needs_frame and self._clock() >= self._next_frame:
                self._draw_frame()
            times = (
                None if self.display.too_small else deadline,
                self._next_frame if self._needs_frame else None,
                self._run_timers(),
            )
            if for_key and (self._keys or self._wake_program):
                return
            until = min((each for each in times if each is not None), default=None)
            event = self.display.read(None if until is None else max(until - self._clock(), 0))
            if event:
                self._handle(event)
            over = deadline is not None and self._clock() >= deadline
            if (for_key and self._keys) or (over and not self.display.too_small):
                return

    def _handle(self, event: InputEvent) -> None:
        if isinstance(event, Key):
            self._keys.append(event)
        elif isinstance(event, Leave):
            raise HostClosed
        elif isinstance(event, Click) and self.screen:
            self._draw_frame()  # The click must be looked up on the screen as it is now.
            for key in self.screen.keys_at(event.x, event.y):
                self._keys += key, key.released()
        else:
            self._needs_frame, self._next_frame = True, self._clock()

    def _run_timers(self) -> float | None:
        """Run a subclass's timers that are due, and return the time of the next."""
        return None

    def _hints(self, screen: Screen) -> Hints:
        return screen.hints()

    def _draw_frame(self) -> None:
        began = self._clock()
        if self.screen and self._needs_frame:
            hints = self._hints(self.screen)
            self.display.show(self.screen, palette=self.screen.palette, hints=hints)
        self._needs_frame = self._key_since_frame = False
        took = self._clock() - began
        self._next_frame = began + max(_FRAME_SECONDS, took * (1 + _PROGRAMS_SHARE))
