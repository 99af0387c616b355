"""Runs a program with no screen, at full speed, on standard input and output."""

import codecs
import os
import select
import time
from collections import deque
from datetime import datetime, timedelta
from typing import IO

from psioncrib.keys import Code, Key
from psioncrib.ui.program import HostClosed, Screen

_CONTROLS = {"\n": Code.ENTER, "\t": Code.TAB, "\x1b": Code.ESC, "\b": Code.BACKSPACE}
_LONGEST_SLEEP = 3600.0


class PlainHost:
    """Work takes no time, but pauses and timers do. It has no keys of its own."""

    display = None

    def __init__(self, start: datetime) -> None:
        self.screen: Screen | None = None
        self._start = start
        self._began = time.monotonic()

    def now(self) -> float:
        return time.monotonic() - self._began

    def date(self) -> datetime:
        return self._start + timedelta(seconds=self.now())

    def show(self, screen: Screen) -> None:
        self.screen = screen

    def wait(self, timeout: float | None) -> Key | None:
        if timeout is None:
            raise HostClosed  # Nothing can happen now.
        if timeout:
            time.sleep(min(timeout, _LONGEST_SLEEP))
        return None

    def spend(self, seconds: float) -> None:
        pass


class Streams:
    """Characters are read only when the program wants a key. Their end is the program's."""

    def __init__(self, source: IO[bytes] | None, output: IO[str]) -> None:
        self._source = source
        self._output = output
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._keys: deque[Key] = deque()
        self._watched = output.isatty()
        self.echoes = bool(source and source.isatty() and self._watched)

    def write(self, text: str) -> None:
        self._output.write(text)
        if self._watched:
            self._output.flush()

    def read(self, timeout: float | None) -> Key | None:
        self._output.flush()
        while not self._keys and self._source and self._ready(self._source, timeout):
            for char in self._decoder.decode(self._read(self._source)).replace("\r", ""):
                key = Key(_CONTROLS[char]) if char in _CONTROLS else Key.typed(char)
                self._keys += key, key.released()
        if self._keys:
            return self._keys.popleft()
        if self._source is None:
            if timeout is None:
                raise HostClosed
            time.sleep(min(timeout, _LONGEST_SLEEP))
        return None

    def _read(self, source: IO[bytes]) -> bytes:
        """One byte, so that the rest is left for whatever reads next."""
        try:
            data = os.read(source.fileno(), 1)
        except OSError:
            data = source.read(1)
        if not data:
            self._source = None
        return data

    @staticmethod
    def _ready(source: IO[bytes], timeout: float | None) -> bool:
        try:
            return bool(
                select.select([source], [], [], timeout and min(timeout, _LONGEST_SLEEP))[0]
            )
        except OSError:  # Windows cannot tell, and there a terminal is read only to wait for it.
            return timeout is None or not source.isatty()
