"""Where pegs stand. They go out along the outer row and back along the inner one, twice round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.game.scene import PSION, YOU, Pegs

HOLES = 30  # The holes in a row
START = -1  # The column of the starting holes and the game hole
STRIP = 2  # The centre row
_ROWS = {PSION: (0, 1), YOU: (4, 3)}  # Outer, inner


class Hole(NamedTuple):
    """A hole's place on the board. Psion has rows 0 and 1, and the player rows 3 and 4."""

    column: int
    row: int


ALL_HOLES = (
    *(Hole(column, row) for row in (0, 1, 3, 4) for column in range(START, HOLES)),
    Hole(START, STRIP),
)


def hole(seat: int, score: int) -> Hole:
    """Return the hole that a seat's peg stands in at this score."""
    outer, inner = _ROWS[seat]
    if score == 0:
        return Hole(START, outer)
    if score == GAME_HOLE:
        return Hole(START, STRIP)
    along = (score - 1) % (2 * HOLES)
    return Hole(along, outer) if along < HOLES else Hole(2 * HOLES - 1 - along, inner)


def placed(pegs: Sequence[Pegs]) -> Iterator[tuple[Hole, bool]]:
    """Yield each peg's hole, and whether it is the front peg."""
    for seat, (back, front) in enumerate(pegs):
        back_hole = hole(seat, back) if front else Hole(START, _ROWS[seat][1])
        yield back_hole, False
        yield hole(seat, front), True
