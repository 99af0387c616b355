"""What is expected of cards that have not been seen, whatever the score.

A *holding* is the four ranks that a player keeps. Odds are whole numbers out of WHOLE (4096).
"""

from functools import cache

import numpy as np

from psioncrib.cribbage.hands import RANK_POINTS, SCORES, VALUES, Ints, holding, rank_sets, tally
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.fixed_point import WHOLE, apportion, totals
from psioncrib.cribbage.strategy.ranksets import BY_SIZE, COPIES, FULL_DECK, of_size, ways
from psioncrib.cribbage.strategy.tables import load

REPLIES = np.array([0, 1, 2, 3, 4, 6])  # The points of a reply are rounded down to one of these.
_POINTS = np.minimum(RANK_POINTS, SCORES - 1).astype(np.intp)  # A fifth five would score more.


@cache
def every_deal() -> tuple[Ints, Ints, Ints]:
    """Return the holding kept and the pair thrown as [throw, deal], and each deal's frequency."""
    ranks = rank_sets(6)
    thrown = np.array([ranksets.PAIR_PLACE[ranks[:, a], ranks[:, b]] for a, b in ranksets.THROWN])
    kept = np.array([holding(ranks[:, keep]) for keep in ranksets.KEPT], np.intp)
    return kept, thrown, ranksets.CHOOSE[4, tally(ranks)].prod(axis=1)


@cache
def _keep_weights(rules: Rules, dealer: int) -> Ints:
    weights: Ints = load(rules).habits.keeps[dealer, 0] * ways(4, FULL_DECK)
    return weights


@cache
def show_odds(rules: Rules, dealer: int) -> Ints:
    """Return [points]: the odds, out of WHOLE, for a hand of which nothing is known."""
    weights = _keep_weights(rules, dealer)[:, None] * (4 - COPIES[of_size(4)])
    return apportion(totals(_POINTS, weights, SCORES), WHOLE)


@cache
def _boxes(rules: Rules, other: int) -> tuple[Ints, Ints]:
    """Return a box's points and its weight, as [pair, the other's pair, starter's rank]."""
    pairs = BY_SIZE[2]
    boxes = np.concatenate(np.broadcast_arrays(pairs[:, None], pairs[None, :]), axis=2)
    weights = ways(2, 4 - COPIES[of_size(2)]) * load(rules).habits.throws[other]
    return _POINTS[holding(boxes)], weights[:, :, None] * np.maximum(4 - tally(boxes), 0)


@cache
def unknown_box(rules: Rules) -> Ints:
    """Return [points]: the odds, out of WHOLE, for a box of which nothing is known."""
    points, weights = _boxes(rules, 0)
    first = ways(2, FULL_DECK) * load(rules).habits.throws[1] >> 4
    return apportion(totals(points, weights * first[:, None, None], SCORES), WHOLE)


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
    ranks = apportion(_keep_weights(rules, dealer) @ COPIES[of_size(4)], WHOLE)
    points = _openings(rules)[0]
    short = WHOLE - np.stack([(points >= least) @ ranks for least in REPLIES], axis=1)
    all_short = [np.full_like(short, WHOLE)]
    for _ in range(4):
        all_short.append(all_short[-1] * short // WHOLE)
    below = np.stack(all_short, axis=1)
    return np.concatenate([np.diff(below, append=WHOLE), below[..., :1]], axis=2)
