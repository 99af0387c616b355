"""An open file or device."""

from collections.abc import Callable

from psioncrib.runtime.core.context import Core
from psioncrib.runtime.errors import Err, OplError

READ, WRITE, CLOSE, CANCEL = 1, 2, 3, 4  # Functions that all have

Finish = Callable[[int], None]  # Given a request's result


class Channel:
    """Faults are raised as `OplError`, and the keywords return them."""

    title = "a file"  # What a note calls it.

    def __init__(self, core: Core) -> None:
        self.core = core
        self.memory = core.memory

    def start(self, function: int, first: int, second: int, finish: Finish) -> None:
        """Call `finish` now or later, unless this raises. The arguments are addresses."""
        try:
            self.perform(function, first, second)
        except OplError as error:
            if error.code == Err.NOT_SUPPORTED:
                raise
            finish(error.code)
        else:
            finish(0)

    def perform(self, function: int, first: int, second: int) -> None:
        """A function that takes no time."""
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
        raise OplError(Err.NOT_SUPPORTED)

    def write(self, data: bytes) -> None:
        raise OplError(Err.NOT_SUPPORTED)

    def seek(self, mode: int, offset: int) -> int:
        raise OplError(Err.NOT_SUPPORTED)

    def cancel(self) -> None:
        """Finish any request with -48."""

    def close(self) -> None:
        self.cancel()


class Delay:
    """At most one request that is to finish after a time."""

    def __init__(self, core: Core) -> None:
        self._clock = core.clock
        self._finish: Finish | None = None
        self._stop: Callable[[], None] = lambda: None

    @property
    def pending(self) -> bool:
        return self._finish is not None

    def begin(self, seconds: float | None, finish: Finish) -> None:
        """With no time, it can only be cancelled or begun again."""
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
