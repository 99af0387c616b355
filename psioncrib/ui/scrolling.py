"""The cursor in a list that may be longer than its window."""

from collections.abc import Iterator

from psioncrib.graphics.fonts import Sign
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code, Key, Modifier
from psioncrib.ui.canvas import Canvas, steps

_STEPS: dict[int, int] = {Code.UP: -1, Code.LEFT: -1, Code.DOWN: 1, Code.RIGHT: 1}
_PAGES: dict[int, int] = {Code.PAGEUP: -1, Code.PAGEDOWN: 1}


class Scroller:
    """The cursor `at` in a list of `count` lines, and the scroll that keeps it visible."""

    def __init__(self, count: int, at: int = 0) -> None:
        self.count = count
        self.at = at
        # The top line is kept for each number of rows shown, since pixels and cells differ.
        self._tops: dict[int, int] = {}

    def top(self, rows: int, at_first: int | None = None) -> int:
        """Return the first visible line, scrolling only as far as the cursor needs.

        `at_first` is the line to start from, the first time that the list is shown.
        """
        top = self._tops.get(rows, self.at - rows + 1 if at_first is None else at_first)
        top = min(max(top, self.at - rows + 1), self.at)
        self._tops[rows] = max(min(top, self.count - rows), 0)
        return self._tops[rows]

    def press(self, key: Key, rows: int) -> bool:
        top, last = self.top(rows), self.count - 1
        if not (way := _STEPS.get(key.code) or _PAGES.get(key.code)):
            return False
        end = last if way > 0 else 0
        if Modifier.CONTROL in key.modifiers:
            self.at = end
        elif key.code in _STEPS:
            self.at = min(max(self.at + way, 0), last)
        else:
            moved = max(min(top + way * (rows - 1), self.count - rows), 0) - top
            self._tops[rows] = top + moved
            self.at = self.at + moved if moved else end
        self.top(rows)
        return True

    def lay_out(
        self, canvas: Canvas, first: Rect, rows: int, arrow_x: int
    ) -> Iterator[tuple[int, Rect]]:
        """Yield each visible line's index and row, make the rows clickable, and draw the arrows."""
        top = self.top(rows)
        for line in range(top, min(top + rows, self.count)):
            row = first.moved(0, (line - top) * first.height)
            canvas.click_area(
                row.widened(canvas.metrics.page.marker),
                *steps(self.at, line, Code.UP, Code.DOWN),
                Code.ENTER,
            )
            yield line, row
        for more, sign, line, code in (
            (top > 0, Sign.MORE_ABOVE, 0, Code.PAGEUP),
            (top + rows < self.count, Sign.MORE_BELOW, rows - 1, Code.PAGEDOWN),
        ):
            if more:
                place = Rect(arrow_x, first.y + line * first.height, 0, first.height)
                canvas.write(place, sign)
                canvas.click_area(place._replace(width=canvas.measure(sign)), code)
