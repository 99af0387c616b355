"""Draws the game in 80x20 characters."""

from collections.abc import Sequence
from functools import cache

from psioncrib.cribbage.cards import JACK, SUIT_SIGNS, Card
from psioncrib.game.paint import art
from psioncrib.game.paint.bars import bar_rows, spaced
from psioncrib.game.paint.board import ALL_HOLES, HOLES, START, STRIP, Hole, placed
from psioncrib.game.paint.graphs import column_of, move_at
from psioncrib.game.paint.layout import CardFace, GraphLayout, Scoreboard, TableLayout
from psioncrib.game.paint.painter import Painter
from psioncrib.game.scene import Pegs
from psioncrib.graphics.blocks import block_rows
from psioncrib.graphics.cells import TEXT_SIZE, Cell
from psioncrib.graphics.picture import Ink
from psioncrib.graphics.rect import Rect
from psioncrib.ui.cell_canvas import HEAVY, ROUNDED, CellCanvas

_HOLLOW = str.maketrans("♥♦", "♡♢")  # Red suits are hollow, as in the pixel display.
_BOARD = Rect(1, 0, 66, 7)
_SCORES = Scoreboard(
    scores=(Rect(69, 5, 10, 1), Rect(69, 1, 10, 1)), badges=(Rect(73, 4, 6, 1), Rect(73, 2, 6, 1))
)
# The icon's rows that spell CRIB. Dropping one could turn its R into an A.
_LETTERING = range(25, 36)
# Pips in each of a card's three middle rows
_PIPS = ("010", "101", "111", "202", "212", "222", "232", "323", "333", "343")
_COURTS = {
    "J": ("__/", "(• •)", "/ {} \\"),
    "Q": ("o.O.o", "(• •)", ")) {} (("),
    "K": ("\\^^^/", "(• •)", "/\\ {} /\\"),
}
_BACKS = {"classic": ("▒▒▒▒▒▒▒",) * 5, "bold": ("╱╲╱╲╱╲╱", "╲╱╲╱╲╱╲") * 2 + ("╱╲╱╲╱╲╱",)}


