"""Writes a file whole or not at all."""

import contextlib
import os
import stat
from pathlib import Path

from psioncrib.errors import PsioncribError, os_reason


def write_atomically(path: Path, data: bytes, *, durable: bool = False) -> None:
    """Replace `path`, so that a failure or a kill leaves the old content.

    `durable` also waits for the disk, so that a power cut cannot leave the file empty.
    """
    try:
        if path.exists() and not path.is_file():
            # A device or pipe, such as /dev/stdout, must be written to and never replaced.
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data, durable)
    except OSError as error:
        raise PsioncribError(f"{path}: cannot write: {os_reason(error)}") from error


def _replace(path: Path, data: bytes, durable: bool) -> None:
    draft = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            draft.chmod(stat.S_IMODE(path.stat().st_mode))
        draft.replace(path)
    except BaseException:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise
