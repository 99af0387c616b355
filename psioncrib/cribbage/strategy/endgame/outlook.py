"""The board as one player sees it: its rough chance at each stage of a deal."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from psioncrib.cribbage.hands import SHOW_SCORES, Ints
from psioncrib.cribbage.rules import GAME_HOLE, Rules
from psioncrib.cribbage.strategy.endgame.priors import show_odds, unknown_box
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, ODDS_SCALE
from psioncrib.cribbage.strategy.tables import load

NEAR = 24  # Within this many holes of the game hole, players play to win and not for points.
GAINS = 20  # The tables cover pegging of up to this many points, less one, for each player.
# The points that one card pegs: their odds, in 256ths
_A_CARD = {0: 172, 1: 28, 2: 40, 3: 10, 4: 3, 6: 3}


def is_near(scores: tuple[int, int]) -> bool:
    """Return whether either player is within NEAR holes of winning."""
    return max(scores) >= GAME_HOLE - NEAR


class Outlook:
    """One player's rough chance of winning, by what each side goes on to peg from `scores`.

    The player is called "it" here, and its own score is first.
    """

    def __init__(self, rules: Rules, dealer: bool, scores: tuple[int, int]) -> None:
        self.rules = rules
        self.dealer = dealer
        self.needs = GAME_HOLE - scores[0], GAME_HOLE - scores[1]
        first, second = scores if dealer else scores[::-1]
        # [dealer's gain, pone's gain]: the dealer's chance
        self.after_show = load(rules).board.after_show[first:, second:]

    @cached_property
    def after_play(self) -> Ints:
        """Its chance, as [its pegging, the other's, its hand]. It wins if both peg out."""
        reach = self.after_show[: GAINS + 2 * SHOW_SCORES, : GAINS + SHOW_SCORES]
        dealers = (
            sliding_window_view(reach, SHOW_SCORES, axis=0) @ unknown_box(self.rules) // ODDS_SCALE
        )
        its = (
            dealers[: GAINS + SHOW_SCORES]
            if self.dealer
            else CERTAIN - dealers[: GAINS + SHOW_SCORES].T
        )
        other = show_odds(self.rules, int(not self.dealer))
        shown = sliding_window_view(its, SHOW_SCORES, axis=1)[:, :GAINS] @ other // ODDS_SCALE
        return self._decided(sliding_window_view(shown, SHOW_SCORES, axis=0)[:GAINS])

    def in_play(self, cards: Ints, moves: bool, its: Ints, others: Ints, hand: Ints) -> Ints:
        """Return its chance with `cards` left to play in both hands together.

        `moves` is whether it plays next. `its` and `others` are the points that each player has
        pegged, and `hand` is what its hand will count in the show.
        """
        its, others = np.minimum(its, GAINS - 1), np.minimum(others, GAINS - 1)
        places = (((2 * cards + moves) * GAINS + its) * GAINS + others) * SHOW_SCORES + hand
        return self._stages.take(places)

    @cached_property
    def _stages(self) -> Ints:
        stages = [[self.after_play] * 2]
        for cards in range(1, 8):
            stages.append(
                [self._before_card(stages[-1][1 - moves], moves, cards) for moves in (0, 1)]
            )
        return np.array(stages)

    def _before_card(self, after: Ints, moves: int, cards: int) -> Ints:
        chances = np.zeros_like(after)
        for_last_card = 1 if cards == 1 else 0
        for points, odds in _A_CARD.items():
            gains = np.minimum(np.arange(GAINS) + points + for_last_card, GAINS - 1)
            chances += odds * after.take(gains, axis=1 - moves)
        return self._decided(chances >> 8)

    def _decided(self, chances: Ints) -> Ints:
        """Return a copy of `chances` with a win or a loss wherever a player has pegged out."""
        chances = chances.copy()
        chances[:, self.needs[1] :] = 0
        chances[self.needs[0] :] = CERTAIN
        return chances


outlook = lru_cache(maxsize=8)(Outlook)
