"""The keyboard, mouse and window size on Windows, through blessed."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from psioncrib.displays.terminal.input.port import Signal
from psioncrib.displays.terminal.layout import WindowSize

_QUERY_SECONDS = 0.1
# The console sends no signal when it is resized.
_POLL_SECONDS = 0.25
_ESCAPE_MODES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING


@contextmanager
def _escapes_obeyed() -> Iterator[None]:
    """blessed leaves the console's mode alone if TERM or WT_SESSION is set."""
    if sys.platform == "win32":
        import msvcrt

        from jinxed import win32

        handle = msvcrt.get_osfhandle(sys.stdout.fileno())
        before = win32.get_console_mode(handle)
        win32.set_console_mode(handle, before | _ESCAPE_MODES)
        try:
            yield
        finally:
            sys.stdout.flush()
            win32.set_console_mode(handle, before)
    else:
        yield


def _drop_silent_key() -> bool:
    """Whether the next event was a key with no character, which is now gone."""
    if sys.platform == "win32":
        from jinxed import win32

        console = win32.ConsoleInput(sys.stdin.fileno())
        event = console.peek()
        is_key = event is not None and event.EventType == win32.KEY_EVENT
        if is_key and event.Happening.KeyEvent.uChar == "\0":
            console.read()
            return True
    return False


class BlessedPort:
    def __init__(self) -> None:
        # blessed reads this as it is imported. Its own 5 s would be spent on each query.
        os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", str(_QUERY_SECONDS))
        import blessed

        class BlessedTerminal(blessed.Terminal):
            def kbhit(self, timeout: float | None = None) -> bool:
                # blessed would go on to wait for a character from a key such as Shift.
                while super().kbhit(timeout):
                    if not _drop_silent_key():
                        return True
                    timeout = 0
                return False

        # Under NO_COLOR blessed would take the console for a dumb one, and not report the mouse.
        no_colour = os.environ.pop("NO_COLOR", None)
        try:
            self._terminal = BlessedTerminal(force_styling=True)
        finally:
            if no_colour is not None:
                os.environ["NO_COLOR"] = no_colour
        self._modes = ExitStack()
        self._window = self.window()

    def take_keyboard(self) -> None:
        self._modes.enter_context(_escapes_obeyed())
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
