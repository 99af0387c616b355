"""Values the 15 throws from six cards by the chance of winning the game.

A throw has odds for our hand, the box, the other hand and the pegging. Given the starter's rank,
these are taken to be independent. Each outcome is worth the chance of winning from the scores that
it reaches. A *keep* is the four cards that a throw leaves.

A *show* is what a hand or box counts after the play. The *skunk lines* are holes 91 and 61: a loser
short of them is skunked, or double skunked. To *play out* a keep is to simulate a sample of deals
with it. A comment such as [throw, points] names an array's axes.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.cribbage.hands import RANKS, SHOW_SCORES, Ints, numbers
from psioncrib.cribbage.rules import GAME_HOLE, HEELS
from psioncrib.cribbage.strategy import skunks
from psioncrib.cribbage.strategy.endgame.playouts import Playouts
from psioncrib.cribbage.strategy.endgame.priors import unknown_box
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, ODDS_SCALE, apportion
from psioncrib.cribbage.strategy.opponent import their_habits
from psioncrib.cribbage.strategy.positions import CARD_SCALE
from psioncrib.cribbage.strategy.shows import COMBINATION_WEIGHT, possible_shows
from psioncrib.cribbage.strategy.tables import (
    FACTOR_SCALE,
    PEG_SCORES,
    PEGGING_SCALE,
    Pegging,
    load,
)
from psioncrib.cribbage.strategy.values import Endings, MoveValue, ending_tables, endings
from psioncrib.cribbage.view import View

_PEGGING_OUT = 10  # Within this many holes of the end, the best keeps are also played out.
_CONTENDERS = 4  # At most this many keeps are played out.
_CONTENDING = CERTAIN // 16  # A keep this far behind the best in chance is not played out.
_SETTLED = CERTAIN // 200  # A game this close to being won or lost is not played out.
_STARTERS = 46  # The number of cards that we have not seen
_DEALER_SCORES = 2 * SHOW_SCORES - 1  # The number of scores that hand and box can have together
_POINTS = np.arange(SHOW_SCORES)


@dataclass(frozen=True)
class ThrowValue(MoveValue):
    """The value of a throw. Its `points` are hand and pegging, plus or minus the box."""

    kept: tuple[Card, ...]
    hand: float  # The mean over all starters
    least: int  # The hand's points with the worst starter
    most: int  # The hand's points with the best starter
    box: float  # The box's mean, whoever owns it
    pegging: float  # Points pegged, less those pegged against


class ThrowSearch:
    """The analysis of six cards. `values` has each of the 15 throws, with the best first."""

    def __init__(self, view: View) -> None:
        self.view = view
        tables, six = load(view.rules, view.opponent), sorted(view.hand)
        self._throws: list[tuple[Card, ...]] = list(combinations(six, 2))
        self._keeps = [tuple(card for card in six if card not in throw) for throw in self._throws]
        self._estimates: dict[object, Ints] = {}  # The cache of `_estimate`

        # The hands and boxes are [throw, starter's rank, points]. Our hands' entries are numbers of
        # starters, so they also carry the odds of each rank. The others are out of ODDS_SCALE.
        our_shows = possible_shows(view, np.array([numbers(cards) for cards in self._keeps]))
        their_shows = possible_shows(view, np.zeros((1, 0), np.intp))
        their_shows = their_shows.weighted_by(*their_habits(view).keeps)
        self._hands = our_shows.histogram() // COMBINATION_WEIGHT
        self._boxes = box_odds(view, np.array([numbers(cards) for cards in self._throws]))
        their_hands = apportion(their_shows.histogram(), ODDS_SCALE)
        if view.dealer:
            self._shows = _hand_plus_box(self._hands, self._boxes), their_hands
        else:
            self._shows = _hand_plus_box(their_hands, self._boxes), self._hands
        self._pegging = tables.pegging.of(int(view.dealer), our_shows.holdings[:, 0])

        # The chances and skunk lines are [throw], out of CERTAIN.
        after_show = tables.board.after_show
        wins = self._from_tables(view.scores, after_show)
        self._skunk_games = skunks.equivalent_games(view.scores, int(wins.max()))
        skunk_lines = np.zeros_like(wins)
        for scores, losing in self._skunk_games:
            skunk_lines += self._from_tables(scores, after_show) - (CERTAIN if losing else 0)

        # Near the end, the best keeps are grouped by their ranks, and one of each group is played
        # out.
        is_near_end = GAME_HOLE - max(view.scores) <= _PEGGING_OUT
        self._groups = _contenders(self._keeps, wins) if is_near_end else []
        if self._groups:
            rows = [group[0] for group in self._groups]
            keeps = [self._keeps[row] for row in rows]
            self._playouts = Playouts(view, keeps, self._boxes[rows], their_shows)

        values = self._values(self._corrected(wins, after_show), skunk_lines)
        self.values = sorted(values, key=lambda value: value.rank_key, reverse=True)

    def endings(self, throw: MoveValue) -> Endings:
        """Return the chances that the game ends in this deal, after a throw."""
        row = self._throws.index(throw.cards)
        chances = [int(wins[row]) / CERTAIN for wins in self._wins_by_ending]
        return endings(chances, dealer=self.view.dealer)

    def chance_with(self, throw: MoveValue, extra: tuple[int, int]) -> float:
        """Return the tables' chance for a throw, if we and they each pegged so many more points."""
        return self._estimate(throw, self.view.scores, extra, (0, 0))

    def worth_with(
        self, throw: MoveValue, pegged: tuple[int, int], shown: tuple[int, int], *, skunk: bool
    ) -> float:
        """Return the chance of winning, or the skunk lines, with more points pegged and shown."""
        games = [scores for scores, _ in self._skunk_games] if skunk else [self.view.scores]
        return sum(self._estimate(throw, scores, pegged, shown) for scores in games)

    def pegged(self, throw: MoveValue) -> tuple[float, float]:
        """Return the mean points that we and they peg after a throw, if both peg for points."""
        odds = self._pegging.outcomes[self._throws.index(throw.cards)]  # [dealer's, pone's points]
        dealers = float(odds.sum(axis=1) @ np.arange(PEG_SCORES)) / PEGGING_SCALE
        pones = float(odds.sum(axis=0) @ np.arange(PEG_SCORES)) / PEGGING_SCALE
        return (dealers, pones) if self.view.dealer else (pones, dealers)

    def by_starter(self, throw: MoveValue) -> dict[int, tuple[float, float]]:
        """Return the mean hand and box, for each rank (1-13) of starter that is left."""
        row = self._throws.index(throw.cards)
        cards = self._hands[row].sum(axis=1).tolist()
        hands = (self._hands[row] @ _POINTS).tolist()
        boxes = (self._boxes[row] @ _POINTS / ODDS_SCALE).tolist()
        return {n + 1: (hands[n] / cards[n], boxes[n]) for n in range(13) if cards[n]}

    def _values(self, wins: Ints, skunk_lines: Ints) -> list[ThrowValue]:
        sign = 1 if self.view.dealer else -1
        starters_by_points = self._hands.sum(axis=1)  # [throw, points]
        starters_by_rank = self._hands.sum(axis=2)  # [throw, starter's rank]
        hand = starters_by_points @ _POINTS / _STARTERS
        box = ((self._boxes @ _POINTS) * starters_by_rank).sum(axis=1) / (_STARTERS * ODDS_SCALE)
        pegging = sign * self._pegging.dealer_lead()
        values = []
        for row, throw in enumerate(self._throws):
            possible_points = np.flatnonzero(starters_by_points[row])
            value = ThrowValue(
                cards=throw,
                kept=self._keeps[row],
                hand=float(hand[row]),
                least=int(possible_points[0]),
                most=int(possible_points[-1]),
                box=float(box[row]),
                pegging=float(pegging[row]),
                points=float(hand[row] + sign * box[row] + pegging[row]),
                chance=int(wins[row]) / CERTAIN,
                skunks=int(skunk_lines[row]) / CERTAIN,
            )
            values.append(value)
        return values

    @cached_property
    def _wins_by_ending(self) -> list[Ints]:
        scores = self.view.scores
        return [self._corrected(self._from_tables(scores, each), each) for each in ending_tables()]

    def _estimate(
        self,
        throw: MoveValue,
        scores: tuple[int, int],
        pegged: tuple[int, int],
        shown: tuple[int, int],
    ) -> float:
        """Return the tables' chance from `scores`, with extra points. Pairs have ours first."""
        mine, theirs = scores[0] + pegged[0], scores[1] + pegged[1]
        if max(mine, theirs) >= GAME_HOLE:
            return float(mine >= GAME_HOLE)
        key = (mine, theirs), shown
        if key not in self._estimates:
            dealers, pones = shown if self.view.dealer else shown[::-1]
            after_show = load(self.view.rules).board.after_show[dealers:, pones:]
            self._estimates[key] = self._from_tables((mine, theirs), after_show)
        return int(self._estimates[key][self._throws.index(throw.cards)]) / CERTAIN

    def _from_tables(self, scores: tuple[int, int], after_show: Ints) -> Ints:
        """Return [throw]: our chance from `scores`, if both players peg for points.

        `after_show` is the dealer's chance, by the dealer's and pone's scores after the show.
        """
        if self.view.dealer:
            return _dealer_wins(after_show, self._pegging, scores, *self._shows)
        return CERTAIN - _dealer_wins(after_show, self._pegging, scores[::-1], *self._shows)

    def _corrected(self, wins: Ints, after_show: Ints) -> Ints:
        """Return chances from the tables, moved towards those of any keeps that were played out.

        Every throw moves by the mean difference. A keep's own difference is only from a sample, so
        it counts for three quarters.
        """
        if not self._groups:
            return wins
        shifts = self._playouts.chances(after_show) - wins[[group[0] for group in self._groups]]
        mean = shifts.sum() // len(shifts)
        moved = wins + mean
        for group, shift in zip(self._groups, shifts, strict=True):
            moved[group] += (shift - mean) * 3 // 4
        clipped: Ints = np.clip(moved, 0, CERTAIN)
        return clipped