class TextPainter(Painter):
    """Paints the game's screen into `cells`."""

    layout = TableLayout(
        scoreboard=_SCORES,
        card=Rect(1, 9, 9, 7),
        hand_step=10,
        pile=49,
        pile_step=4,
        lift=1,
        tally=Rect(41, 10, 21, 1),
        total=Rect(62, 11, 7, 1),
        starter=70,
        rule=17,
        status=(Rect(1, 18, 78, 1), Rect(1, 19, 78, 1)),
        lowered=(12, 1),
        aside=_SCORES,
        choices=Rect(49, 1, 31, 10),
        note=Rect(51, 13, 28, 1),
    )
    graph_layout = GraphLayout(
        title=Rect(1, 0, 78, 1),
        rule=1,
        hands=Rect(1, 2, 48, 3),
        laid=1,
        graph=Rect(9, 14, 40, 6),
        options=Rect(50, 2, 29, 1),
        line=1,
        foot=Rect(1, 19, 78, 1),
        strip=Rect(11, 2, 30, 5),
        figures=Rect(16, 3, 48, 2),
        plot_step=6,
    )

    def __init__(self) -> None:
        self._canvas = CellCanvas(_HOLLOW)
        self.canvas = self._canvas
        self.cells = self._canvas.cells

    def board(self, pegs: Sequence[Pegs]) -> None:
        cells = self.cells
        cells.fill(_BOARD._replace(height=1), Cell("▄"))
        cells.fill(_BOARD._replace(y=_BOARD.bottom - 1, height=1), Cell("▀"))
        self.canvas.highlight(_BOARD._replace(y=1, height=5))
        left, strip = _cell(Hole(0, STRIP))
        right, _ = _cell(Hole(HOLES - 1, STRIP))
        for x in range(left + 9, right, 10):
            cells.fill(Rect(x, 1, 1, 5), Cell("│", Ink.GREY, Ink.BLACK))
        cells.write(left, strip, "┼".join(["─" * 9] * 6), Ink.GREY, Ink.BLACK)
        cells.fill(Rect(right + 1, 1, 1, 5), Cell("┃", Ink.PAPER, Ink.BLACK))
        self._canvas.put(right + 1, strip, "S", bold=True, lit=True)
        for hole in ALL_HOLES:
            self._canvas.put(*_cell(hole), "·", lit=True)
        for hole, front in placed(pegs):
            self._canvas.put(*_cell(hole), "●" if front else "○", bold=True, lit=True)

    def card(self, place: Rect, face: CardFace, deck: str) -> None:
        card, inside = face.card, place.inset(1)
        self._canvas.box(place, HEAVY if face.current else ROUNDED, lit=face.lit)
        if card is None:
            for y, row in enumerate(_BACKS[deck], inside.y):
                self._canvas.put(inside.x, y, row)
            return
        self._canvas.put(inside.x, inside.y, card.label, bold=True, lit=face.lit)
        if face.covered:
            return
        for y, row in enumerate(_large(card) if deck == "bold" else _picture(card), inside.y + 1):
            self._canvas.put(inside.x, y, row.center(inside.width), lit=face.lit)
        x = inside.right - len(card.label)
        self._canvas.put(x, inside.bottom - 1, card.label, bold=True, lit=face.lit)

    def held(self, count: int) -> None:
        self.cells.write(69, 0, "▌" * count, Ink.GREY)

    def icon(self) -> None:
        for row, cells in zip(self.cells.rows, _icon(), strict=True):
            row[1 : 1 + len(cells)] = cells

    def tile(self, row: Rect, card: Card, *, lit: bool) -> int:
        place = row._replace(width=5)
        if row.height == 1:
            self.canvas.write(row.moved(1, 0), card.label, bold=True)
            return place.width
        self._canvas.box(place, HEAVY if lit else ROUNDED)
        self._canvas.put(row.x + 1, row.y + 1, card.label.ljust(3), bold=True, lit=lit)
        return place.width

    def graph(self, area: Rect, shares: Sequence[float], at: int, marked: frozenset[int]) -> None:
        width, count, height = area.width, len(shares), area.height - 1
        columns = [shares[move_at(x, width, count)] for x in range(width)]
        cursor = column_of(at, width, count)
        columns[cursor] = shares[at]
        for y, row in enumerate(bar_rows(columns, height)):
            row = row.replace(" ", "_") if y == height // 2 - 1 else row
            self.cells.write(area.x, area.y + y, row, Ink.GREY)
            self.cells.write(area.x + cursor, area.y + y, row[cursor])
        for move in marked:
            self.cells.write(area.x + column_of(move, width, count), area.bottom - 1, "•")
        self.cells.write(area.x + cursor, area.bottom - 1, "▲")

    def bars(self, area: Rect, shares: Sequence[float | None], width: int) -> None:
        for y, row in enumerate(bar_rows(spaced(shares, width), area.height), area.y):
            self.cells.write(area.x, y, row)


def _cell(hole: Hole) -> tuple[int, int]:
    return _BOARD.x + (1 if hole.column == START else 4 + 2 * hole.column), 1 + hole.row


def _picture(card: Card) -> list[str]:
    sign = SUIT_SIGNS[card.suit]
    if card.rank >= JACK:
        return [row.format(sign) for row in _COURTS[card.pip]]
    counts = map(int, _PIPS[card.rank - 1])
    return [("   " if count == 2 else " ").join(sign * count) for count in counts]


@cache
def _large(card: Card) -> list[str]:
    inks = art.sprite(f"tiny{card.pip}").inks()
    return ["".join(cell.char for cell in row) for row in block_rows(inks)]


@cache
def _icon() -> list[list[Cell]]:
    """Return the icon as cells. To fit, it loses the rows that are most like the one above."""
    inks = art.icon().inks()
    kept = list(range(len(inks)))

    def loss(place: int) -> int:
        above = inks[kept[place - 1]] if place else bytes(len(inks[0]))
        changes = sum(ink != other for ink, other in zip(inks[kept[place]], above, strict=True))
        return changes * (10 if kept[place] in _LETTERING else 1)

    while len(kept) > 2 * TEXT_SIZE[1] - 1:
        del kept[min(range(len(kept)), key=loss)]
    return block_rows([inks[y] for y in kept])
