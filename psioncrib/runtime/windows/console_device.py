"""What IOW can ask of the drawn console, whose handle is -2."""

from collections.abc import Callable

from psioncrib.graphics.fonts import Style
from psioncrib.graphics.rect import Rect
from psioncrib.runtime.console import open_console
from psioncrib.runtime.devices.console import console_function
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.process import Process
from psioncrib.runtime.windows.console import DrawnConsole

_FONT_HANDLES = 0x3FFF  # Added to the id of a built-in font
_STYLES = {2: Style.INVERSE, 4: Style.UNDERLINE, 16: Style.ITALIC}  # By the device's own bits
_LONGEST_EDIT = 255


@console_function(7)
def set_(process: Process, selector_at: int, address: int) -> None:
    selector = process.memory.word(selector_at)
    if selector not in _SETTERS:
        process.note(f"the console's setting {selector} is not supported")
        raise OplError(Err.NOT_SUPPORTED)
    console = process.part(DrawnConsole)
    _SETTERS[selector](console, process.memory.words(address, 6))
    console.server.backlog.release()
    console.server.screen.changed()


@console_function(8)
def sense(process: Process, address: int, _: int) -> None:
    console = process.part(DrawnConsole)
    area, cursor = console.area, (console.column, console.row)
    process.memory.set_words(address, area.x, area.y, area.right, area.bottom, *cursor)


@console_function(9)
@console_function(13)
def flush(process: Process, *_: int) -> None:
    process.part(DrawnConsole).server.backlog.send()


@console_function(11)
def edit(process: Process, address: int, length_at: int) -> None:
    """The block is the cursor's place, whether Esc may end it, and a C string."""
    memory = process.memory
    most = min(memory.number("uint", length_at), _LONGEST_EDIT)
    text, escapable = memory.c_string(address + 2, most), bool(memory.number("byte", address + 1))
    edited = process.part(open_console).edit(text, most, escapable=escapable)
    if edited is None:
        raise OplError(Err.ESCAPE)
    memory.set_c_string(address + 2, edited)


@console_function(12)
def inquire(process: Process, address: int, _: int) -> None:
    console = process.part(DrawnConsole)
    font = console.font_id + _FONT_HANDLES * (console.font_id > 0)
    process.memory.set_words(address, console.server.handle(1), font, *console.cell[::-1])


@console_function(15)
def test_for_event(process: Process, address: int, _: int) -> None:
    keyboard = process.keyboard
    process.memory.set_words(address, keyboard.wait(lambda: keyboard.events, 0))


_Words = tuple[int, ...]


def _cells(words: _Words) -> Rect:
    left, top, right, bottom = words[:4]
    return Rect(left, top, right - left, bottom - top)


def _style(console: DrawnConsole, words: _Words) -> None:
    console.set_style(sum(style for bit, style in _STYLES.items() if words[0] & bit))


def _scroll(console: DrawnConsole, words: _Words) -> None:
    console.scroll(words[4], words[5], _cells(words))


def _rub_out(console: DrawnConsole, words: _Words) -> None:
    console.rub_out(_cells(words))


def _go_to(console: DrawnConsole, words: _Words) -> None:
    console.go_near(words[0] & 0xFFFF, words[1] & 0xFFFF)


def _go_by(console: DrawnConsole, words: _Words) -> None:
    console.go_near(max(console.column + words[0], 0), max(console.row + words[1], 0))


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
    console.process.keyboard.escape = bool(words[0])


def _update(console: DrawnConsole, words: _Words) -> None:
    console.server.set_updating(bool(words[0]))


def _font(console: DrawnConsole, words: _Words) -> None:
    console.take_font(words[0] - _FONT_HANDLES * (words[0] > 0), words[1])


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
    17: _font,
}