def rank_throws(view: View) -> list[ThrowValue]:
    """Return the value of each of the 15 throws, with the best first."""
    return ThrowSearch(view).values


def _contenders(keeps: list[tuple[Card, ...]], wins: Ints) -> list[list[int]]:
    """Return the rows of the best few keeps, grouped by their ranks, if the game is in doubt."""
    by_ranks: dict[tuple[int, ...], list[int]] = {}
    for row in np.argsort(-wins, kind="stable").tolist():
        by_ranks.setdefault(tuple(card.rank for card in keeps[row]), []).append(row)
    contending = [rows for rows in by_ranks.values() if wins[rows[0]] > wins.max() - _CONTENDING]
    groups = contending[:_CONTENDERS]
    settled = wins[groups[-1][0]] > CERTAIN - _SETTLED or wins.max() < _SETTLED
    return [] if settled else groups


def box_odds(view: View, throws: Ints) -> Ints:
    """Return [throw, starter's rank, points], out of ODDS_SCALE. `throws` is [throw, card]."""
    if not throws.size:  # A position that someone has typed may leave the throw out.
        return unknown_box(view.rules)[None, None]
    habits = load(view.rules, view.opponent).habits
    # [rank, pair]: the factor on the odds that they throw a pair, if they lack a card of that rank
    factors = habits.elsewhere[int(not view.dealer)].T.astype(np.int64)
    pair_odds = their_habits(view).throws.astype(np.int64) * 16  # 16 leaves room for rounding.
    for card in sorted([*view.kept, *view.discarded]):
        pair_odds = pair_odds * factors[card.rank - 1] // FACTOR_SCALE
    starter_factors = factors if view.starter is None else factors[view.starter.rank - 1]
    pair_odds = pair_odds * starter_factors // FACTOR_SCALE
    boxes = possible_shows(view, throws, box=True).weighted_by(pair_odds, pair_odds)
    return apportion(boxes.histogram(), ODDS_SCALE)


