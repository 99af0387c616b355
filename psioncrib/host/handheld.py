"""The live host for OPL programs, which adds held keys, F5 for speed and Ctrl-C to quit."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol

from psioncrib.displays.monitor import InputEvent, Leave, Monitor, Redraw
from psioncrib.host.held import HeldKeys
from psioncrib.host.live import LiveHost
from psioncrib.keys import Code, Key
from psioncrib.ui.program import Hints, HostClosed, Screen

_SECONDS_TO_QUIT = 2.0  # A program that has not read the request to quit by then is stopped.


class Quittable(Protocol):
    """A running program that can be asked to quit."""

    def ask_to_quit(self) -> bool:
        """Send the request. Return False if the program is not of a kind that takes one."""

    @property
    def quitting(self) -> bool:
        """Whether the program has read the request, and may be saving or asking the user."""


class HostKey(NamedTuple):
    """What a function key does. `action` may return a few words, to show in place of the hints."""

    hint: str
    action: Callable[[], str | None]


class HandheldHost(LiveHost):
    """A `LiveHost` for an OPL program. It gives the program keys as the handheld would.

    It also asks the program to quit, as the handheld's launcher (the System screen) would.
    """

    def __init__(self, monitor: Monitor, date: datetime | None = None) -> None:
        super().__init__(monitor, date=date)
        self.program: Quittable | None = None  # This is asked to quit when the user leaves.
        self.own_keys: dict[int, HostKey] = {}  # The program does not get these keys.
        self._notice: tuple[str, str] | None = None  # This is shown until the next key.
        self._down: set[Key] = set()  # The program has been told that these keys are down.
        self._held = HeldKeys()
        self._asked_to_quit = False
        self._close_at: float | None = None

    @contextmanager
    def hosting(self, program: Quittable) -> Iterator[None]:
        """Make Ctrl-C ask the program to quit. A second Ctrl-C stops it at once."""
        self.program = program

        def interrupted(*_: object) -> None:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self.display.post(Leave())

        old_handler = signal.signal(signal.SIGINT, interrupted)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, old_handler)

    def wait(self, timeout: float | None) -> Key | None:
        key = super().wait(timeout)
        if key and key.down:
            self._down.add(key)
        elif key:
            self._down.discard(key._replace(down=True))
        return key

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the program's clock for a while, as a debugger needs."""
        began = self._clock()
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, handler)
            self._keys += (key.released() for key in self._down)  # No release will come now.
            lost = self._clock() - began
            self._start += lost
            self._date_offset -= timedelta(seconds=lost)
            self._needs_frame = True

    def _handle(self, event: InputEvent) -> None:
        if isinstance(event, Key) and event.down and self._notice:
            self._notice, self._needs_frame = None, True
        if isinstance(event, Leave):
            if self._asked_to_quit or not (self.program and self.program.ask_to_quit()):
                raise HostClosed
            self._asked_to_quit = self._wake_program = self._needs_frame = True
            self._close_at = self._clock() + _SECONDS_TO_QUIT
        elif isinstance(event, Key) and event.code in self.own_keys:
            if event.down and (words := self.own_keys[event.code].action()):
                self._notice = Code(event.code).name, words
            super()._handle(Redraw())
        elif isinstance(event, Key) and event.code == Code.F5:
            if event.down:
                self.real_speed = not self.real_speed
            self._busy_until = self._clock()
            super()._handle(Redraw())
        elif isinstance(event, Key) and not self.display.tells_releases:
            if event.down:
                self._keys += self._held.press(event, self._clock())
        else:
            super()._handle(event)

    def _run_timers(self) -> float | None:
        now = self._clock()
        if self._close_at is not None and now >= self._close_at:
            if not (self.program and self.program.quitting):
                raise HostClosed
            self._close_at = None
        self._keys += self._held.expired(now)
        return min(filter(None, (self._close_at, self._held.due)), default=None)

    def _hints(self, screen: Screen) -> Hints:
        if self._notice:
            return [self._notice]
        return [
            ("F1", "Help"),
            ("F2", "Menu"),
            ("F3", "Diamond"),
            ("Alt", "Psion"),
            *((Code(code).name, key.hint) for code, key in self.own_keys.items() if code < Code.F5),
            ("Ctrl-C", "now" if self._asked_to_quit else "quit"),
            ("F5", "faster" if self.real_speed else "slower"),
            *((Code(code).name, key.hint) for code, key in self.own_keys.items() if code > Code.F5),
        ]
