"""Runs a program in real time, in a terminal."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime

from psioncrib.displays.terminal.environment import Environment
from psioncrib.displays.terminal.input.events import Click
from psioncrib.displays.terminal.session import Terminal, WayOut, open_terminal
from psioncrib.keys import Key
from psioncrib.machines import Machine
from psioncrib.ui.program import Screen

# Seconds
_FRAME = 1 / 30
_SLACK = 0.01  # How far a program may run ahead of the real machine, or behind it
# A busy program gets at least this many times as long as its frames take to show.
_PROGRAMS_SHARE = 3


@contextmanager
def in_terminal(
    environment: Environment,
    machine: Machine,
    display: str,
    way_out: WayOut,
    *,
    fall_back: bool = False,
) -> Iterator["LiveHost"]:
    with open_terminal(environment, machine, display, way_out, fall_back=fall_back) as terminal:
        yield LiveHost(terminal, environment.clock)


class LiveHost:
    """Frames are dropped so that a slow terminal does not hold up a busy program."""

    def __init__(self, terminal: Terminal, clock: Callable[[], float]) -> None:
        self.display = terminal
        self.real_speed = True
        self._clock = clock
        self._start = self._next_frame = self._busy_until = clock()
        self._screen: Screen | None = None
        self._stale = False
        self._answering = False  # A key has come since the last frame.
        self._keys: deque[Key] = deque()

    def now(self) -> float:
        return self._clock() - self._start

    def date(self) -> datetime:
        return datetime.now()

    def show(self, screen: Screen) -> None:
        self._screen, self._stale = screen, True

    def wait(self, timeout: float | None) -> Key | None:
        if timeout is None or (timeout > 0 and self._answering):
            self._next_frame = self._clock()  # There is time to spare, or someone is waiting.
        if not self._keys:
            self._pump(None if timeout is None else self._clock() + timeout, for_key=True)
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
            times = (deadline, self._next_frame if self._stale else None)
            if self.display.too_small:
                times = (None, times[1])
            until = min((time for time in times if time is not None), default=None)
            event = self.display.read(None if until is None else max(until - self._clock(), 0))
            if isinstance(event, Key):
                self._keys.append(event)
            elif isinstance(event, Click) and self._screen:
                self._present()  # What is clicked on must be what the program shows now.
                self._keys += self._screen.keys_at(event.x, event.y)
            elif event:
                self._stale, self._next_frame = True, self._clock()
            over = deadline is not None and self._clock() >= deadline
            if (for_key and self._keys) or (over and not self.display.too_small):
                return

    def _present(self) -> None:
        began = self._clock()
        if (screen := self._screen) and self._stale:
            self.display.show(screen, palette=screen.palette, hints=screen.hints())
        self._stale = self._answering = False
        self._next_frame = began + max(_FRAME, (self._clock() - began) * (1 + _PROGRAMS_SHARE))
