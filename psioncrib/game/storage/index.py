"""An SQLite cache of what has been read or worked out from finished games.

Everything in it can be worked out again. So a damaged index is made afresh, and the game does
without one that is locked or read-only.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec

from psioncrib.storage import json_files

T = TypeVar("T")

_LOCK_TIMEOUT = 0.1  # Seconds to wait for another process
# These errors mean that the index cannot be used just now, not that it is damaged.
_UNAVAILABLE = ("SQLITE_BUSY", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")
# SQLite does not notice a changed byte inside a value, so each row has a checksum.
_SCHEMA = "CREATE TABLE IF NOT EXISTS cache (key BLOB PRIMARY KEY, value BLOB, checksum INTEGER)"


class Index:
    """Typed values by key. With no `path`, they last only as long as the object."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._unwritten: dict[bytes, bytes] = {}

    def get(self, key: str, model: type[T]) -> T | None:
        try:
            return msgspec.msgpack.decode(self._values[os.fsencode(key)], type=model)
        except (KeyError, msgspec.DecodeError):
            return None

    def put(self, key: str, value: object) -> None:
        """Store a value. It reaches the disk at the next `write`."""
        with suppress(UnicodeError, OverflowError):  # A damaged game may not fit in MessagePack.
            name = os.fsencode(key)
            self._values[name] = self._unwritten[name] = msgspec.msgpack.encode(value)

    def write(self) -> None:
        path = self._path
        if not (path and self._unwritten) or (json_files.exists(path) and not path.is_file()):
            return
        rows = [(key, value, zlib.crc32(key + value)) for key, value in self._unwritten.items()]
        with _errors_ignored(path), closing(sqlite3.connect(path, _LOCK_TIMEOUT)) as database:
            database.execute("PRAGMA synchronous = OFF")
            database.execute(_SCHEMA)
            database.executemany("REPLACE INTO cache VALUES (?, ?, ?)", rows)
            database.commit()
            self._unwritten = {}

    @cached_property
    def _values(self) -> dict[bytes, bytes]:
        path = self._path
        if path and json_files.exists(path) and path.is_file():
            with _errors_ignored(path), closing(sqlite3.connect(path, _LOCK_TIMEOUT)) as database:
                database.execute(_SCHEMA)
                rows = database.execute("SELECT key, value, checksum FROM cache")
                return {key: value for key, value, crc in rows if crc == zlib.crc32(key + value)}
        return {}


@contextmanager
def _errors_ignored(path: Path) -> Iterator[None]:
    """Go on after any error with the index, and delete it if the error shows damage."""
    try:
        yield
    except (sqlite3.Error, TypeError, UnicodeError) as error:
        if not getattr(error, "sqlite_errorname", "").startswith(_UNAVAILABLE):
            with suppress(OSError):
                path.unlink()
