"""Locks that say which games are open. The system frees those of a process that is killed."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Locks:
    """Named locks, each a file in `folder`.

    With no `folder`, or one that cannot hold a lock, every name can be taken.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._held: dict[str, BaseFileLock | None] = {}

    def take(self, name: str) -> bool:
        """Take the lock called `name`. Return False if another process has it."""
        if self._folder is None or name in self._held:
            return True
        from filelock import Timeout

        lock = None
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with _folder_lock(self._folder):
                lock = _acquire(self._folder / name)
        except Timeout:
            return False
        except (OSError, NotImplementedError):
            pass  # A folder that cannot hold locks must not stop the game.
        self._held[name] = lock
        return True

    def holds(self, name: str) -> bool:
        return name in self._held

    def drop(self, name: str) -> None:
        if self._folder and (lock := self._held.pop(name, None)):
            with suppress(OSError), _folder_lock(self._folder):
                _remove(lock)
            lock.release()

    def close(self) -> None:
        """Drop our locks, and delete the lock files that killed processes left behind."""
        for name in list(self._held):
            self.drop(name)
        if self._folder is None:
            return
        with suppress(OSError), _folder_lock(self._folder):
            for path in self._folder.iterdir():
                with suppress(OSError, NotImplementedError):  # A Timeout is an OSError.
                    if path.is_file():
                        _remove(_acquire(path))


def _acquire(path: Path) -> "BaseFileLock":
    from filelock import FileLock

    lock = FileLock(path, timeout=0)
    lock.acquire()
    return lock


def _remove(lock: "BaseFileLock") -> None:
    lock.release()
    Path(lock.lock_file).unlink(missing_ok=True)


@contextmanager
def _folder_lock(folder: Path) -> Iterator[None]:
    """Lock the folder, so that no process takes a lock file while another deletes it.

    Windows needs no such lock, because it never deletes an open file.
    """
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        with suppress(OSError):  # Some network disks cannot lock a folder.
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
