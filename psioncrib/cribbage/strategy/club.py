"""The club player, who plays soundly for points, looks one reply ahead and ignores the board.

The *box* is the crib, and to *throw* is to discard two cards into it.
"""

from collections import Counter
from functools import cache
from itertools import combinations
from math import comb

import numpy as np

from psioncrib.cribbage.cards import DECK, JACK, Card
from psioncrib.cribbage.hands import RANK_POINTS, holding_index, numbers, points_by_starter
from psioncrib.cribbage.rules import COUNT_LIMIT, GAME_HOLE
from psioncrib.cribbage.scoring import count, score_play, total
from psioncrib.cribbage.view import View

_BOXES = comb(50, 2) * 48  # The ways to add two cards and a starter to a throw


class Club:
    """The computer player that is stronger than the beginner and weaker than the expert."""

    def throw(self, view: View) -> tuple[Card, Card]:
        """Throw for the best mean hand over all starters, plus our mean box or minus theirs."""
        hand = sorted(view.hand)
        throws = list(combinations(hand, 2))
        kept = np.array([numbers(c for c in hand if c not in throw) for throw in throws])
        hands = np.delete(points_by_starter(kept), numbers(hand), axis=1).sum(axis=1)
        sign = 1 if view.dealer else -1
        # The two means are put over one denominator, 46 * _BOXES, to keep them whole.
        worth = {
            throw: int(points) * _BOXES + sign * 46 * _box_total(throw[0].rank, throw[1].rank)
            for throw, points in zip(throws, hands, strict=True)
        }
        return max(throws, key=worth.__getitem__)

    def play(self, view: View) -> Card:
        """Play for the most points now, less the likely reply. Save low cards for the go."""
        return max(view.playable, key=lambda card: (*one_card_ahead(view, card), card))


@cache
def _box_total(first: int, second: int) -> int:
    """Return the sum of the points in every box that holds these two ranks, flushes apart."""
    rest = np.delete(np.arange(len(DECK)), numbers([Card(first, 0), Card(second, 1)]))
    # `pairs` has a row for each possible box: the ranks (0 to 12) of the opponent's two cards.
    pairs = rest[np.column_stack(np.triu_indices(len(rest), 1))] // 4
    boxes = np.column_stack([pairs, np.full_like(pairs, [first - 1, second - 1])])
    points = RANK_POINTS[holding_index(boxes)]  # Each box's points, by the starter's rank
    # The starter is any of the other 50 cards, less the two that have joined the box.
    rank_total = points[:, rest // 4].sum() - np.take_along_axis(points, pairs, axis=1).sum()
    nobs = int((boxes == JACK - 1).sum()) * 48 // 4  # A jack scores with a quarter of the starters.
    return int(rank_total) + nobs


def one_card_ahead(view: View, card: Card) -> tuple[bool, int]:
    """Return whether the card wins the game, and its points less those of the best reply.

    The points are summed over every hand that the opponent may hold, to keep them whole.
    """
    pile = (*view.pile, card)
    points = total(score_play(pile))
    unseen = Counter(other.rank for other in set(DECK) - view.seen)
    replies: Counter[int] = Counter()
    for rank, copies in unseen.items():
        if count(pile) + min(rank, 10) <= COUNT_LIMIT:
            replies[total(score_play((*pile, Card(rank, 0))))] += copies
    held = 4 - sum(not played.mine for played in view.plays)
    left = unseen.total()
    worth = points * comb(left, held)
    # Each reply costs its points in the hands that hold it and nothing better.
    for reply in sorted(replies, reverse=True):
        worth -= reply * (comb(left, held) - comb(left - replies[reply], held))
        left -= replies[reply]
    return view.scores[0] + points >= GAME_HOLE, worth
