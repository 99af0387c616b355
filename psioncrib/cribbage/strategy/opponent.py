"""What is expected of the opponent. An expert plays for points until the game hole is near.

A comment such as [row, slot] names an array's axes. A *row* is one position of many. A *slot* is
one of the different ranks in a hand, lowest first.
"""

from collections.abc import Callable

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.cribbage.hands import Ints
from psioncrib.cribbage.rules import COUNT_LIMIT, GAME_HOLE, HEELS, Level
from psioncrib.cribbage.scoring import count, score_play, total
from psioncrib.cribbage.strategy.endgame.keeping import ThrowHabits, endgame_habits
from psioncrib.cribbage.strategy.endgame.outlook import is_near, outlook
from psioncrib.cribbage.strategy.endgame.pegging import card_odds
from psioncrib.cribbage.strategy.positions import Positions
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.weaker_levels import weaker_odds
from psioncrib.cribbage.view import View


class OpponentModel:
    """Predicts the opponent's cards in the play.

    `gains` has their pegging and ours in this play: before each card, and then now.
    """

    def __init__(self, view: View) -> None:
        self.gains = _gains(view)
        self._level, self._tables = view.opponent, load(view.rules)
        scores = _less(view.scores[::-1], self.gains[-1])  # The scores when the play began
        self._need = GAME_HOLE - scores[0]
        self._outlook = outlook(view.rules, not view.dealer, scores) if is_near(scores) else None

    def odds(
        self, turn: Positions, gains: tuple[Ints, Ints], shows: Ints, seen: Callable[[], Ints]
    ) -> Ints:
        """Return [row, slot]: how likely the opponent, on turn, is to play each card.

        `gains` is the pegging of this play so far, theirs first, and `shows` is what their hand
        counts. `seen` returns [row, rank]: the cards that they have seen. It is a function because
        it takes time, and only the weaker levels need it.
        """
        if self._level is not Level.EXPERT:
            return weaker_odds(self._level, self._tables.piles, turn, seen(), self._need - gains[0])
        if self._outlook is None:
            return turn.odds(self._tables.policy)
        return card_odds(self._outlook, turn, gains, shows)


def scores_at_deal(view: View) -> tuple[int, int]:
    """Return the scores before his heels and any pegging of this deal, ours first."""
    scores = _less(view.scores, _gains(view)[-1][::-1])
    if view.starter and view.starter.rank == JACK:
        return _less(scores, (HEELS, 0) if view.dealer else (0, HEELS))
    return scores


def their_habits(view: View) -> ThrowHabits:
    """Return what the opponent was likely to keep and throw, at the scores of the throw."""
    scores = scores_at_deal(view)[::-1]
    if view.opponent is Level.EXPERT and is_near(scores):
        return endgame_habits(outlook(view.rules, not view.dealer, scores))
    habits, them = load(view.rules, view.opponent).habits, int(not view.dealer)
    return ThrowHabits(habits.keeps[them], habits.throws[them])


def _gains(view: View) -> list[tuple[int, int]]:
    """Return the points pegged in this play, theirs first: before each card, and then now."""
    pegged, gains = [0, 0], []  # `pegged` is indexed by whether the player is us.
    pile: list[Card] = []
    last = False
    for mine, card in view.plays:
        if count(pile) + card.value > COUNT_LIMIT:
            if count(pile) < COUNT_LIMIT:
                pegged[last] += 1  # The go
            pile = []
        gains.append((pegged[0], pegged[1]))
        pile.append(card)
        pegged[mine] += total(score_play(pile))
        last = mine
    if pile and not view.pile and count(pile) < COUNT_LIMIT:
        pegged[last] += 1  # The go
    return [*gains, (pegged[0], pegged[1])]


def _less(scores: tuple[int, int], gains: tuple[int, int]) -> tuple[int, int]:
    """Subtract gains from scores, down to 0: a typed position may have scores too low for it."""
    return max(scores[0] - gains[0], 0), max(scores[1] - gains[1], 0)
