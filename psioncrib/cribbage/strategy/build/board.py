"""Works out the chance of winning from every pair of scores, from a large sample of deals.

*Pone* is the player who is not the dealer. A comment such as [deal, card] names an array's axes.
"""

from collections.abc import Iterator

import numpy as np

from psioncrib.cribbage.cards import DECK, JACK
from psioncrib.cribbage.hands import Ints, holding_index, points_by_starter
from psioncrib.cribbage.rules import GAME_HOLE, HEELS, Rules
from psioncrib.cribbage.strategy.build.habits import options, signed_box
from psioncrib.cribbage.strategy.build.selfplay import Race, net_points, play_out
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, sum_by_bin
from psioncrib.cribbage.strategy.positions import Piles, Policy, Positions
from psioncrib.cribbage.strategy.ranksets import FIRST_OF_SIZE, KEPT, THROWN
from psioncrib.cribbage.strategy.tables import Board, Habits, Pegging

DEALS = 2_000_000
_BATCH = 10_000


def make_board(
    piles: Piles, policy: Policy, habits: Habits, pegging: Pegging, rules: Rules, deals: int = DEALS
) -> Board:
    """Return the dealer's chance from each pair of scores, estimated from `deals` deals."""
    race = Race(GAME_HOLE)
    gains = np.zeros(GAME_HOLE * GAME_HOLE, np.int64)  # [dealer's, pone's points], flattened
    ones = np.ones(_BATCH, np.int64)
    for batch in range(deals // _BATCH):
        before: Ints = np.zeros_like(ones)
        for dealer, pone in _running_scores(piles, policy, habits, pegging, rules, batch):
            race.add(ones, before, dealer, pone)
            before = dealer
        gains += sum_by_bin(dealer * GAME_HOLE + pone, ones, len(gains))
    return _work_back(gains.reshape(GAME_HOLE, GAME_HOLE), race.first())


def _running_scores(
    piles: Piles, policy: Policy, habits: Habits, pegging: Pegging, rules: Rules, seed: int
) -> Iterator[tuple[Ints, Ints]]:
    """Yield the dealer's and pone's points in a batch of deals, each time either may score."""
    # NumPy promises to keep a bit generator's raw stream, but not its shuffles.
    decks = np.random.PCG64(seed).random_raw((_BATCH, len(DECK))).argsort(axis=1)
    kept, thrown = [], []  # [1 for the dealer][deal, card]
    for dealer, cards in enumerate((decks[:, :6], decks[:, 6:12])):
        suits = (cards % 4)[:, KEPT]
        choices = options(cards // 4, (suits == suits[..., :1]).all(axis=2))
        best = choices.worth(signed_box(habits, dealer), net_points(pegging)[dealer]).argmax(axis=1)
        kept.append(np.take_along_axis(cards, KEPT[best], axis=1))
        thrown.append(np.take_along_axis(cards, THROWN[best], axis=1))
    starters = decks[:, 12]

    def show(cards: Ints, *, box: bool = False) -> Ints:
        points = points_by_starter(cards, box=box, rules=rules)
        return points[np.arange(_BATCH), starters].astype(np.int64)

    heels = np.where(starters // 4 == JACK - 1, HEELS, 0)
    yield heels, np.zeros_like(heels)
    leads = int(rules.dealer_leads)
    start = Positions.start(
        *(FIRST_OF_SIZE[4] + holding_index(kept[role] // 4) for role in (leads, 1 - leads))
    )
    for ply in play_out(piles, lambda turn, _: turn.odds(policy), start, np.ones(_BATCH, np.int64)):
        pegged = heels + ply.after[1 - leads], ply.after[leads]
        yield pegged
    yield pegged[0] + show(kept[1]) + show(np.hstack(thrown), box=True), pegged[1] + show(kept[0])


def _work_back(gains: Ints, out_first: Ints) -> Board:
    """Return the chances, worked back from the game hole.

    `gains[d, p]` counts the deals in which the dealer made d points and pone p.
    `out_first[d - 1, p - 1]` counts those in which the dealer made d before pone made p.
    """
    deals = int(gains.sum())
    chances = np.zeros((GAME_HOLE, GAME_HOLE), np.int64)
    # Every deal scores, so a position depends only on those with a higher sum.
    for dealer, pone in sorted(np.ndindex(chances.shape), key=sum, reverse=True):
        needs = GAME_HOLE - dealer, GAME_HOLE - pone
        later = gains[: needs[0], : needs[1]] * (CERTAIN - chances[pone:, dealer:].T)
        wins = CERTAIN * out_first[needs[0] - 1, needs[1] - 1] + later.sum()
        chances[dealer, pone] = (wins + deals // 2) // deals
    return Board(chances.astype(np.int32))
