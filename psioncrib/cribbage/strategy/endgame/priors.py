"""What is expected of cards that have not been seen, whatever the score.

A *holding* is the four ranks that a player keeps, and a *pair* is the two that it throws. `dealer`
is 1 for the dealer and 0 for pone. Odds are whole numbers out of ODDS_SCALE. A comment such as
[holding, rank] names an array's axes.
"""

from functools import cache

import numpy as np

from psioncrib.cribbage.hands import (
    RANK_POINTS,
    SHOW_SCORES,
    VALUES,
    Ints,
    count_ranks,
    holding_index,
    rank_sets,
)
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.fixed_point import ODDS_SCALE, apportion, sum_by_bin
from psioncrib.cribbage.strategy.ranksets import COPIES, FULL_DECK, of_size, ways_to_draw
from psioncrib.cribbage.strategy.tables import load

REPLIES = np.array([0, 1, 2, 3, 4, 6])  # The points of a reply are rounded down to one of these.
# [holding, starter's rank]. The cap is for the impossible fifth five, which would score more.
_POINTS = np.minimum(RANK_POINTS, SHOW_SCORES - 1).astype(np.intp)


@cache
def every_deal() -> tuple[Ints, Ints, Ints]:
    """Return the holding kept and the pair thrown as [throw, deal], and each deal's frequency."""
    ranks = rank_sets(6)
    thrown = np.array([ranksets.PAIR_INDEX[ranks[:, a], ranks[:, b]] for a, b in ranksets.THROWN])
    kept = np.array([holding_index(ranks[:, keep]) for keep in ranksets.KEPT], np.intp)
    return kept, thrown, ranksets.CHOOSE[4, count_ranks(ranks)].prod(axis=1)


@cache
def _keep_weights(rules: Rules, dealer: int) -> Ints:
    """Return [holding]: how often it is dealt and then kept."""
    weights: Ints = load(rules).habits.keeps[dealer, 0] * ways_to_draw(4, FULL_DECK)
    return weights


@cache
def show_odds(rules: Rules, dealer: int) -> Ints:
    """Return [points]: the odds for a hand of which nothing is known."""
    starters = FULL_DECK - COPIES[of_size(4)]  # [holding, rank]
    weights = _keep_weights(rules, dealer)[:, None] * starters
    return apportion(sum_by_bin(_POINTS, weights, SHOW_SCORES), ODDS_SCALE)


@cache
def _boxes(rules: Rules, other: int) -> tuple[Ints, Ints]:
    """Return a box's points and its weight, as [pair, the other's pair, starter's rank].

    `other` is 1 if the player who throws the second pair is the dealer.
    """
    weights = ways_to_draw(2, FULL_DECK - COPIES[of_size(2)]) * load(rules).habits.throws[other]
    boxes = ranksets.every_box()
    starters = np.maximum(FULL_DECK - count_ranks(boxes), 0)
    return _POINTS[holding_index(boxes)], weights[:, :, None] * starters


@cache
def unknown_box(rules: Rules) -> Ints:
    """Return [points]: the odds for a box of which nothing is known."""
    points, weights = _boxes(rules, 0)
    # [pair]: how often the dealer throws it. Dividing by 16 keeps the sums from overflowing.
    dealers = ways_to_draw(2, FULL_DECK) * load(rules).habits.throws[1] // 16
    return apportion(sum_by_bin(points, weights * dealers[:, None, None], SHOW_SCORES), ODDS_SCALE)


@cache
def box_means(rules: Rules, dealer: int) -> Ints:
    """Return [pair]: the mean box that holds that pair of ranks, in 64ths of a point."""
    points, weights = _boxes(rules, 1 - dealer)
    means: Ints = 64 * (points * weights).sum(axis=(1, 2)) // weights.sum(axis=(1, 2))
    return means


def reply_odds(rules: Rules, dealer: int, pile: Ints, cards: Ints) -> Ints:
    """Return the odds of the best reply to each pile, from a hand of so many unknown cards.

    The last axis has an entry for each of REPLIES, and then one for a go.
    """
    _, pile_kinds = _kinds_of_pile(rules)
    odds: Ints = _reply_odds(rules, dealer)[pile_kinds.take(pile), cards]
    return odds


@cache
def _kinds_of_pile(rules: Rules) -> tuple[Ints, Ints]:
    """Group the piles on which every rank scores alike.

    Return [kind, rank]: the points, or -1 if the rank is too high; and [pile]: its kind.
    """
    piles = load(rules).piles
    points = np.where(piles.room[:, None] >= VALUES, piles.points.astype(np.int8), np.int8(-1))
    rows_as_bytes = points.view("V13")[:, 0]  # These sort far faster than rows of 13 numbers.
    _, examples, kinds = np.unique(rows_as_bytes, return_index=True, return_inverse=True)
    return points[examples].astype(np.int64), kinds


@cache
def _reply_odds(rules: Rules, dealer: int) -> Ints:
    """Return [kind of pile, cards held, each of REPLIES and then a go]."""
    rank_odds = apportion(_keep_weights(rules, dealer) @ COPIES[of_size(4)], ODDS_SCALE)
    points, _ = _kinds_of_pile(rules)
    # [kind, reply]: the odds that one card scores less than that. Less than 0 is a go.
    one_below = ODDS_SCALE - np.stack([(points >= least) @ rank_odds for least in REPLIES], axis=1)
    by_cards = [np.full_like(one_below, ODDS_SCALE)]
    for _ in range(4):
        by_cards.append(by_cards[-1] * one_below // ODDS_SCALE)
    all_below = np.stack(by_cards, axis=1)  # [kind, cards held, reply]
    return np.concatenate([np.diff(all_below, append=ODDS_SCALE), all_below[..., :1]], axis=2)
