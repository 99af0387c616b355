"""The rules of the play, for many positions at once.

A hand is a *rank set*: the number that `ranksets` gives to its ranks. A *slot* is one of the (up to
four) different ranks in a hand. A *ply* is one card played.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from psioncrib.cribbage.hands import Flags, Ints
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.ranksets import BY_SIZE, EMPTY, INDEX_IN_SIZE, LOWEST, SIZE, SLOTS

CARD_SCALE = 16  # The odds of a player's cards add up to this.
FORCED_ROWS = len(BY_SIZE[1])  # This many rows at the start of `Policy.rows` are for a last card.


@dataclass(frozen=True)
class Piles:
    """The play as a state machine. A state is the count, and the cards that can still score."""

    following: Ints  # [state, rank]; state 0 is the empty pile
    points: Ints  # [state, rank], without any go
    room: Ints  # [state]: 31 less the count


@dataclass(frozen=True)
class Policy:
    """How a good player pegs for points, seeing only the pile and its own cards."""

    blocks: Ints  # Rows of (cards held, cards that the other holds, pile state)
    rows: Ints  # [row, slot]; a block has a row for each rank set of the size held

    @cached_property
    def starts(self) -> Ints:
        """The first row of each block, as [pile state, cards held, cards that the other holds]."""
        held, other, state = self.blocks.T
        lengths = np.array([len(sets) for sets in BY_SIZE])[held]
        starts = np.zeros((int(state.max()) + 2, 5, 5), np.int32)
        starts[state, held, other] = FORCED_ROWS + lengths.cumsum() - lengths
        return starts

    def odds(self, pile: Ints | int, hands: Ints, other_cards: Ints | int) -> Ints:
        """Return [hand, slot]: how likely each card is to be played."""
        block = 25 * pile + 5 * SIZE.take(hands) + other_cards
        # A pile state beyond the table arises only with one card left. Clipping sends it to the
        # table's final entry, which points at the rows for a forced last card.
        rows: Ints = self.starts.take(block, mode="clip") + INDEX_IN_SIZE.take(hands)
        return self.rows.take(rows, axis=0)


class Positions(NamedTuple):
    """A position in each row. The mover always has a card that fits, since goes are implied."""

    pile: Ints  # A state of `Piles`
    mover: Ints  # The rank set of the player whose turn it is
    waiter: Ints  # The rank set of the other player
    mine: Flags  # Whether the mover is the player who began

    @classmethod
    def start(cls, leaders: Ints, others: Ints, pile: int = 0) -> Self:
        leaders, others = np.broadcast_arrays(leaders, others)
        return cls(
            np.full(len(leaders), pile, np.intp), leaders, others, np.ones(len(leaders), bool)
        )

    def take(self, rows: Ints) -> Self:
        return type(self)._make(column.take(rows) for column in self)

    def fits(self, piles: Piles) -> Flags:
        """Return [row, slot]: whether the mover may play that card."""
        return ranksets.VALUE.take(self.mover, axis=0) <= piles.room.take(self.pile)[:, None]

    def odds(self, policy: Policy) -> Ints:
        """Return [row, slot]: how likely a good player is to play that card."""
        return policy.odds(self.pile, self.mover, SIZE.take(self.waiter))

    def play(self, piles: Piles, slots: Ints | int) -> tuple[Self, Ints]:
        """Return the positions that follow, and what each card pegs, with any go."""
        card = SLOTS * self.mover + slots
        rest = ranksets.REST.take(card)
        step = 13 * self.pile + ranksets.RANK.take(card)
        pile = piles.following.take(step)
        room = piles.room.take(pile)
        answered = LOWEST.take(self.waiter) <= room
        goes_on = answered | (LOWEST.take(rest) <= room)
        points = piles.points.take(step) + (~goes_on & (room > 0))
        passes = answered | (~goes_on & (self.waiter != EMPTY))
        # Multiplying by a mask is much faster here than np.where.
        swap = (self.waiter - rest) * passes
        pile = (pile * goes_on).astype(np.intp)
        return type(self)(pile, rest + swap, self.waiter - swap, self.mine ^ passes), points


def split_weights(weights: Ints, odds: Ints, lots: Ints, ply: int) -> Ints:
    """Split each row's whole weight among its slots by their odds, and return [row, slot].

    Nothing is lost and no part is under 1, so the total weight bounds the rows that a search can
    reach. `lots` has a number for each row, from which its rounding is derived.
    """
    dither = (lots * 2654435761 >> 4 * ply) % CARD_SCALE
    shares = np.empty(odds.shape, np.int64)
    running, given = dither, np.zeros_like(dither)
    for slot in range(SLOTS):
        running = running + weights * odds[:, slot]
        reached = running // CARD_SCALE
        shares[:, slot] = reached - given
        given = reached
    return shares


def nonzero_shares(shares: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the row, slot and weight of every share that is not zero."""
    found = np.flatnonzero(shares > 0)
    return found >> 2, found & 3, shares.take(found)
