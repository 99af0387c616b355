"""The expert's tables. `python -m psioncrib.cribbage.strategy.build` makes them.

A comment such as [dealer, holding] names an array's axes. `dealer` is 1 for the dealer and 0 for
pone, a *holding* is the four ranks kept, and a *need* is the holes left to the game hole.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from psioncrib.cribbage.hands import Ints
from psioncrib.cribbage.rules import GAME_HOLE, Level, Rules
from psioncrib.cribbage.strategy.fixed_point import CERTAIN
from psioncrib.cribbage.strategy.positions import Piles, Policy
from psioncrib.errors import PsioncribError

FOLDER = Path(__file__).with_name("data")
VERSION = 1

PEGGING_SCALE = 1024  # The outcomes of pegging add up to this.
FACTOR_SCALE = 1024  # This factor in `Habits.elsewhere` changes nothing.
PEG_SCORES = 16  # Pegging is tabled from 0 to 15 points a player.
RACE_HOLES = 6  # Who pegs out first is tabled up to this many holes from the game hole.
SCORE_LIMIT = GAME_HOLE + 100  # No deal takes a player to this score.


@dataclass(frozen=True)
class Habits:
    """How often a player keeps or throws given cards when dealt them, out of ODDS_SCALE."""

    keeps: Ints  # [dealer, flush, holding]
    throws: Ints  # [dealer, set of two ranks]
    # [dealer, set of two ranks, rank], out of FACTOR_SCALE: the factor on a throw's odds when a
    # card is known to be elsewhere. People throw a six more readily if they lack sevens.
    elsewhere: Ints


@dataclass(frozen=True)
class Pegging:
    """How the play turns out for each holding, against the hands that the opponent keeps."""

    outcomes: Ints  # [dealer, holding, dealer's points, pone's points], out of PEGGING_SCALE
    # [dealer, holding, dealer's need - 1, pone's need - 1], out of CARD_SCALE: how often the
    # dealer is first when both peg what they need
    races: Ints

    def of(self, dealer: int, holdings: Ints | slice) -> "Pegging":
        """Return the entries of some holdings, with the first two axes made one."""
        return Pegging(self.outcomes[dealer, holdings], self.races[dealer, holdings])

    def dealer_first(self, dealer_needs: int, pone_needs: int) -> Ints:
        """Return the entries of `races` for these needs, or for the nearest that are tabled."""
        return self.races[..., min(dealer_needs, RACE_HOLES) - 1, min(pone_needs, RACE_HOLES) - 1]

    def dealer_lead(self) -> NDArray[np.float64]:
        """Return the mean of the dealer's points less pone's."""
        lead = np.subtract.outer(np.arange(PEG_SCORES), np.arange(PEG_SCORES))
        means: NDArray[np.float64] = (self.outcomes * lead).sum(axis=(-2, -1)) / PEGGING_SCALE
        return means


@dataclass(frozen=True)
class Board:
    """The chance of winning from each pair of scores."""

    chances: Ints  # [dealer's score, pone's score]: the dealer's, before the deal

    @cached_property
    def after_show(self) -> Ints:
        """The dealer's chance, as [dealer's score, pone's score] after the show.

        The scores include every hand and the box in full, so they may be past the game hole.
        """
        chances = np.zeros((SCORE_LIMIT, SCORE_LIMIT), np.int64)
        chances[GAME_HOLE:, :GAME_HOLE] = CERTAIN  # Pone counts first, so wins if both get there.
        chances[:GAME_HOLE, :GAME_HOLE] = CERTAIN - self.chances.T  # The deal passes to pone.
        return chances

    def chance(self, scores: tuple[int, int], *, dealer: bool) -> float:
        """Return the chance of the player whose score is first, before a deal."""
        mine, theirs = scores
        if dealer:
            return int(self.chances[mine, theirs]) / CERTAIN
        return 1 - int(self.chances[theirs, mine]) / CERTAIN


@dataclass(frozen=True)
class Tables:
    """All the stored tables for one rule set and one level of opponent."""

    piles: Piles
    policy: Policy
    habits: Habits
    pegging: Pegging
    board: Board


@cache
def load_play() -> tuple[Piles, Policy]:
    """Return the tables that both rule sets share. They depend on who leads, not who deals."""
    arrays = _read("play")
    piles = Piles(arrays["following"], arrays["points"], arrays["room"])
    return piles, Policy(arrays["blocks"], arrays["rows"])


def load(rules: Rules, opponent: Level = Level.EXPERT) -> Tables:
    """Return the tables. Only `habits` and `pegging` depend on the opponent's level."""
    return _load(rules, opponent)


@cache
def _load(rules: Rules, opponent: Level) -> Tables:
    is_expert = opponent is Level.EXPERT
    arrays = _read(rules.value if is_expert else f"{rules}-{opponent}")
    return Tables(
        *load_play(),
        Habits(arrays["keeps"], arrays["throws"], arrays["elsewhere"]),
        Pegging(arrays["outcomes"], arrays["races"]),
        Board(arrays["chances"]) if is_expert else load(rules).board,
    )


def _read(name: str) -> dict[str, Ints]:
    path = FOLDER / f"{name}.npz"
    with np.load(path) as stored:
        arrays = dict(stored)
    if arrays.pop("version") != VERSION:
        raise PsioncribError(f"{path}: made for another version of psioncrib; install it again")
    return arrays
