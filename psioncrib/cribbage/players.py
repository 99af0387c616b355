"""The three levels. A move depends on the level, the seed and the view, and on nothing else."""

from typing import Protocol

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.rules import Level
from psioncrib.cribbage.strategy.beginner import Beginner
from psioncrib.cribbage.strategy.club import Club
from psioncrib.cribbage.view import View


class Player(Protocol):
    def throw(self, view: View) -> tuple[Card, Card]: ...

    def play(self, view: View) -> Card: ...


def make_player(level: Level, seed: int) -> Player:
    return Beginner(seed) if level is Level.BEGINNER else Club()
