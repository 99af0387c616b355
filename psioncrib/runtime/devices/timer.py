"""The devices that keep time: TIM:, ALM:, and the Series 3a's FRC:."""

from collections.abc import Callable

from psioncrib.machines import Feature
from psioncrib.runtime.calendar import from_seconds
from psioncrib.runtime.characters import decode
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.devices.channel import Channel, Delay, Finish
from psioncrib.runtime.devices.sound import Loudspeaker
from psioncrib.runtime.errors import Err, OplError, PanicError

_AFTER_TENTHS, _AT_TIME = 1, 2  # I/O functions of TIM:
# These I/O functions of ALM: differ only in what a real machine shows and plays.
_ALARMS, _ALARMS_WITH_SOUND = (1, 2), (10, 11)
_READ_COUNT, _START_COUNTING = 1, 15  # I/O functions of FRC:
_COUNTS = 1024  # FRC: counts this many times in a second.


class Timer(Channel):
    """The device TIM:, whose request finishes after a delay or at a time of day."""

    title = "TIM:"

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._delay = Delay(core)

    def start(self, function: int, first: int, second: int, finish: Finish) -> None:
        if function not in (_AFTER_TENTHS, _AT_TIME):
            super().start(function, first, second, finish)
            return
        if self._delay.pending:
            raise PanicError("a timer was started while it was still running")
        clock, time = self.core.clock, self.memory.number("ulong", first)
        if function == _AFTER_TENTHS:
            self._delay.begin(clock.until_tenths(time), finish)
        elif (seconds := self._until(time)) > 0:
            self._delay.begin(seconds, finish)
        else:
            raise OplError(Err.ARGUMENTS)

    def cancel(self) -> None:
        self._delay.cancel()

    def _until(self, time: int) -> float:
        return (from_seconds(time) - self.core.clock.date()).total_seconds()


class AlarmServer(Timer):
    """The device ALM:. An alarm rings and shows its message, if the program is still running."""

    title = "ALM:"

    def __init__(
        self, core: Core, loudspeaker: Loudspeaker, show_message: Callable[[str], None]
    ) -> None:
        super().__init__(core)
        self._loudspeaker = loudspeaker
        self._show_message = show_message

    def start(self, function: int, first: int, second: int, finish: Finish) -> None:
        if function not in _ALARMS + _ALARMS_WITH_SOUND:
            super().start(function, first, second, finish)
            return
        if (
            function in _ALARMS_WITH_SOUND
            and Feature.DIGITAL_SOUND not in self.core.machine.features
        ):
            finish(Err.NOT_SUPPORTED)
            return
        if self._delay.pending:
            raise PanicError("an alarm was set while another was pending")
        self.core.note("an alarm goes off only while its program runs")
        message = decode(self.memory.c_string(second))

        def go_off(result: int) -> None:
            if not result:
                self._loudspeaker.ring()
                self._show_message(message)
            finish(result)

        if (seconds := self._until(self.memory.number("ulong", first))) > 0:
            self._delay.begin(seconds, go_off)
        else:
            go_off(0)


class FreeCounter(Channel):
    """The device FRC:. It either counts, or finishes a read at the end of each period."""

    title = "FRC:"

    def __init__(self, core: Core) -> None:
        if Feature.FREE_COUNTER not in core.machine.features:
            raise OplError(Err.NO_DEVICE)
        super().__init__(core)
        self._delay = Delay(core)
        self._began: float | None = None
        self._period = 0  # The period in counts, or zero if the device only counts.

    def start(self, function: int, first: int, second: int, finish: Finish) -> None:
        now = self.core.clock.now()
        if function == _START_COUNTING:
            self.cancel()
            self._began = now
            self._period = self.memory.number("uint", second) if self.memory.word(first) else 0
            finish(0)
        elif function != _READ_COUNT:
            super().start(function, first, second, finish)
        elif self._began is None or self._delay.pending:
            finish(Err.READ_FAILED)
        elif not self._period:
            self.memory.set_number("long", first, int((now - self._began) * _COUNTS))
            finish(0)
        else:
            periods = max(int((now - self._began) * _COUNTS / self._period), 1)
            self._began += periods * self._period / _COUNTS
            self.memory.set_number("long", first, periods)
            self._delay.begin(max(self._began - now, 0), finish)

    def cancel(self) -> None:
        self._delay.cancel()
