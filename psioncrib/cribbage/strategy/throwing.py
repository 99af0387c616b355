"""Values the 15 throws from six cards by the chance of winning the game."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.cribbage.hands import SHOW_SCORES, Ints, numbers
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
    RACE_HOLES,
    Pegging,
    load,
)
from psioncrib.cribbage.strategy.values import Endings, MoveValue, ending_tables, endings
from psioncrib.cribbage.view import View

# Within this many holes of the end, the best keeps (four cards kept) are also played out.
_PEGGING_OUT = 10
_CONTENDERS = 4  # At most this many keeps are played out.
_CONTENDING = CERTAIN // 16  # A keep this far behind the best in chance is not played out.
_SETTLED = CERTAIN // 200  # A game this close to being won or lost is not played out.
_STARTERS = 46  # The cards that we have not seen
_DEALER_SCORES = 2 * SHOW_SCORES - 1  # Hand and box together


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
        keeps = [tuple(card for card in six if card not in throw) for throw in self._throws]

        # Each is [throw, starter's rank, points]. Given the starter, they are taken as independent.
        kept = possible_shows(view, np.array([numbers(cards) for cards in keeps]))
        hands = kept.histogram() // COMBINATION_WEIGHT
        boxes = box_odds(view, np.array([numbers(cards) for cards in self._throws]))
        theirs = possible_shows(view, np.zeros((1, 0), np.intp))
        theirs = theirs.weighted_by(*their_habits(view).keeps)
        others = apportion(theirs.histogram(), ODDS_SCALE)
        self._hands, self._boxes = hands, boxes
        self._estimates: dict[object, Ints] = {}  # The cache of `_estimate`
        self._pegging = tables.pegging.of(int(view.dealer), kept.holdings[:, 0])
        dealers, pones = (hands, others) if view.dealer else (others, hands)
        self._shows = _sum_of(dealers, boxes), pones

        after_show = tables.board.after_show
        wins, lines = self._from_tables(view.scores, after_show), np.zeros(len(keeps), np.int64)
        self._races = skunks.equivalent_games(view.scores, int(wins.max()))
        for scores, losing in self._races:
            lines += self._from_tables(scores, after_show) - (CERTAIN if losing else 0)
        near = GAME_HOLE - max(view.scores) <= _PEGGING_OUT
        self._groups = _contenders(keeps, wins) if near else []
        if firsts := [rows[0] for rows in self._groups]:
            self._playouts = Playouts(view, [keeps[row] for row in firsts], boxes[firsts], theirs)
        wins = self._corrected(wins, after_show)

        sign = 1 if view.dealer else -1
        counts = hands.sum(axis=1)
        hand = counts @ np.arange(SHOW_SCORES) / _STARTERS
        box = ((boxes @ np.arange(SHOW_SCORES)) * hands.sum(axis=2)).sum(axis=1) / (
            _STARTERS * ODDS_SCALE
        )
        pegged = sign * self._pegging.dealer_lead()
        values = [
            ThrowValue(
                cards=throw,
                kept=keeps[row],
                hand=float(hand[row]),
                least=int(counts[row].nonzero()[0][0]),
                most=int(counts[row].nonzero()[0][-1]),
                box=float(box[row]),
                pegging=float(pegged[row]),
                points=float(hand[row] + sign * box[row] + pegged[row]),
                chance=int(wins[row]) / CERTAIN,
                skunks=int(lines[row]) / CERTAIN,
            )
            for row, throw in enumerate(self._throws)
        ]
        self.values = sorted(values, key=lambda value: value.rank_key, reverse=True)

    def endings(self, throw: MoveValue) -> Endings:
        """Return the chances that the game ends in this deal, after a throw."""
        row = self._throws.index(throw.cards)
        return endings(
            [int(wins[row]) / CERTAIN for wins in self._by_ending], dealer=self.view.dealer
        )

    @cached_property
    def _by_ending(self) -> list[Ints]:
        scores = self.view.scores
        return [self._corrected(self._from_tables(scores, each), each) for each in ending_tables()]

    def chance_with(self, throw: MoveValue, extra: tuple[int, int]) -> float:
        """Return the tables' chance for a throw, if we and they each pegged so many more points."""
        return self._estimate(throw, self.view.scores, extra, (0, 0))

    def worth_with(
        self, throw: MoveValue, pegged: tuple[int, int], shown: tuple[int, int], *, skunk: bool
    ) -> float:
        """Return the chance of winning, or the skunk lines, with more points pegged and shown."""
        games = [scores for scores, _ in self._races] if skunk else [self.view.scores]
        return sum(self._estimate(throw, scores, pegged, shown) for scores in games)

    def _estimate(
        self,
        throw: MoveValue,
        scores: tuple[int, int],
        pegged: tuple[int, int],
        shown: tuple[int, int],
    ) -> float:
        mine, theirs = scores[0] + pegged[0], scores[1] + pegged[1]
        if max(mine, theirs) >= GAME_HOLE:
            return float(mine >= GAME_HOLE)
        key = (mine, theirs), shown
        if key not in self._estimates:
            dealers, pones = shown if self.view.dealer else shown[::-1]
            after_show = load(self.view.rules).board.after_show[dealers:, pones:]
            self._estimates[key] = self._from_tables((mine, theirs), after_show)
        return int(self._estimates[key][self._throws.index(throw.cards)]) / CERTAIN

    def pegged(self, throw: MoveValue) -> tuple[float, float]:
        """Return the mean points that we and they peg after a throw, if both peg for points."""
        outcomes = self._pegging.outcomes[self._throws.index(throw.cards)]
        dealers, pones = (
            float(outcomes.sum(axis) @ np.arange(PEG_SCORES)) / PEGGING_SCALE for axis in (1, 0)
        )
        return (dealers, pones) if self.view.dealer else (pones, dealers)

    def by_starter(self, throw: MoveValue) -> dict[int, tuple[float, float]]:
        """Return the mean hand and box, for each rank of starter that is left in the pack."""
        row = self._throws.index(throw.cards)
        cards = self._hands[row].sum(axis=1).tolist()
        hands = (self._hands[row] @ np.arange(SHOW_SCORES)).tolist()
        boxes = (self._boxes[row] @ np.arange(SHOW_SCORES) / ODDS_SCALE).tolist()
        return {n + 1: (hands[n] / cards[n], boxes[n]) for n in range(13) if cards[n]}

    def _from_tables(self, scores: tuple[int, int], after_show: Ints) -> Ints:
        """Return [throw]: our chance from `scores`, if both players peg for points."""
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
        shifts = self._playouts.chances(after_show) - wins[[rows[0] for rows in self._groups]]
        mean = shifts.sum() // len(shifts)
        moved = wins + mean
        for rows, shift in zip(self._groups, shifts, strict=True):
            moved[rows] += (shift - mean) * 3 // 4
        clipped: Ints = np.clip(moved, 0, CERTAIN)
        return clipped


