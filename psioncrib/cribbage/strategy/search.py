"""Values each playable card by searching to the end of the play.

All the hands that the other player may hold are played out at once, a card at a time. The other
player follows the policy, which sees only its own cards. We try every card, but our later choices
are made once for each *history* of cards seen, never for each hidden hand.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.hands import SCORES, Flags, Ints, numbers, points_by_starter, tally
from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.exact import CERTAIN, POINT, WHOLE, totals
from psioncrib.cribbage.strategy.positions import ODDS, Piles, Positions, branches, share_out
from psioncrib.cribbage.strategy.ranksets import RANK, SIZE, SLOTS
from psioncrib.cribbage.strategy.reading import Hands, likely_hands
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.throwing import box_odds
from psioncrib.cribbage.view import View

WORK = 2048  # The most lines of play by the other hand, for each order of our own cards
_MOST_FOR_A_CARD = 14  # Four of a kind that makes 31
_REACH = 64  # No player gains this much from the play and a hand.
_FORCED = 26  # The branch of a history in which we have no choice left. Others are 2 x 13 ranks.


@dataclass(frozen=True)
class PlayValue:
    card: Card
    points: float  # Pegged from here to the end of the play, less those pegged against
    chance: float

    @property
    def cards(self) -> tuple[Card]:
        return (self.card,)

    @property
    def worth(self) -> float:
        return self.chance + self.points * POINT / CERTAIN


class _Level(NamedTuple):
    """The histories that are one card longer than the last level's."""

    parent: Ints
    branch: Ints


def rank_plays(view: View, work: int = WORK) -> list[PlayValue]:
    """The best first."""
    hands = likely_hands(view, work)
    levels, history, hand, weights, mine, theirs = _play_out(view, hands)
    chances = _chances(view, mine, theirs, hands.points.take(hand))
    size = len(levels[-1].parent)
    wins, net = totals(history, weights * chances, size), totals(history, weights * (mine - theirs), size)
    for level in reversed(levels[1:]):
        wins, net = _back_up(level, wins, net)
    places = levels[0].branch.tolist()
    values = []
    for card in sorted(view.playable, reverse=True):
        place = places.index(card.rank - 1)
        values.append(PlayValue(card, int(net[place]) / work, int(wins[place]) / (work * CERTAIN)))
    # A sure win is never traded for points.
    return sorted(values, key=lambda value: (not wins_at_once(view, value.card), -value.worth))
