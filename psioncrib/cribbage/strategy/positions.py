"""The rules of the play, for many positions at once."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from psioncrib.cribbage.hands import Ints
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.ranksets import EMPTY, LOWEST, PLACE, SIZE, SLOTS
from psioncrib.cribbage.strategy.tables import ODDS, Piles, Policy

Flags = NDArray[np.bool_]


class Positions(NamedTuple):
    """A position in each row. The mover always has a card that fits, since goes are implied."""

    pile: Ints  # A state of `Piles`
    mover: Ints  # The rank set of the player whose turn it is
    waiter: Ints
    mine: Flags  # Whether the mover is the player who began

    @classmethod
    def start(cls, leaders: Ints, others: Ints) -> Self:
        leaders, others = np.broadcast_arrays(leaders, others)
        return cls(np.zeros(len(leaders), np.intp), leaders, others, np.ones(len(leaders), bool))

    def take(self, rows: Ints) -> Self:
        return type(self)(
            self.pile.take(rows), self.mover.take(rows), self.waiter.take(rows), self.mine.take(rows)
        )

    def fits(self, piles: Piles) -> Flags:
        """[row, slot]: whether the mover may play it."""
        return ranksets.VALUE.take(self.mover, axis=0) <= piles.room.take(self.pile)[:, None]

    def odds(self, policy: Policy) -> Ints:
        """[row, slot]: how likely a good player is to play it."""
        block = 25 * self.pile + 5 * SIZE.take(self.mover) + SIZE.take(self.waiter)
        # Piles beyond the table's last are met only by a last card, as its final entry is.
        rows = policy.starts.take(block, mode="clip") + PLACE.take(self.mover)
        return policy.odds.take(rows, axis=0)

    def play(self, piles: Piles, slots: Ints | int) -> tuple[Self, Ints]:
        """The positions that follow, and what the card pegs, with any go that it earns."""
        card = SLOTS * self.mover + slots
        rest = ranksets.REST.take(card)
        step = 13 * self.pile + ranksets.RANK.take(card)
        pile = piles.following.take(step)
        room = piles.room.take(pile)
        answered = LOWEST.take(self.waiter) <= room
        goes_on = answered | (LOWEST.take(rest) <= room)
        points = piles.points.take(step) + (~goes_on & (room > 0))
        passes = answered | (~goes_on & (self.waiter != EMPTY))
        swap = (self.waiter - rest) * passes  # Much faster than np.where
        pile = (pile * goes_on).astype(np.intp)
        return type(self)(pile, rest + swap, self.waiter - swap, self.mine ^ passes), points


def share_out(weights: Ints, odds: Ints, lots: Ints, ply: int) -> Ints:
    """[row, slot]: split each whole weight by its odds. Nothing is lost, and no part is under 1.

    So the total weight bounds the rows that a search can reach. A row's lot settles its rounding.
    """
    dither = (lots * 2654435761 >> 4 * ply) % ODDS
    shares = np.empty(odds.shape, np.int64)
    running, given = dither, np.zeros_like(dither)
    for slot in range(SLOTS):
        running = running + weights * odds[:, slot]
        reached = running // ODDS
        shares[:, slot] = reached - given
        given = reached
    return shares


def branches(shares: Ints) -> tuple[Ints, Ints, Ints]:
    """The row, slot and weight of every share that is not zero."""
    found = np.flatnonzero(shares > 0)
    return found >> 2, found & 3, shares.take(found)
