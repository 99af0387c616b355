"""The runtime's entry point: `Process(Setup(...)).run()`."""

import sys
from contextlib import suppress

from psioncrib.runtime.console.interface import Teletype
from psioncrib.runtime.core import memory
from psioncrib.runtime.core.keyboard import COMMAND
from psioncrib.runtime.errors import OplError, PanicError, Stop
from psioncrib.runtime.failure import Failure
from psioncrib.runtime.keywords import find_keyword
from psioncrib.runtime.setup import Setup
from psioncrib.runtime.state import ProcessState
from psioncrib.ui.program import HostClosed

__all__ = ["Process", "Setup", "Teletype"]

_PYTHON_DEPTH = 5000  # OPL's stack has room for 1,024 calls, and each may be wrapped twice.


class Process(ProcessState):
    """A program that is ready to run."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup, find_keyword)

    def ask_to_quit(self) -> bool:
        """Send the System screen's message to quit, if this program is one that would get it."""
        app = self.setup.module.app
        if not app or app.type & 0x4100 or self.memory.word(memory.LOCKED):
            return False
        self.keyboard.command = b"X"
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
                self.presenter.error_screen(failure.place, failure.message)
            return failure
        finally:
            sys.setrecursionlimit(limit)
        return None
