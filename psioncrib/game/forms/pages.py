"""Popups that have pages, which the arrow keys turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.game.forms.widgets import GameDialog, table
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.dialog import text_room
from psioncrib.ui.fields import Field, TextLine, ValueArea

_LONGEST_LINE = "He has the third king 1 time in 3, for 6, and so"  # Text wraps at this width.
_TURNS: dict[int, int] = {
    **dict.fromkeys((Code.RIGHT, Code.DOWN, Code.PAGEDOWN, Code.TAB), 1),
    **dict.fromkeys((Code.LEFT, Code.UP, Code.PAGEUP), -1),
}
_MORE = "More ►"


class Section(NamedTuple):
    """A heading and what goes under it, on as many pages as the screen needs."""

    heading: Field
    lines: Sequence[str | Field]  # A string is a paragraph.
    under_board: bool = False  # If True, it is drawn low, leaving the cribbage board in sight.


class PagedPopup:
    """A page number that keys change. It draws nothing: the page is painted behind it."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.at = 0

    @property
    def place(self) -> list[int]:
        """The arguments with which `go_to` returns to this page. A saved game stores them."""
        return [self.at]

    def go_to(self, first: int, second: int = 0) -> None:
        self.at = first % self.count

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        self.go_to(self.at + _TURNS.get(key.code, 0))
        return key if key.code in (Code.ENTER, Code.ESC) else None

    def draw(self, canvas: Canvas) -> None:
        pass


class PagedDialog(PagedPopup):
    """Some sections, shown a page at a time in dialogs of one width. `at` is the section."""

    def __init__(self, *sections: Section) -> None:
        super().__init__(len(sections))
        self._sections = sections
        self._page = 0  # The page within the section

    @property
    def place(self) -> list[int]:
        return [self.at, self._page]

    @property
    def under_board(self) -> bool:
        return self._sections[self.at].under_board

    def go_to(self, first: int, second: int = 0) -> None:
        self.at, self._page = first % self.count, max(second, 0)

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        places = [*self.pages(canvas)]
        here = max(number for number, place in enumerate(places) if place <= (self.at, self._page))
        self.go_to(*places[(here + _TURNS.get(key.code, 0)) % len(places)])
        return key if key.code in (Code.ENTER, Code.ESC) else None

    def pages(self, canvas: Canvas) -> dict[tuple[int, int], list[Field]]:
        """Return each page's heading and lines, by its section and its number within that."""
        return {
            (at, number): [section.heading, *lines]
            for at, section in enumerate(self._sections)
            for number, lines in enumerate(_paginated(section, canvas))
        }

    def dialog(self, canvas: Canvas) -> GameDialog:
        pages = self.pages(canvas)
        here = max(place for place in pages if place <= (self.at, self._page))
        heading, *lines = pages[here]
        if not self.under_board:
            rows = max(len(page) for page in pages.values()) - 1
            lines += [TextLine("")] * (rows - len(lines))
        top = _Heading(heading, [*pages.values()], [*pages].index(here))
        return GameDialog("", [top, *lines], position=(0, 1 if self.under_board else -1))

    def draw(self, canvas: Canvas) -> None:
        self.dialog(canvas).draw(canvas)


def _paginated(section: Section, canvas: Canvas) -> list[list[Field]]:
    """Return the lines of each page. A paragraph is split only if no page could hold it."""
    screen_rows = canvas.screen.height // canvas.metrics.pitch
    # A page is kept short, to leave room for the tops of the cards or for the board.
    most = 6 if screen_rows >= 20 else 4
    if section.under_board and screen_rows <= 8:
        most = 3
    width = min(text_room(canvas), canvas.measure(_LONGEST_LINE))
    pages: list[list[Field]] = [[]]
    for item in section.lines:
        lines = [*map(TextLine, canvas.wrap(item, width))] if isinstance(item, str) else [item]
        for number, line in enumerate(lines):
            needed = len(lines) if number == 0 and len(lines) <= most else 1
            if len(pages[-1]) + needed > most:
                pages.append([])
            pages[-1].append(line)
    return pages


def text_section(title: str, lines: Sequence[str | Field], *, under_board: bool = False) -> Section:
    return Section(TextLine(title, Align.CENTRE), lines, under_board)


def table_section(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> Section:
    top, *lines = map(_Indented, table(heading, *rows))
    return Section(top, lines)


def _margin(canvas: Canvas) -> int:
    return canvas.measure("► ")


@dataclass
class _Indented(Field):
    """A line that is indented on both sides, to keep clear of the heading's arrows."""

    line: Field

    def width(self, canvas: Canvas) -> int:
        return self.line.width(canvas) + 2 * _margin(canvas)

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        self.line.draw(canvas, slot._replace(area=slot.area.widened(-_margin(canvas))))


@dataclass
class _Heading(Field):
    """A page's first line, with the arrows that turn the page."""

    line: Field
    pages: Sequence[Sequence[Field]]
    at: int
    rule = True

    def width(self, canvas: Canvas) -> int:
        first = self.pages[0][0].width(canvas) + self._room_for_more(canvas)
        return max(first, *(line.width(canvas) for each in self.pages for line in each))

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        area = slot.area
        taken = 0 if self.at else self._room_for_more(canvas)
        self.line.draw(canvas, slot._replace(area=area.extended(0, -taken)))
        if len(self.pages) > 1:
            onward = canvas.label(area, "►" if self.at else _MORE, Align.RIGHT)
            canvas.click_area(onward.widened(canvas.metrics.space), Code.RIGHT)
        if self.at:
            canvas.click_area(canvas.label(area, "◄").widened(canvas.metrics.space), Code.LEFT)

    def _room_for_more(self, canvas: Canvas) -> int:
        return canvas.measure(f"   {_MORE}") if len(self.pages) > 1 else 0
