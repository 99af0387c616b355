"""Renderables for rich that write only the cells that differ from the last frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count
from operator import ne

from rich.console import Console, ConsoleOptions
from rich.control import Control
from rich.segment import Segment

from psioncrib.displays.terminal.theme import Theme
from psioncrib.graphics.cells import Cell
from psioncrib.graphics.rect import Rect

Rows = Sequence[Sequence[Cell]]

# Writing this many unchanged cells again costs about as much as moving over them.
_GAP = 8


def move_to(x: int, y: int) -> Segment:
    return Control.move_to(x, y).segment


def escape(codes: str) -> Segment:
    """Wrap escape codes as a control segment, so that rich neither measures nor styles them."""
    return Segment(codes, None, [])


@dataclass(frozen=True)
class CellPatch:
    """The cells of `rows` that differ from `shown`; all of them if nothing is shown yet."""

    rows: Rows
    shown: Rows | None
    place: Rect
    theme: Theme

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        segments = []
        for y, row in enumerate(self.rows):
            for start, stop in _changes(self.shown[y], row) if self.shown else [(0, len(row))]:
                segments.append(move_to(self.place.x + start, self.place.y + y))
                segments += self._runs(row[start:stop])
        # The patch goes out as one segment, since rich is slow to pass on many small ones.
        yield escape(self.theme.render(segments))

    def _runs(self, cells: Sequence[Cell]) -> list[Segment]:
        """Group cells into runs of one style. A space joins any run that has its background."""
        styles, charset = self.theme.cells, self.theme.charset
        runs = []
        text = ""
        _, run_ink, run_paper, run_bold = cells[0]
        for char, ink, paper, bold in cells:
            if paper != run_paper or (char != " " and (ink != run_ink or bold != run_bold)):
                runs.append(Segment(text.translate(charset), styles[run_ink, run_paper, run_bold]))
                text, run_ink, run_paper, run_bold = "", ink, paper, bold
            text += char
        runs.append(Segment(text.translate(charset), styles[run_ink, run_paper, run_bold]))
        return runs


def _changes(old: Sequence[Cell], new: Sequence[Cell]) -> list[tuple[int, int]]:
    if old is new or old == new:
        return []
    changed = list(compress(count(), map(ne, old, new)))
    spans = []
    start = last = changed[0]
    for x in changed:
        if x - last > _GAP:
            spans.append((start, last + 1))
            start = x
        last = x
    return [*spans, (start, last + 1)]
