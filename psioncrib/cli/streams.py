"""Makes the standard streams behave alike everywhere, whatever they lead to."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Redirected(io.FileIO):
    """Standard output, when it is a file or pipe.

    After one failed write the rest are dropped, so that Python's flush at exit does not fail too.
    """

    _failed = False

    def write(self, data: "ReadableBuffer", /) -> int:
        if self._failed:
            return memoryview(data).nbytes
        try:
            return super().write(data)
        except OSError as error:
            self._failed = True
            # On Windows, EINVAL means that the pipe's reader has gone.
            closed = sys.platform == "win32" and error.errno == errno.EINVAL
            number = errno.EPIPE if closed else error.errno
            reason = "not open for writing" if number == errno.EBADF else error.strerror
            raise OSError(number, reason, "standard output") from None


def prepare_streams() -> None:
    """Replace closed streams, and make redirected output UTF-8."""
    # A closed stream is opened on the null device, so that no other file gets its descriptor.
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(io.FileIO(os.devnull)))
    if sys.stdout is None:
        _redirect(os.open(os.devnull, os.O_RDONLY))
    elif (own := sys.__stdout__) and own is sys.stdout and not own.isatty():
        own.flush()
        _redirect(own.fileno())
    if sys.stderr is None:
        sys.stderr = io.TextIOWrapper(io.FileIO(os.devnull, "w"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal has its own encoding, which may lack a file's characters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _redirect(descriptor: int) -> None:
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(_Redirected(descriptor, "w", closefd=False)))
