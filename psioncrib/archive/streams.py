"""Streams and temporary files, which let a large container be read without loading it."""

import io
import os
import tempfile
import weakref
from pathlib import Path
from typing import Any, BinaryIO


class _Slice(io.RawIOBase):
    """A range of another stream's bytes, as a stream. Closing it closes the other too."""

    def __init__(self, stream: BinaryIO, extent: range) -> None:
        self._stream = stream
        self._extent = extent
        self._at = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        origin = {os.SEEK_SET: 0, os.SEEK_CUR: self._at, os.SEEK_END: len(self._extent)}[whence]
        self._at = max(origin + offset, 0)
        return self._at

    def readinto(self, buffer: Any) -> int:
        wanted = self._extent[self._at : self._at + len(buffer)]
        self._stream.seek(wanted.start)
        data = self._stream.read(len(wanted))
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)

    def close(self) -> None:
        self._stream.close()
        super().close()


def open_slice(stream: BinaryIO, extent: range) -> BinaryIO:
    """Return a range of a stream's bytes as a stream, which takes over the closing of `stream`."""
    return io.BufferedReader(_Slice(stream, extent))


class TemporaryFile:
    """A temporary file that is deleted with this object, but not with a pickled copy of it."""

    def __init__(self) -> None:
        descriptor, name = tempfile.mkstemp(prefix="psioncrib-")
        os.close(descriptor)
        self.path = Path(name)
        weakref.finalize(self, self.path.unlink, missing_ok=True)
