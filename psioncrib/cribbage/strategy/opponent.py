"""What the expert expects of its opponent: to play for points, until the game hole is near."""

import numpy as np

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.cribbage.hands import Ints
from psioncrib.cribbage.rules import COUNT_LIMIT, HEELS
from psioncrib.cribbage.scoring import count, score_play, total
from psioncrib.cribbage.strategy.endgame.keeping import ThrowHabits, endgame_habits
from psioncrib.cribbage.strategy.endgame.outlook import is_near, outlook
from psioncrib.cribbage.strategy.endgame.pegging import card_odds
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.view import View


class OpponentModel:
    """Predicts the opponent's cards in the play."""

    def __init__(self, view: View) -> None:
        self.gains = _gains(view)
        self._policy = load(view.rules).policy
        scores = _less(view.scores[::-1], self.gains[-1])
        self._outlook = outlook(view.rules, not view.dealer, scores) if is_near(scores) else None

    def odds(
        self,
        pile: Ints | int,
        hands: Ints,
        our_cards: Ints | int,
        gains: tuple[Ints | int, Ints | int],
        shows: Ints,
    ) -> Ints:
        """Return [hand, slot]: how likely each card is to be played. `gains` has theirs first."""
        if self._outlook is None:
            return self._policy.odds(pile, hands, our_cards)
        pile, our_cards, theirs, ours, _ = np.broadcast_arrays(pile, our_cards, *gains, hands)
        return card_odds(self._outlook, pile, hands, our_cards, (theirs, ours), shows)


def their_habits(view: View) -> ThrowHabits:
    """Return what the opponent was likely to keep and throw, at the scores of the throw."""
    scores = _less(view.scores[::-1], _gains(view)[-1])
    if view.starter and view.starter.rank == JACK:
        scores = _less(scores, (0, HEELS) if view.dealer else (HEELS, 0))
    if is_near(scores):
        return endgame_habits(outlook(view.rules, not view.dealer, scores))
    habits, them = load(view.rules).habits, int(not view.dealer)
    return ThrowHabits(habits.keeps[them], habits.throws[them])


def _gains(view: View) -> list[tuple[int, int]]:
    """Return the points pegged in this play, theirs first: before each card, and then now."""
    pegged, gains = [0, 0], []
    pile: list[Card] = []
    last = False
    for mine, card in view.plays:
        if count(pile) + card.value > COUNT_LIMIT:
            pegged[last] += count(pile) < COUNT_LIMIT
            pile = []
        gains.append((pegged[0], pegged[1]))
        pile.append(card)
        pegged[mine] += total(score_play(pile))
        last = mine
    if pile and not view.pile:
        pegged[last] += count(pile) < COUNT_LIMIT
    return [*gains, (pegged[0], pegged[1])]


def _less(scores: tuple[int, int], gains: tuple[int, int]) -> tuple[int, int]:
    """Subtract gains from scores, down to 0: a typed position may have scores too low for it."""
    return max(scores[0] - gains[0], 0), max(scores[1] - gains[1], 0)
