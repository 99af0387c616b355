"""Predicts the cards of the club player and the beginner, for many positions at once.

These follow `Club.play` and `Beginner.play`. Neither level plays the board.
"""

from math import comb

import numpy as np

from psioncrib.cribbage.hands import RANKS, VALUES, Ints
from psioncrib.cribbage.rules import COUNT_LIMIT, Level
from psioncrib.cribbage.strategy.fixed_point import apportion
from psioncrib.cribbage.strategy.positions import CARD_SCALE, Piles, Positions
from psioncrib.cribbage.strategy.ranksets import COPIES, RANK, SIZE, SLOTS

_MOST_ROWS = 6000  # Fewer guesses are made at the club player's throw, to stay within this.
# [cards, held]: the ways to draw a hand
_HANDS = np.array([[comb(cards, held) for held in range(5)] for cards in range(53)])
_WINNING = 1 << 40  # A bonus that puts a card that wins the game above all others


def weaker_odds(level: Level, piles: Piles, turn: Positions, seen: Ints, need: Ints | int) -> Ints:
    """Return [row, slot]: how likely the mover is to play each card, out of ODDS.

    `seen` is [row, rank]: the cards that the mover has seen, apart from its own throw. `need` is
    how many holes the mover is from home.
    """
    odds = np.zeros((len(turn.pile), SLOTS), np.int64)
    fits = turn.fits(piles)
    odds[~fits[:, 1], 0] = CARD_SCALE
    rows = np.flatnonzero(fits[:, 1])  # These rows have a choice of cards.
    if level is Level.BEGINNER:
        odds[rows] = _beginner_odds(piles, turn.take(rows))
        return odds
    # The two cards that Club threw away break its ties. We cannot see them, so we try several.
    guesses = next(
        each for each in (CARD_SCALE, 4, 1) if each * len(rows) <= _MOST_ROWS or each == 1
    )
    rows = rows.repeat(guesses)
    unseen = 4 - seen[rows].astype(np.int8)
    numbers = np.arange(len(rows))
    for rank in (numbers % 13, (5 * numbers + numbers // 13 + 1) % 13):
        unseen[numbers, rank] -= 1
    needs = np.broadcast_to(need, len(odds))[rows]
    slots = _club_slots(piles, turn.take(rows), np.maximum(unseen, 0), needs)
    np.add.at(odds, (rows, slots), CARD_SCALE // guesses)
    return odds


def _club_slots(piles: Piles, turn: Positions, unseen: Ints, needs: Ints) -> Ints:
    """Return the slot of the card that makes the most points, less the best reply's mean."""
    rows, slots = np.nonzero(turn.fits(piles))
    pile, rank = turn.pile[rows], RANK[turn.mover[rows], slots]
    points, after = piles.points[pile, rank].astype(np.int64), piles.following[pile, rank]
    stock, held = unseen.sum(axis=1)[rows], SIZE[turn.waiter[rows]]
    worth = points * _HANDS[stock, held] + np.where(points >= needs[rows], _WINNING, 0)
    replies = piles.points[after]
    best_reply = replies.max(axis=1)
    # A mean is the sum, over each number of points, of the chance of scoring at least that.
    for least in range(1, int(best_reply.max(initial=0)) + 1):
        live = np.flatnonzero(best_reply >= least)
        scoring = np.where(replies[live] >= least, unseen[rows[live]], 0).sum(axis=1)
        cards, size = stock[live], held[live]
        worth[live] -= _HANDS[cards, size] - _HANDS[cards - scoring, size]
    table = np.full((len(unseen), SLOTS), -_WINNING)
    table[rows, slots] = SLOTS * worth + slots  # The higher card wins a tie.
    chosen: Ints = table.argmax(axis=1)
    return chosen


def _beginner_odds(piles: Piles, turn: Positions) -> Ints:
    """Return the beginner's odds: it takes the most points, but misses runs one time in three."""
    fits = turn.fits(piles)
    ranks = np.minimum(RANK[turn.mover], RANKS[-1])
    points = piles.points[turn.pile[:, None], ranks]
    counts = COUNT_LIMIT - piles.room[turn.pile][:, None] + VALUES[ranks]
    for_count = np.where((counts == 15) | (counts == COUNT_LIMIT), 2, 0)
    # A run of six is so rare that 6 is taken for three of a kind.
    without_runs = np.where(np.isin(points - for_count, (2, 6, 12)), points, for_count)
    copies = COPIES[turn.mover[:, None], ranks]

    def shares(in_sight: Ints) -> Ints:
        in_sight = np.where(fits, in_sight, -1)
        return apportion(np.where(in_sight == in_sight.max(axis=1)[:, None], copies, 0), 12)

    return apportion(2 * shares(points) + shares(without_runs), CARD_SCALE)
