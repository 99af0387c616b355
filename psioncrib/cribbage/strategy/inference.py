"""Infers the opponent's hand from what its level keeps, and from its plays and goes."""

from typing import NamedTuple

import numpy as np

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.hands import Ints, count_ranks, numbers
from psioncrib.cribbage.rules import Level
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.fixed_point import apportion, scaled_down
from psioncrib.cribbage.strategy.opponent import OpponentModel, their_habits
from psioncrib.cribbage.strategy.positions import Piles, Positions
from psioncrib.cribbage.strategy.ranksets import COPIES, FIRST_OF_SIZE, LOWEST, RANK, of_size
from psioncrib.cribbage.strategy.shows import possible_shows
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.view import View

# The odds of a card are multiplied by this and raised by 1, since anyone may stray from the model.
_TRUST = {Level.EXPERT: 4, Level.CLUB: 32, Level.BEGINNER: 32}
# [cards held of a rank]: the chance, in 24ths, that a player who chose that rank played this suit
_SHARES = np.array([0, 24, 12, 8, 6])
# The expert plays from a pair more often than its policy says. These were fitted to its leads.
_EXPERT_SHARES = np.array([0, 24, 17, 14, 12])


class Hands(NamedTuple):
    """The hands that the opponent may hold, one in each row, and how likely each is."""

    held: Ints  # The ranks still to be played, as a set's number in `ranksets`
    points: Ints  # What all four cards count in the show
    weights: Ints


def likely_hands(view: View, work: int) -> Hands:
    """Return the opponent's possible hands. Their weights add up to `work`."""
    tables = load(view.rules)
    played = [card for mine, card in view.plays if not mine]
    size = 4 - len(played)
    shows = possible_shows(view, numbers(played)[None, :])
    shows = shows.weighted_by(*their_habits(view).keeps[:, shows.holdings[0]])
    weights = shows.weights[:, 0, 0]
    explained = weights * _evidence(view, size, shows.points[0, 0, 0], tables.piles)
    weights = explained if explained.any() else weights  # An outside engine may have reneged.
    shares = apportion(scaled_down(weights).T.ravel(), work)
    rows = np.flatnonzero(shares)
    points = shows.points[:, 0, 0].T.ravel()
    return Hands(FIRST_OF_SIZE[size] + rows // len(weights), points[rows], shares[rows])


def _evidence(view: View, size: int, shows: Ints, piles: Piles) -> Ints:
    """Return [set still held]: how well holding that set explains the play so far."""
    held = COPIES[of_size(size)]
    to_come = [card for mine, card in view.plays if not mine]
    evidence = np.full(len(held), 24, np.int64)  # The factor leaves room for rounding.
    pile, my_cards, their_turn = 0, 4, False
    turned = [view.starter] if view.starter else []
    seen = held + count_ranks(numbers([*to_come, *turned]) // 4)  # [set, rank]: what they have seen
    opponent = OpponentModel(view)
    for (mine, card), gains in zip(view.plays, opponent.gains, strict=False):
        hands = _with(held, to_come)
        fits = card.value <= piles.room[pile]
        if (mine and their_turn) or not fits:
            evidence *= LOWEST[hands] > piles.room[pile]
        if not fits:
            pile = 0
        if mine:
            my_cards -= 1
            seen[:, card.rank - 1] += 1
        else:
            # Only the size of our hand matters to them, so any set of that size stands for it.
            turn = Positions.start(hands, FIRST_OF_SIZE[my_cards : my_cards + 1], pile)
            theirs, ours = (np.full(len(hands), points) for points in gains)
            odds = opponent.odds(turn, (theirs, ours), shows, seen.view)
            chosen = odds * (RANK[hands] == card.rank - 1)
            evidence *= 1 + _TRUST[view.opponent] * chosen.sum(axis=1, dtype=np.int64)
            shares = _EXPERT_SHARES if view.opponent is Level.EXPERT else _SHARES
            evidence = evidence * shares[COPIES[hands, card.rank - 1]] // 24
            to_come.pop(0)
        pile, their_turn = int(piles.following[pile, card.rank - 1]), mine
    if view.plays and (their_turn or not view.pile):
        evidence *= LOWEST[of_size(size)] > piles.room[pile]
    return evidence


def _with(held: Ints, cards: list[Card]) -> Ints:
    """Return the number of each set of ranks in `held`, once `cards` are added to it."""
    return ranksets.number(held + count_ranks(numbers(cards) // 4))
