"""The console as the machine has it: a grid of characters, drawn in window 1."""

import re
from collections.abc import Callable

from psioncrib.graphics.fonts import DEFAULT_FONT, Style
from psioncrib.graphics.picture import Ink
from psioncrib.graphics.plane import Mode
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code
from psioncrib.machines import unknown_screen
from psioncrib.runtime.characters import decode
from psioncrib.runtime.console.editing import apply_key
from psioncrib.runtime.core.keyboard import PSION_BIT
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.windows.cursor import TEXT
from psioncrib.runtime.windows.drawable import BLACK, BOTH, Window
from psioncrib.runtime.windows.server import WindowServer
from psioncrib.runtime.windows.words import Word

_TAB = 8
_SAME_FONT = -0x3FFF  # The id with which FONT keeps the present font
_CONTROLS = re.compile(rb"([\x07-\x0d\xff])")
# These styles keep a character's size.
_EMPHASIS = int(Style.UNDERLINE | Style.INVERSE | Style.ITALIC)
_BEEP = 5, 300  # The bell's ticks and pitch.
# These are costs in microseconds.
_WRITE_COST, _GLYPH_ROW_COST, _CLEAR_COST, _SCROLL_COST = 1000, 85, 18, 45


class DrawnConsole:
    """The `Console` on the screen. `column` and `row` count from 0 within the rectangle `area`."""

    def __init__(self, server: WindowServer, beep: Callable[[int, int], None]) -> None:
        self.core = server.core
        self.server = server
        self._beep = beep
        self.column = self.row = 0
        self.wraps = self.scrolls = True
        self.wraps_last_row = False  # Whether filling the last row scrolls at once.
        self._newline_due = False
        machine = self.core.emulated_machine
        self.use_font(
            DEFAULT_FONT if machine.console_font == machine.font else machine.console_font,
            machine.console_style,
        )
        self._lay_out(machine.width)

    @property
    def window(self) -> Window:
        return self.server.default_window

    @property
    def _planes(self) -> int:
        """The number of planes that the console clears and scrolls."""
        return 2 if self.window.picture.grey else 1

    def set_font(self, number: int, style: int) -> None:
        """Change the font as FONT does, which also gives window 1 all the room that there is."""
        server, machine = self.server, self.core.emulated_machine
        if number == _SAME_FONT:
            number, style = self.font_id, self.style
        server.font(number)
        server.place(1, Rect(0, 0, machine.width - server.status_width, machine.height))
        self.use_font(number, style)
        self._lay_out(self.window.picture.width)
        self.window.picture.fill(self.window.picture.bounds, Ink.PAPER)
        self.move(1, 1)

    def use_font(self, number: int, style: int) -> None:
        self.font_id, self.font = number, self.server.font(number)
        self.style = style & 0xFF
        info = self.font.info(style)
        self.cell = info.digit_width or 1, info.height + 1

    def _lay_out(self, width: int) -> None:
        """Fit the grid to a window of this `width`. The last row needs no gap under it."""
        columns, spare_width = divmod(width, self.cell[0])
        rows, spare_height = divmod(self.core.emulated_machine.height + 1, self.cell[1])
        self.margins = (spare_width + 1) // 2, (spare_height + 1) // 2
        self.grid = self.area = Rect(0, 0, columns, rows)

    def pixels(self, cells: Rect) -> Rect:
        """Return the pixels of a rectangle of cells, which is relative to `area`."""
        (across, down), (left, top) = self.cell, self.margins
        x, y = cells.x + self.area.x, cells.y + self.area.y
        return Rect(left + x * across, top + y * down, cells.width * across, cells.height * down)

    def write(self, text: bytes) -> None:
        if self._newline_due:
            self._newline_due = False
            self.next_line()
        for number, part in enumerate(_CONTROLS.split(text)):
            if number % 2:
                self._control(part)
            else:
                self._put(decode(part))
        self.core.clock.io_count += 1
        self.server.spend(_WRITE_COST, self.window)

    def newline(self) -> None:
        """End the line at the next write, so that the last row can be used."""
        self.write(b"")
        self._newline_due = True

    def next_line(self) -> None:
        self.column = 0
        self._down()

    def move(self, column: int, row: int) -> None:
        if not (0 < column <= self.area.width and 0 < row <= self.area.height):
            raise OplError(Err.ARGUMENTS)
        self.column, self.row, self._newline_due = column - 1, row - 1, False
        self.server.screen.changed()

    def clear(self) -> None:
        self.erase(self.area._replace(x=0, y=0))
        self.column = self.row = 0
        self._newline_due = False

    def set_area(self, width: int, height: int, corner: tuple[int, int] | None) -> None:
        """Confine the text as SCREEN does. The limit is the screen, and not the window."""
        columns = (self.core.emulated_machine.width - 2 * self.margins[0]) // self.cell[0]
        centred = max(columns - width, 0) // 2 + 1, (self.grid.height - height) // 2 + 1
        x, y = corner or centred
        area = Rect(x - 1, y - 1, width, height)
        if not self.grid._replace(width=max(columns, self.grid.width)).encloses(area):
            room = f"this screen has room for {columns} by {self.grid.height}"
            raise OplError(Err.ARGUMENTS, detail=unknown_screen(width, height) or room)
        self.confine(area)

    def confine(self, area: Rect) -> None:
        """Limit the text to an area of cells, and keep the cursor inside it."""
        self.area = area
        self.move_within_area(self.column, self.row)

    def move_within_area(self, column: int, row: int) -> None:
        """Move the cursor as near as `area` allows. On the last row it can be past the end."""
        rightmost = self.area.width - 1 if self._wraps_at_once(row) else self.area.width
        self.column, self.row = min(column, rightmost), min(row, self.area.height - 1)

    def _wraps_at_once(self, row: int) -> bool:
        """Return whether the cursor leaves this row when it is full, or waits past its end."""
        return self.wraps_last_row or row < self.area.height - 1

    def set_style(self, style: int) -> None:
        self.style = self.style & ~_EMPHASIS | style & _EMPHASIS

    def edit(self, text: bytes, max_length: int, *, escapable: bool) -> bytes | None:
        """Edit one line, which scrolls if it is too long. Esc on an empty line gives None."""
        self.write(b"")
        if self.column >= self.area.width:
            self.next_line()
        field = Rect(self.column, self.row, self.area.width - self.column, 1)
        had_cursor, at, code = self.has_cursor, len(text), 0
        while True:
            self._draw_field(field, b"" if code == Code.ESC else text + b" ", at)
            event = self.core.keyboard.next_key()
            assert event
            code = event.code & ~PSION_BIT
            if code == Code.ENTER or (code == Code.ESC and escapable and not text):
                break
            text, at = apply_key(text, at, code, max_length)
        if not had_cursor:
            self.server.cursor.hide()
        return text if code == Code.ENTER else None

    def _draw_field(self, field: Rect, text: bytes, at: int) -> None:
        start = max(at - field.width + 1, 0)
        self.erase(field)
        self.draw(decode(text)[start : start + field.width], field.x, field.y)
        self.column = field.x + at - start
        self.show_cursor()

    end_edit = newline

    def show_cursor(self) -> None:
        self.server.cursor.show(self.window, self._cursor_area)

    @property
    def has_cursor(self) -> bool:
        return self.server.cursor.owner == TEXT

    def erase(self, cells: Rect) -> None:
        if inside := cells.overlap(self.area._replace(x=0, y=0)):
            self.window.fill(self.pixels(inside), Mode.CLEAR, BOTH)
            self.server.spend(
                _CLEAR_COST * inside.width * inside.height * self._planes, self.window
            )

    def scroll(self, dx: int, dy: int, cells: Rect) -> None:
        """Scroll a rectangle of cells, but not the gap under its last row."""
        area = self.pixels(cells)
        area = area._replace(height=area.height - 1)
        self.window.scroll(dx * self.cell[0], dy * self.cell[1], area, BOTH)
        count = max(cells.width * cells.height, 0)
        self.server.spend(_SCROLL_COST * count * self._planes, self.window)

    def draw(self, text: str, column: int, row: int) -> None:
        """Draw text at a cell in the black plane, whatever the program's pen is set to."""
        x, y, _, _ = self.pixels(Rect(column, row, 0, 0))
        word = Word(x, y, text, self.font, self.style, console=True)
        self.window.write(word, Mode.REPLACE, setting=BLACK)
        self.core.clock.charge(len(text) * self.cell[1] * _GLYPH_ROW_COST)

    def _cursor_area(self) -> Rect:
        area = self.pixels(Rect(min(self.column, self.area.width - 1), self.row, 1, 1))
        return area._replace(height=area.height - 1)

    def _put(self, text: str) -> None:
        width = self.area.width
        while text and width > 0:
            if self.column >= width and self.wraps:
                self.next_line()
            self.column = min(self.column, width - 1)
            part, text = text[: width - self.column], text[width - self.column :]
            self.draw(part, self.column, self.row)
            self._advance(len(part))

    def _advance(self, count: int) -> None:
        column = self.column + count
        if column >= self.area.width and self.wraps and self._wraps_at_once(self.row):
            self.next_line()
        else:
            self.move_within_area(column, self.row)

    def _down(self) -> None:
        if self.row < self.area.height - 1:
            self.row += 1
        elif self.scrolls:
            self.scroll(0, -1, Rect(0, 1, self.area.width, self.area.height - 1))
            self.window.fill(
                self.pixels(Rect(0, self.row, self.area.width, 1)).moved(0, -1), Mode.CLEAR, BOTH
            )

    def _control(self, code: bytes) -> None:
        if code == b"\a":
            self._beep(*_BEEP)
        elif code == b"\b":
            self.column = max(self.column - 1, 0)
        elif code == b"\t":
            self._advance(_TAB - self.column % _TAB)
        elif code == b"\f":
            # The machine adds the area's offset twice, and so clears only its bottom right part.
            self.erase(self.area)
            self.column = self.row = 0
        elif code == b"\r":
            self.column = 0
        elif code != b"\xff":
            self._down()
