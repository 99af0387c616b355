"""A match of several games. A skunk counts double, and the loser of a game deals first."""

from collections.abc import Sequence
from typing import NamedTuple

from psioncrib.cribbage.rules import GAME_HOLE, skunks

LENGTHS = range(3, 100, 2)


class Standing(NamedTuple):
    best_of: int
    won: tuple[int, int] = (0, 0)  # By seat
    practice: bool = False  # One of its games was

    @property
    def target(self) -> int:
        return self.best_of // 2 + 1

    @property
    def winner(self) -> int | None:
        return next((seat for seat, won in enumerate(self.won) if won >= self.target), None)

    def after(self, scores: Sequence[int], *, practice: bool = False) -> "Standing":
        """Once a game has ended with these scores."""
        worth = 2 if skunks(min(scores)) else 1
        first, second = (won + worth * (scores[n] == GAME_HOLE) for n, won in enumerate(self.won))
        return Standing(self.best_of, (first, second), self.practice or practice)
