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
def exit_on_signals() -> Iterator[None]:
    """Make Ctrl-C, a kill or a hang-up unwind the stack, so that open files are saved."""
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
    except KeyboardInterrupt:
        raise SystemExit(128 + signal.SIGINT) from None
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
