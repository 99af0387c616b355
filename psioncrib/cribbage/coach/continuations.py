"""How the play goes after one card, split into the parts that a player would name."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.coach.reasons import Stake, Topic
from psioncrib.cribbage.hands import VALUES, Flags
from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.cribbage.strategy.fixed_point import CERTAIN
from psioncrib.cribbage.strategy.search import Lines, PlaySearch
from psioncrib.cribbage.strategy.tables import load

# Blank cards added to each line, so that cards 1 (his reply) and 2 (our answer) always exist
_PADDING = 2


class Part(NamedTuple):
    """What one part of the play adds to a card's value, on average."""

    points: float  # Ours less theirs
    worth: float  # In the unit of the `Stake`: chance of winning, skunk lines or points


class Continuations:
    """Every way in which the play can go on after `card`. Each such sequence is a *line*.

    `searches` has a search for each possible starter, with that starter's probability. Arrays are
    [card of the play, line], and `card` itself is first. `parts` splits the card's value by topic:
    each peg is worth the change that it makes to the value of the position.
    """

    def __init__(self, searches: Sequence[tuple[float, PlaySearch]], card: Card, stake: Stake):
        found = [(share, search, search.lines_after(card)) for share, search in searches]
        self.card = card
        self.weights = np.concatenate(
            [share * lines.weights / lines.weights.sum() for share, _, lines in found]
        )
        columns = [_split(search, lines, stake) for _, search, lines in found]
        # `scored` is for fifteens, pairs and runs, and `closed` for a go, a last card or 31.
        self.rank, ours, self.scored, self.closed, scored_worth, closed_worth, ends_count = (
            np.pad(np.hstack(column), ((0, _PADDING), (0, 0)))
            for column in zip(*columns, strict=True)
        )
        self.ours: Flags = ours.astype(bool)
        self.made = self.scored + np.where(self.closed == 2, 2, 0)  # Points with 31, but no go
        self.replied: Flags = ~self.ours[1] & (self.made[1] > 0)
        self.answered: Flags = self.replied & self.ours[2] & (self.made[2] > 0)
        self.this_count: Flags = ends_count.cumsum(axis=0) - ends_count == 0
        self.last = len(self.rank) - _PADDING - 1

        ply = np.arange(len(self.rank))[:, None]
        exchange = ((ply == 1) & self.replied) | ((ply == 2) & self.answered)
        later = (ply > 0) & ~exchange
        is_31, nothing = self.closed == 2, np.zeros_like(later)
        closing = later | ~is_31
        # Each part has some of the cards' combinations, and some of their goes and 31s.
        masks = {
            Topic.NOW: (ply == 0, (ply == 0) & is_31),
            Topic.REPLY: (exchange, exchange & is_31),
            Topic.KEPT_CARD: (later & self.ours, nothing),
            Topic.THEIR_LATER_CARD: (later & ~self.ours, nothing),
            Topic.GO: (nothing, closing & self.this_count),
            Topic.LAST_CARD: (nothing, closing & ~self.this_count),
        }
        self.parts = {}
        for topic, (scores, closes) in masks.items():
            points = np.where(scores, self.scored, 0) + np.where(closes, self.closed, 0)
            worth = np.where(scores, scored_worth, 0) + np.where(closes, closed_worth, 0)
            net = np.where(self.ours, points, -points)
            self.parts[topic] = Part(self.mean(net.sum(axis=0)), self.mean(worth.sum(axis=0)))

    def mean(self, by_line: ArrayLike) -> float:
        """Return the weighted mean of a figure over the lines. For booleans, that is a chance."""
        return round(float(np.dot(self.weights, by_line)), 9)

    def exchange(self, ranks: Sequence[int]) -> float:
        """Return our answer's mean points less his reply's, where he scores with these ranks."""
        net = np.where(self.answered, self.made[2], 0) - self.made[1]
        return self.mean(np.where(self.replied & np.isin(self.rank[1], ranks), net, 0))

    def pegging(self, *, ours: bool) -> float:
        """Return the mean points that one player pegs, from this card on."""
        return self.mean(np.where(self.ours == ours, self.scored + self.closed, 0).sum(axis=0))


def _split(search: PlaySearch, lines: Lines, stake: Stake) -> list[np.ndarray]:
    """Return the arrays of `Futures` for the lines of one search."""
    view, piles = search.view, load(search.view.rules).piles
    room = piles.room[lines.pile] - VALUES[lines.rank]
    made = np.minimum(piles.points[lines.pile, lines.rank], lines.pegged)
    scored = np.maximum(made - np.where(room == 0, 2, 0), 0)
    steps = np.stack([scored, lines.pegged - scored], axis=1).reshape(-1, len(lines.weights))
    ours = lines.ours.repeat(2, axis=0)
    mine, theirs = (
        np.pad(np.where(ours == side, steps, 0), ((1, 0), (0, 0))).cumsum(axis=0)
        for side in (True, False)
    )
    # A card that wins the game does not also peg its go.
    over = (mine >= GAME_HOLE - view.scores[0]) | (theirs >= GAME_HOLE - view.scores[1])
    closed = np.where(over[1::2] & (room > 0), 0, steps[1::2])
    if stake is Stake.POINTS:
        values = mine - theirs
    else:
        value = search.chances if stake is Stake.GAME else search.skunk_lines
        values = value(mine, theirs, lines.their_show) / CERTAIN
    worth = np.diff(values, axis=0)
    ends_count = np.roll(lines.pile == 0, -1, axis=0)
    ends_count[-1] = True
    return [lines.rank + 1, lines.ours, scored, closed, worth[::2], worth[1::2], ends_count]
