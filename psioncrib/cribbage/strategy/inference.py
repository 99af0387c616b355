"""Infers the opponent's hand from what such a player tends to keep, and from its plays and goes.

A *set* is up to four ranks, stored as one number. The *show* is the counting of hands after the
play. A comment such as [set, rank] names an array's axes.
"""

from typing import NamedTuple

import numpy as np

from psioncrib.cribbage.hands import Ints, numbers, ranks_among
from psioncrib.cribbage.rules import Level
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.fixed_point import apportion, scaled_down
from psioncrib.cribbage.strategy.opponent import OpponentModel, their_habits
from psioncrib.cribbage.strategy.positions import Positions
from psioncrib.cribbage.strategy.ranksets import COPIES, FIRST_OF_SIZE, LOWEST, RANK, of_size
from psioncrib.cribbage.strategy.shows import possible_shows
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.view import View

# The odds of a card are multiplied by this and raised by 1, since anyone may stray from the model.
_TRUST = {Level.EXPERT: 4, Level.CLUB: 32, Level.BEGINNER: 32}
_SUIT_SCALE = 24
# [cards held of a rank]: the odds, out of _SUIT_SCALE, that a player who chose that rank played
# the suit that we saw
_SUIT_ODDS = np.array([0, 24, 12, 8, 6])
# The expert plays from a pair more often than the table of plays says. These were fitted to its
# leads.
_EXPERT_SUIT_ODDS = np.array([0, 24, 17, 14, 12])


class Hands(NamedTuple):
    """The hands that the opponent may hold, one in each row, and how likely each is."""

    held: Ints  # The ranks still to be played, as a set's number in `ranksets`
    points: Ints  # What all four cards count in the show
    weights: Ints


def likely_hands(view: View, work: int) -> Hands:
    """Return the opponent's possible hands. Their weights add up to `work`."""
    played = [card for mine, card in view.plays if not mine]
    size = 4 - len(played)
    shows = possible_shows(view, numbers(played)[None, :])
    plain_keeps, flush_keeps = their_habits(view).keeps[:, shows.holdings[0]]
    shows = shows.weighted_by(plain_keeps, flush_keeps)
    # These are [case, set still held]. A case is a plain show, his nob or a kind of flush.
    prior, points = shows.weights[:, 0, 0], shows.points[:, 0, 0]
    weights: Ints = prior * _likelihood(view, size, points[0])
    if not weights.any():
        weights = prior  # No hand explains the play, because an outside engine has reneged.
    shares = apportion(scaled_down(weights).T.ravel(), work)
    rows = np.flatnonzero(shares)
    held = FIRST_OF_SIZE[size] + rows // len(weights)
    return Hands(held, points.T.ravel()[rows], shares[rows])


def _likelihood(view: View, size: int, shows: Ints) -> Ints:
    """Return [set]: how likely the play so far was, if they still hold that set of `size` ranks.

    `shows` is [set]: what their hand then counts.
    """
    piles, opponent = load(view.rules).piles, OpponentModel(view)
    suit_odds = _EXPERT_SUIT_ODDS if view.opponent is Level.EXPERT else _SUIT_ODDS
    # Replay the deal. These two are [set, rank]: what they held and had seen at each card.
    held = COPIES[of_size(size)] + ranks_among(card for mine, card in view.plays if not mine)
    seen = held + ranks_among([view.starter] if view.starter else [])
    likelihood = np.full(len(held), _SUIT_SCALE, np.int64)  # The factor leaves room for rounding.
    pile, our_cards, we_played_last = 0, 4, False
    for (mine, card), gains in zip(view.plays, opponent.gains, strict=False):
        hands, rank = ranksets.number(held), card.rank - 1
        starts_new_count = card.value > piles.room[pile]
        if starts_new_count or (mine and we_played_last):
            likelihood *= LOWEST[hands] > piles.room[pile]  # They said "go", so had no card to fit.
        if starts_new_count:
            pile = 0
        if mine:
            our_cards -= 1
            seen[:, rank] += 1
        else:
            # Only the size of our hand matters to them, so any set of that size stands for it.
            turn = Positions.start(hands, FIRST_OF_SIZE[our_cards : our_cards + 1], pile)
            theirs, ours = (np.full(len(hands), points) for points in gains)
            odds = opponent.odds(turn, (theirs, ours), shows, lambda: seen)
            rank_odds = np.where(RANK[hands] == rank, odds, 0).sum(axis=1, dtype=np.int64)
            likelihood *= 1 + _TRUST[view.opponent] * rank_odds
            likelihood = likelihood * suit_odds[held[:, rank]] // _SUIT_SCALE
            held[:, rank] -= 1
        pile, we_played_last = int(piles.following[pile, rank]), mine
    if view.plays and (we_played_last or not view.pile):
        likelihood *= LOWEST[of_size(size)] > piles.room[pile]  # They have just said "go".
    return likelihood
