"""Writes a file whole or not at all."""

import contextlib
import os
import stat
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from psioncrib.errors import PsioncribError, os_reason

T = TypeVar("T")

# A pattern for the names that Windows takes for devices, whatever their extension.
DEVICES = r"CON|PRN|AUX|NUL|(?:COM|LPT)[0-9¹²³]|CONIN\$|CONOUT\$"
# Windows's error codes for access denied, a sharing violation and a lock violation.
_IN_USE = (5, 32, 33)
_PAUSES = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)  # Seconds to wait before each retry.


def write_atomically(path: Path, data: bytes | Iterable[bytes], *, durable: bool = False) -> None:
    """Replace `path`, so that a failure or a kill leaves the old content.

    `durable` also waits for the disk, so that a power cut cannot leave the file empty.
    """
    chunks = [data] if isinstance(data, bytes | bytearray) else data
    try:
        if path.exists() and not path.is_file():
            # A device or pipe, such as /dev/stdout, must be written to and never replaced.
            with path.open("wb") as device:
                device.writelines(chunks)
        else:
            _replace(Path(os.path.realpath(path)), chunks, durable)
    except OSError as error:
        raise PsioncribError(f"{path}: cannot write: {os_reason(error)}") from error


def retry_if_locked(action: Callable[[], T]) -> T:
    """Call `action`, retrying for about 1.5 seconds while Windows says that a file is in use."""
    for pause in _PAUSES:
        try:
            return action()
        except OSError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    return action()


def _replace(path: Path, chunks: Iterable[bytes], durable: bool) -> None:
    # Wine sets the hidden attribute if a name starts with a dot, and a rename does not clear it.
    prefix = "~" if os.name == "nt" else "."
    temporary = path.with_name(f"{prefix}{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            file.writelines(chunks)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            temporary.chmod(stat.S_IMODE(path.stat().st_mode))
        retry_if_locked(lambda: temporary.replace(path))
    except BaseException:
        with contextlib.suppress(OSError):
            retry_if_locked(temporary.unlink)
        raise
