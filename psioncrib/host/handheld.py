"""The live host of a program that expects the whole handheld: held keys, speed, and a way out."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol

from psioncrib.displays.monitor import InputEvent, Leave, Redraw
from psioncrib.displays.terminal.session import TerminalUse
from psioncrib.host.held import HeldKeys
from psioncrib.host.live import LiveHost
from psioncrib.keys import Code, Key
from psioncrib.ui.program import Hints, HostClosed, Screen

TERMINAL_USE = TerminalUse(
    while_too_small="The program is waiting. Ctrl-C leaves it.",
    releases=True,
    without_one="try --plain, --keys or --display window",
    advice="For true pixels: --display window, or a terminal with sixel or kitty graphics",
)
_GRACE = 2.0  # Seconds in which a program may notice that it has been asked to quit


class Guest(Protocol):
    def ask_to_quit(self) -> bool:
        """False if it cannot be asked."""

    @property
    def quitting(self) -> bool:
        """Whether it has taken the message, and may be saving or asking the user."""


class HandheldHost(LiveHost):
    _guest: Guest | None = None
    _asked = False
    _close_at: float | None = None

    @contextmanager
    def hosting(self, guest: Guest) -> Iterator[None]:
        """Ctrl-C asks the guest to quit. A second one does not wait for it."""
        self._guest, self._held = guest, HeldKeys()

        def interrupted(*_: object) -> None:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            self.display.post(Leave())

        before = signal.signal(signal.SIGINT, interrupted)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)

    def _take(self, happening: InputEvent) -> None:
        if isinstance(happening, Leave):
            if self._asked or not (self._guest and self._guest.ask_to_quit()):
                raise HostClosed
            self._asked = self._roused = self._stale = True
            self._close_at = self._clock() + _GRACE
        elif isinstance(happening, Key) and happening.code == Code.F5:
            self.real_speed ^= happening.down
            self._busy_until = self._clock()
            super()._take(Redraw())
        elif isinstance(happening, Key) and not self.display.tells_releases:
            self._keys += self._held.press(happening, self._clock()) if happening.down else []
        else:
            super()._take(happening)

    def _attend(self) -> float | None:
        now = self._clock()
        if self._close_at is not None and now >= self._close_at:
            if not (self._guest and self._guest.quitting):
                raise HostClosed
            self._close_at = None
        self._keys += self._held.expired(now)
        return min(filter(None, (self._close_at, self._held.due)), default=None)

    def _hints(self, screen: Screen) -> Hints:
        speed = ("F5", "faster" if self.real_speed else "slower")
        leave = ("Ctrl-C", "now" if self._asked else "quit")
        return [("F1", "Help"), ("F2", "Menu"), ("F3", "Diamond"), ("Alt", "Psion"), speed, leave]
