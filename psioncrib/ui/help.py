"""The system's help: pages of text, each with a list of other topics under it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics.fonts import Sign
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key, Modifier
from psioncrib.machines import Machine
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Button, Buttons, TextLine
from psioncrib.ui.fields.matching import PrefixSearch
from psioncrib.ui.page import draw_page, page_rows, page_window
from psioncrib.ui.scrolling import Scroller


class Topic(NamedTuple):
    """A page of help: its title, its text, and the topics under it."""

    title: str
    lines: Sequence[str] = ()
    # These are read only when needed, as topics may form a loop.
    topics: Callable[[], Sequence["Topic"]] = tuple


_ABOUT_LINES = (
    f"Pick a topic with {Sign.UP} {Sign.DOWN} and Enter.",
    "",
    "Esc goes back one page.",
    "Control-Esc leaves Help.",
)


class _Page:
    """An open page of help, with its cursor."""

    def __init__(self, topic: Topic, prefix: str, extras: Sequence[Topic]) -> None:
        """`extras` are topics to list after the page's own.

        Only the Index page has no extras, and only there does typing search the list.
        """
        self._matcher = None if extras else PrefixSearch()
        self.heading = prefix + topic.title
        self.lines = topic.lines
        self.topics = [*topic.topics()]
        if self.topics:
            self.topics += extras
        self.cursor = Scroller(max(len(self.lines) + len(self.topics), 1))

    @property
    def chosen(self) -> Topic | None:
        at = self.cursor.at - len(self.lines)
        return self.topics[at] if 0 <= at < len(self.topics) else None

    def move(self, key: Key, canvas: Canvas) -> None:
        titles = [topic.title for topic in self.topics]
        found = self._matcher.press(key, titles, self.cursor.at) if self._matcher else None
        if found is None:
            self.cursor.press(key, self.rows(canvas))
        else:
            self.cursor.at = found

    def rows(self, canvas: Canvas) -> int:
        return min(self.cursor.count, page_rows(canvas, 1))

    def width(self, canvas: Canvas) -> int:
        bold = [self.heading, *(topic.title for topic in self.topics)]
        widths = [*map(canvas.measure, self.lines), *(canvas.measure(t, bold=True) for t in bold)]
        arrows = canvas.measure(Sign.MORE_BELOW) if self.rows(canvas) < self.cursor.count else 0
        return max(widths) + canvas.metrics.page.margins + arrows

    def draw(self, canvas: Canvas, *, dim: bool) -> None:
        rows, marker = self.rows(canvas), canvas.metrics.page.marker
        window = page_window(canvas, self.width(canvas), rows + 1)
        scrolls = rows < self.cursor.count
        for at, row in draw_page(
            canvas, window, [self.heading], self.cursor, gutter=scrolls, dim=dim
        ):
            here = at == self.cursor.at and not dim
            if at < len(self.lines):
                canvas.write(row.moved(-marker, 0), Sign.POINTER if here else "")
                canvas.label(row, self.lines[at])
            elif self.topics:
                _draw_topic(canvas, row, self.topics[at - len(self.lines)].title, lit=here)
                if here and self._matcher and self.topics[at].title:
                    self._matcher.draw(canvas, row, self.topics[at].title, bold=True)


def _draw_topic(canvas: Canvas, row: Rect, title: str, *, lit: bool) -> None:
    if lit:
        reach = canvas.metrics.page.marker + canvas.metrics.space
        place = canvas.placed(row, title, Align.LEFT, bold=True)
        canvas.highlight(place.extended(reach, 1), rounded=True)
    canvas.bullet(row, lit=lit, bold=True)
    canvas.label(row, title, bold=True, lit=lit)


class Help:
    """The popup that shows a stack of help pages."""

    def __init__(
        self, topic: Topic, index: Callable[[], Sequence[Topic]], machine: Machine
    ) -> None:
        """`index` gives the topics that the Index lists."""
        self._prefix = machine.help_prefix
        self._about = Topic(machine.help_topic, _ABOUT_LINES)
        self._index = Topic("Index", (), lambda: sorted(index(), key=lambda t: t.title.upper()))
        self._pages = [self._page(topic)]
        self._error_dialog: Dialog | None = None

    def too_wide(self, canvas: Canvas) -> bool:
        return self._pages[-1].width(canvas) > canvas.screen.width

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        page = self._pages[-1]
        if self._error_dialog:
            if self._error_dialog.press(key, canvas):
                self._error_dialog = None
        elif key.code == Code.ESC:
            if len(self._pages) == 1 or Modifier.CONTROL in key.modifiers:
                return key
            self._pages.pop()
        elif key.code == Code.HELP and page.lines is not _ABOUT_LINES:
            self._open(self._about, canvas)
        elif key.code == Code.ENTER and page.chosen:
            self._open(page.chosen, canvas)
        else:
            page.move(key, canvas)
        return None

    def draw(self, canvas: Canvas) -> None:
        for page in self._pages:
            page.draw(canvas, dim=page is not self._pages[-1] or bool(self._error_dialog))
        if self._error_dialog:
            self._error_dialog.draw(canvas)

    def _page(self, topic: Topic) -> _Page:
        extras = () if topic is self._index else (self._about, self._index)
        return _Page(topic, self._prefix, extras)

    def _open(self, topic: Topic, canvas: Canvas) -> None:
        self._pages.append(self._page(topic))
        if self.too_wide(canvas):
            self._pages.pop()
            self._error_dialog = Dialog(
                "Too wide", [TextLine(""), Buttons([Button("Continue", Code.ESC)])]
            )
