"""Values each playable card by searching to the end of the play.

`play_tree` gives every *line*: one hand that the opponent may hold, with one order of play. The end
of each line is valued by our chance of winning. The search then works back to the first card. It
makes our choices once for each *history* (the cards that we have seen), never for each hidden hand.

A *ply* is one card played. The *skunk lines* are holes 91 and 61: a loser short of them is skunked,
or double skunked. A comment such as [ply, line] names an array's axes.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.hands import SHOW_SCORES, Flags, Ints, numbers
from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.cribbage.scoring import score_hand, score_play, total
from psioncrib.cribbage.strategy import skunks
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, ODDS_SCALE, POINT, sum_by_bin
from psioncrib.cribbage.strategy.play_tree import THEIR_BRANCH, Ply, grow_tree
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.throwing import box_odds
from psioncrib.cribbage.strategy.values import MoveValue
from psioncrib.cribbage.view import View

WORK = 2048  # The most lines that are searched for each order of our own cards
_GAIN_LIMIT = 64  # No player gains this many points from the play and a hand.


class Lines(NamedTuple):
    """The ways in which the play goes after one of our cards, if we go on as the search would."""

    weights: Ints  # [line]: how likely it is
    their_show: Ints  # [line]: what their hand counts
    pile: Ints  # [ply, line]: the state of the pile before the card
    rank: Ints  # [ply, line]: the card's rank
    ours: Flags  # [ply, line]: whether we play the card
    pegged: Ints  # [ply, line]: the card's points, with any go, or 0 once the game is over


class PlaySearch:
    """The search of one position. `values` has each playable card, with the best first."""

    def __init__(self, view: View, work: int = WORK) -> None:
        self.view = view
        self._tree = tree = grow_tree(view, work)

        # Value the end of each line, by the chance of winning, by skunks and by points.
        ends = tree.our_pegging, tree.their_pegging, tree.their_show
        chances = self.chances(*ends)
        mean_chance = int(tree.weights @ chances // tree.weights.sum())
        self._skunk_games = skunks.equivalent_games(view.scores, mean_chance)
        figures = chances, self.skunk_lines(*ends), tree.our_pegging - tree.their_pegging

        # Work back a ply at a time. `sums` has those three values, weighted, as [history].
        histories = len(tree.plies[-1].parent_history)
        sums = [sum_by_bin(tree.history, tree.weights * each, histories) for each in figures]
        self._followed: list[Flags] = []  # For each ply but the first: the histories followed
        for ply in reversed(tree.plies[1:]):
            followed = _followed(ply, *sums)
            self._followed.insert(0, followed)
            parents = ply.parent_history
            histories = int(parents[-1]) + 1
            sums = [sum_by_bin(parents, np.where(followed, each, 0), histories) for each in sums]

        # The first ply has one history for each rank that we can play.
        ranks = tree.plies[0].branch.tolist()
        values = []
        for card in sorted(view.playable, reverse=True):
            history = ranks.index(card.rank - 1)
            wins, skunk_lines, points = (int(each[history]) / work for each in sums)
            values.append(MoveValue((card,), points, wins / CERTAIN, skunk_lines / CERTAIN))
        self.values = in_order(view, values)

    def lines_after(self, card: Card) -> Lines:
        """Return the lines of play that make up this card's value."""
        tree = self._tree
        # Go forwards to find the histories that follow from the card and our best choices.
        reached = tree.plies[0].branch == card.rank - 1
        for ply, followed in zip(tree.plies[1:], self._followed, strict=True):
            reached = reached[ply.parent_history] & followed
        finished = np.flatnonzero(reached[tree.history])
        # Go backwards from the ends of those lines to collect their cards.
        rows: Ints = finished
        cards = []
        for ply in reversed(tree.plies):
            cards.append((ply.pile[rows], ply.rank[rows], ply.ours[rows], ply.pegged[rows]))
            rows = ply.parent_line[rows]
        columns = (np.array(column) for column in zip(*reversed(cards), strict=True))
        return Lines(tree.weights[finished], tree.their_show[finished], *columns)

    def chances(
        self, mine: Ints, theirs: Ints, their_show: Ints, after_show: Ints | None = None
    ) -> Ints:
        """Return our chance of winning if the play ends with `mine` and `theirs` pegged.

        `after_show` is the dealer's chance by the scores after the show. None means the usual
        table, in which the game goes on to later deals.
        """
        if after_show is None:
            after_show = load(self.view.rules).board.after_show
        return self._chances(self.view.scores, after_show, mine, theirs, their_show)

    def skunk_lines(self, mine: Ints, theirs: Ints, their_show: Ints) -> Ints:
        """Return the skunk lines that the loser misses if the play ends with these points.

        One skunk line counts as CERTAIN, and the result is negative if we are the loser.
        """
        after_show = load(self.view.rules).board.after_show
        missed = np.zeros(mine.shape, np.int64)
        for scores, losing in self._skunk_games:
            wins = self._chances(scores, after_show, mine, theirs, their_show)
            if losing:
                # Pegging stops at the real game hole, so if we reached the skunk line, we did so
                # first.
                wins[mine >= GAME_HOLE - scores[0]] = CERTAIN
                wins -= CERTAIN
            missed += wins
        return missed

    @cached_property
    def _our_show(self) -> int:
        assert self.view.starter is not None
        return total(score_hand(self.view.kept, self.view.starter))

    @cached_property
    def _box(self) -> Ints:
        """The odds of the box, as [points]."""
        odds: Ints = box_odds(self.view, numbers(self.view.discarded)[None, :])[0, 0]
        return odds

    def _chances(
        self, scores: tuple[int, int], after_show: Ints, mine: Ints, theirs: Ints, their_show: Ints
    ) -> Ints:
        """Return our chance in a game that stands at `scores`, averaged over every box."""
        dealer, pone = scores if self.view.dealer else reversed(scores)
        # These two are [dealer's gain, pone's gain]: the dealer's chance.
        after_box = after_show[dealer:, pone:][: _GAIN_LIMIT + SHOW_SCORES - 1, :_GAIN_LIMIT]
        before_box = sliding_window_view(after_box, SHOW_SCORES, axis=0) @ self._box // ODDS_SCALE
        by_gains = before_box if self.view.dealer else CERTAIN - before_box.T  # [ours, theirs]
        our_gain = np.minimum(mine + self._our_show, _GAIN_LIMIT - 1)
        their_gain = np.minimum(theirs + their_show, _GAIN_LIMIT - 1)
        chances: Ints = by_gains[our_gain, their_gain]
        # A player who pegs out wins before any show.
        chances[mine >= GAME_HOLE - scores[0]] = CERTAIN
        chances[theirs >= GAME_HOLE - scores[1]] = 0
        return chances


def rank_plays(view: View, work: int = WORK) -> list[MoveValue]:
    """Return the value of each playable card, with the best first."""
    return PlaySearch(view, work).values


def in_order(view: View, values: list[MoveValue]) -> list[MoveValue]:
    """Return the values of cards with the best first. A sure win is never traded for points."""
    return sorted(
        values, key=lambda each: (wins_at_once(view, each.cards[0]), each.rank_key), reverse=True
    )


def wins_at_once(view: View, card: Card) -> bool:
    return view.scores[0] + total(score_play((*view.pile, card))) >= GAME_HOLE


def _followed(ply: Ply, wins: Ints, skunk_lines: Ints, points: Ints) -> Flags:
    """Return [history]: whether the search follows it.

    It follows every card of the opponent's, but only the best of ours.
    """
    followed = ply.branch >= THEIR_BRANCH
    ours = np.flatnonzero(~followed)
    worth = wins + (skunk_lines >> skunks.SHIFT) + POINT * points
    # Sort our choices by parent, and then best first. The first under each parent is followed.
    ours = ours[np.lexsort((-worth[ours], ply.parent_history[ours]))]
    is_first = np.diff(ply.parent_history[ours], prepend=-1) > 0
    followed[ours[is_first]] = True
    return followed