def rank_throws(view: View) -> list[ThrowValue]:
    """Return the value of each of the 15 throws, with the best first."""
    return ThrowSearch(view).values


def _contenders(keeps: list[tuple[Card, ...]], wins: Ints) -> list[list[int]]:
    """Return the rows of the best few keeps, grouped by their ranks, if the game is in doubt."""
    alike: dict[tuple[int, ...], list[int]] = {}
    for row in np.argsort(-wins, kind="stable").tolist():
        alike.setdefault(tuple(card.rank for card in keeps[row]), []).append(row)
    contending = [rows for rows in alike.values() if wins[rows[0]] > wins.max() - _CONTENDING]
    groups = contending[:_CONTENDERS]
    settled = wins[groups[-1][0]] > CERTAIN - _SETTLED or wins.max() < _SETTLED
    return [] if settled else groups


def box_odds(view: View, throws: Ints) -> Ints:
    """Return [throw, starter's rank, points], out of WHOLE, given how the opponent throws."""
    if not throws.size:  # A position that someone has typed may leave the throw out.
        return unknown_box(view.rules)[None, None]
    habits, other = load(view.rules, view.opponent).habits, int(not view.dealer)
    elsewhere = habits.elsewhere[other].T.astype(np.int64)
    liking = their_habits(view).throws.astype(np.int64) * 16  # The factor leaves room for rounding.
    for card in sorted([*view.kept, *view.discarded]):
        liking = liking * elsewhere[card.rank - 1] // FACTOR_SCALE
    by_starter = elsewhere if view.starter is None else elsewhere[view.starter.rank - 1]
    liking = liking * by_starter // FACTOR_SCALE
    boxes = possible_shows(view, throws, box=True).weighted_by(liking, liking)
    return apportion(boxes.histogram(), ODDS_SCALE)


