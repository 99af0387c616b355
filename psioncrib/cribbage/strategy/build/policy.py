"""Works out how to peg for points, backwards from the last card.

The *mover* is the player whose turn it is, and the *waiter* is the other. A *stage* is how many
cards each of them holds. In each stage, every pile is valued for every pair of hands. The mover's
choice is made on the mean over the waiter's likely hands, so it never depends on a card that the
mover cannot see.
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
            stuck = (room < 10) | (other == 0)
            if other:
                found[other, held - 1].update(following[room > 0].tolist())
            if held > 1 and stuck.any():
                found[held - 1, other].update(following[stuck & (room > 0)].tolist())
            if stuck.any() and left > 1:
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
        """Return [state, hand, slot]: each card's odds. Later stages must be chosen first."""
        held, other = stage
        states, hands = self.stages[stage], of_size(held)
        plain = ways_to_draw(other, np.full(13, 4))
        belief = _belief(plain / plain.sum(), met, len(states))
        unblocked = (ways_to_draw(other, 4 - COPIES[hands]) / plain).astype(np.float32)
        mass = belief @ unblocked.T
        means = np.full((*mass.shape, SLOTS), -np.inf, np.float32)
        best = np.full(mass.shape, -np.inf, np.float32)
        values = self.values[stage] = np.zeros((*mass.shape, len(plain)), np.int8)
        for rank in range(13):
            holders, slots = np.nonzero(ranksets.RANK[hands] == rank)
            rows = np.flatnonzero(self.piles.room[states] >= VALUES[rank])
            net = self._net(stage, states[rows], rank, ranksets.REST[hands][holders, slots])
            cells = np.ix_(rows, holders)
            mean = np.einsum("smo,so,mo->sm", net, belief[rows], unblocked[holders]) / mass[cells]
            means[(*cells, slots)] = mean
            row, holder = np.nonzero(mean >= best[cells])
            best[rows[row], holders[holder]] = mean[row, holder]
            values[rows[row], holders[holder]] = net[row, holder]
        regret = np.where(np.isfinite(best), best, 0)[..., None] - means
        liking = np.exp2(-regret / HALVING)
        return apportion(
            np.where(liking * CARD_SCALE < 1, 0, liking * 1024).astype(np.int64), CARD_SCALE
        )

    def _net(self, stage: Stage, states: Ints, rank: int, rests: Ints) -> Ints:
        """Return [state, rest of the hand, waiter]: the net points from playing a rank."""
        held, other = stage
        following = self.piles.following[states, rank]
        room = self.piles.room[following][:, None, None]
        empty = np.zeros(1, np.intp)

        def mine(states: Ints) -> Ints:
            return self._look_up((held - 1, other), states, (INDEX_IN_SIZE[rests], slice(None)))

        def theirs(states: Ints) -> Ints:
            found = self._look_up((other, held - 1), states, (slice(None), INDEX_IN_SIZE[rests]))
            return -found.swapaxes(1, 2)

        restart = (room > 0) + (theirs(empty) if other else mine(empty))
        net = np.where(LOWEST[rests, None] <= room, mine(following), restart)
        net = np.where(LOWEST[of_size(other)] <= room, theirs(following), net)
        whole: Ints = net + self.piles.points[states, rank][:, None, None]
        return whole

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
