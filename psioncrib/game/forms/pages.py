"""Popups that have pages, which the arrow keys turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from psioncrib.formats.dtext import Align
from psioncrib.game.forms.widgets import GameDialog, table
from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields import Field, TextLine, ValueArea

ROWS = 4  # The rows under a heading. More would hide the cards on a Series 3.
_TURNS: dict[int, int] = {
    **dict.fromkeys((Code.RIGHT, Code.DOWN, Code.PAGEDOWN, Code.TAB), 1),
    **dict.fromkeys((Code.LEFT, Code.UP, Code.PAGEUP), -1),
}
_MORE = "More ►"

Page = Sequence[Field]  # A heading, and up to ROWS lines


class PagedPopup:
    """A page number that keys change. It draws nothing: its form's backdrop shows the page."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.at = 0

    @property
    def place(self) -> list[int]:
        return [self.at]

    def go_to(self, first: int, second: int = 0) -> None:
        self.at = first % self.count

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        self.go_to(self.at + _TURNS.get(key.code, 0))
        return key if key.code in (Code.ENTER, Code.ESC) else None

    def draw(self, canvas: Canvas) -> None:
        pass


class PagedDialog(PagedPopup):
    """Dialogs of one size at the top of the screen, one at a time."""

    def __init__(self, *pages: Page) -> None:
        super().__init__(len(pages))
        self._pages = pages

    @property
    def dialog(self) -> GameDialog:
        heading, *lines = self._pages[self.at]
        lines += [TextLine("")] * (max(map(len, self._pages)) - 1 - len(lines))
        return GameDialog("", [_Heading(heading, self._pages, self.at), *lines], position=(0, -1))

    def draw(self, canvas: Canvas) -> None:
        self.dialog.draw(canvas)


def text_page(title: str, lines: Sequence[str | Field]) -> Page:
    fields = (TextLine(line) if isinstance(line, str) else line for line in lines)
    return [TextLine(title, Align.CENTRE), *fields]


def table_pages(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Page]:
    top, *lines = map(_Indented, table(heading, *rows))
    return [[top, *lines[start : start + ROWS]] for start in range(0, len(lines), ROWS)]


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
    pages: Sequence[Page]
    at: int
    rule = True

    def width(self, canvas: Canvas) -> int:
        first = self.pages[0][0].width(canvas) + self._room_for_more(canvas)
        return max(first, *(line.width(canvas) for each in self.pages for line in each))

    def draw(self, canvas: Canvas, slot: ValueArea) -> None:
        area = slot.area
        taken = 0 if self.at else self._room_for_more(canvas)
        self.line.draw(canvas, slot._replace(area=area.reaching(0, -taken)))
        if len(self.pages) > 1:
            onward = canvas.label(area, "►" if self.at else _MORE, Align.RIGHT)
            canvas.spot(onward.widened(canvas.metrics.space), Code.RIGHT)
        if self.at:
            canvas.spot(canvas.label(area, "◄").widened(canvas.metrics.space), Code.LEFT)

    def _room_for_more(self, canvas: Canvas) -> int:
        return canvas.measure(f"   {_MORE}") if len(self.pages) > 1 else 0
