"""The keyboard, window size and signals on Linux and macOS.

blessed is not used here: importing it would take a third of the time allowed for the first
frame, and its wait for a key cannot be woken by a resize.
"""

import codecs
import fcntl
import os
import select
import signal
import struct
import termios
import tty
from contextlib import suppress
from types import FrameType
from typing import TextIO

from psioncrib.displays.terminal.input.port import Signal
from psioncrib.displays.terminal.layout import WindowSize

_REPORTED = {
    signal.SIGCONT: Signal.CONTINUED,  # This is first, since it cancels an earlier stop.
    signal.SIGTSTP: Signal.STOPPING,
    signal.SIGWINCH: Signal.RESIZED,
}
_FATAL = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


class PosixPort:
    """Reads the keyboard, window size and signals of a terminal on Linux or macOS."""

    def __init__(self, keyboard: TextIO, out: TextIO) -> None:
        self._keyboard = keyboard.fileno()
        self._out = out.fileno()
        self._mode = termios.tcgetattr(self._keyboard)
        self._decoder = codecs.getincrementaldecoder(keyboard.encoding)("surrogateescape")
        # Python writes each signal's number to this pipe, which ends a wait with no polling.
        self._signals, self._waker = os.pipe()
        os.set_blocking(self._waker, False)
        self._old_waker = signal.set_wakeup_fd(self._waker, warn_on_full_buffer=False)
        self._old_handlers = {
            number: signal.signal(number, _on_signal) for number in (*_REPORTED, *_FATAL)
        }

    def take_keyboard(self) -> None:
        mode = termios.tcgetattr(self._keyboard)
        mode[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL)  # Ctrl-S would look like a hang.
        mode[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
        mode[tty.CC][termios.VMIN], mode[tty.CC][termios.VTIME] = 1, 0
        # Ctrl-Z comes as a key. As a signal it would stop a parent such as make at once, and the
        # shell would take the terminal back before we had left it.
        mode[tty.CC][termios.VSUSP] = bytes([os.fpathconf(self._keyboard, "PC_VDISABLE")])
        termios.tcsetattr(self._keyboard, termios.TCSANOW, mode)

    def release_keyboard(self) -> None:
        # If the shell has the terminal already, changing its mode would raise SIGTTOU, which would
        # stop us halfway.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTTOU})
        try:
            with suppress(termios.error):  # The terminal may be gone.
                if self._in_front():
                    termios.tcflush(self._keyboard, termios.TCIFLUSH)
                    termios.tcsetattr(self._keyboard, termios.TCSANOW, self._mode)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def window(self) -> WindowSize:
        size = fcntl.ioctl(self._out, termios.TIOCGWINSZ, bytes(8))
        rows, columns, width, height = struct.unpack("4H", size)
        if not (rows and columns):  # A serial line or a bare pseudo-terminal has no size.
            return WindowSize(80, 24)
        cell = width // columns, height // rows
        return WindowSize(columns, rows, cell if all(cell) else None)

    def wait(self, timeout: float | None) -> str | Signal:
        ready, _, _ = select.select([self._signals, self._keyboard], [], [], timeout)
        if self._signals in ready:
            numbers = self._signals_since()
            return next((meaning for n, meaning in _REPORTED.items() if n in numbers), "")
        if not ready:
            return ""
        with suppress(OSError):
            if data := os.read(self._keyboard, 4096):
                return self._decoder.decode(data)
        raise SystemExit(128 + signal.SIGHUP)

    def suspend(self, cause: Signal) -> None:
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        if cause is Signal.SUSPEND:
            os.killpg(0, signal.SIGTSTP)
        elif signal.SIGCONT not in self._signals_since():
            signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, _on_signal)

    def close(self) -> None:
        for number, handler in self._old_handlers.items():
            signal.signal(number, handler)
        signal.set_wakeup_fd(self._old_waker)
        os.close(self._signals)
        os.close(self._waker)

    def _signals_since(self) -> bytes:
        ready, _, _ = select.select([self._signals], [], [], 0)
        return os.read(self._signals, 4096) if ready else b""

    def _in_front(self) -> bool:
        try:
            return os.tcgetpgrp(self._keyboard) == os.getpgrp()
        except OSError:  # It is not our controlling terminal, so there is no job control.
            return True


def _on_signal(number: int, _frame: FrameType | None) -> None:
    if number in _FATAL:
        raise SystemExit(128 + number)
