"""INPUT and EDIT on the drawn console: one line, which slides sideways if it is too long."""

from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code
from psioncrib.runtime.characters import decode
from psioncrib.runtime.core.keyboard import PSION_BIT
from psioncrib.runtime.windows.console import DrawnConsole


def edit_line(console: DrawnConsole, text: bytes, max_length: int, escapable: bool) -> bytes | None:
    """None is Esc on an empty line."""
    field = Rect(console.column, console.row, console.area.width - console.column, 1)
    had_cursor, at, code = console.has_cursor, len(text), 0
    while True:
        _draw(console, field, b"" if code == Code.ESC else text + b" ", at)
        event = console.process.keyboard.next_key()
        assert event
        code = event.code & ~PSION_BIT
        if code == Code.ENTER or (code == Code.ESC and escapable and not text):
            break
        text, at = _edited(text, at, code, max_length)
    if not had_cursor:
        console.server.cursor.hide()
    return text if code == Code.ENTER else None


def _edited(text: bytes, at: int, code: int, max_length: int) -> tuple[bytes, int]:
    if code == Code.ESC:
        return b"", 0
    if code == Code.BACKSPACE:
        return (text[: at - 1] + text[at:], at - 1) if at else (text, at)
    if code == Code.DELETE:
        return text[:at] + text[at + 1 :], at
    if code & 0xFF >= Code.SPACE and len(text) < max_length:  # So Menu types a quotation mark.
        return text[:at] + bytes([code & 0xFF]) + text[at:], at + 1
    moves: dict[int, int] = {Code.LEFT: at - 1, Code.RIGHT: at + 1, Code.HOME: 0, Code.END: 255}
    return text, min(max(moves.get(code, at), 0), len(text))


def _draw(console: DrawnConsole, field: Rect, text: bytes, at: int) -> None:
    start = max(at - field.width + 1, 0)
    console.rub_out(field)
    console.draw(decode(text)[start : start + field.width], field.x, field.y)
    console.column = field.x + at - start
    console.show_cursor()