def _hand_plus_box(hands: Ints, boxes: Ints) -> Ints:
    """Return the odds of the sum, from the odds of each. All are [throw, starter, points]."""
    sums = np.zeros((*boxes.shape[:2], _DEALER_SCORES), np.int64)
    for points in np.flatnonzero(hands.any(axis=(0, 1))):
        sums[:, :, points : points + SHOW_SCORES] += hands[:, :, points, None] * boxes
    return sums


def _dealer_wins(
    after_show: Ints, pegging: Pegging, scores: tuple[int, int], dealer: Ints, pone: Ints
) -> Ints:
    """Return [throw]: the dealer's chance from `scores`, which has the dealer's first.

    `dealer` and `pone` are [throw, starter's rank, points]: the odds of each player's show.
    """
    wins = np.zeros(len(dealer), np.int64)
    is_jack = RANKS == JACK - 1
    for heels, starters in ((0, ~is_jack), (HEELS, is_jack)):
        # These two are [throw, dealer's show, pone's show].
        odds = dealer[:, starters].swapaxes(1, 2) @ pone[:, starters]
        chances = _before_play(after_show, pegging, scores[0] + heels, scores[1])
        wins += (odds * chances).sum(axis=(1, 2))
    return wins // (_STARTERS * ODDS_SCALE * ODDS_SCALE)


