"""Remembers the files that `translate` made equal to an original, which nothing in them shows."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from psioncrib.storage.home import home_folder

_MARK = b'{"format": "psioncrib rebuilt file", "version": 1}\n'


def remember(path: Path) -> None:
    with suppress(OSError):  # Then -o is needed to replace it.
        mark = _mark_of(path)
        mark.parent.mkdir(parents=True, exist_ok=True)
        mark.write_bytes(_MARK)


def forget(path: Path) -> bool:
    """Whether it was one. The original, if copied over it, would have another time."""
    try:
        _mark_of(path).unlink()
    except OSError:
        return False
    return True


def _mark_of(path: Path) -> Path:
    status = path.stat()
    identity = os.fsencode(path.resolve()) + f" {status.st_size} {status.st_mtime_ns}".encode()
    return home_folder() / "rebuilt" / hashlib.sha256(identity).hexdigest()[:32]
