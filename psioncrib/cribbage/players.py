"""The computer players, at three levels of strength: beginner, club and expert.

A move depends only on the level, the seed and the `View` (what that player can see).
"""

from typing import Protocol

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.events import Count, Move, Play, Throw
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.rules import Level
from psioncrib.cribbage.strategy.beginner import Beginner
from psioncrib.cribbage.strategy.club import Club
from psioncrib.cribbage.strategy.expert import Expert
from psioncrib.cribbage.view import View


class Player(Protocol):
    """Anything that chooses moves: one of the three levels, or another program."""

    def throw(self, view: View) -> tuple[Card, Card]: ...

    def play(self, view: View) -> Card: ...


def make_player(level: Level, seed: int) -> Player:
    if level is Level.BEGINNER:
        return Beginner(seed)
    return Club() if level is Level.CLUB else Expert()


def choose_move(player: Player, view: View) -> Move:
    return Throw(player.throw(view)) if view.starter is None else Play(player.play(view))


def next_move(player: Player, game: Game) -> Move:
    """Return the move that `player` makes for the seat whose turn it is. It never miscounts."""
    return Count() if game.phase is Phase.SHOW else choose_move(player, game.view(game.turn))
