"""Pages of text in dialogs: as they were written if they fit the screen, else re-flowed."""

from collections.abc import Sequence
from itertools import accumulate

from psioncrib.lcd.canvas import Canvas
from psioncrib.lcd.dialog import Dialog, text_room
from psioncrib.lcd.lines import Text
from psioncrib.lcd.window import Verdict

Page = Sequence[Text]


class Reader:
    def __init__(
        self,
        title: str,
        pages: Sequence[Page],
        paragraphs: Sequence[str],
        *,
        numbered: bool = False,
    ) -> None:
        """`paragraphs` is the text of `pages`, with the lines that run on joined.

        Pages that fit are shown with no page number, unless `numbered`.
        """
        self._numbered = numbered
        self._title = title
        self._written = pages
        self._paragraphs = paragraphs
        # Counted in letters, not pages, so that the place survives a change of display.
        self._place = 0

    def pages(self, canvas: Canvas) -> Sequence[Page]:
        if self._fits(canvas):
            return self._written
        sizes = canvas.metrics
        room = sizes.height - sizes.shadow - Dialog("", []).height(canvas)
        lines = [
            Text(line)
            for paragraph in self._paragraphs
            for line in canvas.wrap(paragraph, text_room(canvas))
        ]
        count = -(-len(lines) // (room // sizes.pitch))
        size = -(-len(lines) // count)  # Even pages leave no stray last line.
        return [lines[start : start + size] for start in range(0, len(lines), size)]

    def press(self, key: str, canvas: Canvas) -> Verdict | None:
        if key == "esc":
            return Verdict.CANCEL
        pages = self.pages(canvas)
        number = self._number(pages)
        if key in ("enter", "space") and number == len(pages) - 1:
            return Verdict.ACCEPT
        if key in ("enter", "space", "right", "down", "pagedown"):
            number = min(number + 1, len(pages) - 1)
        elif key in ("left", "up", "pageup", "backspace"):
            number = max(number - 1, 0)
        self._place = _starts(pages)[number]
        return None

    def draw(self, canvas: Canvas) -> None:
        pages = self.pages(canvas)
        number = self._number(pages)
        mark = f"{number + 1}/{len(pages)}" if len(pages) > 1 else ""
        if self._fits(canvas):
            Dialog(self._title, pages[number], mark=mark * self._numbered).draw(canvas)
            return
        blanks = [Text("")] * (len(pages[0]) - len(pages[number]))
        page = Dialog(self._title, [*pages[number], *blanks], mark=mark)
        page.draw(canvas, least_width=text_room(canvas))

    def state(self) -> list[int]:
        return [self._place]

    def restore(self, state: Sequence[int]) -> None:
        self._place = max([0, *state[:1]])

    def _number(self, pages: Sequence[Page]) -> int:
        return sum(start <= self._place for start in _starts(pages)) - 1

    def _fits(self, canvas: Canvas) -> bool:
        sizes = canvas.metrics
        return all(
            Dialog(self._title, page).height(canvas) + sizes.shadow <= sizes.height
            and all(canvas.measure(line.text, bold=line.bold) <= text_room(canvas) for line in page)
            for page in self._written
        )


def message(title: str, *paragraphs: str) -> Reader:
    return Reader(title, [[Text(paragraph) for paragraph in paragraphs]], paragraphs)


def _starts(pages: Sequence[Page]) -> list[int]:
    letters = (sum(len(line.text.replace(" ", "")) for line in page) for page in pages[:-1])
    return [0, *accumulate(letters)]
