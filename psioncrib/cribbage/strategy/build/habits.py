"""Works out what a good player keeps and throws, over every deal of six cards.

A *holding* is the four ranks kept, and a *pair* is the two that are thrown. A player's *habits* are
how often it keeps each holding and throws each pair. A comment such as [deal, throw] names an
array's axes.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import comb

import numpy as np

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.cribbage.hands import (
    HOLDINGS,
    RANK_POINTS,
    RANKS,
    Ints,
    count_ranks,
    holding_index,
    rank_sets,
)
from psioncrib.cribbage.rules import Level
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.beginner import points_in_sight
from psioncrib.cribbage.strategy.build.policy import Floats
from psioncrib.cribbage.strategy.fixed_point import ODDS_SCALE
from psioncrib.cribbage.strategy.ranksets import (
    BY_SIZE,
    COPIES,
    FULL_DECK,
    KEPT,
    THROWN,
    of_size,
    ways_to_draw,
)
from psioncrib.cribbage.strategy.tables import FACTOR_SCALE, Habits

HALVING = 0.1  # A throw that is worse by this many points is made half as often.
_LEAST_ODDS = 4  # No hand has odds below this, out of ODDS_SCALE, so none is ever ruled out.
_PAIRS = BY_SIZE[2]  # [pair, card]: its ranks


@dataclass(frozen=True)
class Options:
    """The 15 throws from each of many deals. Each array is [deal, throw]."""

    kept: Ints  # The four ranks kept, as an index into HOLDINGS
    thrown: Ints  # The two ranks thrown, as an index into _PAIRS
    flush: Ints  # 1 if the four cards kept are of one suit
    hand: Floats  # The hand's mean points over all starters

    def worth(self, box: Floats, pegging: Floats) -> Floats:
        """Return each throw's net points. `box` is by pair thrown, and `pegging` by ranks kept."""
        return self.hand + box[self.thrown] + pegging[self.kept]


def options(ranks: Ints, flush: Ints) -> Options:
    """Return the throws from deals. `ranks` is [deal, card], and `flush` is [deal, throw]."""
    kept = holding_index(ranks[:, KEPT])
    # The starter is any of the 52 cards but the six that were dealt.
    with_dealt_cards = RANK_POINTS[kept[:, :, None], ranks[:, None, :]].sum(axis=2)
    hand = (4 * RANK_POINTS.sum(axis=1)[kept] - with_dealt_cards) / 46
    # With a flush, nine starters give a fifth card and his nob. Otherwise a jack is worth 1/4.
    jacks = (HOLDINGS == JACK - 1).sum(axis=1)[kept]
    hand += np.where(flush, 4 + (1 + jacks) * 9 / 46, jacks / 4)
    thrown = ranksets.PAIR_INDEX[ranks[:, THROWN[:, 0]], ranks[:, THROWN[:, 1]]]
    return Options(kept, thrown, flush.astype(np.intp), hand)


@cache
def every_deal() -> tuple[Options, Ints]:
    """Return the deals that differ in their ranks or flushes, and how many are like each."""
    ranks = rank_sets(6)
    copies = count_ranks(ranks)
    without_flush = ranksets.CHOOSE[4, copies].prod(axis=1)  # The flushes are taken off below.
    repeats = np.diff(ranks, prepend=-1) == 0  # [deal, card]: whether the card before has its rank
    kinds = []
    # Each `suited` marks four or more of the six cards as the ones that share a suit.
    for suited in (np.array(mask, bool) for mask in product((0, 1), repeat=6) if sum(mask) >= 4):
        rows = np.flatnonzero(~repeats[:, suited].any(axis=1))
        other_cards = copies[rows] - count_ranks(ranks[rows][:, suited])
        counts = 4 * ranksets.CHOOSE[3, other_cards].prod(axis=1)
        without_flush[rows] -= counts
        kinds.append((ranks[rows], np.tile(suited[KEPT].all(axis=1), (len(rows), 1)), counts))
    kinds.append((ranks, np.zeros((len(ranks), len(KEPT)), bool), without_flush))
    all_ranks, flush, counts = map(np.concatenate, zip(*kinds, strict=True))
    return options(all_ranks, flush), counts


def box_means(habits: Habits, other: int) -> Floats:
    """Return [pair]: the box's mean points, leaving out flushes.

    `other` is 1 if the opponent, who throws the other two cards, is the dealer.
    """
    factors = habits.elsewhere[other] / FACTOR_SCALE  # [their pair, a rank that they lack]
    # These two are [our pair, their pair].
    thrown = habits.throws[other] * factors[:, _PAIRS].prod(axis=2).T
    dealt = ways_to_draw(2, FULL_DECK - COPIES[of_size(2)])
    boxes = ranksets.every_box()
    # The rest are [our pair, their pair, starter's rank].
    starters = np.maximum(FULL_DECK - count_ranks(boxes), 0)
    weights = (dealt * thrown)[:, :, None] * starters * factors
    nobs = (boxes == JACK - 1).sum(axis=2, keepdims=True) * (RANKS != JACK - 1) / 4
    points = RANK_POINTS[holding_index(boxes)] + nobs
    means: Floats = (points * weights).sum(axis=(1, 2)) / weights.sum(axis=(1, 2))
    return means


