"""Where PRINT goes and INPUT comes from."""

from typing import Protocol

from psioncrib.keys import Code
from psioncrib.printable import printable
from psioncrib.runtime.characters import decode
from psioncrib.runtime.process import Process, Teletype


class Console(Protocol):
    def write(self, text: bytes) -> None: ...

    def newline(self) -> None:
        """The one that ends a PRINT."""

    def move(self, column: int, row: int) -> None:
        """AT, which counts from 1."""

    def clear(self) -> None: ...

    def set_area(self, width: int, height: int, corner: tuple[int, int] | None) -> None:
        """SCREEN. With no corner it is centred."""

    def edit(self, text: bytes, max_length: int, *, escapable: bool) -> bytes | None:
        """Let the user change `text`. None is Esc on an empty line."""

    def end_edit(self) -> None:
        """Leave the line. After a trapped error the machine stays on it."""


def open_console(process: Process) -> Console:
    """Use it as `process.part(open_console)`."""
    if process.setup.teletype is None:
        from psioncrib.runtime.windows.console import DrawnConsole

        return process.part(DrawnConsole)
    return PlainConsole(process, process.setup.teletype)


class PlainConsole:
    """Lines of text, with no positions."""

    def __init__(self, process: Process, teletype: Teletype) -> None:
        self._keyboard = process.keyboard
        self._teletype = teletype
        self._line_begun = False
        process.closing.callback(self.clear)

    def write(self, text: bytes) -> None:
        # A bell, a return and a form feed mean nothing in a stream of lines.
        lines = decode(text.translate(None, b"\a\r\f")).split("\n")
        shown = "\n".join("\t".join(map(printable, line.split("\t"))) for line in lines)
        if shown:
            self._teletype.write(shown)
            self._line_begun = not shown.endswith("\n")

    def newline(self) -> None:
        self.write(b"\n")

    def move(self, column: int, row: int) -> None:
        self.clear()

    def clear(self) -> None:
        if self._line_begun:
            self.newline()

    def set_area(self, width: int, height: int, corner: tuple[int, int] | None) -> None:
        self.clear()

    def edit(self, text: bytes, max_length: int, *, escapable: bool) -> bytes | None:
        """An empty line keeps the text."""
        self.write(b"[%s] " % text if text else b"")
        typed = b""
        while (key := self._keyboard.key()).code != Code.ENTER:
            if key.code == Code.ESC and escapable and not typed:
                return None
            if key.code in (Code.ESC, Code.BACKSPACE):
                typed = typed[:-1] if key.code == Code.BACKSPACE else b""
            elif key.char and len(typed) < max_length:
                typed += bytes([key.code])
        if not self._teletype.echoes:
            self.write(typed + b"\n")
        self._line_begun = False
        return typed or text

    def end_edit(self) -> None:
        """Enter has ended the line."""
