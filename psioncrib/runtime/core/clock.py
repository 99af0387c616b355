"""The program's time: what its work costs, what is due later, and waiting."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from heapq import heapify, heappop, heappush
from itertools import count
from math import ceil

from psioncrib.errors import PsioncribError
from psioncrib.keys import Key
from psioncrib.ui.program import Host

TICK = 1 / 32  # The system's tick, in seconds.
_POLL = 1 / 64  # A busy program should give the host a turn this often, in the host's seconds.
_MIN_QUANTUM, _MAX_QUANTUM = 15_000, 1_000_000  # Microseconds of work between the host's turns

_MOST_WORK_WHEN_STOPPED = 60_000_000  # A debugger's expression may take this many microseconds.

# This waits so many seconds for a key, or with None for ever. It returns None if no key came.
KeySource = Callable[[float | None], Key | None]


class Alarm:
    """An action that `Clock.after` has scheduled, and that can be cancelled."""

    def __init__(self, action: Callable[[], None]) -> None:
        self.action: Callable[[], None] | None = action

    def cancel(self) -> None:
        self.action = None


class Clock:
    """A process's time and alarms.

    Work is counted in microseconds of a Series 3a. Generated code subtracts its costs from `fuel`,
    and calls `turn` when that is negative. `slowness` is how many times longer the chosen handheld
    takes than a 3a. The host is the terminal, window or script, which has the real time and keys.
    """

    __slots__ = (
        "_alarms",
        "_host",
        "_is_stopped",
        "_last_turn",
        "_order",
        "_press",
        "_quantum",
        "_reported",
        "_seconds_per_cost",
        "fuel",
        "io_count",
        "offset",
    )

    def __init__(self, host: Host, slowness: float, press: Callable[[Key], None]) -> None:
        self._host = host
        self._seconds_per_cost = slowness / 1e6
        self._press = press
        self._alarms: list[tuple[float, int, Alarm]] = []
        self._order = count()
        self._last_turn = 0.0
        self._is_stopped = False
        self.fuel = self._reported = self._quantum = _MIN_QUANTUM
        # This counts I/O, such as loading a procedure. The handheld notices a new key only during
        # I/O, so the keyboard looks here to see whether KEY would know of one yet.
        self.io_count = 0
        self.offset = timedelta()  # A program may set the clock, but only for itself.

    def charge(self, microseconds: int) -> None:
        """Add work that takes this long on a Series 3a."""
        self.fuel -= microseconds

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Let a debugger's expression take none of the program's time. It may not wait."""
        fuel, reported = self.fuel, self._reported
        self.fuel, self._reported, self._is_stopped = _MOST_WORK_WHEN_STOPPED, 0, True
        try:
            yield
        finally:
            self.fuel, self._reported, self._is_stopped = fuel, reported, False

    def now(self) -> float:
        self._report_work()
        return self._host.now()

    def date(self) -> datetime:
        self._report_work()
        return self._host.date() + self.offset

    def after(self, seconds: float, action: Callable[[], None]) -> Alarm:
        """Schedule `action` to run once, while the program waits or between its statements.

        It must not wait. An animation calls this again from its action.
        """
        if len(self._alarms) % 64 == 63:
            self._alarms[:] = [each for each in self._alarms if each[2].action]
            heapify(self._alarms)
        alarm = Alarm(action)
        heappush(self._alarms, (self.now() + seconds, next(self._order), alarm))
        return alarm

    def turn(self) -> None:
        """Let the host and the alarms have a turn, and take in the keys that have come."""
        if self._is_stopped:
            if self.fuel < 0:
                raise PsioncribError("that would take the handheld over a minute")
            return
        now = self.now()
        # A run that is not held to the handheld's pace does the same work in far less real time.
        # So the work between turns is adjusted, to keep them about `_POLL` apart.
        quantum = self._quantum * 2 if now - self._last_turn < _POLL / 2 else self._quantum // 2
        self.fuel = self._reported = self._quantum = min(max(quantum, _MIN_QUANTUM), _MAX_QUANTUM)
        self._last_turn = now
        while (key := self._host.wait(0)) is not None:
            self._press(key)
            if key.down:  # Take one press at a time, or pasted text would overflow the queue.
                break
        self._run_due_alarms(now)

    def wait(
        self,
        until: Callable[[], object],
        timeout: float | None = None,
        source: KeySource | None = None,
    ) -> bool:
        """Wait until `until()` is true and return True, or return False after `timeout`."""
        now = self.now()
        deadline = None if timeout is None else now + timeout
        last_look = False
        while True:
            due = self._run_due_alarms(now)
            if until():
                return True
            if last_look:
                return False
            if self._is_stopped:
                raise PsioncribError("that would wait, which an expression cannot do here")
            end = min((each for each in (due, deadline) if each is not None), default=None)
            key = (source or self._host.wait)(None if end is None else max(end - now, 0))
            if key is not None:
                self._press(key)
            now = self.now()
            last_look = key is None and deadline is not None and now >= deadline

    def sleep(self, seconds: float) -> None:
        self.wait(lambda: False, seconds)

    def ticks(self) -> int:
        return int(self.now() / TICK)

    def until_tick(self, ticks: int) -> float:
        """Return the seconds until that many more ticks have come."""
        return (self.ticks() + ticks) * TICK - self.now() if ticks > 0 else 0.0

    def until_tenths(self, tenths: int) -> float:
        """Return the seconds that a wait of so many tenths takes, rounded up to whole ticks."""
        return self.until_tick(ceil(tenths * 32 / 10))

    def _report_work(self) -> None:
        if spent := self._reported - self.fuel:
            self._reported = self.fuel
            self._host.spend(max(spent, 0) * self._seconds_per_cost)

    def _run_due_alarms(self, now: float) -> float | None:
        """Run the alarms that are due, and return the time of the next."""
        alarms = self._alarms
        while alarms and (alarms[0][0] <= now or not alarms[0][2].action):
            alarm = heappop(alarms)[2]
            action, alarm.action = alarm.action, None
            if action:
                action()
        return alarms[0][0] if alarms else None
