"""Works out what a good player keeps and throws, over every deal of six cards."""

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
    KEPT,
    THROWN,
    of_size,
    ways_to_draw,
)
from psioncrib.cribbage.strategy.tables import FACTOR_SCALE, Habits

HALVING = 0.1  # A throw that is worse by this many points is made half as often.
_FLOOR = 4  # The least odds of any hand, out of WHOLE (4096), so that none is ruled out

_PAIRS = BY_SIZE[2]
_FULL_DECK = ranksets.FULL_DECK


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
    """Return the throws from deals of six `ranks`. `flush` is [deal, throw]."""
    kept = holding_index(ranks[:, KEPT])
    dealt = RANK_POINTS[kept[:, :, None], ranks[:, None, :]].sum(axis=2)
    hand = (4 * RANK_POINTS.sum(axis=1)[kept] - dealt) / 46
    jacks = (HOLDINGS == JACK - 1).sum(axis=1)[kept]
    hand += np.where(flush, 4 + (1 + jacks) * 9 / 46, jacks / 4)
    thrown = ranksets.PAIR_INDEX[ranks[:, THROWN[:, 0]], ranks[:, THROWN[:, 1]]]
    return Options(kept, thrown, flush.astype(np.intp), hand)


@cache
def every_deal() -> tuple[Options, Ints]:
    """Return the deals that differ in their ranks or flushes, and how many are like each."""
    ranks = rank_sets(6)
    copies = count_ranks(ranks)
    plain = ranksets.CHOOSE[4, copies].prod(axis=1)
    repeats = np.diff(ranks, prepend=-1) == 0
    kinds = []
    for suited in (np.array(mask, bool) for mask in product((0, 1), repeat=6) if sum(mask) >= 4):
        rows = np.flatnonzero(~repeats[:, suited].any(axis=1))
        counts = 4 * ranksets.CHOOSE[3, copies[rows] - count_ranks(ranks[rows][:, suited])].prod(
            axis=1
        )
        plain[rows] -= counts
        kinds.append((ranks[rows], np.tile(suited[KEPT].all(axis=1), (len(rows), 1)), counts))
    kinds.append((ranks, np.zeros((len(ranks), len(KEPT)), bool), plain))
    all_ranks, flush, counts = map(np.concatenate, zip(*kinds, strict=True))
    return options(all_ranks, flush), counts


def box_means(habits: Habits, other: int) -> Floats:
    """Return the box's mean points for each pair of ranks thrown, leaving out flushes.

    `other` is 1 if the opponent, who throws the other two cards, is the dealer.
    """
    elsewhere = habits.elsewhere[other] / FACTOR_SCALE
    liking = habits.throws[other] * elsewhere[:, _PAIRS].prod(axis=2).T
    boxes = np.concatenate(np.broadcast_arrays(_PAIRS[:, None], _PAIRS[None, :]), axis=2)
    starters = np.maximum(4 - count_ranks(boxes), 0)
    weights = (ways_to_draw(2, 4 - COPIES[of_size(2)]) * liking)[:, :, None] * starters * elsewhere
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
    dealt = np.array([ways_to_draw(4, _FULL_DECK) - flushes, flushes]) * comb(48, 2)
    keeps, throws, elsewhere = [], [], []
    for worth in worths:
        liking = np.exp2((worth - worth.max(axis=1, keepdims=True)) / halving)
        made = (liking * (counts / liking.sum(axis=1))[:, None]).ravel()
        kept = np.bincount((deals.flush * len(HOLDINGS) + deals.kept).ravel(), made, dealt.size)
        keeps.append(kept.reshape(dealt.shape) / np.maximum(dealt, 1))
        throws.append(
            np.bincount(deals.thrown.ravel(), made) / (ways_to_draw(2, _FULL_DECK) * comb(50, 4))
        )
        elsewhere.append(_elsewhere(deals, made))
    ratios = np.rint(np.array(elsewhere) * FACTOR_SCALE).astype(np.uint16)
    return Habits(_out_of_whole(keeps), _out_of_whole(throws), ratios)


def _elsewhere(deals: Options, made: Floats) -> Floats:
    """Return [throw, rank]: how often a card of that rank is not among the four kept.

    The figure is a ratio to how often that would be so if the four were random.
    """
    cells = (deals.thrown.astype(np.intp) * len(HOLDINGS) + deals.kept).ravel()
    together = np.bincount(cells, made, len(_PAIRS) * len(HOLDINGS)).reshape(len(_PAIRS), -1)
    kept = together @ COPIES[of_size(4)] / together.sum(axis=1, keepdims=True)
    ratios: Floats = (1 - kept / (4 - COPIES[of_size(2)])) / (1 - 4 / 50)
    return ratios


def _out_of_whole(shares: Sequence[Floats]) -> Ints:
    return np.maximum(np.rint(np.array(shares) * ODDS_SCALE), _FLOOR).astype(np.uint16)


def keep_weights(habits: Habits, dealer: int, stock: Ints) -> Ints:
    """Return how likely each holding is, when `stock[rank]` cards are left to deal it from."""
    flushes = ways_to_draw(4, stock) * (COPIES[of_size(4)].max(axis=1) == 1) / 64
    plain, flush = habits.keeps[dealer]
    weights: Ints = np.rint(plain * (ways_to_draw(4, stock) - flushes) + flush * flushes).astype(
        np.int64
    )
    return weights
