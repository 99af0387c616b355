"""Pages of text in dialogs: as they were written if they fit the screen, else re-flowed."""

from collections.abc import Sequence
from itertools import accumulate

from psioncrib.keys import Code, Key
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.dialog import Dialog, text_room
from psioncrib.ui.fields import TextLine

Page = Sequence[TextLine]


class _FullWidth(TextLine):
    """A line as wide as the screen allows, so that the dialog keeps its size from page to page."""

    def width(self, canvas: Canvas) -> int:
        return text_room(canvas) + canvas.metrics.dialog.slack


class Reader:
    """A popup that shows pages of text, one dialog at a time."""

    def __init__(
        self,
        title: str,
        pages: Sequence[Page],
        paragraphs: Sequence[str],
        *,
        numbered: bool = False,
    ) -> None:
        """`paragraphs` is the same text unwrapped, for a screen that `pages` do not fit.

        Pages that fit are shown with no page number, unless `numbered`.
        """
        self._numbered = numbered
        self._title = title
        self._written = pages
        self._paragraphs = paragraphs
        # The number of letters before the current page, which is the same however text is wrapped
        self.place = 0

    def pages(self, canvas: Canvas) -> Sequence[Page]:
        if self._fits(canvas):
            return self._written
        lines = [
            _FullWidth(line)
            for paragraph in self._paragraphs
            for line in canvas.wrap(paragraph, text_room(canvas))
        ]
        count = -(-len(lines) // (canvas.metrics.dialog.most_rows - 1))
        size = -(-len(lines) // count)  # Pages of equal length avoid a nearly empty last one.
        return [lines[start : start + size] for start in range(0, len(lines), size)]

    def press(self, key: Key, canvas: Canvas) -> Key | None:
        if key.code == Code.ESC:
            return key
        pages = self.pages(canvas)
        number = self._number(pages)
        if key.code in (Code.ENTER, Code.SPACE) and number == len(pages) - 1:
            return key
        if key.code in (Code.ENTER, Code.SPACE, Code.RIGHT, Code.DOWN, Code.PAGEDOWN):
            number = min(number + 1, len(pages) - 1)
        elif key.code in (Code.LEFT, Code.UP, Code.PAGEUP, Code.BACKSPACE):
            number = max(number - 1, 0)
        self.place = _starts(pages)[number]
        return None

    def draw(self, canvas: Canvas) -> None:
        pages = self.pages(canvas)
        number = self._number(pages)
        page, title, written = [*pages[number]], self._title, pages is self._written
        if len(pages) > 1 and (self._numbered or not written):
            title += f" ({number + 1}/{len(pages)})"
        if not written:
            page += [TextLine("")] * (len(pages[0]) - len(page))
        Dialog(title, page).draw(canvas)

    def _number(self, pages: Sequence[Page]) -> int:
        return sum(start <= self.place for start in _starts(pages)) - 1

    def _fits(self, canvas: Canvas) -> bool:
        dialogs = (Dialog(self._title, page) for page in self._written)
        return not any(each.too_tall(canvas) or each.too_wide(canvas) for each in dialogs)


def message(title: str, *paragraphs: str) -> Reader:
    """Return a popup that shows some paragraphs."""
    return Reader(title, [[TextLine(paragraph) for paragraph in paragraphs]], paragraphs)


def _starts(pages: Sequence[Page]) -> list[int]:
    letters = (
        sum(len((line.prompt + line.body).replace(" ", "")) for line in page) for page in pages[:-1]
    )
    return [0, *accumulate(letters)]
