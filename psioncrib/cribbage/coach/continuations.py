"""How the play goes after one card, split into the parts that a player would name.

A comment such as [ply, line] names an array's axes. "He" is the opponent. His *reply* is the next
card, and our *answer* is the one after that. A *count* is the cards played towards one total of 31.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.coach.reasons import Stake, Topic
from psioncrib.cribbage.hands import VALUES, Flags, Ints
from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.cribbage.strategy.fixed_point import CERTAIN
from psioncrib.cribbage.strategy.search import Lines, PlaySearch
from psioncrib.cribbage.strategy.tables import load

# A *ply* is one card of the play. Ply 0 is the card in question.
REPLY, ANSWER = 1, 2
_PADDING = 2  # This many blank plies end each line, so that REPLY and ANSWER always exist.


class Part(NamedTuple):
    """What one part of the play adds to a card's value, on average."""

    points: float  # Ours less theirs
    worth: float  # In whichever unit ranks the moves: chance of winning, skunks or points


class Plies(NamedTuple):
    """The cards of some lines of play. Each array is [ply, line]."""

    rank: Ints  # The card's rank, from 1 to 13
    ours: Flags  # Whether we play it
    scored: Ints  # Its points for a fifteen, pairs or a run
    closed: Ints  # Its points for ending a count: a go, the last card or 31
    scored_worth: NDArray[np.floating]  # The change that `scored` makes to our position's value
    closed_worth: NDArray[np.floating]  # The change that `closed` makes to it
    ends_count: Flags  # Whether it is the last card of its count


class Continuations:
    """Every way in which the play can go on after `card`. Each such sequence is a *line*.

    `searches` has a search for each possible starter, with that starter's probability. `parts`
    splits the card's value by topic: each score is worth the change that it makes to the value of
    the position.
    """

    def __init__(self, searches: Sequence[tuple[float, PlaySearch]], card: Card, stake: Stake):
        self.card = card
        weights, by_search = [], []
        for share, search in searches:
            lines = search.lines_after(card)
            weights.append(share * lines.weights / lines.weights.sum())
            by_search.append(_plies_of(search, lines, stake))
        self.weights = np.concatenate(weights)  # [line]: its probability
        joined = (np.hstack(arrays) for arrays in zip(*by_search, strict=True))
        self.plies = plies = Plies._make(np.pad(each, ((0, _PADDING), (0, 0))) for each in joined)
        self.last = len(plies.rank) - _PADDING - 1  # The ply of the last card
        # [ply, line]: the points that the card makes at once, with 31 but without a go
        self.made = plies.scored + np.where(plies.closed == 2, 2, 0)
        # [ply, line]: whether the card is in the same count as `card`
        self.this_count: Flags = plies.ends_count.cumsum(axis=0) - plies.ends_count == 0
        # [line]: whether he scores with the next card, and whether we then score with ours
        self.replied: Flags = ~plies.ours[REPLY] & (self.made[REPLY] > 0)
        self.answered: Flags = self.replied & plies.ours[ANSWER] & (self.made[ANSWER] > 0)
        self.parts = self._parts()

    def mean(self, by_line: ArrayLike) -> float:
        """Return the weighted mean of a value per line. For booleans, that is a chance."""
        return round(float(np.dot(self.weights, by_line)), 9)

    def replied_with(self, ranks: Sequence[int]) -> Flags:
        """Return [line]: whether his reply scores, and has one of these ranks."""
        return self.replied & np.isin(self.plies.rank[REPLY], ranks)

    def exchange(self, ranks: Sequence[int]) -> float:
        """Return our answer's mean points less his reply's, where he scores with these ranks."""
        net = np.where(self.answered, self.made[ANSWER], 0) - self.made[REPLY]
        return self.mean(np.where(self.replied_with(ranks), net, 0))

    def pegging(self, *, ours: bool) -> float:
        """Return the mean points that one player pegs, from this card on."""
        plies = self.plies
        return self.mean(np.where(plies.ours == ours, plies.scored + plies.closed, 0).sum(axis=0))

    def _parts(self) -> dict[Topic, Part]:
        plies = self.plies
        ply = np.arange(len(plies.rank))[:, None]
        # These masks are all [ply, line].
        exchange = ((ply == REPLY) & self.replied) | ((ply == ANSWER) & self.answered)
        later = (ply > 0) & ~exchange
        is_31, nothing = plies.closed == 2, np.zeros_like(later)
        go_or_later_31 = later | ~is_31
        # Each topic takes some cards' `scored` points, and some cards' `closed` points.
        masks = {
            Topic.NOW: (ply == 0, (ply == 0) & is_31),
            Topic.REPLY: (exchange, exchange & is_31),
            Topic.KEPT_CARD: (later & plies.ours, nothing),
            Topic.THEIR_LATER_CARD: (later & ~plies.ours, nothing),
            Topic.GO: (nothing, go_or_later_31 & self.this_count),
            Topic.LAST_CARD: (nothing, go_or_later_31 & ~self.this_count),
        }
        parts = {}
        for topic, (scores, closes) in masks.items():
            points = np.where(scores, plies.scored, 0) + np.where(closes, plies.closed, 0)
            net = np.where(plies.ours, points, -points)
            worth = np.where(scores, plies.scored_worth, 0)
            worth = worth + np.where(closes, plies.closed_worth, 0)
            parts[topic] = Part(self.mean(net.sum(axis=0)), self.mean(worth.sum(axis=0)))
        return parts


def _plies_of(search: PlaySearch, lines: Lines, stake: Stake) -> Plies:
    """Split each card's points into `scored` and `closed`, and value the game after each."""
    view, piles = search.view, load(search.view.rules).piles
    room_left = piles.room[lines.pile] - VALUES[lines.rank]
    without_go = np.minimum(piles.points[lines.pile, lines.rank], lines.pegged)
    scored = np.maximum(without_go - np.where(room_left == 0, 2, 0), 0)
    closed = lines.pegged - scored

    # A ply is two steps: `scored`, and then `closed`. These are [step, line].
    points = np.stack([scored, closed], axis=1).reshape(-1, len(lines.weights))
    ours = lines.ours.repeat(2, axis=0)
    mine, theirs = _running(np.where(ours, points, 0)), _running(np.where(ours, 0, points))
    if stake is Stake.POINTS:
        values = mine - theirs
    else:
        value = search.chances if stake is Stake.GAME else search.skunk_lines
        values = value(mine, theirs, lines.their_show) / CERTAIN
    worth = np.diff(values, axis=0)

    # A card that wins the game with its first step does not also peg its go.
    is_over = (mine >= GAME_HOLE - view.scores[0]) | (theirs >= GAME_HOLE - view.scores[1])
    closed = np.where(is_over[1::2] & (room_left > 0), 0, closed)
    ends_count = np.roll(lines.pile == 0, -1, axis=0)  # The next card goes on an empty pile.
    ends_count[-1] = True
    return Plies(lines.rank + 1, lines.ours, scored, closed, worth[::2], worth[1::2], ends_count)


def _running(points: Ints) -> np.ndarray:
    """Return the totals before the first step, and after each. Both arrays are [step, line]."""
    return np.pad(points, ((1, 0), (0, 0))).cumsum(axis=0)
