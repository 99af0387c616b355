"""Values each playable card by searching to the end of the play.

All the hands that the other player may hold are played out at once, a card at a time. A *line* is
one such hand with one order of play. The other player follows a model that sees only its own cards.
We try every card, but our later choices are made once for each *history* (the sequence of cards
that we have seen), never for each hidden hand.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.hands import (
    SHOW_SCORES,
    Flags,
    Ints,
    count_ranks,
    numbers,
    points_by_starter,
)
from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.cribbage.scoring import score_play, total
from psioncrib.cribbage.strategy import ranksets, skunks
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, ODDS_SCALE, POINT, sum_by_bin
from psioncrib.cribbage.strategy.inference import likely_hands
from psioncrib.cribbage.strategy.opponent import OpponentModel
from psioncrib.cribbage.strategy.positions import Positions, nonzero_shares, split_weights
from psioncrib.cribbage.strategy.ranksets import COPIES, NO_RANK, RANK, SIZE
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.throwing import box_odds
from psioncrib.cribbage.strategy.values import MoveValue
from psioncrib.cribbage.view import View

WORK = 2048  # The most lines of play by the other hand, for each order of our own cards
_REACH = 64  # No player gains this many points from the play and a hand.
# A branch is 0-12 for a rank of ours, 13-25 for a rank of theirs, or this number once we have no
# choice left.
_FORCED = 26


class _Level(NamedTuple):
    """One more card in every line of play."""

    parent: Ints  # [history]: the history that it extends
    branch: Ints  # [history]: the card that extends it
    rows: Ints  # [line]: the line that it extends
    pile: Ints  # [line]: the pile before the card. The next three are by line too.
    rank: Ints
    ours: Flags
    pegged: Ints


class Lines(NamedTuple):
    """The ways in which the play goes after one of our cards, if we go on as the search would.

    `weights` and `their_show` are [line], and the other arrays are [card of the play, line].
    """

    weights: Ints
    their_show: Ints
    pile: Ints  # The state of the pile before the card
    rank: Ints
    ours: Flags
    pegged: Ints  # What the card pegs, with any go. Nothing is pegged once the game is over.


class PlaySearch:
    """The search of one position. `values` has each playable card, with the best first."""

    def __init__(self, view: View, work: int = WORK) -> None:
        self.view = view
        self._levels: list[_Level] = []
        self._play_out(work)
        chances = self.chances(*self._ends)
        self._races = skunks.equivalent_games(
            view.scores, int(self._weights @ chances // self._weights.sum())
        )
        figures = chances, self.skunk_lines(*self._ends), self._ends[0] - self._ends[1]
        size = len(self._levels[-1].parent)
        sums = [sum_by_bin(self._history, self._weights * each, size) for each in figures]
        self._followed: list[Flags] = []  # For each level but the first: the histories that count
        for level in reversed(self._levels[1:]):
            followed, size = _followed(level, *sums), int(level.parent[-1]) + 1
            sums = [sum_by_bin(level.parent, np.where(followed, each, 0), size) for each in sums]
            self._followed.insert(0, followed)
        ranks = self._levels[0].branch.tolist()
        values = []
        for card in sorted(view.playable, reverse=True):
            wins, lines, net = (int(each[ranks.index(card.rank - 1)]) / work for each in sums)
            values.append(MoveValue((card,), net, wins / CERTAIN, lines / CERTAIN))
        self.values = in_order(view, values)

    def lines_after(self, card: Card) -> Lines:
        """Return the lines of play that make up this card's value."""
        reached = self._levels[0].branch == card.rank - 1
        for level, followed in zip(self._levels[1:], self._followed, strict=True):
            reached = reached[level.parent] & followed
        last = np.flatnonzero(reached[self._history])
        rows: Ints = last
        cards = []
        for level in reversed(self._levels):
            cards.append((level.pile[rows], level.rank[rows], level.ours[rows], level.pegged[rows]))
            rows = level.rows[rows]
        columns = (np.array(column) for column in zip(*reversed(cards), strict=True))
        return Lines(self._weights[last], self._ends[2][last], *columns)

    def chances(
        self, mine: Ints, theirs: Ints, their_show: Ints, after_show: Ints | None = None
    ) -> Ints:
        """Return our chance of winning if the play ends with these points pegged."""
        if after_show is None:
            after_show = load(self.view.rules).board.after_show
        return self._chances(self.view.scores, after_show, mine, theirs, their_show)

    def skunk_lines(self, mine: Ints, theirs: Ints, their_show: Ints) -> Ints:
        """Return the skunk lines that the loser misses if the play ends with these points."""
        lines, after_show = np.zeros(mine.shape, np.int64), load(self.view.rules).board.after_show
        for scores, losing in self._races:
            reached = self._chances(scores, after_show, mine, theirs, their_show)
            if losing:
                # Pegging stops at the real game hole, so if we reached the line, we did so first.
                reached[mine >= GAME_HOLE - scores[0]] = CERTAIN
                reached -= CERTAIN
            lines += reached
        return lines

    @cached_property
    def our_show(self) -> int:
        assert self.view.starter is not None
        by_starter = points_by_starter(numbers(self.view.kept)[None, :])[0]
        return int(by_starter[numbers([self.view.starter])[0]])

    @cached_property
    def _box(self) -> Ints:
        odds: Ints = box_odds(self.view, numbers(self.view.discarded)[None, :])[0, 0]
        return odds

    def _chances(
        self, scores: tuple[int, int], after_show: Ints, mine: Ints, theirs: Ints, their_show: Ints
    ) -> Ints:
        """Return our chance in a game that stands at `scores`, averaged over every box."""
        dealer, pone = scores if self.view.dealer else reversed(scores)
        reach = after_show[dealer:, pone:][: _REACH + SHOW_SCORES - 1, :_REACH]
        dealers = sliding_window_view(reach, SHOW_SCORES, axis=0) @ self._box // ODDS_SCALE
        ours = dealers if self.view.dealer else CERTAIN - dealers.T
        gains = (
            np.minimum(each, _REACH - 1) for each in (mine + self.our_show, theirs + their_show)
        )
        chances: Ints = ours[tuple(gains)]
        chances[mine >= GAME_HOLE - scores[0]] = CERTAIN
        chances[theirs >= GAME_HOLE - scores[1]] = 0
        return chances

    def _play_out(self, work: int) -> None:
        """Fill in the levels, and each finished line's history, weight and points."""
        view, piles = self.view, load(self.view.rules).piles
        hands, opponent = likely_hands(view, work), OpponentModel(view)
        pile = 0
        for card in view.pile:
            pile = int(piles.following[pile, card.rank - 1])
        held = ranksets.number(count_ranks(numbers(view.hand) // 4))
        positions = Positions.start(held[None], hands.held, pile)
        hand, weights = np.arange(len(hands.held)), hands.weights
        history: Ints = np.zeros_like(hand)
        mine, theirs = history, history
        my_need, their_need = (GAME_HOLE - score for score in view.scores)
        before, face_up = (
            opponent.gains[-1],
            count_ranks(numbers(view.seen - {*view.discarded}) // 4),
        )

        def seen_by_them() -> Ints:
            seen: Ints = face_up + COPIES[hands.held[whose]] - COPIES[turn.waiter]
            return seen

        for ply in range(len(view.hand) + int(SIZE[hands.held[0]])):
            ours, others = np.flatnonzero(positions.mine), np.flatnonzero(~positions.mine)
            shares = np.empty((len(hand), ranksets.SLOTS), np.int64)
            turn, whose = positions.take(others), hand.take(others)
            gains = theirs.take(others) + before[0], mine.take(others) + before[1]
            odds = opponent.odds(turn, gains, hands.points.take(whose), seen_by_them)
            shares[others] = split_weights(weights.take(others), odds, whose, ply)
            shares[ours] = np.where(positions.take(ours).fits(piles), weights[ours, None], 0)
            rows, slots, weights = nonzero_shares(shares)
            movers = positions.take(rows)
            hand, mine, theirs = hand.take(rows), mine.take(rows), theirs.take(rows)
            rank = RANK.take(ranksets.SLOTS * movers.mover + slots)
            history, parent, branch = _extended(history.take(rows), movers, rank, first=ply == 0)
            positions, pegged = movers.play(piles, slots)
            pegged = np.where((mine < my_need) & (theirs < their_need), pegged, 0)
            ours_pegged = np.where(movers.mine, pegged, 0)
            mine, theirs = mine + ours_pegged, theirs + pegged - ours_pegged
            self._levels.append(
                _Level(parent, branch, rows, movers.pile, rank, movers.mine, pegged)
            )
        self._history, self._weights = history, weights
        self._ends = mine, theirs, hands.points.take(hand)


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


def _extended(history: Ints, movers: Positions, rank: Ints, *, first: bool) -> tuple[Ints, ...]:
    """Return each line's history after one more card, and each new history's parent and branch."""
    branch = rank + np.where(movers.mine, 0, 13)
    if not first:
        held = np.where(movers.mine, movers.mover, movers.waiter)
        branch[RANK[:, 1].take(held) == NO_RANK] = _FORCED
    keys = history * (_FORCED + 1) + branch
    used = np.zeros(int(keys.max()) + 1, bool)
    used[keys] = True
    return used.cumsum().take(keys) - 1, *np.divmod(np.flatnonzero(used), _FORCED + 1)


def _followed(level: _Level, wins: Ints, lines: Ints, net: Ints) -> Flags:
    """Return which histories count: all of the opponent's branches, and the best of ours."""
    followed = level.branch >= 13
    ours = np.flatnonzero(~followed)
    worth = wins + (lines >> skunks.SHIFT) + POINT * net
    ours = ours[np.lexsort((-worth[ours], level.parent[ours]))]
    followed[ours[np.diff(level.parent[ours], prepend=-1) > 0]] = True
    return followed
