"""The console as a device, through which a program can wait for a key and a timer at once."""

import importlib
from collections.abc import Callable
from functools import partial

from psioncrib.runtime.console import open_console
from psioncrib.runtime.devices.channel import CANCEL, READ, WRITE, Channel, Finish
from psioncrib.runtime.errors import Err, PanicError
from psioncrib.runtime.process import Process

READ_EVENT = 14

_Function = Callable[[Process, int, int], None]  # Given the two addresses
_FUNCTIONS: dict[int, _Function] = {}


def console_function(number: int) -> Callable[[_Function], _Function]:
    """For use in the module that draws the console."""

    def register(function: _Function) -> _Function:
        _FUNCTIONS[number] = function
        return function

    return register


class ConsoleChannel(Channel):
    _finish: Finish | None = None

    def start(self, function: int, first: int, second: int, finish: Finish) -> None:
        if function not in (READ, READ_EVENT):
            super().start(function, first, second, finish)
            return
        if self._finish:
            raise PanicError("a key was asked for while another request for one was pending")
        self._finish = finish
        self.process.keyboard.reader = partial(self._deliver, first, function == READ)
        self.process.keyboard.reader()

    def perform(self, function: int, first: int, second: int) -> None:
        if function not in (CANCEL, WRITE):
            importlib.import_module("psioncrib.runtime.windows.console_device")
        if function in _FUNCTIONS:
            _FUNCTIONS[function](self.process, first, second)
        else:
            super().perform(function, first, second)

    def write(self, data: bytes) -> None:
        self.process.part(open_console).write(data)

    def cancel(self) -> None:
        self._end(Err.CANCELLED)

    def _deliver(self, address: int, keys_only: bool) -> None:
        keyboard = self.process.keyboard
        if keyboard.has_key() if keys_only else keyboard.events:
            self.memory.set_words(address, *keyboard.take().words)
            self._end(0)

    def _end(self, result: int) -> None:
        finish, self._finish, self.process.keyboard.reader = self._finish, None, None
        if finish:
            finish(result)