def _sum_of(hands: Ints, boxes: Ints) -> Ints:
    """Return the odds of hand plus box, from the odds of each, as [throw, starter, points]."""
    both = np.zeros((*boxes.shape[:2], _DEALER_SCORES), np.int64)
    for points in np.flatnonzero(hands.any(axis=(0, 1))):
        both[:, :, points : points + SHOW_SCORES] += hands[:, :, points, None] * boxes
    return both


def _dealer_wins(
    after_show: Ints, pegging: Pegging, scores: tuple[int, int], dealer: Ints, pone: Ints
) -> Ints:
    """Return [throw]: the dealer's chance, given the odds of each player's show by starter."""
    wins = np.zeros(len(dealer), np.int64)
    jack = np.arange(13) == JACK - 1
    for heels, starters in ((0, ~jack), (HEELS, jack)):
        shows = dealer[:, starters].swapaxes(1, 2) @ pone[:, starters]
        chances = _before_play(after_show, pegging, scores[0] + heels, scores[1])
        wins += (shows * chances).sum(axis=(1, 2))
    return wins // (_STARTERS * ODDS_SCALE * ODDS_SCALE)


def _before_play(after_show: Ints, pegging: Pegging, dealer: int, pone: int) -> Ints:
    """Return [throw, dealer's show, pone's show]: the dealer's chance, over all pegging."""
    if dealer >= GAME_HOLE:
        return np.full((1, 1, 1), CERTAIN)
    dealer_needs, pone_needs = GAME_HOLE - dealer, GAME_HOLE - pone
    out = pegging.outcomes[:, dealer_needs:].astype(np.int64)
    first = pegging.races[:, min(dealer_needs, RACE_HOLES) - 1, min(pone_needs, RACE_HOLES) - 1]
    pegs_out = CARD_SCALE * out[:, :, :pone_needs].sum(axis=(1, 2))
    pegs_out += first * out[:, :, pone_needs:].sum(axis=(1, 2))

    # Floats multiply matrices far faster, and these whole numbers stay well within their 53 bits.
    goes_on = pegging.outcomes.astype(np.float64)
    goes_on[:, dealer_needs:] = goes_on[:, :, pone_needs:] = 0
    reach = after_show[dealer:, pone:][
        : _DEALER_SCORES + PEG_SCORES - 1, : SHOW_SCORES + PEG_SCORES - 1
    ]
    by_pone = sliding_window_view(reach, SHOW_SCORES, axis=1).astype(np.float64, order="C")
    by_both = sliding_window_view(
        by_pone.reshape(-1, SHOW_SCORES), PEG_SCORES * PEG_SCORES, axis=0
    )[::PEG_SCORES]
    shown = (goes_on.reshape(len(out), -1) @ by_both.swapaxes(1, 2)).astype(np.int64)
    chances: Ints = (shown + pegs_out[:, None] * (CERTAIN // CARD_SCALE)).swapaxes(
        0, 1
    ) // PEGGING_SCALE
    return chances
