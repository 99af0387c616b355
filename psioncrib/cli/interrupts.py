"""Context managers that change what Ctrl-C and other signals do."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_Handler = signal.Handlers | Callable[[int, FrameType | None], object]


@contextmanager
def on_interrupt(handler: _Handler, *, instead_of: _Handler) -> Iterator[None]:
    """Use `handler` for Ctrl-C, but only if the present handler is `instead_of`.

    Any other handler is left alone, since whoever started us may want Ctrl-C ignored.
    """
    if signal.getsignal(signal.SIGINT) is not instead_of:
        yield
        return
    try:
        signal.signal(signal.SIGINT, handler)
        yield
    finally:
        signal.signal(signal.SIGINT, instead_of)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Block Ctrl-C. A process started meanwhile inherits that, so it loads uninterrupted."""
    if sys.platform == "win32":
        import ctypes

        ignore = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore(None, True)
        try:
            yield
        finally:
            ignore(None, False)
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def exit_on_interrupt() -> Iterator[None]:
    """Make Ctrl-C end the command quietly, with the status that a shell gives it."""
    try:
        yield
    except KeyboardInterrupt:
        raise SystemExit(128 + signal.SIGINT) from None


@contextmanager
def unwind_on_kill() -> Iterator[None]:
    """Make a kill or a hang-up unwind the stack.

    A program's open files are then saved, and temporary files are deleted.
    """
    numbers = [
        getattr(signal, name)
        for name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
        if hasattr(signal, name)
    ]
    numbers = [number for number in numbers if signal.getsignal(number) is signal.SIG_DFL]

    def leave(number: int, _frame: FrameType | None) -> None:
        for each in numbers:
            signal.signal(each, signal.SIG_IGN)  # A second signal must not interrupt the saving.
        raise SystemExit(128 + number)

    try:
        for number in numbers:
            signal.signal(number, leave)
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
