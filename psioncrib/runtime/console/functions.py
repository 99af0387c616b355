"""The I/O functions of the drawn console, which a program calls with IOW(-2, ...)."""

from collections.abc import Callable

from psioncrib.graphics.fonts import Style
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.console.drawn import DrawnConsole
from psioncrib.runtime.errors import Err, OplError

_FONT_HANDLES = 0x3FFF  # A built-in font's handle is its id plus this.
# The device has its own bit for each style.
_STYLES = {2: Style.INVERSE, 4: Style.UNDERLINE, 16: Style.ITALIC}


def set_(console: DrawnConsole, selector_at: int, address: int) -> None:
    """Change one setting, chosen by the word at `selector_at`, to the words at `address`."""
    selector = console.core.memory.word(selector_at)
    if selector not in _SETTERS:
        console.core.note(f"the console's setting {selector} is not supported")
        raise OplError(Err.NOT_SUPPORTED)
    _SETTERS[selector](console, console.core.memory.words(address, 6))
    console.server.update_buffer.flush()
    console.server.screen.changed()


def sense(console: DrawnConsole, address: int, _: int) -> None:
    """Write the text area's edges and the cursor's place to `address`."""
    area, cursor = console.area, (console.column, console.row)
    console.core.memory.set_words(address, area.x, area.y, area.right, area.bottom, *cursor)


def flush(console: DrawnConsole, *_: int) -> None:
    console.server.update_buffer.flush_and_hold()


def inquire(console: DrawnConsole, address: int, _: int) -> None:
    """Write the window's and font's handles, and a cell's height and width, to `address`."""
    font = console.font_id + _FONT_HANDLES if console.font_id > 0 else console.font_id
    console.core.memory.set_words(address, console.server.handle(1), font, *console.cell[::-1])


_Words = tuple[int, ...]


def _cells(words: _Words) -> Rect:
    left, top, right, bottom = words[:4]
    return Rect(left, top, right - left, bottom - top)


def _style(console: DrawnConsole, words: _Words) -> None:
    console.set_style(sum(style for bit, style in _STYLES.items() if words[0] & bit))


def _scroll(console: DrawnConsole, words: _Words) -> None:
    console.scroll(words[4], words[5], _cells(words))


def _rub_out(console: DrawnConsole, words: _Words) -> None:
    console.erase(_cells(words))


def _go_to(console: DrawnConsole, words: _Words) -> None:
    console.move_within_area(words[0] & 0xFFFF, words[1] & 0xFFFF)


def _go_by(console: DrawnConsole, words: _Words) -> None:
    console.move_within_area(max(console.column + words[0], 0), max(console.row + words[1], 0))


def _resize(console: DrawnConsole, words: _Words) -> None:
    console.confine(Rect(0, 0, *words[2:4]))


def _lock_scrolling(console: DrawnConsole, words: _Words) -> None:
    console.scrolls = not words[0]


def _wrap(console: DrawnConsole, words: _Words) -> None:
    console.wraps = bool(words[0])


def _next_line(console: DrawnConsole, words: _Words) -> None:
    if console.scrolls or console.row < console.area.height - 1:
        console.next_line()


def _cursor(console: DrawnConsole, words: _Words) -> None:
    if words[0]:
        console.show_cursor()
    else:
        console.server.cursor.hide()


def _escape(console: DrawnConsole, words: _Words) -> None:
    console.core.keyboard.escape = bool(words[0])


def _update(console: DrawnConsole, words: _Words) -> None:
    console.server.set_updating(bool(words[0]))


def _capture_key(console: DrawnConsole, words: _Words) -> None:
    console.core.keyboard.capture(words[0] & 0xFFFF, words[1] & 0xFFFF)


def _cancel_capture(console: DrawnConsole, words: _Words) -> None:
    console.core.keyboard.cancel_capture(words[0] & 0xFFFF, words[1] & 0xFFFF)


def _bring_to_front(console: DrawnConsole, words: _Words) -> None:
    """Bring the program to the front if the word, a process's id, is zero for itself."""
    if not words[0]:
        console.core.keyboard.set_in_front(in_front=True)


def _wrap_last_row(console: DrawnConsole, words: _Words) -> None:
    console.wraps_last_row = bool(words[0])


def _font(console: DrawnConsole, words: _Words) -> None:
    console.use_font(words[0] - _FONT_HANDLES if words[0] > 0 else words[0], words[1])


_SETTERS: dict[int, Callable[[DrawnConsole, _Words], None]] = {
    0: _style,
    1: _scroll,
    2: _rub_out,
    3: _go_to,
    4: _go_by,
    5: _resize,
    6: _lock_scrolling,
    7: _wrap,
    8: _next_line,
    9: _cursor,
    10: _escape,
    11: _update,
    12: lambda console, words: console.confine(Rect(*words[:4])),
    13: _capture_key,
    14: _cancel_capture,
    15: _bring_to_front,
    16: _wrap_last_row,
    17: _font,
}

# Each is given the console and IOW's two addresses.
FUNCTIONS: dict[int, Callable[[DrawnConsole, int, int], None]] = {
    7: set_,
    8: sense,
    9: flush,
    12: inquire,
    13: flush,
}
