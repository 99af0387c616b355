"""Runs a program with no screen, at full speed, on standard input and output."""

import codecs
import io
import os
import select
import sys
import time
import unicodedata
from collections import deque
from datetime import datetime, timedelta
from typing import IO

from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING, recode
from psioncrib.keys import Code, Key
from psioncrib.printable import printable
from psioncrib.ui.program import HostClosed, Screen

_CONTROLS = {
    "\n": Code.ENTER,
    "\r": Code.ENTER,
    "\t": Code.TAB,
    "\x1b": Code.ESC,
    "\b": Code.BACKSPACE,
}
# Editors and web pages put these in place of what was typed. The handheld has none of them.
_PLAIN_FORMS = str.maketrans("−–‐‑‘’“”", "----''\"\"", "\ufeff\u200b\u200e\u200f\u2060")
_LONGEST_READ = 4096  # Bytes
_LONGEST_SLEEP = 3600.0  # Seconds


class PlainHost:
    """A `Host` on which work takes no time, but pauses and timers do. `Streams` gives the keys."""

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
            raise HostClosed  # No key will ever come, so the wait would be for ever.
        if timeout:
            time.sleep(min(timeout, _LONGEST_SLEEP))
        return None

    def spend(self, seconds: float) -> None:
        pass


class Streams:
    """Standard input as keys, and standard output as the console.

    Input is read only when the program wants a key, and never past the end of a line, so that
    later lines are left for the next command. The run ends if the program waits after the last.
    """

    def __init__(
        self, source: IO[bytes] | None, output: IO[str], code_page: str = ENCODING
    ) -> None:
        """`code_page` is that of the machine that the program was made for."""
        self._code_page = code_page
        self._source = source
        self._output = output
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._characters: deque[str] = deque()
        self._after_return = False
        self._release: Key | None = None
        self._output_is_terminal = output.isatty()
        self.echoes = bool(source and source.isatty() and self._output_is_terminal)

    def write(self, text: str) -> None:
        if self._code_page != ENCODING:
            # In another code page, a harmless byte can be a terminal's control character.
            text = printable(recode(text, self._code_page), keep="\n\t")
        self._output.write(text)
        if self._output_is_terminal:
            self._output.flush()

    def read(self, timeout: float | None) -> Key | None:
        """Return the next press or release, as `Host.wait` does.

        Raises PsioncribError when the program reaches a character that the handheld lacks.
        """
        self._output.flush()
        if self._release:
            release, self._release = self._release, None
            return release
        while not self._characters and self._source and _is_ready(self._source, timeout):
            self._queue_line(self._source)
        if self._characters:
            key = _key_for(self._characters.popleft(), self._code_page)
            self._release = key.released()
            return key
        if self._source is None:
            if timeout is None:
                raise HostClosed
            time.sleep(min(timeout, _LONGEST_SLEEP))
        return None

    def _queue_line(self, source: IO[bytes]) -> None:
        data = _read_line(source)
        if not data:
            self._source = None
        text = self._decoder.decode(data, final=not data)
        for char in unicodedata.normalize("NFC", text).translate(_PLAIN_FORMS):
            if not (char == "\n" and self._after_return):
                self._characters.append(char)
            self._after_return = char == "\r"


class LineReader(io.StringIO):
    """Lines of text from a stream, read so as to leave all later lines for `Streams`."""

    def __init__(self, source: IO[bytes]) -> None:
        super().__init__()
        self._source = source

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = b""
        while (
            not line.endswith(b"\n")
            and len(line) < _LONGEST_READ
            and (more := _read_line(self._source))
        ):
            line += more
        return line.decode("utf-8-sig", "replace")


def _key_for(char: str, code_page: str) -> Key:
    if char in _CONTROLS:
        return Key(_CONTROLS[char])
    # Find the character's byte in the program's code page. The runtime names every byte by its
    # character in ENCODING, so the byte is then decoded with that.
    stored = char.encode(code_page, "ignore").decode(ENCODING)
    if len(stored) == 1:
        key = Key.typed(stored)
        if key.code != Code.FOREIGN:
            return key
    if unicodedata.category(char) == "Cs":  # The decoder stands a surrogate in for a bad byte.
        raise PsioncribError(f"standard input: not UTF-8: it has the byte 0x{ord(char) & 0xFF:02X}")
    name = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
    raise PsioncribError(f"standard input: the Series 3 has no character '{char}' ({name})")


def _read_line(source: IO[bytes]) -> bytes:
    """Read to the end of a line, or until no more has been sent yet."""
    if sys.platform == "win32" or not _has_descriptor(source):
        return source.readline(_LONGEST_READ)
    line = b""
    # A buffered read would take the lines that follow, too.
    while byte := os.read(source.fileno(), 1):
        line += byte
        if byte == b"\n" or len(line) == _LONGEST_READ or not _is_ready(source, 0):
            break
    return line


def _is_ready(source: IO[bytes], timeout: float | None) -> bool:
    if sys.platform == "win32" or not _has_descriptor(source):
        # There is no way to ask, so a terminal is read only when the program will wait for it.
        return timeout is None or not source.isatty()
    if timeout is not None:
        timeout = min(timeout, _LONGEST_SLEEP)
    readable, _, _ = select.select([source], [], [], timeout)
    return bool(readable)


def _has_descriptor(source: IO[bytes]) -> bool:
    try:
        source.fileno()
    except OSError:
        return False
    return True
