"""Works out how to peg for points, backwards from the last card.

The *mover* is the player whose turn it is, and the *waiter* is the other. A *stage* is how many
cards each of them holds. In each stage, every pile is valued for every pair of hands. The mover's
choice is made on the mean over the waiter's likely hands, so it never depends on a card that the
mover cannot see.

A *policy* gives the odds of playing each card. A *state* is the number that stands for a pile. A
*slot* is one of the different ranks in a hand, lowest first. A comment such as [state, hand] names
an array's axes.
"""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from psioncrib.cribbage.hands import VALUES, Ints
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.fixed_point import apportion
from psioncrib.cribbage.strategy.positions import CARD_SCALE, FORCED_ROWS, Piles, Policy
from psioncrib.cribbage.strategy.ranksets import (
    COPIES,
    FULL_DECK,
    INDEX_IN_SIZE,
    LOWEST,
    SLOTS,
    of_size,
    ways_to_draw,
)

Stage = tuple[int, int]
Floats = NDArray[np.floating]
Beliefs = dict[Stage, Floats]  # [pile state, the waiter's hand]: how often they are met together

HALVING = 0.1  # A card that is worse by this many points is played half as often.
_SMOOTHING = 1e-6  # A pile that is met less often than this takes the stage's usual hands.


def reachable(piles: Piles) -> dict[Stage, Ints]:
    """Return the pile states that each stage can meet, earliest stage first."""
    found: defaultdict[Stage, set[int]] = defaultdict(set, {(4, 4): {0}})
    stages = {}
    for left in range(8, 0, -1):
        for held, other in sorted(stage for stage in found if sum(stage) == left):
            states = stages[held, other] = np.array(sorted(found[held, other]))
            following = np.unique(piles.following[states][piles.room[states, None] >= VALUES])
            room = piles.room[following]
            may_say_go = (room < 10) | (other == 0)  # The waiter may have no card that fits.
            if other:  # The waiter replies.
                found[other, held - 1].update(following[room > 0].tolist())
            if held > 1 and may_say_go.any():  # The mover plays again.
                found[held - 1, other].update(following[may_say_go & (room > 0)].tolist())
            if may_say_go.any() and left > 1:  # A new count starts.
                found[(other, held - 1) if other else (held - 1, 0)].add(0)
    return stages


def solve(piles: Piles, stages: dict[Stage, Ints], beliefs: Beliefs) -> Policy:
    """Return the best pegging policy, given `beliefs` about the hands that the waiter holds."""
    solver = _Solver(piles, stages)
    odds = {stage: solver.choose(stage, beliefs.get(stage)) for stage in reversed(stages)}
    choices = [stage for stage in stages if stage[0] > 1]
    blocks = [(*stage, state) for stage in choices for state in stages[stage]]
    forced = np.tile([CARD_SCALE, 0, 0, 0], (FORCED_ROWS, 1))
    rows = np.concatenate([forced, *(odds[stage].reshape(-1, SLOTS) for stage in choices)])
    return Policy(np.array(blocks, np.uint16), rows.astype(np.uint8))


class _Solver:
    """Values the stages one by one, and keeps the values for the earlier stages to look up."""

    def __init__(self, piles: Piles, stages: dict[Stage, Ints]) -> None:
        self.piles = piles
        self.stages = stages
        self.values: dict[Stage, Ints] = {}  # [state, mover, waiter]: the mover's net points

    def choose(self, stage: Stage, met: Floats | None) -> Ints:
        """Return [state, hand, slot]: each card's odds. Later stages must be chosen first.

        `met` is [state, waiter's hand]: how often they have been met together.
        """
        held, other = stage
        states, hands = self.stages[stage], of_size(held)
        dealt = ways_to_draw(other, FULL_DECK)  # [waiter's hand]
        belief = _belief(dealt / dealt.sum(), met, len(states))
        # [hand, waiter's hand]: the share of those hands that the mover's own cards leave possible
        possible = (ways_to_draw(other, FULL_DECK - COPIES[hands]) / dealt).astype(np.float32)
        total_weight = belief @ possible.T  # [state, hand]
        means = np.full((*total_weight.shape, SLOTS), -np.inf, np.float32)
        best = np.full(total_weight.shape, -np.inf, np.float32)
        values = self.values[stage] = np.zeros((*total_weight.shape, len(dealt)), np.int8)
        for rank in range(13):
            # Play this rank from every hand that holds it, on every pile that has room for it.
            holders, slots = np.nonzero(ranksets.RANK[hands] == rank)
            rows = np.flatnonzero(self.piles.room[states] >= VALUES[rank])
            net = self._net(stage, states[rows], rank, ranksets.REST[hands][holders, slots])
            cells = np.ix_(rows, holders)
            # The letters stand for the state, the mover's hand and the waiter's.
            weighted = np.einsum("smw,sw,mw->sm", net, belief[rows], possible[holders])
            mean = weighted / total_weight[cells]
            means[(*cells, slots)] = mean
            row, holder = np.nonzero(mean >= best[cells])
            best[rows[row], holders[holder]] = mean[row, holder]
            values[rows[row], holders[holder]] = net[row, holder]
        regret = np.where(np.isfinite(best), best, 0)[..., None] - means
        preference = np.exp2(-regret / HALVING)
        weights = np.where(preference * CARD_SCALE < 1, 0, preference * 1024).astype(np.int64)
        return apportion(weights, CARD_SCALE)

    def _net(self, stage: Stage, states: Ints, rank: int, rests: Ints) -> Ints:
        """Return [state, rest of the hand, waiter]: the net points from playing a rank."""
        held, other = stage
        following = self.piles.following[states, rank]
        room = self.piles.room[following][:, None, None]
        empty_pile, rest_rows = np.zeros(1, np.intp), INDEX_IN_SIZE[rests]

        def mover_next(states: Ints) -> Ints:
            return self._look_up((held - 1, other), states, (rest_rows, slice(None)))

        def waiter_next(states: Ints) -> Ints:
            found = self._look_up((other, held - 1), states, (slice(None), rest_rows))
            return -found.swapaxes(1, 2)

        # The waiter replies if it can, or else the mover goes on, or else a new count starts.
        go = room > 0
        new_count = go + (waiter_next(empty_pile) if other else mover_next(empty_pile))
        later = np.where(LOWEST[rests, None] <= room, mover_next(following), new_count)
        later = np.where(LOWEST[of_size(other)] <= room, waiter_next(following), later)
        net: Ints = later + self.piles.points[states, rank][:, None, None]
        return net

    def _look_up(
        self, stage: Stage, states: Ints, hands: tuple[Ints | slice, Ints | slice]
    ) -> Ints:
        """Return a stage's values. Those for a state that it cannot meet are never used."""
        if stage not in self.values:
            return np.zeros((1, 1, 1), np.int8)
        rows = np.searchsorted(self.stages[stage], states)
        return self.values[stage].take(rows, axis=0, mode="clip")[(slice(None), *hands)]


def _belief(plain: Floats, met: Floats | None, states: int) -> Floats:
    """Return [state, waiter's hand]: the weights in `met`, or `plain` if there are none yet."""
    if met is None:
        return np.tile(plain, (states, 1)).astype(np.float32)
    usual = met.sum(axis=0) + _SMOOTHING * plain
    smoothed: Floats = met + _SMOOTHING * usual / usual.sum()
    return smoothed.astype(np.float32)
