"""The console as a device, through which a program can wait for a key and a timer at once."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from psioncrib.runtime.console.interface import Console
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.devices.channel import CANCEL, READ, WRITE, Channel, Finish
from psioncrib.runtime.errors import Err, OplError, PanicError

if TYPE_CHECKING:
    from psioncrib.runtime.console.drawn import DrawnConsole

_EDIT, READ_EVENT, _TEST_EVENT = 11, 14, 15  # These I/O functions need no screen.
_LONGEST_EDIT = 255


class ConsoleChannel(Channel):
    """The channel with the handle -2. `console` and `drawn` make the consoles on first use."""

    title = "the console"

    def __init__(
        self, core: Core, console: Callable[[], Console], drawn: Callable[[], "DrawnConsole"]
    ) -> None:
        super().__init__(core)
        self._console = console
        self._drawn = drawn
        self._finish: Finish | None = None

    def start(self, function: int, first: int, second: int, finish: Finish) -> None:
        if function not in (READ, READ_EVENT):
            super().start(function, first, second, finish)
            return
        if self._finish:
            raise PanicError("a key was asked for while another request for one was pending")
        self._finish = finish
        self.core.keyboard.reader = partial(self._deliver, first, function == READ)
        self.core.keyboard.reader()

    def perform(self, function: int, first: int, second: int) -> None:
        keyboard = self.core.keyboard
        if function == _EDIT:
            self._edit(first, second)
        elif function == _TEST_EVENT:
            self.memory.set_words(first, keyboard.wait(lambda: keyboard.events, 0))
        elif function in (CANCEL, WRITE):
            super().perform(function, first, second)
        else:
            from psioncrib.runtime.console.functions import FUNCTIONS

            if function in FUNCTIONS:
                FUNCTIONS[function](self._drawn(), first, second)
            else:
                super().perform(function, first, second)

    def _edit(self, address: int, length_at: int) -> None:
        """Edit the block at `address`: a position, whether Esc may end it, and a C string."""
        limit = min(self.memory.number("uint", length_at), _LONGEST_EDIT)
        text = self.memory.c_string(address + 2, limit)
        escapable = bool(self.memory.number("byte", address + 1))
        edited = self._console().edit(text, limit, escapable=escapable)
        if edited is None:
            raise OplError(Err.ESCAPE)
        self.memory.set_c_string(address + 2, edited)

    def write(self, data: bytes) -> None:
        self._console().write(data)

    def cancel(self) -> None:
        self._end(Err.CANCELLED)

    def _deliver(self, address: int, keys_only: bool) -> None:
        keyboard = self.core.keyboard
        if keyboard.has_key() if keys_only else keyboard.events:
            self.memory.set_words(address, *keyboard.take().words)
            self._end(0)

    def _end(self, result: int) -> None:
        finish, self._finish, self.core.keyboard.reader = self._finish, None, None
        if finish:
            finish(result)
