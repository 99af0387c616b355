"""The expert's tables. `python -m psioncrib.cribbage.strategy.build` makes them."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from psioncrib.cribbage.hands import Ints
from psioncrib.cribbage.rules import GAME_HOLE, Rules
from psioncrib.cribbage.strategy.exact import CERTAIN
from psioncrib.cribbage.strategy.ranksets import BY_SIZE
from psioncrib.errors import PsioncribError

FOLDER = Path(__file__).with_name("data")
VERSION = 1

ODDS = 16  # The odds of a player's cards add up to this.
PEGS = 16  # Pegging is tabled from 0 to 15 points a player.
RACE = 6  # Who pegs out first is tabled up to this many holes from home.
FORCED = len(BY_SIZE[1])  # The rows at the start of `Policy.odds`, for a last card
_OVERRUN = 100  # No deal takes a player this far past the game hole.


@dataclass(frozen=True)
class Piles:
    """The play as a state machine. A state is the count, and the cards that can still score."""

    following: Ints  # [state, rank]; state 0 is the empty pile
    points: Ints  # [state, rank], without any go
    room: Ints  # [state]: 31 less the count


@dataclass(frozen=True)
class Policy:
    """How a good player pegs for points, seeing only the pile and its own cards."""

    blocks: Ints  # Rows of (cards held, cards that the other holds, pile state)
    odds: Ints  # [row, slot]; a block has a row for each rank set of the size held

    @cached_property
    def starts(self) -> Ints:
        """[pile state, cards held, cards that the other holds]: the block's first row."""
        held, other, state = self.blocks.T
        lengths = np.array([len(sets) for sets in BY_SIZE])[held]
        starts = np.zeros((int(state.max()) + 2, 5, 5), np.int32)
        starts[state, held, other] = FORCED + lengths.cumsum() - lengths
        return starts


@dataclass(frozen=True)
class Habits:
    """How often a good player keeps or throws given cards when dealt them, out of WHOLE."""

    keeps: Ints  # [dealer, flush, holding]
    throws: Ints  # [dealer, set of two ranks]


@dataclass(frozen=True)
class Pegging:
    """How the play turns out for each holding, against the hands that good players keep."""

    outcomes: Ints  # [dealer, holding, dealer's points, pone's points], out of WHOLE
    # [dealer, holding, dealer's need - 1, pone's need - 1], out of ODDS: how often the dealer is
    # first when both peg what they need
    races: Ints


@dataclass(frozen=True)
class Board:
    chances: Ints  # [dealer's score, pone's score]: the dealer's, before the deal

    @cached_property
    def after_show(self) -> Ints:
        """The dealer's chance by the scores that a show would reach if it never stopped."""
        chances = np.zeros((GAME_HOLE + _OVERRUN,) * 2, np.int64)
        chances[GAME_HOLE:, :GAME_HOLE] = CERTAIN  # Pone counts first, so wins if both get there.
        chances[:GAME_HOLE, :GAME_HOLE] = CERTAIN - self.chances.T
        return chances

    def chance(self, scores: tuple[int, int], *, dealer: bool) -> float:
        """The chance of the player whose score is first, before a deal."""
        mine, theirs = scores
        if dealer:
            return int(self.chances[mine, theirs]) / CERTAIN
        return 1 - int(self.chances[theirs, mine]) / CERTAIN


@dataclass(frozen=True)
class Tables:
    piles: Piles
    policy: Policy
    habits: Habits
    pegging: Pegging
    board: Board


@cache
def load(rules: Rules) -> Tables:
    arrays = _read(rules.value)
    return Tables(
        Piles(**_read("piles")),
        Policy(arrays["blocks"], arrays["odds"]),
        Habits(arrays["keeps"], arrays["throws"]),
        Pegging(arrays["outcomes"], arrays["races"]),
        Board(arrays["chances"]),
    )


def _read(name: str) -> dict[str, Ints]:
    path = FOLDER / f"{name}.npz"
    with np.load(path) as stored:
        arrays = dict(stored)
    if arrays.pop("version") != VERSION:
        raise PsioncribError(f"{path}: made for another version of psioncrib; install it again")
    return arrays
