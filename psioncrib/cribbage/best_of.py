"""A match of several games. A skunk counts double, and the loser of a game deals first.

A *skunk* is a loss with 90 points or fewer. A *seat* is a player's number, 0 or 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from psioncrib.cribbage.rules import GAME_HOLE, skunks

LENGTHS = range(3, 100, 2)  # The numbers of games that a match may be the best of


@dataclass(frozen=True)
class MatchScore:
    """The games that each seat has won so far, in a match of at most `best_of` games."""

    best_of: int
    won: tuple[int, int] = (0, 0)  # Games, by seat
    practice: bool = False  # True if any of its games was left out of the statistics

    @property
    def target(self) -> int:
        return self.best_of // 2 + 1

    @property
    def winner(self) -> int | None:
        return next((seat for seat, won in enumerate(self.won) if won >= self.target), None)

    def after(self, scores: Sequence[int], *, practice: bool = False) -> "MatchScore":
        """Return the score of the match once a game has ended with these scores."""
        worth = 2 if skunks(min(scores)) else 1
        won = list(self.won)
        won[scores.index(GAME_HOLE)] += worth
        return MatchScore(self.best_of, (won[0], won[1]), self.practice or practice)
