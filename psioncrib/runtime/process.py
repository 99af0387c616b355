"""The runtime's entry point: `Process(Setup(...)).run()`."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from psioncrib.runtime.characters import encode
from psioncrib.runtime.console.interface import Teletype
from psioncrib.runtime.core import memory
from psioncrib.runtime.core.keyboard import COMMAND
from psioncrib.runtime.errors import OplError, PanicError, Stop
from psioncrib.runtime.failure import Failure
from psioncrib.runtime.files.names import FileName
from psioncrib.runtime.keywords import find_keyword
from psioncrib.runtime.setup import Setup
from psioncrib.runtime.state import ProcessState
from psioncrib.ui.program import HostClosed

if TYPE_CHECKING:
    from psioncrib.graphics.picture import Picture

__all__ = ["Process", "Setup", "Teletype"]

# OPL's stack has room for 1,024 calls. Linking, caching and tracing add Python calls to each.
_PYTHON_DEPTH = 5000
_SWITCHES_FILES = 3  # The low byte of the TYPE of an application that can change its document
_TAKES_NO_COMMANDS = 0x4100  # With either of these bits of TYPE, the System screen sends nothing.


class Process(ProcessState):
    """A program that is ready to run."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, find_keyword)

    def picture(self) -> "Picture":
        """Return the screen as it is now, which is blank if the program has drawn nothing."""
        from psioncrib.graphics.picture import Picture  # A run with no screen never needs it.

        if "screen" in vars(self):
            return self.screen.picture()
        return Picture.blank(*self.machine.size)

    def ask_to_quit(self) -> bool:
        """Send the System screen's message to quit, if this program is one that would get it."""
        return self._send_command(b"X")

    def ask_to_switch(self, document: FileName, *, create: bool) -> bool:
        """Send the System screen's message to open or create a document, if it would be sent."""
        app = self.setup.module.app
        if not app or app.type & 0xFF != _SWITCHES_FILES:
            return False
        return self._send_command((b"C" if create else b"O") + encode(str(document)))

    def _send_command(self, command: bytes) -> bool:
        app = self.setup.module.app
        if not app or app.type & _TAKES_NO_COMMANDS or self.memory.word(memory.LOCKED):
            return False
        self.keyboard.command = command
        self.keyboard.post(COMMAND)
        return True

    @property
    def quitting(self) -> bool:
        """Whether the program has read the message that `ask_to_quit` sent."""
        return not self.keyboard.command

    def run(self) -> Failure | None:
        """Run until the program ends or the host closes, save its files, and return any failure."""
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _PYTHON_DEPTH)
        try:
            with self.closing, suppress(HostClosed):
                with suppress(Stop):
                    self.modules.start(strict=self.setup.strict)
                if self.keyboard.before_waiting:
                    self.keyboard.before_waiting()
        except (OplError, PanicError, IndexError) as error:
            failure = Failure.of(error, self.machine)
            if failure.code is not None and self.setup.error_screen:
                self.presenter.error_screen(failure.place_on_screen(self.machine), failure.message)
            return failure
        finally:
            sys.setrecursionlimit(limit)
        return None
