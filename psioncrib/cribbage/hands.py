"""Scores hands in bulk, with NumPy.

Fifteens, pairs and runs depend on ranks alone, and four cards have only 1,820 sets of ranks, or
*holdings*. One small table scores those; flushes and his nob are added from the suits.
In arrays, ranks run from 0 (ace) to 12, and a card is its index in `DECK`: 4 * rank + suit.
A comment such as [hand, starter] names an array's axes.
"""

from collections.abc import Iterable
from itertools import chain, combinations, combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import NDArray

from psioncrib.cribbage.cards import DECK, JACK, Card
from psioncrib.cribbage.rules import Rules

Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

SHOW_SCORES = 30  # The number of scores that a hand can have: 0 to 29
RANKS = np.arange(13)
VALUES = np.minimum(RANKS + 1, 10)  # [rank]: what it adds to the count


def rank_sets(size: int) -> Ints:
    """Return [set, card]: every choice of `size` ranks that one deck allows, each sorted."""
    flat = chain.from_iterable(combinations_with_replacement(range(13), size))
    sets = np.fromiter(flat, np.int8).reshape(-1, size)
    # A sorted set has five of a kind if two cards that are four places apart are equal.
    allowed: Ints = sets[(sets[:, 4:] != sets[:, : max(size - 4, 0)]).all(axis=1)]
    return allowed


def count_ranks(ranks: Ints) -> Ints:
    """Turn [..., card] into [..., rank]: how many of the cards have each rank."""
    counts: Ints = (ranks[..., None] == RANKS).sum(axis=-2, dtype=np.int8)
    return counts


def rank_points(ranks: Ints) -> Ints:
    """Return [hand]: the points for fifteens, pairs and runs. `ranks` is [hand, five cards]."""
    subset_sums = [np.zeros(len(ranks), np.int8)]
    for values in VALUES.astype(np.int8)[ranks.T]:
        subset_sums += [subtotal + values for subtotal in subset_sums]
    fifteens = (np.array(subset_sums) == 15).sum(axis=0)
    counts = np.ascontiguousarray(count_ranks(ranks).T)  # [rank, hand]
    pair_points = (counts * (counts - 1)).sum(axis=0)
    run_points = np.zeros_like(pair_points)
    # [lowest rank, hand]: the number of runs, starting with runs of two cards
    runs = counts[:-1] * counts[1:]
    for length in (3, 4, 5):
        runs = runs[:-1] * counts[length - 1 :]
        run_points = np.where(runs.any(axis=0), length * runs.sum(axis=0), run_points)
    points: Ints = (2 * fifteens + pair_points + run_points).astype(np.int8)
    return points


HOLDINGS = rank_sets(4)  # [holding, card]: its ranks
_PLACES = np.zeros((13,) * 4, np.int16)  # [four sorted ranks]: their index in HOLDINGS
_PLACES[tuple(HOLDINGS.T)] = np.arange(len(HOLDINGS))

# The points for fifteens, pairs and runs, as [holding, starter's rank]
RANK_POINTS = rank_points(
    np.column_stack([HOLDINGS.repeat(13, axis=0), np.tile(RANKS, len(HOLDINGS))])
).reshape(-1, 13)


def holding_index(ranks: Ints) -> Ints:
    """Return the index in `HOLDINGS` of four ranks, given in any order along the last axis."""
    places: Ints = _PLACES[tuple(np.moveaxis(np.sort(ranks), -1, 0))]
    return places


def numbers(cards: Iterable[Card]) -> Ints:
    """Return each card's index in `DECK`."""
    return np.array([4 * (card.rank - 1) + card.suit for card in cards], np.intp)


def ranks_among(cards: Iterable[Card]) -> Ints:
    """Return [rank]: how many of these cards have it."""
    return count_ranks(numbers(cards) // 4)


def points_by_starter(hands: Ints, *, box: bool = False, rules: Rules = Rules.PSION) -> Ints:
    """Return [hand, starter]: what each row of four cards scores with each of the 52.

    Where the starter is in the hand, the entry means nothing.
    """
    ranks, suits = np.divmod(hands, 4)
    same_suit = suits[:, :, None] == np.arange(4)  # [hand, card, starter's suit]
    nob = (same_suit & (ranks == JACK - 1)[:, :, None]).any(axis=1)
    five_flush = same_suit.all(axis=1)
    four_flush = five_flush.any(axis=1, keepdims=True) & (rules.four_flush_in_box or not box)
    by_suit = (np.select([five_flush, four_flush], [5, 4]) + nob).astype(np.int8)
    points: Ints = RANK_POINTS[holding_index(ranks)][:, :, None] + by_suit[:, None, :]
    return points.reshape(-1, len(DECK))


def distribution(*, box: bool = False, rules: Rules = Rules.PSION) -> list[int]:
    """Return how many of the 12,994,800 hands with a starter make each score from 0 to 29."""
    flat = chain.from_iterable(combinations(range(len(DECK)), 4))
    hands = np.fromiter(flat, np.int8).reshape(-1, 4)
    points = points_by_starter(hands, box=box, rules=rules)
    np.put_along_axis(points, hands, SHOW_SCORES, axis=1)  # A card in the hand is no starter.
    counts = sum(np.bincount(column, minlength=SHOW_SCORES + 1) for column in points.T)
    return [int(count) for count in np.asarray(counts)[:SHOW_SCORES]]
