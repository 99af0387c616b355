"""What is expected of cards that have not been seen, whatever the score.

A *holding* is the four ranks that a player keeps. Odds are whole numbers out of WHOLE (4096).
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
from psioncrib.cribbage.strategy.ranksets import BY_SIZE, COPIES, FULL_DECK, of_size, ways_to_draw
from psioncrib.cribbage.strategy.tables import load

REPLIES = np.array([0, 1, 2, 3, 4, 6])  # The points of a reply are rounded down to one of these.
_POINTS = np.minimum(RANK_POINTS, SHOW_SCORES - 1).astype(np.intp)  # A fifth five would score more.


@cache
def every_deal() -> tuple[Ints, Ints, Ints]:
    """Return the holding kept and the pair thrown as [throw, deal], and each deal's frequency."""
    ranks = rank_sets(6)
    thrown = np.array([ranksets.PAIR_INDEX[ranks[:, a], ranks[:, b]] for a, b in ranksets.THROWN])
    kept = np.array([holding_index(ranks[:, keep]) for keep in ranksets.KEPT], np.intp)
    return kept, thrown, ranksets.CHOOSE[4, count_ranks(ranks)].prod(axis=1)


@cache
def _keep_weights(rules: Rules, dealer: int) -> Ints:
    weights: Ints = load(rules).habits.keeps[dealer, 0] * ways_to_draw(4, FULL_DECK)
    return weights


@cache
def show_odds(rules: Rules, dealer: int) -> Ints:
    """Return [points]: the odds, out of WHOLE, for a hand of which nothing is known."""
    weights = _keep_weights(rules, dealer)[:, None] * (4 - COPIES[of_size(4)])
    return apportion(sum_by_bin(_POINTS, weights, SHOW_SCORES), ODDS_SCALE)


@cache
def _boxes(rules: Rules, other: int) -> tuple[Ints, Ints]:
    """Return a box's points and its weight, as [pair, the other's pair, starter's rank]."""
    pairs = BY_SIZE[2]
    boxes = np.concatenate(np.broadcast_arrays(pairs[:, None], pairs[None, :]), axis=2)
    weights = ways_to_draw(2, 4 - COPIES[of_size(2)]) * load(rules).habits.throws[other]
    return _POINTS[holding_index(boxes)], weights[:, :, None] * np.maximum(
        4 - count_ranks(boxes), 0
    )


@cache
def unknown_box(rules: Rules) -> Ints:
    """Return [points]: the odds, out of WHOLE, for a box of which nothing is known."""
    points, weights = _boxes(rules, 0)
    first = ways_to_draw(2, FULL_DECK) * load(rules).habits.throws[1] >> 4
    return apportion(sum_by_bin(points, weights * first[:, None, None], SHOW_SCORES), ODDS_SCALE)


@cache
def box_means(rules: Rules, dealer: int) -> Ints:
    """Return [pair]: the mean box that holds that pair of ranks, in 64ths of a point."""
    points, weights = _boxes(rules, 1 - dealer)
    means: Ints = 64 * (points * weights).sum(axis=(1, 2)) // weights.sum(axis=(1, 2))
    return means


def reply_odds(rules: Rules, dealer: int, pile: Ints, cards: Ints) -> Ints:
    """Return the odds, out of WHOLE, of the best reply that so many unknown cards hold.

    The last axis has an entry for each of REPLIES, and then one for a go.
    """
    odds: Ints = _reply_odds(rules, dealer)[_openings(rules)[1].take(pile), cards]
    return odds


@cache
def _openings(rules: Rules) -> tuple[Ints, Ints]:
    """Return [opening, rank]: the points, or -1 if too high; and [pile]: its opening.

    An opening is what each rank would score on a pile. Many piles share one.
    """
    piles = load(rules).piles
    points = np.where(piles.room[:, None] >= VALUES, piles.points.astype(np.int8), np.int8(-1))
    _, firsts, opening = np.unique(points.view("V13")[:, 0], return_index=True, return_inverse=True)
    return points[firsts].astype(np.int64), opening


@cache
def _reply_odds(rules: Rules, dealer: int) -> Ints:
    ranks = apportion(_keep_weights(rules, dealer) @ COPIES[of_size(4)], ODDS_SCALE)
    points = _openings(rules)[0]
    short = ODDS_SCALE - np.stack([(points >= least) @ ranks for least in REPLIES], axis=1)
    all_short = [np.full_like(short, ODDS_SCALE)]
    for _ in range(4):
        all_short.append(all_short[-1] * short // ODDS_SCALE)
    below = np.stack(all_short, axis=1)
    return np.concatenate([np.diff(below, append=ODDS_SCALE), below[..., :1]], axis=2)