def signed_box(habits: Habits, dealer: int) -> Floats:
    """Return the box's mean points for each pair thrown: positive for the dealer, else negative."""
    return (1 if dealer else -1) * box_means(habits, 1 - dealer)


def at_random() -> Habits:
    """Return the habits of a player who throws any two cards."""
    keeps, throws = np.ones((2, 2, len(HOLDINGS)), int), np.ones((2, len(_PAIRS)), int)
    return Habits(keeps, throws, np.full((2, len(_PAIRS), 13), FACTOR_SCALE))


def respond(habits: Habits, pegging: Floats) -> Habits:
    """Return the habits that do best against `habits`. `pegging` is [dealer, holding]."""
    deals, _ = every_deal()
    worths = [deals.worth(signed_box(habits, dealer), pegging[dealer]) for dealer in (0, 1)]
    return _habits_of(worths, HALVING)


def weaker_habits(level: Level) -> Habits:
    """Return the habits of the club player or the beginner, who always throw as they think best."""
    deals, _ = every_deal()
    if level is Level.CLUB:
        no_pegging = np.zeros(len(HOLDINGS))
        worths = [deals.worth(signed_box(at_random(), dealer), no_pegging) for dealer in (0, 1)]
    else:
        hands = ([Card(rank + 1, suit) for suit, rank in enumerate(h)] for h in HOLDINGS.tolist())
        in_sight = np.array([points_in_sight(hand) for hand in hands], float)
        worths = [in_sight[deals.kept] + 4 * deals.flush] * 2
    return _habits_of(worths, HALVING / 10)


def _habits_of(worths: Sequence[Floats], halving: float) -> Habits:
    """Return the habits of a player who values throws by `worths`: [dealer][deal, throw]."""
    deals, counts = every_deal()
    flushes = 4 * ways_to_draw(4, np.ones(13, int))
    # These count the deals that have each [flush, holding] or [pair] in them.
    holdings_dealt = np.array([ways_to_draw(4, FULL_DECK) - flushes, flushes]) * comb(48, 2)
    pairs_dealt = ways_to_draw(2, FULL_DECK) * comb(50, 4)
    flush_and_holding = (deals.flush * len(HOLDINGS) + deals.kept).ravel()
    keeps, throws, elsewhere = [], [], []
    for worth in worths:
        preference = np.exp2((worth - worth.max(axis=1, keepdims=True)) / halving)
        times_made = (preference * (counts / preference.sum(axis=1))[:, None]).ravel()
        times_kept = np.bincount(flush_and_holding, times_made, holdings_dealt.size)
        keeps.append(times_kept.reshape(holdings_dealt.shape) / np.maximum(holdings_dealt, 1))
        throws.append(np.bincount(deals.thrown.ravel(), times_made) / pairs_dealt)
        elsewhere.append(_elsewhere(deals, times_made))
    factors = np.rint(np.array(elsewhere) * FACTOR_SCALE).astype(np.uint16)
    return Habits(_as_odds(keeps), _as_odds(throws), factors)


def _elsewhere(deals: Options, times_made: Floats) -> Floats:
    """Return [pair thrown, rank]: how often a given card of that rank is not among the four kept.

    Each entry is a ratio to how often that would be so if the four were random.
    """
    pair_and_holding = (deals.thrown.astype(np.intp) * len(HOLDINGS) + deals.kept).ravel()
    together = np.bincount(pair_and_holding, times_made, len(_PAIRS) * len(HOLDINGS))
    together = together.reshape(len(_PAIRS), -1)  # [pair, holding]
    mean_kept = together @ COPIES[of_size(4)] / together.sum(axis=1, keepdims=True)
    ratios: Floats = (1 - mean_kept / (FULL_DECK - COPIES[of_size(2)])) / (1 - 4 / 50)
    return ratios


def _as_odds(chances: Sequence[Floats]) -> Ints:
    return np.maximum(np.rint(np.array(chances) * ODDS_SCALE), _LEAST_ODDS).astype(np.uint16)


def keep_weights(habits: Habits, dealer: int, stock: Ints) -> Ints:
    """Return [holding]: how likely it is, when `stock[rank]` cards are left to deal it from."""
    dealt = ways_to_draw(4, stock)
    # Four different ranks are of one suit 1 time in 64.
    flushes = np.where(COPIES[of_size(4)].max(axis=1) == 1, dealt / 64, 0)
    plain, flush = habits.keeps[dealer]
    weights: Ints = np.rint(plain * (dealt - flushes) + flush * flushes).astype(np.int64)
    return weights
