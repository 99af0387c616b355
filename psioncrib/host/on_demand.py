"""A display that a debugger can put away, and that comes back when the program needs it."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack

from psioncrib.displays.monitor import Hints, InputEvent, Monitor, Redraw, Showable
from psioncrib.machines import Machine

_BRIEF_SECONDS = 0.2  # A run that stops again within this time does not bring the screen back.


class OnDemandMonitor:
    """A `Monitor` that opens the real terminal or window only when that is worth doing.

    That is once the program has run for _BRIEF_SECONDS, or is about to wait beyond then.
    """

    name = identity = "debugger"

    def __init__(self, open_monitor: Callable[[], AbstractContextManager[Monitor]]) -> None:
        self._open_monitor = open_monitor
        self._stack = ExitStack()
        self._monitor: Monitor | None = None
        self._open_at: float | None = None
        self._posted: deque[InputEvent] = deque()

    @property
    def too_small(self) -> bool:
        return bool(self._monitor and self._monitor.too_small)

    @property
    def tells_releases(self) -> bool:
        return bool(self._monitor and self._monitor.tells_releases)

    def set_display(self, name: str) -> str | None:
        return "Not while debugging"

    def set_machine(self, machine: Machine) -> str | None:
        return None

    def post(self, event: InputEvent) -> None:
        if self._monitor:
            self._monitor.post(event)
        else:
            self._posted.append(event)

    def show(self, drawable: Showable, *, palette: str, hints: Hints = ()) -> None:
        if self._monitor:
            self._monitor.show(drawable, palette=palette, hints=hints)

    def read(self, timeout: float | None = None) -> InputEvent | None:
        if self._posted:
            return self._posted.popleft()
        if self._monitor:
            return self._monitor.read(timeout)
        now = time.monotonic()
        self._open_at = self._open_at or now + _BRIEF_SECONDS
        if timeout is not None and now + timeout < self._open_at:
            time.sleep(timeout)
            return None
        self._monitor = self._stack.enter_context(self._open_monitor())
        return Redraw()

    def close(self) -> None:
        self._monitor = self._open_at = None
        self._stack.close()
