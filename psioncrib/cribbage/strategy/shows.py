"""What a hand or box may count in the show, when only some of its cards are known.

The *show* is the counting after the play, and the *box* is the crib. A comment such as [rank, suit]
names an array's axes.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.cribbage.hands import (
    RANK_POINTS,
    RANKS,
    SHOW_SCORES,
    Flags,
    Ints,
    holding_index,
    numbers,
)
from psioncrib.cribbage.strategy.fixed_point import sum_by_bin
from psioncrib.cribbage.strategy.ranksets import BY_SIZE, COPIES, of_size, ways_to_draw
from psioncrib.cribbage.view import View

# The weight of one combination of cards. It divides evenly among suits and jacks.
COMBINATION_WEIGHT = 144
_JACK = JACK - 1


class Shows(NamedTuple):
    """Every way to make up four cards and a starter.

    `points` and `weights` are [case, known, starter, added]:
    - the cases are a plain show, his nob, a flush of four, and a flush of five;
    - `known` is a row of the cards that are known;
    - `starter` is the starter's rank, and has one entry once the starter is turned;
    - `added` is the set of ranks that makes the known cards up to four.
    """

    points: Ints
    weights: Ints
    holdings: Ints  # [known, added]: the four ranks, as an index into HOLDINGS

    def weighted_by(self, plain: Ints, flush: Ints) -> "Shows":
        """Return these shows, with their weights multiplied by how often a player picks each set.

        `plain` is without a flush and `flush` with one. Each is [added] or [starter, added].
        """
        by_case = np.array([plain, plain, flush, flush]).reshape(4, 1, -1, plain.shape[-1])
        return self._replace(weights=self.weights * by_case)

    def histogram(self) -> Ints:
        """Return the total weights, as [known, starter, points]."""
        _, rows, starters, _ = self.points.shape
        first_bins = SHOW_SCORES * np.arange(rows * starters).reshape(rows, starters, 1)
        sums = sum_by_bin(first_bins + self.points, self.weights, first_bins.size * SHOW_SCORES)
        return sums.reshape(rows, starters, SHOW_SCORES)


def unseen_cards(view: View) -> Flags:
    """Return [rank, suit]: whether the player has yet to see that card."""
    return ~_marked(view.seen)


def possible_shows(view: View, known: Ints, *, box: bool = False) -> Shows:
    """Complete each row of `known` cards from those unseen, and turn a starter if none is up.

    The comments here name axes as `Shows` does.
    """
    unseen = unseen_cards(view)
    stock = unseen.sum(axis=1)  # [rank]
    size = 4 - known.shape[1]
    added = COPIES[of_size(size)]  # [added, rank]
    ranks, suits = np.divmod(known, 4)  # [known, card]
    in_suit = suits[:, :, None] == np.arange(4)  # [known, card, suit]

    # `starters` is [starter, suit]: 1 for each card that may be the starter.
    # `taken` is [starter, added]: how many of those cards the added set uses up.
    if view.starter is None:
        starter_ranks, starters, taken = RANKS, unseen.astype(np.intp), added.T
    else:
        starter_ranks = np.array([view.starter.rank - 1])
        starters = _marked([view.starter])[starter_ranks].astype(np.intp)
        taken = np.zeros((1, len(added)), np.intp)
    starter_cards = starters.sum(axis=1, keepdims=True)  # [starter, 1]
    starters_left = np.maximum(starter_cards - taken, 0)  # [starter, added]

    # Count the combinations of cards, and the flushes among them, as [known, starter, added].
    combinations = ways_to_draw(size, stock) * starters_left
    added_in_suit = ways_to_draw(size, unseen.T.astype(np.intp))  # [suit, added]
    suited = in_suit.all(axis=1)[:, :, None] * added_in_suit  # [known, suit, added]
    flushes = suited.sum(axis=1)[:, None, :] * starters_left
    five_flushes = (starters @ suited) * (taken == 0)

    # His nob is either a known jack or an added one. `nobs` is already in COMBINATION_WEIGHTs.
    known_jacks = (in_suit & (ranks == _JACK)[:, :, None]).any(axis=1)  # [known, suit]
    known_nobs = COMBINATION_WEIGHT * (known_jacks @ starters.T)[:, :, None]
    unseen_nobs = (starters @ unseen[_JACK]) * (starter_ranks != _JACK)  # [starter]
    unseen_jacks = max(int(stock[_JACK]), 1)
    added_nobs = COMBINATION_WEIGHT * unseen_nobs[:, None] * added[:, _JACK] // unseen_jacks
    nobs = combinations * ((known_nobs + added_nobs) // np.maximum(starter_cards, 1))
    # A flush of five that has a jack always has his nob, and is counted in its own case.
    has_jack = (known_jacks.any(axis=1)[:, None] | (added[:, _JACK] > 0))[:, None, :]
    nobs -= COMBINATION_WEIGHT * five_flushes * has_jack

    weights = [
        COMBINATION_WEIGHT * (combinations - flushes) - nobs,
        nobs,
        COMBINATION_WEIGHT * (flushes - five_flushes),
        COMBINATION_WEIGHT * five_flushes,
    ]
    holdings = holding_index(_joined(ranks, BY_SIZE[size]))
    plain = RANK_POINTS[holdings][:, :, starter_ranks].swapaxes(1, 2)
    four_flush = 4 if view.rules.four_flush_in_box or not box else 0
    points = np.array([plain, plain + 1, plain + four_flush, plain + 5 + has_jack])
    # A case that cannot happen, such as a fifth five, may seem to score more than any hand.
    return Shows(np.minimum(points, SHOW_SCORES - 1), np.array(weights), holdings)


def _marked(cards: Iterable[Card]) -> Flags:
    """Return [rank, suit]: whether that card is one of these."""
    marks = np.zeros((13, 4), bool)
    marks.ravel()[numbers(cards)] = True
    return marks


def _joined(known: Ints, added: Ints) -> Ints:
    """Return [known, added, card]: the four ranks that each pair of rows makes."""
    joined = np.empty((len(known), len(added), 4), np.int8)
    joined[:, :, : known.shape[1]] = known[:, None, :]
    joined[:, :, known.shape[1] :] = added
    return joined
