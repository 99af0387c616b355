"""TIM:"""

from psioncrib.runtime.calendar import from_seconds
from psioncrib.runtime.devices.channel import Channel, Delay, Finish
from psioncrib.runtime.errors import PanicError
from psioncrib.runtime.process import Process

_AFTER_TENTHS, _AT_TIME = 1, 2


class Timer(Channel):
    def __init__(self, process: Process) -> None:
        super().__init__(process)
        self._delay = Delay(process)

    def start(self, function: int, first: int, second: int, finish: Finish) -> None:
        if function not in (_AFTER_TENTHS, _AT_TIME):
            super().start(function, first, second, finish)
            return
        if self._delay.pending:
            raise PanicError("a timer was started while it was still running")
        clock, time = self.process.clock, self.memory.number("ulong", first)
        if function == _AFTER_TENTHS:
            self._delay.begin(clock.until_tenths(time), finish)
        else:
            self._delay.begin(max((from_seconds(time) - clock.date()).total_seconds(), 0), finish)

    def cancel(self) -> None:
        self._delay.cancel()
