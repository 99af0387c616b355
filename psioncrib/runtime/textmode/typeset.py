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
    across, down = console.cell
    left, top = console.margins
    window = console.window.place
    places = [
        ((x - window.x - left) // across, (y - window.y - top) // down)
        for x, y in (letter.middle for letter in letters)
    ]
    columns = (window.width - left) // across
    rows = (window.height - top + 1) // down
    first_column = _centred(columns, (window.x + window.right) * _COLUMNS // machine.width)
    first_row = _centred(rows, (window.y + window.bottom) * _ROWS // machine.height)
    # In the smallest fonts there are too many rows, and the last matter most.
    last_used_row = max(row for _, row in places)
    first_row = min(first_row, _ROWS - 1 - last_used_row)
    for letter, (column, row) in zip(letters, places, strict=True):
        x, y = first_column + column, first_row + row
        if 0 <= x < _COLUMNS and y >= 0:
            cells.rows[y][x] = _cell(letter, Ink.PAPER)


def _centred(count: int, sum_of_edges: int) -> int:
    """Return where `count` cells start if they are centred between two edges, given in cells."""
    return max((sum_of_edges - count) // 2, 0)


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
            if letter.area.x - last.area.right > 0.5 * _space_width(last):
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
            space = _space_width(last)
            cell = _cell(letter, _ground(letter, screen))
            if gap > 1.5 * space:
                yield _run(first, last, cells, window)
                first, cells = letter, []
            elif gap > 0.5 * space:
                # A space is highlighted only if the letters on both sides of it are.
                neighbour = cell if last.light else cells[-1]
                cells.append(neighbour._replace(char=" "))
            cells.append(cell)
            last = letter
        yield _run(first, last, cells, window)


def write_runs(cells: Cells, runs: list[Run], machine: Machine) -> None:
    """Write each run near its place on the screen, but out of the way of the others."""
    across, down = machine.width // _COLUMNS, machine.height // _ROWS
    rows: list[list[Run]] = [[] for _ in range(_ROWS)]
    for run in sorted(runs, key=lambda run: run.area.y):
        middle = run.area.y + (run.area.height - 1) // 2
        y = min(middle // down, _ROWS - 1)
        if y < _ROWS - 1 and any(_share_columns(run, other) for other in rows[y]):
            y += 1
        rows[y].append(run)
    for row, row_runs in zip(cells.rows, rows, strict=True):
        row_runs.sort(key=lambda run: run.area.x)
        free = 0  # This is the first column that no run has taken.
        # The runs still to come need this many columns.
        needed = sum(len(run.cells) + 1 for run in row_runs) - 1
        for run in row_runs:
            length = len(run.cells)
            slack = run.area.width / across - length
            indent = {Align.LEFT: 0, Align.RIGHT: slack, Align.CENTRE: slack / 2}[run.align]
            wanted = round(run.area.x / across + indent)
            x = max(min(wanted, _COLUMNS - needed), free)
            row[x : x + length] = run.cells[: max(_COLUMNS - x, 0)]
            free = x + length + 1
            needed -= length + 1


def _share_columns(run: Run, other: Run) -> bool:
    return bool(run.area._replace(y=0).overlap(other.area._replace(y=0)))


def _space_width(letter: Letter) -> int:
    return letter.word.font.width(" ", letter.word.style)


def _run(first: Letter, last: Letter, cells: list[Cell], window: Rect) -> Run:
    area = first.area._replace(width=last.area.right - first.area.x)
    centred = abs(area.x + area.right - window.x - window.right) <= 2 * _CENTRE_TOLERANCE
    guess = Align.CENTRE if centred and not first.word.console else Align.LEFT
    return Run(area, cells, guess if first.word.align is None else first.word.align)


def _ground(letter: Letter, screen: Picture) -> Ink:
    """Return the colour behind a letter: grey if it is black on a grey area, or else paper."""
    x, y = letter.middle
    if screen.grey and not letter.is_grey and screen.grey.rows[y] >> x & 1:
        return Ink.GREY
    return Ink.PAPER


def _cell(letter: Letter, ground: Ink) -> Cell:
    colour = Ink.GREY if letter.is_grey else Ink.BLACK
    ink, paper = (Ink.PAPER, colour) if letter.light else (colour, ground)
    bold = bool(letter.word.style & _EMPHASIS)
    return Cell(_SPELLING.get(letter.char, letter.char), ink, paper, bold)
