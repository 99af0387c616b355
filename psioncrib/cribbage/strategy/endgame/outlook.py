"""The board as one player sees it: its rough chance of winning at each stage of a deal.

A *show* is what a hand or box counts after the play. A *gain* is the points that a player adds in
this deal. A comment such as [own gain, other's gain] names an array's axes.
"""

from functools import cached_property, lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from psioncrib.cribbage.hands import SHOW_SCORES, Ints
from psioncrib.cribbage.rules import GAME_HOLE, Rules
from psioncrib.cribbage.strategy.endgame.priors import show_odds, unknown_box
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, ODDS_SCALE
from psioncrib.cribbage.strategy.tables import load

NEAR = 24  # Within this many holes of the game hole, players play to win and not for points.
_GAINS = 20  # The tables cover pegging of 0 to 19 points for each player.
# The points that a typical card pegs, and their odds in 256ths
_CARD_POINTS = {0: 172, 1: 28, 2: 40, 3: 10, 4: 3, 6: 3}


def is_near(scores: tuple[int, int]) -> bool:
    """Return whether either player is within NEAR holes of winning."""
    return max(scores) >= GAME_HOLE - NEAR


class Outlook:
    """One player's rough chance of winning, by what each side goes on to peg from `scores`.

    The player's own score is first. The other hand and the box are taken to be typical ones.
    """

    def __init__(self, rules: Rules, dealer: bool, scores: tuple[int, int]) -> None:
        self.rules = rules
        self.dealer = dealer
        self.needs = GAME_HOLE - scores[0], GAME_HOLE - scores[1]
        dealer_score, pone_score = scores if dealer else scores[::-1]
        # [dealer's gain, pone's gain]: the dealer's chance
        self.after_show = load(rules).board.after_show[dealer_score:, pone_score:]

    @cached_property
    def after_play(self) -> Ints:
        """The player's chance, as [own pegging, other's pegging, own show].

        If both players peg out, this table gives a win.
        """
        # Multiplying a sliding window by the odds of each score averages the chance over those
        # scores.
        most = _GAINS + SHOW_SCORES
        after_box = self.after_show[: most + SHOW_SCORES, :most]
        windows = sliding_window_view(after_box, SHOW_SCORES, axis=0)
        before_box = (windows @ unknown_box(self.rules) // ODDS_SCALE)[:most]
        by_gains = before_box if self.dealer else CERTAIN - before_box.T  # [own gain, other's gain]
        windows = sliding_window_view(by_gains, SHOW_SCORES, axis=1)[:, :_GAINS]
        other_show = show_odds(self.rules, int(not self.dealer))
        by_other_pegging = windows @ other_show // ODDS_SCALE  # [own gain, other's pegging]
        chances = sliding_window_view(by_other_pegging, SHOW_SCORES, axis=0)[:_GAINS]
        return self._with_pegging_out(chances)

    def in_play(self, cards: Ints, moves: bool, own: Ints, others: Ints, show: Ints) -> Ints:
        """Return the player's chance with `cards` left to play in both hands together.

        `moves` is whether the player is next. `own` and `others` are the points that each has
        pegged, and `show` is what the player's hand will count.
        """
        own, others = np.minimum(own, _GAINS - 1), np.minimum(others, _GAINS - 1)
        # This is _stages[cards, moves, own, others, show], by a flat index, which is faster.
        places = (((2 * cards + moves) * _GAINS + own) * _GAINS + others) * SHOW_SCORES + show
        return self._stages.take(places)

    @cached_property
    def _stages(self) -> Ints:
        """The player's chance, as [cards left, 1 if on turn, own pegging, other's, own show]."""
        stages = [(self.after_play, self.after_play)]
        for cards in range(1, 8):
            then_waiting, then_moving = stages[-1]
            waiting = self._before_card(then_moving, own_card=False, is_last=cards == 1)
            moving = self._before_card(then_waiting, own_card=True, is_last=cards == 1)
            stages.append((waiting, moving))
        return np.array(stages)

    def _before_card(self, after: Ints, *, own_card: bool, is_last: bool) -> Ints:
        """Return the chances before a typical card is played, from those after it."""
        chances = np.zeros_like(after)
        for_last_card = 1 if is_last else 0
        for points, odds in _CARD_POINTS.items():
            gains = np.minimum(np.arange(_GAINS) + points + for_last_card, _GAINS - 1)
            chances += odds * after.take(gains, axis=0 if own_card else 1)
        return self._with_pegging_out(chances // 256)

    def _with_pegging_out(self, chances: Ints) -> Ints:
        """Return a copy of `chances` with a win or a loss wherever a player has pegged out."""
        chances = chances.copy()
        chances[:, self.needs[1] :] = 0
        chances[self.needs[0] :] = CERTAIN
        return chances


outlook = lru_cache(maxsize=8)(Outlook)  # This makes an Outlook, or returns a recent one.
