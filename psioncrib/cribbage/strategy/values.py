"""What the searches find: the value of a move, and the ways in which a deal can end the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.hands import Ints
from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, POINT
from psioncrib.cribbage.strategy.skunks import SHIFT
from psioncrib.cribbage.strategy.tables import SCORE_LIMIT


@dataclass(frozen=True)
class MoveValue:
    """What a move is worth. Moves rank by the chance rounded to 0.1%, then by skunks to 1%.

    In a game that is shown as won or lost, points come next. Unrounded values break any tie.
    """

    cards: tuple[Card, ...]  # Two to throw, or one to play
    points: float  # Our mean points from here to the end of the play or deal, less theirs
    chance: float  # Our chance of winning the game
    # The mean number of skunk lines (holes 61 and 91) that the loser fails to reach. It is negative
    # if we are the loser.
    skunks: float

    @property
    def decided(self) -> bool:
        """Whether the chance is shown as 0.0% or 100.0%."""
        return round(self.chance, 3) in (0, 1)

    @property
    def shown(self) -> tuple[float, float, float]:
        """The chance, skunks and points, rounded. Two moves are equally good if these match."""
        points = round(self.points, 1) if self.decided else 0
        return round(self.chance, 3), round(self.skunks, 2), points

    @property
    def rank_key(self) -> tuple[float, ...]:
        """The key that sorts moves from worst to best."""
        unrounded = self.chance + self.skunks / (1 << SHIFT) + self.points * POINT / CERTAIN
        return *self.shown, self.points if self.decided else unrounded


class Endings(NamedTuple):
    """The chances that the game ends in this deal. To peg out is to win before the show.

    The show is the counting of the hands. The 2 for turning a jack counts as pegging.
    """

    we_peg_out: float
    they_peg_out: float
    we_go_out: float  # By pegging or in the show
    they_go_out: float


def endings(chances: Sequence[float], *, dealer: bool) -> Endings:
    """Return a move's endings, from our chance of winning under each of `ending_tables`."""
    never, always, dealer_out, pone_not_out = chances
    if dealer:
        return Endings(never, 1 - always, dealer_out, 1 - pone_not_out)
    return Endings(always, 1 - never, pone_not_out, 1 - dealer_out)


@cache
def ending_tables() -> Ints:
    """Return four tables of the dealer's chance by the scores after the show.

    In each, the game ends with this deal. If nobody pegs out, the dealer wins: never, always, by
    counting out, or unless pone counts out.
    """
    tables = np.zeros((4, SCORE_LIMIT, SCORE_LIMIT), np.int64)
    _never, always, dealer_out, pone_not_out = tables
    always[:] = CERTAIN
    dealer_out[GAME_HOLE:, :GAME_HOLE] = CERTAIN
    pone_not_out[:, :GAME_HOLE] = CERTAIN
    return tables
