"""The keyboard, mouse and window size on Windows, through blessed."""

import os
from contextlib import ExitStack

from psioncrib.displays.terminal.input.port import Signal
from psioncrib.displays.terminal.layout import WindowSize

_QUERY_SECONDS = 0.1
# The console sends no signal when it is resized.
_POLL_SECONDS = 0.25


class BlessedPort:
    def __init__(self) -> None:
        # blessed reads this as it is imported. Its own 5 s would be spent on each query.
        os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", str(_QUERY_SECONDS))
        import blessed

        # Under NO_COLOR blessed would not switch the console's escape sequences on.
        no_colour = os.environ.pop("NO_COLOR", None)
        try:
            self._terminal = blessed.Terminal(force_styling=True)
        finally:
            if no_colour is not None:
                os.environ["NO_COLOR"] = no_colour
        self._modes = ExitStack()
        self._window = self.window()

    def take_keyboard(self) -> None:
        self._modes.enter_context(self._terminal.cbreak())
        self._modes.enter_context(self._terminal.mouse_enabled(timeout=_QUERY_SECONDS))

    def release_keyboard(self) -> None:
        self._modes.close()

    def window(self) -> WindowSize:
        return WindowSize(self._terminal.width, self._terminal.height)

    def wait(self, timeout: float | None) -> str | Signal:
        if typed := self._terminal.flushinp():
            return typed
        if self._terminal.kbhit(_POLL_SECONDS if timeout is None else min(timeout, _POLL_SECONDS)):
            return self._terminal.flushinp()
        before, self._window = self._window, self.window()
        return "" if before == self._window else Signal.RESIZED

    def suspend(self, cause: Signal) -> None:
        """Windows has no job control, so Ctrl-Z only redraws."""

    def close(self) -> None:
        self._modes.close()
