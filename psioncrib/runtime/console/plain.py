"""The console under `--plain`."""

from psioncrib.keys import Code
from psioncrib.printable import printable
from psioncrib.runtime.characters import decode
from psioncrib.runtime.console.interface import Teletype
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.core.keyboard import Keyboard
from psioncrib.ui.program import HostClosed


def read_line(keyboard: Keyboard, max_length: int, *, escapable: bool) -> bytes | None:
    """Read keys until Enter. Return None for Esc on an empty line, if that is `escapable`."""
    typed = b""
    while True:
        try:
            key = keyboard.key()
        except HostClosed:
            if typed and keyboard.reads_stream:  # The last line of a file may have no newline.
                return typed
            raise
        if key.code == Code.ENTER:
            return typed
        if key.code == Code.ESC:
            if escapable and not typed:
                return None
            typed = b""
        elif key.code == Code.BACKSPACE:
            typed = typed[:-1]
        elif len(typed) < max_length and (
            key.char or (key.code == Code.TAB and keyboard.reads_stream)
        ):
            typed += bytes([key.code])


class PlainConsole:
    """The `Console` that writes lines of text, with no positions."""

    def __init__(self, core: Core, teletype: Teletype) -> None:
        self._keyboard = core.keyboard
        self._teletype = teletype
        self._line_begun = False
        core.closing.callback(self.clear)

    def write(self, text: bytes) -> None:
        # A bell, a return and a form feed mean nothing in a stream of lines.
        shown = printable(decode(text.translate(None, b"\a\r\f")), keep="\n\t")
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
        """Offer `text` in brackets and read a line. An empty line keeps the text."""
        self.write(b"[%s] " % text if text else b"")
        typed = read_line(self._keyboard, max_length, escapable=escapable)
        if typed is None:
            return None
        if not self._teletype.echoes:
            self.write(typed + b"\n")
        self._line_begun = False
        return typed or text

    def end_edit(self) -> None:
        """There is nothing to do, because Enter has ended the line."""
