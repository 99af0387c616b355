"""Plays out the rest of the play, against every hand that the opponent may hold.

A *line* is one of those hands with one order of play. A *ply* is one card played. At our turns a
line splits into every card that we may play. At the opponent's turns its weight is shared among the
cards that the opponent is likely to play.

A *history* is the sequence of cards that we have seen. Lines that share a history look the same to
us, so we must make the same choice in all of them. A comment such as [line] names an array's axes.
A *slot* is one of the different ranks in a hand, lowest first.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from psioncrib.cribbage.hands import Flags, Ints, ranks_among
from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.inference import likely_hands
from psioncrib.cribbage.strategy.opponent import OpponentModel
from psioncrib.cribbage.strategy.positions import Positions, nonzero_shares, split_weights
from psioncrib.cribbage.strategy.ranksets import COPIES, NO_RANK, RANK, SIZE, SLOTS
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.view import View

# A *branch* is the card that extends a history: our rank (0-12), or THEIR_BRANCH plus their rank.
THEIR_BRANCH = 13
# Once we have no choice left, histories need not be told apart, so they all take this branch.
_NO_CHOICE = 26
_BRANCHES = 27


class Ply(NamedTuple):
    """One more card in every line. Each ply numbers its own lines and histories."""

    parent_history: Ints  # [history]: the history in the ply before that it extends
    branch: Ints  # [history]: the card that extends it
    parent_line: Ints  # [line]: the line in the ply before that it extends
    pile: Ints  # [line]: the state of the pile before the card
    rank: Ints  # [line]: the card's rank
    ours: Flags  # [line]: whether we played the card
    pegged: Ints  # [line]: the card's points, with any go


class PlayTree(NamedTuple):
    """Every ply to the end of the play. The other fields are [line], for the last ply's lines."""

    plies: list[Ply]
    history: Ints
    weights: Ints
    our_pegging: Ints
    their_pegging: Ints
    their_show: Ints


def grow_tree(view: View, work: int) -> PlayTree:
    """Return the tree for a position, with at most `work` lines for each order of our cards."""
    piles, opponent = load(view.rules).piles, OpponentModel(view)
    hands = likely_hands(view, work)
    our_hand = ranksets.number(ranks_among(view.hand))
    our_need, their_need = (GAME_HOLE - score for score in view.scores)
    they_had_pegged, we_had_pegged = opponent.gains[-1]
    known_ranks = ranks_among(view.seen - {*view.discarded})

    def seen_by_them(turn: Positions, hand: Ints) -> Ints:
        """Return [row, rank]: their own cards, the starter, and the cards that we have played."""
        seen: Ints = known_ranks + COPIES[hands.held[hand]] - COPIES[turn.waiter]
        return seen

    # These are all [line]. At first there is a line for each of their hands.
    positions = Positions.start(our_hand[None], hands.held, piles.state_of(view.pile))
    hand, weights = np.arange(len(hands.held)), hands.weights
    history: Ints = np.zeros_like(hand)
    our_pegging = their_pegging = history
    plies = []
    for ply in range(len(view.hand) + int(SIZE[hands.held[0]])):
        shares = np.empty((len(hand), SLOTS), np.int64)  # [line, slot]: the weight of each card

        # At our turns, every card that fits gets the line's whole weight.
        rows = np.flatnonzero(positions.mine)
        shares[rows] = np.where(positions.take(rows).fits(piles), weights[rows, None], 0)

        # At their turns, the weight is split by how likely they are to play each card.
        rows = np.flatnonzero(~positions.mine)
        turn, their_hand = positions.take(rows), hand.take(rows)
        gains = their_pegging.take(rows) + they_had_pegged, our_pegging.take(rows) + we_had_pegged
        seen = partial(seen_by_them, turn, their_hand)
        odds = opponent.odds(turn, gains, hands.points.take(their_hand), seen)
        shares[rows] = split_weights(weights.take(rows), odds, their_hand, ply)

        # Each share becomes a new line, in which that card is played.
        parents, slots, weights = nonzero_shares(shares)
        before, hand = positions.take(parents), hand.take(parents)
        our_pegging, their_pegging = our_pegging.take(parents), their_pegging.take(parents)
        rank = RANK.take(SLOTS * before.mover + slots)
        history, parent_history, branch = _extend(history.take(parents), before, rank, ply)
        positions, pegged = before.play(piles, slots)

        # Nothing is pegged once the game is over.
        pegged = np.where((our_pegging < our_need) & (their_pegging < their_need), pegged, 0)
        pegged_by_us = np.where(before.mine, pegged, 0)
        our_pegging = our_pegging + pegged_by_us
        their_pegging = their_pegging + pegged - pegged_by_us
        plies.append(Ply(parent_history, branch, parents, before.pile, rank, before.mine, pegged))
    return PlayTree(plies, history, weights, our_pegging, their_pegging, hands.points.take(hand))


def _extend(history: Ints, before: Positions, rank: Ints, ply: int) -> tuple[Ints, Ints, Ints]:
    """Return each line's history after one more card, and each new history's parent and branch."""
    branch = rank + np.where(before.mine, 0, THEIR_BRANCH)
    if ply > 0:
        our_hand = np.where(before.mine, before.mover, before.waiter)
        has_one_rank = RANK[:, 1].take(our_hand) == NO_RANK
        branch[has_one_rank] = _NO_CHOICE
    # The keys that occur are numbered in order. This does what np.unique does, without a sort.
    keys = history * _BRANCHES + branch
    occurs = np.zeros(int(keys.max()) + 1, bool)
    occurs[keys] = True
    parents, branches = np.divmod(np.flatnonzero(occurs), _BRANCHES)
    return occurs.cumsum().take(keys) - 1, parents, branches
