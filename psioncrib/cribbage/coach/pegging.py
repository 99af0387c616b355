"""The analysis of a position in the play. A *line* is one way in which the play may go on."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from psioncrib.cribbage.cards import DECK
from psioncrib.cribbage.coach.continuations import Continuations
from psioncrib.cribbage.coach.pegging_reasons import pegging_reasons
from psioncrib.cribbage.coach.reasons import Reason, Stake
from psioncrib.cribbage.hands import Ints
from psioncrib.cribbage.strategy.fixed_point import CERTAIN
from psioncrib.cribbage.strategy.search import PlaySearch, in_order
from psioncrib.cribbage.strategy.values import Endings, MoveValue, ending_tables, endings
from psioncrib.cribbage.view import View


class PlayAnalysis:
    """The values of the playable cards, best first. An unknown starter is averaged over."""

    def __init__(self, view: View) -> None:
        self.view = view
        self._searches = [(share, PlaySearch(each)) for share, each in _with_starters(view)]
        # Each card has its mean points, chance of winning and skunks, over the starters.
        sums = {card: np.zeros(3) for card in sorted(view.playable, reverse=True)}
        for share, search in self._searches:
            for value in search.values:
                sums[value.cards[0]] += share * np.array([value.points, value.chance, value.skunks])
        values = [MoveValue((card,), *figures.tolist()) for card, figures in sums.items()]
        self.values: Sequence[MoveValue] = in_order(view, values)

    def endings(self, move: MoveValue) -> Endings:
        """Return the chances that the game ends in this deal, if we play this card."""
        return endings(self._chances(move, (0, 0), ending_tables()), dealer=self.view.dealer)

    def chance_with(self, move: MoveValue, extra: tuple[int, int]) -> float:
        """Return a card's chance of winning, if we and they each pegged so many more points."""
        return self._chances(move, extra, [None])[0]

    def gains(self, move: MoveValue) -> tuple[float, float]:
        """Return the mean points that we and they peg, from this card on."""
        play = Continuations(self._searches, move.cards[0], Stake.POINTS)
        return play.pegging(ours=True), play.pegging(ours=False)

    def reasons(self, best: MoveValue, other: MoveValue, stake: Stake) -> list[Reason]:
        first, second = (
            Continuations(self._searches, move.cards[0], stake) for move in (best, other)
        )
        return pegging_reasons(self.view, first, second)

    def _chances(
        self, move: MoveValue, extra: tuple[int, int], tables: Iterable[Ints | None]
    ) -> list[float]:
        """Return a card's chance of winning under each table, with `extra` points pegged.

        A table gives the dealer's chance by the scores after the show. None stands for the usual
        table, in which the game goes on to later deals.
        """
        found = []  # [starter][table]
        for share, search in self._searches:
            lines = search.lines_after(move.cards[0])
            mine = np.where(lines.ours, lines.pegged, 0).sum(axis=0)  # [line]
            theirs = lines.pegged.sum(axis=0) - mine
            ends = mine + extra[0], theirs + extra[1], lines.their_show
            wins = [search.chances(*ends, after_show) for after_show in tables]
            found.append(share * np.average(wins, axis=1, weights=lines.weights) / CERTAIN)
        return [float(chance) for chance in np.sum(found, axis=0)]


def _with_starters(view: View) -> list[tuple[float, View]]:
    """Return the chance of each possible rank of starter, and the position with that starter."""
    if view.starter:
        return [(1.0, view)]
    unseen = sorted(set(DECK) - view.seen)
    views = []
    for rank in range(1, 14):
        cards = [card for card in unseen if card.rank == rank]
        if cards:
            starter = cards[rank % len(cards)]  # One card stands for its rank, and the suits vary.
            views.append((len(cards) / len(unseen), replace(view, starter=starter)))
    return views
