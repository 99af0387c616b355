"""Runs a command in a pseudo-terminal, and plays the part of the terminal.

with Pty([sys.executable, "-m", "psioncrib", "play"], terminal="xterm") as pty:
    pty.wait_for("Enter")
    pty.press("left", "enter", "q")
    assert pty.wait_exit() == 0 and pty.restored()
"""

import codecs
import os
import re
import select
import struct
import subprocess
import sys
import time
from pathlib import Path

import pyte
import pytest

# Windows has no pseudo-terminals, so there each test that makes a Pty is skipped.
if sys.platform != "win32":
    import fcntl
    import termios

ROOT = Path(__file__).parents[2]

KEYS = {
    **{"up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D"},
    **{"enter": "\r", "esc": "\x1b", "tab": "\t", "space": " ", "backspace": "\x7f"},
    **{"home": "\x1b[H", "end": "\x1b[F", "pageup": "\x1b[5~", "pagedown": "\x1b[6~"},
    **{"delete": "\x1b[3~", "f1": "\x1bOP", "f2": "\x1bOQ", "f3": "\x1bOR", "f4": "\x1bOS"},
    **{"ctrl-c": "\x03", "ctrl-l": "\x0c", "ctrl-z": "\x1a"},
}

NAME, KITTY, CELL, LIMIT = "\x1b[>0q", "a=q", "\x1b[16t", "\x1b[?2;4;0S"
PIXEL_MOUSE, ATTRIBUTES = "\x1b[?1016$p", "\x1b[c"
KEYBOARD = "\x1b[?u"
QUERIES = NAME, KITTY, KEYBOARD, CELL, LIMIT, PIXEL_MOUSE, ATTRIBUTES
QUERY = re.compile("|".join(map(re.escape, QUERIES)))

# Each terminal's answer to each query.
TERMINALS = {
    "silent": {},
    "plain": {ATTRIBUTES: "\x1b[?1;2c"},
    "xterm": {NAME: "\x1bP>|XTerm(379)\x1b\\", ATTRIBUTES: "\x1b[?64;1;2;6;9;15;18;21;22c"},
    "xterm-sixel": {
        NAME: "\x1bP>|XTerm(379)\x1b\\",
        LIMIT: "\x1b[?2;0;1000;1000S",
        PIXEL_MOUSE: "\x1b[?1016;2$y",
        ATTRIBUTES: "\x1b[?63;1;2;4;6;9;15;22c",
    },
    "foot": {NAME: "\x1bP>|foot(1.20.2)\x1b\\", ATTRIBUTES: "\x1b[?62;4;22c"},
    "kitty": {
        NAME: "\x1bP>|kitty(0.26.5)\x1b\\",
        KITTY: "\x1b_Gi=31;OK\x1b\\",
        KEYBOARD: "\x1b[?0u",
        CELL: "\x1b[6;17;8t",
        ATTRIBUTES: "\x1b[?62;c",
    },
    "vte": {NAME: "\x1bP>|VTE(7800)\x1b\\", ATTRIBUTES: "\x1b[?61;1;21;22c"},
    "tmux": {NAME: "\x1bP>|tmux 3.4\x1b\\", ATTRIBUTES: "\x1b[?1;2;4c"},
}

# What pyte would print as text: pictures, and the queries.
UNKNOWN_TO_PYTE = re.compile(
    r"\x1b[P_][^\x1b]*\x1b\\|\x1b\\|\x1b\[>0q|\x1b\[[<>?]\d*u|\x1b\[\?[\d;]*(?:[Ssr]|\$p)"
)
_CUT_SHORT = re.compile(r"\x1b(?:[P_][^\x1b]*\x1b?|\[[0-?]*\$?)?\Z")


class Pty:
    """`env` adds to a bare environment, and None removes. `raw` holds every byte written."""

    def __init__(self, command, size=(80, 24), *, terminal="plain", cell=(8, 17), env=None):
        if sys.platform == "win32":
            pytest.skip("needs a pseudo-terminal")
        self.answers = TERMINALS[terminal]
        self.cell = cell
        self.raw = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream = pyte.Stream(self._screen)
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._unfed = []
        self.master, self._slave = os.openpty()
        self.resize(*size)
        self._mode = termios.tcgetattr(self._slave)
        kept = {k: v for k, v in os.environ.items() if k in ("PATH", "HOME", "PSIONCRIB_HOME")}
        merged = {**kept, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **(env or {})}
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            cwd=ROOT,
            env={name: value for name, value in merged.items() if value is not None},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.hang_up()
        self.process.wait()
        os.close(self._slave)

    @property
    def screen(self):
        """The pyte screen. It is brought up to date only when asked for, since that is slow."""
        unfed = "".join(self._unfed)
        cut = _CUT_SHORT.search(unfed)
        at = cut.start() if cut else len(unfed)
        self._stream.feed(UNKNOWN_TO_PYTE.sub("", unfed[:at]))
        self._unfed = [unfed[at:]]
        return self._screen

    def text(self):
        screen = self.screen
        rows = (screen.buffer[y] for y in range(screen.lines))
        return "\n".join("".join(row[x].data for x in range(screen.columns)) for row in rows)

    def send(self, text):
        os.write(self.master, text.encode())

    def press(self, *names):
        self.send("".join(KEYS.get(name, name) for name in names))

    def click(self, x, y):
        """The left button, down and up, counted from 0."""
        self.send(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        size = struct.pack("4H", rows, columns, columns * self.cell[0], rows * self.cell[1])
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, size)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def pump(self, timeout=0.0):
        """Read once, answer any queries, and return how many bytes came."""
        if self.master is None:
            time.sleep(timeout)
            return 0
        if not select.select([self.master], [], [], timeout)[0]:
            return 0
        data = os.read(self.master, 1 << 16)
        self.raw += data
        text = self._decoder.decode(data)
        self._unfed.append(text)
        if answers := "".join(self.answers.get(query, "") for query in QUERY.findall(text)):
            self.send(answers)
        return len(data)

    def wait_until(self, condition, timeout=20.0):
        deadline = time.monotonic() + timeout
        while not condition():
            assert time.monotonic() < deadline, f"timed out on this screen:\n{self.text()}"
            self.pump(0.02)

    def wait_for(self, text, timeout=20.0):
        """Wait until `text` is on the screen, and that update is whole."""
        self.wait_until(lambda: not self.updating() and text in self.text(), timeout)

    def wait_update(self, since, timeout=20.0):
        """Wait for the end of an update after byte number `since` of `raw`."""
        self.wait_until(lambda: self.raw.find(b"\x1b[?2026l", since) >= 0, timeout)

    def updating(self):
        return self.raw.rfind(b"\x1b[?2026h") > self.raw.rfind(b"\x1b[?2026l")

    def settle(self, quiet=0.1):
        """Read until nothing has come for `quiet` seconds, and return how many bytes came."""
        before = len(self.raw)
        while self.pump(quiet):
            pass
        return len(self.raw) - before

    def wait_exit(self, timeout=20.0):
        self.wait_until(lambda: self.process.poll() is not None, timeout)
        self.settle(0)
        return self.process.returncode

    def modes(self):
        """The private modes that are not as a shell would leave them."""
        last = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", bytes(self.raw)))
        return {int(n) for n, state in last.items() if (state == b"h") != (n in (b"7", b"25"))}

    def restored(self):
        return not self.modes() and termios.tcgetattr(self._slave) == self._mode
