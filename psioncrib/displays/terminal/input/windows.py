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
_MODIFIER_KEYS = (0x10, 0x11, 0x12)  # The virtual keys of Shift, Ctrl and Alt.


@contextmanager
def _escape_sequences_enabled() -> Iterator[None]:
    """Have the console obey escape sequences. blessed skips this if TERM or WT_SESSION is set."""
    if sys.platform == "win32":
        import msvcrt

        from jinxed import win32

        handle = msvcrt.get_osfhandle(sys.stdout.fileno())
        old_mode = win32.get_console_mode(handle)
        wanted = win32.ENABLE_PROCESSED_OUTPUT | win32.ENABLE_VIRTUAL_TERMINAL_PROCESSING
        win32.set_console_mode(handle, old_mode | wanted)
        try:
            yield
        finally:
            sys.stdout.flush()
            win32.set_console_mode(handle, old_mode)
    else:
        yield


def _take_key_without_character() -> str | None:
    """Remove the console's next event if it is a key that types nothing, or else return None.

    A console without virtual-terminal input sends arrows and function keys like this. They are
    returned as sequences of win32-input-mode. A key such as Shift is returned as "".
    """
    if sys.platform == "win32":
        from jinxed import win32

        console = win32.ConsoleInput(sys.stdin.fileno())
        record = console.peek()
        if record is None or record.EventType != win32.KEY_EVENT:
            return None
        key = record.Event.KeyEvent
        if key.uChar == "\0":
            console.read()
            if key.wVirtualKeyCode in _MODIFIER_KEYS or not key.bKeyDown:
                return ""
            return f"\x1b[{key.wVirtualKeyCode};0;0;1;{key.dwControlKeyState};1_"
    return None


class BlessedPort:
    """Reads the keyboard, mouse and window size of a Windows console."""

    def __init__(self) -> None:
        # blessed reads this variable as it is imported. By default it waits 5 s for each query.
        os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", str(_QUERY_SECONDS))
        import blessed

        class BlessedTerminal(blessed.Terminal):
            """A blessed terminal that does not wait for a character from a key that has none."""

            sequence = ""

            def kbhit(self, timeout: float | None = None) -> bool:
                while not self.sequence and super().kbhit(timeout):
                    sequence = _take_key_without_character()
                    if sequence is None:
                        return True
                    self.sequence, timeout = sequence, 0
                return bool(self.sequence)

            def getch(self, decode_latin1: bool = False) -> str:
                sequence, self.sequence = self.sequence, ""
                return sequence or super().getch(decode_latin1)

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
        self._modes.enter_context(_escape_sequences_enabled())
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