def _before_play(after_show: Ints, pegging: Pegging, dealer: int, pone: int) -> Ints:
    """Return [throw, dealer's show, pone's show]: the dealer's chance from these two scores."""
    if dealer >= GAME_HOLE:
        return np.full((1, 1, 1), CERTAIN)
    dealer_needs, pone_needs = GAME_HOLE - dealer, GAME_HOLE - pone

    # The dealer wins in the play by pegging enough, unless pone also does so and is first.
    dealer_out = pegging.outcomes[:, dealer_needs:].astype(np.int64)
    alone = dealer_out[:, :, :pone_needs].sum(axis=(1, 2))
    both = dealer_out[:, :, pone_needs:].sum(axis=(1, 2))
    pegs_out = CARD_SCALE * alone + pegging.dealer_first(dealer_needs, pone_needs) * both  # [throw]
    wins_in_play = pegs_out[:, None] * (CERTAIN // CARD_SCALE)

    # If nobody pegs out, the chance is the sum, over the pegging, of its odds times
    # after_show[dealer + dealer's pegging + dealer's show, pone + pone's pegging + pone's show].
    # Floats multiply matrices far faster, and these whole numbers stay well within their 53 bits.
    odds = pegging.outcomes.astype(np.float64)
    odds[:, dealer_needs:] = odds[:, :, pone_needs:] = 0
    odds = odds.reshape(len(odds), -1)  # [throw, both players' pegging]
    # [dealer's gain, pone's gain]
    by_gains = after_show[dealer:, pone:]
    by_gains = by_gains[: _DEALER_SCORES + PEG_SCORES - 1, : SHOW_SCORES + PEG_SCORES - 1]
    # [dealer's gain and pone's pegging, pone's show]
    by_pone = sliding_window_view(by_gains, SHOW_SCORES, axis=1).astype(np.float64, order="C")
    by_pone = by_pone.reshape(-1, SHOW_SCORES)
    # [dealer's show, pone's show, both players' pegging]
    by_shows = sliding_window_view(by_pone, PEG_SCORES * PEG_SCORES, axis=0)[::PEG_SCORES]
    # [dealer's show, throw, pone's show]
    wins_later = (odds @ by_shows.swapaxes(1, 2)).astype(np.int64)
    chances: Ints = (wins_later + wins_in_play).swapaxes(0, 1) // PEGGING_SCALE
    return chances
