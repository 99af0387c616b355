"""What is expected of cards that have not been seen, whatever the score."""

from functools import cache
from itertools import combinations

import numpy as np

from psioncrib.cribbage.hands import (
    RANK_POINTS,
    SCORES,
    VALUES,
    Ints,
    holding,
    rank_sets,
    tally,
)
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.exact import WHOLE, apportion, totals
from psioncrib.cribbage.strategy.ranksets import BY_SIZE, COPIES, PLACE, of_size, ways
from psioncrib.cribbage.strategy.tables import load

FULL_DECK = np.full(13, 4)
REPLIES = np.array([0, 1, 2, 3, 4, 6])  # The points of a reply are rounded down to one of these.
_POINTS = np.minimum(RANK_POINTS, SCORES - 1).astype(np.intp)  # A fifth five would score more.


@cache
def every_deal() -> tuple[Ints, Ints, Ints]:
    """[throw, deal] the holding kept and the pair thrown; and [deal] the ways to be dealt it."""
    ranks = rank_sets(6)
    throws = list(combinations(range(6), 2))
    keeps = [[place for place in range(6) if place not in throw] for throw in throws]
    pairs = PLACE[ranksets.number(tally(np.moveaxis(np.indices((13, 13)), 0, -1)))]
    thrown = np.array([pairs[ranks[:, first], ranks[:, second]] for first, second in throws])
    kept = np.array([holding(ranks[:, keep]) for keep in keeps], np.intp)
    return kept, thrown, np.array([1, 4, 6, 4, 1])[tally(ranks)].prod(axis=1)


@cache
def _keep_weights(rules: Rules, dealer: int) -> Ints:
    weights: Ints = load(rules).habits.keeps[dealer, 0] * ways(4, FULL_DECK)
    return weights


@cache
def show_odds(rules: Rules, dealer: int) -> Ints:
    """[points], out of WHOLE, for a hand of which nothing is known."""
    weights = _keep_weights(rules, dealer)[:, None] * (4 - COPIES[of_size(4)])
    return apportion(totals(_POINTS, weights, SCORES), WHOLE)


@cache
def _boxes(rules: Rules, other: int) -> tuple[Ints, Ints]:
    """[pair, the other's pair, starter's rank]: a box's points, and its weight."""
    pairs = BY_SIZE[2]
    boxes = np.concatenate(np.broadcast_arrays(pairs[:, None], pairs[None, :]), axis=2)
    weights = ways(2, 4 - COPIES[of_size(2)]) * load(rules).habits.throws[other]
    return _POINTS[holding(boxes)], weights[:, :, None] * np.maximum(4 - tally(boxes), 0)


@cache
def unknown_box(rules: Rules) -> Ints:
    """[points], out of WHOLE."""
    points, weights = _boxes(rules, 0)
    first = ways(2, FULL_DECK) * load(rules).habits.throws[1] >> 4
    return apportion(totals(points, weights * first[:, None, None], SCORES), WHOLE)


@cache
def box_means(rules: Rules, dealer: int) -> Ints:
    """[pair], in 64ths of a point."""
    points, weights = _boxes(rules, 1 - dealer)
    means: Ints = 64 * (points * weights).sum(axis=(1, 2)) // weights.sum(axis=(1, 2))
    return means


def reply_odds(rules: Rules, dealer: int, pile: Ints, cards: Ints) -> Ints:
    """[..., reply], out of WHOLE: the most that so many cards can peg, or last a go."""
    odds: Ints = _reply_odds(rules, dealer)[_openings(rules)[1].take(pile), cards]
    return odds


@cache
def _openings(rules: Rules) -> tuple[Ints, Ints]:
    """[opening, rank] points, or -1 if too high; and [pile] its opening, which many share."""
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
