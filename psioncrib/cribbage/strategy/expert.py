"""The expert, who makes the move with the best chance of winning the game."""

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.strategy.search import rank_plays
from psioncrib.cribbage.strategy.throwing import rank_throws
from psioncrib.cribbage.view import View


class Expert:
    """The strongest of the three computer players."""

    def throw(self, view: View) -> tuple[Card, Card]:
        first, second = rank_throws(view)[0].cards
        return first, second

    def play(self, view: View) -> Card:
        if view.forced:
            return max(view.playable)
        return rank_plays(view)[0].cards[0]
