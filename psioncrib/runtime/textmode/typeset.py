"""Puts letters from the screen into the cells of a terminal, where each takes the same room."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from psioncrib.formats.dtext import Align
from psioncrib.graphics.cells import TEXT_SIZE, Cell, Cells
from psioncrib.graphics.fonts import Style
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.rect import Rect
from psioncrib.machines import Machine
from psioncrib.runtime.console.drawn import DrawnConsole
from psioncrib.runtime.windows.words import Letter
from psioncrib.ui.cell_canvas import SIGNS

_COLUMNS, _ROWS = TEXT_SIZE
_SPELLING = {chr(code): " " for code in (*range(32), 127)} | {
    sign.value: char for sign, char in SIGNS.items()
}
_EMPHASIS = int(Style.BOLD | Style.UNDERLINE)
_CENTRE_TOLERANCE = 3  # Text this many pixels off the middle of its window still counts as centred.


class Run(NamedTuple):
    """Letters that read on from one another, with single spaces."""

    area: Rect
    cells: list[Cell]
    align: Align


def write_grid(
    cells: Cells, letters: list[Letter], console: DrawnConsole, machine: Machine
) -> None:
    """Write the console's letters on a terminal's grid, centred where its window is."""
    (across, down), (left, top), window = console.cell, console.margins, console.window.place
    places = [
        ((x - window.x - left) // across, (y - window.y - top) // down)
        for x, y in (letter.middle for letter in letters)
    ]
    columns = (window.width - left) // across
    rows = (window.height - top + 1) // down
    x0 = ((2 * window.x + window.width) * _COLUMNS // machine.width - columns) // 2
    y0 = ((2 * window.y + window.height) * _ROWS // machine.height - rows) // 2
    # In the smallest fonts there are too many rows, and the last matter most.
    y0 = min(max(y0, 0), _ROWS - 1 - max(y for _, y in places))
    for letter, (x, y) in zip(letters, places, strict=True):
        x += max(x0, 0)
        if 0 <= x < _COLUMNS and y + y0 >= 0:
            cells.rows[y + y0][x] = _cell(letter, Ink.PAPER)


def _rows(letters: list[Letter]) -> dict[int, list[Letter]]:
    """Group letters by the y of their baseline, each row from the left."""
    rows: dict[int, list[Letter]] = defaultdict(list)
    for letter in letters:
        info = letter.word.font.info(letter.word.style)
        rows[letter.area.y + info.ascent * letter.area.height // info.height].append(letter)
    for row in rows.values():
        row.sort(key=lambda letter: letter.area.x)
    return rows


def lines(letters: list[Letter]) -> Iterator[str]:
    """Yield the rows from the top, with one space for each gap."""
    for _, row in sorted(_rows(letters).items()):
        text = _SPELLING.get(row[0].char, row[0].char)
        for last, letter in pairwise(row):
            if letter.area.x - last.area.right > 0.5 * last.word.font.width(" ", last.word.style):
                text += " "
            text += _SPELLING.get(letter.char, letter.char)
        if text.strip():
            yield " ".join(text.split())


def runs(letters: list[Letter], window: Rect, screen: Picture) -> Iterator[Run]:
    """Split each row of letters at its wide gaps."""
    for line in _rows(letters).values():
        first = last = line[0]
        cells: list[Cell] = []
        for letter in line:
            gap = letter.area.x - last.area.right
            space = last.word.font.width(" ", last.word.style)
            cell = _cell(letter, _ground(letter, screen))
            if gap > 1.5 * space:
                yield _run(first, last, cells, window)
                first, cells = letter, []
            elif gap > 0.5 * space:
                cells.append((cell if last.light else cells[-1])._replace(char=" "))
            cells.append(cell)
            last = letter
        yield _run(first, last, cells, window)


def write_runs(cells: Cells, runs: list[Run], machine: Machine) -> None:
    """Write each run near its place on the screen, but out of the way of the others."""
    across, down = machine.width // _COLUMNS, machine.height // _ROWS
    rows: list[list[Run]] = [[] for _ in range(_ROWS)]
    for run in sorted(runs, key=lambda run: run.area.y):
        y = min((2 * run.area.y + run.area.height - 1) // (2 * down), _ROWS - 1)
        span = run.area._replace(y=0)
        if y < _ROWS - 1 and any(span.overlap(other.area._replace(y=0)) for other in rows[y]):
            y += 1
        rows[y].append(run)
    for row, line in zip(cells.rows, rows, strict=True):
        line.sort(key=lambda run: run.area.x)
        free, needed = 0, sum(len(run.cells) + 1 for run in line) - 1
        for area, text, align in line:
            slack = area.width / across - len(text)
            wanted = round(area.x / across + (0, slack, slack / 2)[align])
            x = max(min(wanted, _COLUMNS - needed), free)
            row[x : x + len(text)] = text[: max(_COLUMNS - x, 0)]
            free, needed = x + len(text) + 1, needed - len(text) - 1


def _run(first: Letter, last: Letter, cells: list[Cell], window: Rect) -> Run:
    area = first.area._replace(width=last.area.right - first.area.x)
    centred = abs(area.x + area.right - window.x - window.right) <= 2 * _CENTRE_TOLERANCE
    guess = Align.CENTRE if centred and not first.word.console else Align.LEFT
    return Run(area, cells, guess if first.word.align is None else first.word.align)


def _ground(letter: Letter, screen: Picture) -> Ink:
    x, y = letter.middle
    return Ink(bool(screen.grey and not letter.plane and screen.grey.rows[y] >> x & 1))


def _cell(letter: Letter, ground: Ink) -> Cell:
    colour = Ink.GREY if letter.plane else Ink.BLACK
    ink, paper = (Ink.PAPER, colour) if letter.light else (colour, ground)
    bold = bool(letter.word.style & _EMPHASIS)
    return Cell(_SPELLING.get(letter.char, letter.char), ink, paper, bold)
