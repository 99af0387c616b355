"""The process's handles, and the one counter that signals the end of every request."""

from collections.abc import Callable
from functools import partial
from itertools import count

from psioncrib.opl.support import LACKING_DEVICES
from psioncrib.runtime.characters import decode
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.devices.channel import CLOSE, Channel, Finish
from psioncrib.runtime.devices.file import open_file
from psioncrib.runtime.devices.sound import Loudspeaker, SoundDevice
from psioncrib.runtime.devices.timer import AlarmServer, FreeCounter, Timer
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.files.system import FileSystem

PRINTER, CONSOLE = -1, -2  # These are the handles of LOPEN's file and of the console.
_FILES = b"FIL", b"TXT"
_FIRST_HANDLE, _MAX_OPEN = 0x1300, 128


class Channels:
    """The open files and devices, by handle.

    Each request that finishes adds one to `signals`, and IOWAIT takes one away.
    """

    def __init__(
        self,
        core: Core,
        files: FileSystem,
        console: Channel,
        loudspeaker: Loudspeaker,
        show_message: Callable[[str], None],
    ) -> None:
        self.core = core
        self._files = files
        self._devices: dict[bytes, Callable[[], Channel]] = {
            b"TIM": lambda: Timer(core),
            b"ALM": lambda: AlarmServer(core, loudspeaker, show_message),
            b"SND": lambda: SoundDevice(core, loudspeaker),
            b"FRC": lambda: FreeCounter(core),
        }
        self.open = {CONSOLE: console}
        self.signals = 0

    def channel(self, handle: int) -> Channel:
        if handle not in self.open:
            raise OplError(Err.NO_DEVICE)
        return self.open[handle]

    def connect(self, name: bytes, mode: int, handle: int | None = None) -> int:
        """Open a device or a file, and return its handle."""
        if len(self.open) > _MAX_OPEN:
            raise OplError(Err.NO_MEMORY)
        device = name[:3].upper() if name[3:4] == b":" and name[4:5] != b":" else b""
        self.core.trace(f"open {decode(name)}, mode ${mode & 0xFFFF:X}")
        if lacking := LACKING_DEVICES.get(decode(device)):
            self.core.note(f"{decode(device)}: is {lacking}, which is not available")
            raise OplError(Err.NO_DEVICE)
        if device in self._devices:
            channel = self._devices[device]()
        else:
            channel = open_file(
                self.core, self._files, name[4:] if device in _FILES else name, mode
            )
        if handle is None:
            handle = next(each for each in count(_FIRST_HANDLE, 2) if each not in self.open)
        self.open[handle] = channel
        return handle

    def close(self, handle: int) -> None:
        if handle and handle != CONSOLE:
            channel = self.channel(handle)
            del self.open[handle]
            channel.close()

    def finisher(self, status: int) -> Finish:
        """Mark the word at `status` as pending. Return a function that fills it in and signals."""
        memory = self.core.memory
        memory.set_words(status, Err.PENDING)

        def finish(result: int) -> None:
            memory.set_words(status, result)
            self.signals += 1

        return finish

    def start(self, handle: int, function: int, first: int, second: int, finish: Finish) -> None:
        if function == CLOSE:
            self.close(handle)
            finish(0)
        else:
            self.channel(handle).start(function, first, second, finish)

    def request(self, handle: int, function: int, first: int, second: int) -> int:
        """Carry out a request as IOW does, and return its result."""
        return self.call(partial(self.start, handle, function, first, second))

    def start_or_signal(self, status: int, start: Callable[[Finish], None]) -> None:
        """Start a request as IOC does: if it cannot start, its status word gets the error."""
        finish = self.finisher(status)
        if failure := result_of(lambda: start(finish)):
            finish(failure)

    def seek(self, handle: int, mode: int, offset_at: int) -> None:
        """Seek as IOSEEK does. The long at `offset_at` is replaced with the new position."""
        memory = self.core.memory
        position = self.channel(handle).seek(mode, memory.number("long", offset_at))
        memory.set_number("long", offset_at, position)

    def yield_(self) -> None:
        """Let requests finish without waiting for one, as IOYIELD does."""
        self.signals += 1
        if self.core.keyboard.reader:
            self.core.keyboard.wait(lambda: False, 0)
        self.wait_for_signal()

    def call(self, start: Callable[[Finish], None]) -> int:
        """Start a request and wait for its result, with no signal."""
        results: list[int] = []
        start(results.append)
        self._wait(lambda: results)
        return results[0]

    def wait_for_signal(self, status: int | None = None) -> None:
        """Wait for any request to finish, or for the one whose status word is at `status`."""
        word = self.core.memory.word
        self._wait(lambda: self.signals and (status is None or word(status) != Err.PENDING))
        self.signals -= 1

    def _wait(self, until: Callable[[], object]) -> None:
        keyboard = self.core.keyboard
        if keyboard.reader:
            keyboard.wait(until)
        else:
            self.core.clock.wait(until)


def result_of(action: Callable[[], int | None]) -> int:
    """Run `action` and return its result or its error's number, as the IO keywords do."""
    try:
        return action() or 0
    except OplError as error:
        return error.code
