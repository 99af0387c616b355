"""What the player's decisions cost, in one game and over many.

A decision's *cost* is the chance of winning that it gave up, compared with the best move. Club and
Expert are the two stronger computer players.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from psioncrib.cribbage.rules import Level
from psioncrib.game.scene import YOU
from psioncrib.game.storage.file_access import FileAccess
from psioncrib.game.storage.saved_game import SavedGame, load_game

SKILLS = {"throw": "Throwing", "play": "Pegging", "count": "Counting"}  # By kind of decision
BARS = 30  # The most bars in a plot


class CostTotal(NamedTuple):
    """A number of decisions, and the chance of winning and the points that they gave up."""

    decisions: int = 0
    chance: float = 0.0
    points: float = 0.0
    # The chance of winning that the Club and Expert opponents would lose in the same positions
    club: float = 0.0
    expert: float = 0.0

    @property
    def mean(self) -> float | None:
        """The chance of winning given up per decision."""
        return self.chance / self.decisions if self.decisions else None

    @property
    def mean_text(self) -> str:
        return "-" if self.mean is None else f"{self.mean:.2%}"

    @property
    def level_means(self) -> dict[str, float | None]:
        """The chance of winning that each of those opponents would lose per decision, by name."""
        sums = {"club": self.club, "expert": self.expert}
        return {
            name: each / self.decisions if self.decisions else None for name, each in sums.items()
        }


class GameCosts(NamedTuple):
    """The analysis of the player's decisions in one game, leaving out those made with a hint."""

    totals: dict[str, CostTotal]  # By kind of decision
    errors: dict[int, int]  # The chance lost by each costly move, in 1,000ths, by move number


def add_up(totals: Sequence[CostTotal]) -> CostTotal:
    return CostTotal(*map(sum, zip(*totals, strict=True)))


def by_skill(games: Sequence[GameCosts]) -> dict[str, list[CostTotal]]:
    return {kind: [game.totals[kind] for game in games] for kind in SKILLS}


def in_stretches(games: Sequence[CostTotal]) -> list[CostTotal]:
    """Split the games into nearly equal runs, one for each bar of a plot, and add up each."""
    count = min(len(games), BARS)
    ends = [len(games) * number // max(count, 1) for number in range(count + 1)]
    return [add_up(games[start:end]) for start, end in pairwise(ends)]


def analyse_in_steps(save: SavedGame | None) -> Iterator[GameCosts | None]:
    """Yield None after each decision, so that a key need not wait, and then the game's costs."""
    from psioncrib.cribbage import review  # NumPy would delay the first frame.

    costs = GameCosts(dict.fromkeys(SKILLS, CostTotal()), {})
    if save is None:
        yield costs
        return
    for decision, view in review.decisions_of(save.game(), YOU, save.level):
        yield None
        if decision.number not in save.hinted:
            club = expert = 0.0  # Neither level ever miscounts.
            if decision.kind != "count":
                club, expert = (review.cost_of(each, view) for each in (Level.CLUB, Level.EXPERT))
            one = CostTotal(1, decision.cost, decision.points, club, expert)
            costs.totals[decision.kind] = add_up([costs.totals[decision.kind], one])
            if decision.costly:
                costs.errors[decision.number] = round(decision.cost * 1000)
            yield None
    yield costs


def analyse_file(path: Path) -> GameCosts:
    """Return the costs of a stored game. A game that cannot be read has no decisions."""
    return next(filter(None, analyse_in_steps(FileAccess(None).read(path, load_game))))
