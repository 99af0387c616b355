"""Predicts the cards of the club player and the beginner, for many positions at once.

These follow `Club.play` and `Beginner.play`. A *row* is a position, and a *slot* is one of the
different ranks in the mover's hand. The *mover* is the player whose turn it is, and the *waiter* is
the other. A comment such as [row, slot] names an array's axes.
"""

from math import comb

import numpy as np

from psioncrib.cribbage.hands import RANKS, VALUES, Ints
from psioncrib.cribbage.rules import COUNT_LIMIT, Level
from psioncrib.cribbage.strategy.fixed_point import apportion
from psioncrib.cribbage.strategy.positions import CARD_SCALE, Piles, Positions
from psioncrib.cribbage.strategy.ranksets import COPIES, RANK, SIZE, SLOTS

_MOST_ROWS = 6000  # Fewer guesses are made at the club player's throw, to stay within this.
# [cards, size]: the ways to draw a hand of that size from that many cards
_HANDS = np.array([[comb(cards, size) for size in range(5)] for cards in range(53)])
_WINNING = 1 << 40  # A bonus that puts a card that wins the game above all others


def weaker_odds(level: Level, piles: Piles, turn: Positions, seen: Ints, need: Ints | int) -> Ints:
    """Return [row, slot]: how likely the mover is to play each card, out of CARD_SCALE.

    `seen` is [row, rank]: the cards that the mover has seen, apart from its own throw. `need` is
    how many points the mover lacks to win.
    """
    odds = np.zeros((len(turn.pile), SLOTS), np.int64)
    has_choice = turn.fits(piles)[:, 1]
    odds[~has_choice, 0] = CARD_SCALE
    rows = np.flatnonzero(has_choice)
    if level is Level.BEGINNER:
        odds[rows] = _beginner_odds(piles, turn.take(rows))
        return odds
    # The two cards that Club threw away break its ties. We cannot see them, so each row is tried
    # with several guesses, which are spread over the ranks.
    guesses = next((each for each in (CARD_SCALE, 4) if each * len(rows) <= _MOST_ROWS), 1)
    rows = rows.repeat(guesses)
    unseen = 4 - seen[rows].astype(np.int8)
    guess = np.arange(len(rows))
    unseen[guess, guess % 13] -= 1
    unseen[guess, (5 * guess + guess // 13 + 1) % 13] -= 1
    needs = np.broadcast_to(need, len(odds))[rows]
    slots = _club_slots(piles, turn.take(rows), np.maximum(unseen, 0), needs)
    np.add.at(odds, (rows, slots), CARD_SCALE // guesses)
    return odds


def _club_slots(piles: Piles, turn: Positions, unseen: Ints, needs: Ints) -> Ints:
    """Return [row]: the slot that makes the most points, less the mean of the best reply.

    `unseen` is [row, rank]. Points are summed over the waiter's possible hands, to keep them whole.
    """
    # From here, the arrays have an entry for each card that can be played.
    rows, slots = np.nonzero(turn.fits(piles))
    pile, rank = turn.pile[rows], RANK[turn.mover[rows], slots]
    points = piles.points[pile, rank].astype(np.int64)
    stock, hand_size = unseen.sum(axis=1)[rows], SIZE[turn.waiter[rows]]
    worth = points * _HANDS[stock, hand_size] + np.where(points >= needs[rows], _WINNING, 0)
    replies = piles.points[piles.following[pile, rank]]  # [card, reply's rank]: its points
    best_reply = replies.max(axis=1)
    # A mean is the sum, over each number of points, of the chance of scoring at least that.
    for least in range(1, int(best_reply.max(initial=0)) + 1):
        at_risk = np.flatnonzero(best_reply >= least)
        scoring_cards = np.where(replies[at_risk] >= least, unseen[rows[at_risk]], 0).sum(axis=1)
        cards, size = stock[at_risk], hand_size[at_risk]
        worth[at_risk] -= _HANDS[cards, size] - _HANDS[cards - scoring_cards, size]
    by_slot = np.full((len(unseen), SLOTS), -_WINNING)
    by_slot[rows, slots] = SLOTS * worth + slots  # The higher card wins a tie.
    chosen: Ints = by_slot.argmax(axis=1)
    return chosen


def _beginner_odds(piles: Piles, turn: Positions) -> Ints:
    """Return [row, slot]. The beginner takes the most points, but misses runs one time in three."""
    fits = turn.fits(piles)
    ranks = np.minimum(RANK[turn.mover], RANKS[-1])  # An unused slot gets a rank, but never fits.
    copies = COPIES[turn.mover[:, None], ranks]
    points = piles.points[turn.pile[:, None], ranks]
    counts = COUNT_LIMIT - piles.room[turn.pile][:, None] + VALUES[ranks]
    count_points = np.where((counts == 15) | (counts == COUNT_LIMIT), 2, 0)
    # A run of six is so rare that 6 is taken for three of a kind.
    makes_pair = np.isin(points - count_points, (2, 6, 12))
    without_runs = np.where(makes_pair, points, count_points)

    def greedy_odds(spotted: Ints) -> Ints:
        """Return odds, in 12ths, that are shared among the cards with the most points."""
        spotted = np.where(fits, spotted, -1)
        return apportion(np.where(spotted == spotted.max(axis=1)[:, None], copies, 0), 12)

    return apportion(2 * greedy_odds(points) + greedy_odds(without_runs), CARD_SCALE)
