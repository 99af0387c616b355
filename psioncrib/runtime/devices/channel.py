"""The base class of open files and devices, and a helper for requests that take time."""

from collections.abc import Callable

from psioncrib.runtime.core.context import Core
from psioncrib.runtime.errors import Err, OplError

READ, WRITE, CLOSE, CANCEL = 1, 2, 3, 4  # Every channel has these I/O functions.

Finish = Callable[[int], None]  # This is called with a request's result.


class Channel:
    """The base of open files and devices. IO keywords return any `OplError` as a number."""

    title = "a file"  # A note to the user calls the channel this.

    def __init__(self, core: Core) -> None:
        self.core = core
        self.memory = core.memory

    def start(self, function: int, first: int, second: int, finish: Finish) -> None:
        """Start a request, and call `finish` now or later. `first` and `second` are addresses."""
        try:
            self.perform(function, first, second)
        except OplError as error:
            if error.code == Err.NOT_SUPPORTED:
                raise
            finish(error.code)
        else:
            finish(0)

    def perform(self, function: int, first: int, second: int) -> None:
        """Carry out an I/O function that takes no time."""
        if function == READ:
            count = self.memory.number("uint", second)
            self.memory.set_words(second, 0)
            try:
                self.memory.set_words(second, self.read(first, count))
            except OplError as error:
                self.memory.set_words(second, count if error.code == Err.RECORD_TOO_LARGE else 0)
                raise
        elif function == WRITE:
            self.write(self.memory.read(first, self.memory.number("uint", second)))
        elif function == CANCEL:
            self.cancel()
        else:
            self.core.note(f"I/O function {function} is not supported on {self.title}")
            raise OplError(Err.NOT_SUPPORTED)

    def read(self, address: int, count: int) -> int:
        """Read up to `count` bytes into memory at `address`, and return how many were read."""
        raise OplError(Err.NOT_SUPPORTED)

    def write(self, data: bytes) -> None:
        raise OplError(Err.NOT_SUPPORTED)

    def seek(self, mode: int, offset: int) -> int:
        raise OplError(Err.NOT_SUPPORTED)

    def cancel(self) -> None:
        """Finish any pending request with the error "I/O cancelled"."""

    def close(self) -> None:
        self.cancel()


class Delay:
    """Holds at most one request, and finishes it after a time."""

    def __init__(self, core: Core) -> None:
        self._clock = core.clock
        self._finish: Finish | None = None
        self._stop: Callable[[], None] = lambda: None

    @property
    def pending(self) -> bool:
        return self._finish is not None

    def begin(self, seconds: float | None, finish: Finish) -> None:
        """Finish a request after `seconds`. With None, it waits to be cancelled or begun again."""
        self._stop()
        self._finish = finish
        if seconds is not None:
            self._stop = self._clock.after(seconds, lambda: self._end(0)).cancel

    def cancel(self) -> None:
        self._stop()
        self._end(Err.CANCELLED)

    def _end(self, result: int) -> None:
        finish, self._finish = self._finish, None
        if finish:
            finish(result)
