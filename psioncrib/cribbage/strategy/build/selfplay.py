"""Plays the pegging policy against itself or a weaker level, with every pair of hands.

A *holding* is the four ranks that a player keeps. The *waiter* is the player not on turn. The
*policy* is the table of which card to play. A *ply* is one card played, and a *stage* is how many
cards each player holds. A *need* is the points that a player lacks to win. Brackets in a comment,
as in [seat, row], name an array's axes.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from psioncrib.cribbage.hands import HOLDINGS, Ints
from psioncrib.cribbage.rules import GAME_HOLE, Level, Rules
from psioncrib.cribbage.strategy.build.habits import keep_weights
from psioncrib.cribbage.strategy.build.policy import Beliefs, Floats, Stage
from psioncrib.cribbage.strategy.fixed_point import ODDS_SCALE, apportion, sum_by_bin
from psioncrib.cribbage.strategy.positions import (
    CARD_SCALE,
    Piles,
    Policy,
    Positions,
    nonzero_shares,
    split_weights,
)
from psioncrib.cribbage.strategy.ranksets import BY_SIZE, COPIES, FIRST_OF_SIZE, INDEX_IN_SIZE, SIZE
from psioncrib.cribbage.strategy.tables import (
    PEG_SCORES,
    PEGGING_SCALE,
    RACE_HOLES,
    Habits,
    Pegging,
)
from psioncrib.cribbage.strategy.weaker_levels import weaker_odds


class Ply(NamedTuple):
    """One more card in many deals. A deal has a row for each way in which it may have gone."""

    deal: Ints  # [row]
    weights: Ints  # [row]
    positions: Positions  # The positions before the card
    before: Ints  # [seat, row]: the points pegged before the card. The leader is seat 0.
    after: Ints  # [seat, row]: the points pegged after it


def play_out(
    piles: Piles, odds: Callable[[Positions, Ints], Ints], positions: Positions, weights: Ints
) -> Iterator[Ply]:
    """Yield each ply. `odds` is given the positions, and the deal that each one comes from."""
    deal = np.arange(len(weights))
    points: Ints = np.zeros((2, len(weights)), np.int8)
    for ply in range(8):
        rows, slots, weights = nonzero_shares(
            split_weights(weights, odds(positions, deal), deal, ply)
        )
        deal, before, movers = deal[rows], points.take(rows, axis=1), positions.take(rows)
        positions, pegged = movers.play(piles, slots)
        seats: Ints = np.array([movers.mine, ~movers.mine], np.int8)
        points = before + seats * pegged
        yield Ply(deal, weights, movers, before, points)


class Race:
    """Counts how often one player reaches `i` points before the other reaches `j`."""

    def __init__(self, limit: int) -> None:
        # [points, the other's points]: each move adds its weight where it ends, and takes it from
        # where it began. A running sum then counts it for every score that it passed.
        self._steps = np.zeros((limit + 1, limit + 1), np.int64)

    def add(self, weights: Ints, before: Ints, after: Ints, other: Ints) -> None:
        """Count a move from `before` points to `after`, made while the opponent had `other`."""
        size = len(self._steps)
        column = np.minimum(other, size - 1).astype(np.intp)
        for points, signed in ((after, weights), (before, -weights)):
            reached = np.minimum(points, size - 1).astype(np.intp)
            np.add.at(self._steps.ravel(), size * reached + column, signed)

    def first(self) -> Ints:
        """Return the counts, as [i - 1, j - 1]."""
        passed = self._steps[::-1].cumsum(axis=0)[::-1]  # [i, the other's points at the time]
        return passed.cumsum(axis=1)[1:, :-1]


def observed_beliefs(
    piles: Piles, policy: Policy, habits: Habits, rules: Rules, stages: dict[Stage, Ints]
) -> Beliefs:
    """Return how often each pile is met with each hand that the waiter may hold."""
    # All the stages are counted in one flat array. `starts` is [cards held, the waiter's cards,
    # pile]: where that pile's counts begin.
    starts = np.zeros((5, 5, len(piles.room)), np.intp)
    spans, end = {}, 0
    for (held, other), states in stages.items():
        spans[held, other] = slice(end, end + len(states) * len(BY_SIZE[other]))
        starts[held, other, states] = end + np.arange(len(states)) * len(BY_SIZE[other])
        end = spans[held, other].stop
    met = np.zeros(end)
    leads = int(rules.dealer_leads)
    usual = keep_weights(habits, leads, np.full(13, 4))
    for kept, share in enumerate(usual / usual.sum()):
        for ply in _against_all(
            piles, policy, habits, kept, dealer=leads, leads=True, work=ODDS_SCALE
        ):
            pile, mover, waiter, _ = ply.positions
            cells = starts[SIZE[mover], SIZE[waiter], pile] + INDEX_IN_SIZE[waiter]
            np.add.at(met, cells, ply.weights * (share / ODDS_SCALE))
    return {stage: met[span].reshape(len(stages[stage]), -1) for stage, span in spans.items()}


def peg_holding(
    piles: Piles,
    policy: Policy,
    habits: Habits,
    rules: Rules,
    dealer: int,
    kept: int,
    opponent: Level = Level.EXPERT,
) -> tuple[Ints, Ints]:
    """Return one holding's entries in `Pegging.outcomes` and `Pegging.races`.

    The first is the odds of each pair of pegging totals. The second is how often the dealer gets
    there first, if both players peg what they need.
    """
    seat = int(not rules.dealer_leads)  # The dealer's seat
    race = Race(RACE_HOLES)
    leads = bool(dealer) == rules.dealer_leads
    for ply in _against_all(
        piles,
        policy,
        habits,
        kept,
        dealer=dealer,
        leads=leads,
        work=4 * ODDS_SCALE,
        opponent=opponent,
    ):
        race.add(ply.weights, ply.before[seat], ply.after[seat], ply.before[1 - seat])
    points = np.minimum(ply.after, PEG_SCORES - 1).astype(np.intp)
    cells = points[seat] * PEG_SCORES + points[1 - seat]
    # These two are [dealer's points, pone's points]: how often they peg those, or at least those.
    exactly = sum_by_bin(cells, ply.weights, PEG_SCORES**2).reshape(PEG_SCORES, PEG_SCORES)
    at_least = exactly[::-1, ::-1].cumsum(axis=0).cumsum(axis=1)[::-1, ::-1]
    # The rest are [dealer's need - 1, pone's need - 1].
    both = at_least[1 : RACE_HOLES + 1, 1 : RACE_HOLES + 1]
    dealer_alone = at_least[1 : RACE_HOLES + 1, :1] - both
    races = (CARD_SCALE * (race.first() - dealer_alone) + both // 2) // np.maximum(both, 1)
    return apportion(exactly.ravel(), PEGGING_SCALE).reshape(exactly.shape), races


def peg_all(
    piles: Piles, policy: Policy, habits: Habits, rules: Rules, opponent: Level = Level.EXPERT
) -> Pegging:
    """Return how the play turns out for every holding, as dealer and as pone."""
    outcomes = np.zeros((2, len(HOLDINGS), PEG_SCORES, PEG_SCORES), np.uint16)
    races = np.zeros((2, len(HOLDINGS), RACE_HOLES, RACE_HOLES), np.uint8)
    for dealer, kept in np.ndindex(2, len(HOLDINGS)):
        entries = peg_holding(piles, policy, habits, rules, dealer, kept, opponent)
        outcomes[dealer, kept], races[dealer, kept] = entries
    return Pegging(outcomes, races)


def net_points(pegging: Pegging) -> Floats:
    """Return [dealer, holding]: the mean points pegged with it, less those pegged against."""
    net: Floats = pegging.dealer_lead() * np.array([[-1], [1]])
    return net


def _against_all(
    piles: Piles,
    policy: Policy,
    habits: Habits,
    kept: int,
    *,
    dealer: int,
    leads: bool,
    work: int,
    opponent: Level = Level.EXPERT,
) -> Iterator[Ply]:
    """Play holding `kept` against the opponent's likely hands, whose weights add up to `work`."""
    mine = FIRST_OF_SIZE[4] + np.array([kept])
    weights = apportion(keep_weights(habits, 1 - dealer, 4 - COPIES[mine[0]]), work)
    theirs = FIRST_OF_SIZE[4] + np.flatnonzero(weights)
    positions = Positions.start(mine, theirs) if leads else Positions.start(theirs, mine)

    def odds(turn: Positions, deal: Ints) -> Ints:
        found = turn.odds(policy)
        if opponent is not Level.EXPERT:
            rows = np.flatnonzero(turn.mine != leads)
            seen = COPIES[theirs[deal[rows]]] + COPIES[mine] - COPIES[turn.waiter[rows]]
            found[rows] = weaker_odds(opponent, piles, turn.take(rows), seen, GAME_HOLE)
        return found

    return play_out(piles, odds, positions, weights[weights > 0])
