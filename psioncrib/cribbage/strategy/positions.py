"""The rules of the play, for many positions at once.

A hand is a *rank set*: the number that `ranksets` gives to its ranks. A *slot* is one of the (up to
four) different ranks in a hand. A *ply* is one card played. The *mover* is the player whose turn it
is, and the *waiter* is the other. A comment such as [row, slot] names an array's axes.

This code is the search's inner loop. It writes `table.take(13 * pile + rank)` for
`table[pile, rank]`, because that is several times faster.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.hands import Flags, Ints
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.ranksets import BY_SIZE, EMPTY, INDEX_IN_SIZE, LOWEST, SIZE, SLOTS

CARD_SCALE = 16  # The odds of the cards that a player may choose add up to this.
FORCED_ROWS = len(BY_SIZE[1])  # This many rows at the start of `Policy.rows` are for a last card.
_HASH = 2654435761  # Multiplying by this prime scatters the bits of neighbouring numbers.


@dataclass(frozen=True)
class Piles:
    """The play as a state machine. A state is the count, and the cards that can still score."""

    following: Ints  # [state, rank]: the state after that card. State 0 is the empty pile.
    points: Ints  # [state, rank]: what that card scores, without any go
    room: Ints  # [state]: 31 less the count

    def state_of(self, pile: tuple[Card, ...]) -> int:
        state = 0
        for card in pile:
            state = int(self.following[state, card.rank - 1])
        return state


@dataclass(frozen=True)
class Policy:
    """How a good player pegs for points, seeing only the pile and its own cards.

    The table is in blocks. A block has a row for each rank set of the size that is held.
    """

    blocks: Ints  # [block]: the cards held, the cards that the other holds, and the pile's state
    rows: Ints  # [row, slot]: the odds of playing that card, out of CARD_SCALE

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
        block = 25 * pile + 5 * SIZE.take(hands) + other_cards  # An index into `starts`, flattened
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
        """Return the positions in which `leaders` are to play. Either side may be one hand."""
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
        """Return the positions after each mover plays from a slot, and the points, with any go."""
        hand_and_slot = SLOTS * self.mover + slots
        rest = ranksets.REST.take(hand_and_slot)
        pile_and_rank = 13 * self.pile + ranksets.RANK.take(hand_and_slot)
        pile = piles.following.take(pile_and_rank)
        room = piles.room.take(pile)
        waiter_can_play = LOWEST.take(self.waiter) <= room
        count_goes_on = waiter_can_play | (LOWEST.take(rest) <= room)
        pegs_go = ~count_goes_on & (room > 0)
        points = piles.points.take(pile_and_rank) + pegs_go
        turn_passes = waiter_can_play | (~count_goes_on & (self.waiter != EMPTY))
        # These lines swap the hands where the turn passes, and empty the pile where the count
        # ends. Multiplying by a mask is much faster here than np.where.
        swap = (self.waiter - rest) * turn_passes
        pile = (pile * count_goes_on).astype(np.intp)
        return type(self)(pile, rest + swap, self.waiter - swap, self.mine ^ turn_passes), points


def split_weights(weights: Ints, odds: Ints, seeds: Ints, ply: int) -> Ints:
    """Split each row's weight among its slots by their odds, and return [row, slot].

    The shares are whole numbers that add up to the weight, so the total weight bounds the rows that
    a search can reach. A row's seed and the ply decide which shares are rounded up. A weight of 1
    therefore picks one slot, as if at random.
    """
    running = (seeds * _HASH >> 4 * ply) % CARD_SCALE
    given = np.zeros_like(running)
    shares = np.empty(odds.shape, np.int64)
    for slot in range(SLOTS):
        running = running + weights * odds[:, slot]
        reached = running // CARD_SCALE
        shares[:, slot] = reached - given
        given = reached
    return shares


def nonzero_shares(shares: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the row, slot and weight of every share in [row, slot] that is not zero."""
    found = np.flatnonzero(shares > 0)
    return found >> 2, found & 3, shares.take(found)  # The bit operations are divmod by SLOTS.
