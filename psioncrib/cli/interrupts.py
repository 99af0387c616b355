"""What Ctrl-C does, for a while."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_Handler = signal.Handlers | Callable[[int, FrameType | None], object]


@contextmanager
def on_interrupt(handler: _Handler, *, instead_of: _Handler) -> Iterator[None]:
    """Any other handler is left alone: whoever started us may want Ctrl-C ignored."""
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
    """A new process inherits this, so Ctrl-C cannot reach a worker while it is still loading."""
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
