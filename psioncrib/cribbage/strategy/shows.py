"""What a hand or box may count, when only some of its cards are known."""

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

COMBINATION_WEIGHT = (
    144  # The weight of one combination of cards. It divides evenly among suits and jacks.
)
_JACK = JACK - 1


class Shows(NamedTuple):
    """Every way to make up four cards and a starter.

    Arrays are [case, known cards, starter's rank, set of ranks added]. The cases are a plain
    show, his nob, a flush of four, and a flush of five.
    """

    points: Ints
    weights: Ints
    holdings: Ints  # [known cards, set of ranks added]

    def weighted_by(self, plain: Ints, flush: Ints) -> "Shows":
        """Return these shows, weighted by how much a player likes each set of ranks.

        `plain` is without a flush and `flush` with one. Each is [set of ranks added], or [starter's
        rank, set of ranks added].
        """
        liking = np.array([plain, plain, flush, flush]).reshape(4, 1, -1, plain.shape[-1])
        return self._replace(weights=self.weights * liking)

    def histogram(self) -> Ints:
        """Return the total weights, as [known cards, starter's rank, points]."""
        _, rows, starters, _ = self.points.shape
        starts = SHOW_SCORES * np.arange(rows * starters).reshape(rows, starters, 1)
        sums = sum_by_bin(starts + self.points, self.weights, starts.size * SHOW_SCORES)
        return sums.reshape(rows, starters, SHOW_SCORES)


def unseen_cards(view: View) -> Flags:
    """Return [rank, suit]: whether the player has yet to see that card."""
    return ~_marked(view.seen)


def possible_shows(view: View, known: Ints, *, box: bool = False) -> Shows:
    """Complete each row of `known` cards from those unseen, and turn a starter if none is up."""
    unseen = unseen_cards(view)
    stock = unseen.sum(axis=1)
    size = 4 - known.shape[1]
    added = COPIES[of_size(size)]
    if view.starter is None:
        turned, starters, taken = RANKS, unseen.astype(np.intp), added.T
    else:
        turned = np.array([view.starter.rank - 1])
        starters, taken = _marked([view.starter])[turned].astype(np.intp), 0 * added.T[:1]
    choices = starters.sum(axis=1, keepdims=True)
    left = np.maximum(choices - taken, 0)  # [starter's rank, added]
    every = ways_to_draw(size, stock) * left

    ranks, suits = np.divmod(known, 4)
    in_suit = suits[:, :, None] == np.arange(4)
    suited = in_suit.all(axis=1)[:, :, None] * ways_to_draw(size, unseen.T.astype(np.intp))
    flushes = suited.sum(axis=1)[:, None, :] * left
    fives = (starters @ suited) * (taken == 0)

    own_nobs = (in_suit & (ranks == _JACK)[:, :, None]).any(axis=1) @ starters.T
    live_jacks = (starters @ unseen[_JACK]) * (turned != _JACK)
    drawn_nobs = (
        live_jacks[:, None] * added[:, _JACK] * COMBINATION_WEIGHT // max(int(stock[_JACK]), 1)
    )
    nobs = every * (
        (COMBINATION_WEIGHT * own_nobs[:, :, None] + drawn_nobs) // np.maximum(choices, 1)
    )
    has_jack = ((ranks == _JACK).any(axis=1)[:, None] | (added[:, _JACK] > 0))[:, None, :]
    nobs -= COMBINATION_WEIGHT * fives * has_jack
    weights = [
        COMBINATION_WEIGHT * (every - flushes) - nobs,
        nobs,
        COMBINATION_WEIGHT * (flushes - fives),
        COMBINATION_WEIGHT * fives,
    ]

    holdings = holding_index(_joined(ranks, BY_SIZE[size]))
    base = RANK_POINTS[holdings][:, :, turned].swapaxes(1, 2)
    four = 4 if view.rules.four_flush_in_box or not box else 0
    points = np.array([base, base + 1, base + four, base + 5 + has_jack])
    # A case that cannot happen, such as a fifth five, may seem to score more than any hand.
    return Shows(np.minimum(points, SHOW_SCORES - 1), np.array(weights), holdings)


def _marked(cards: Iterable[Card]) -> Flags:
    marks = np.zeros((13, 4), bool)
    marks.ravel()[numbers(cards)] = True
    return marks


def _joined(known: Ints, added: Ints) -> Ints:
    """Return [known, added, 4]: the four ranks that each pair of rows makes."""
    joined = np.empty((len(known), len(added), 4), np.int8)
    joined[:, :, : known.shape[1]] = known[:, None, :]
    joined[:, :, known.shape[1] :] = added
    return joined
