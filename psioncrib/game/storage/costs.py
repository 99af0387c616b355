"""What a player's decisions have cost, in a game and over many."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

SKILLS = {"throw": "Throwing", "play": "Pegging", "count": "Counting"}  # By kind of decision
BARS = 30  # In a plot


class Spent(NamedTuple):
    """On some decisions of one kind."""

    decisions: int = 0
    chance: float = 0.0
    points: float = 0.0

    @property
    def each(self) -> float | None:
        """The chance of winning that was given up at a decision."""
        return self.chance / self.decisions if self.decisions else None

    @property
    def words(self) -> str:
        return "-" if self.each is None else f"{self.each:.2%}"


class Costs(NamedTuple):
    """Of one game, less the decisions that were hinted."""

    spent: Sequence[Spent] = (Spent(),) * len(SKILLS)  # In the order of SKILLS
    errors: Sequence[int] = ()  # The moves that were costly
    losses: Sequence[int] = ()  # The chance that each of those gave up, in 1,000ths


def added(parts: Sequence[Spent]) -> Spent:
    return Spent(*map(sum, zip(*parts, strict=True)))


def by_skill(games: Sequence[Costs]) -> dict[str, list[Spent]]:
    return {kind: [game.spent[place] for game in games] for place, kind in enumerate(SKILLS)}


def in_stretches(games: Sequence[Spent]) -> list[Spent]:
    """Runs of games, as near equal as can be, each added up. They are the bars of a plot."""
    count = min(len(games), BARS)
    ends = [len(games) * number // max(count, 1) for number in range(count + 1)]
    return [added(games[start:end]) for start, end in pairwise(ends)]
