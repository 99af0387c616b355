"""Values the 15 throws from six cards by the chance of winning the game."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.cribbage.hands import SCORES, Ints, numbers
from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.cribbage.strategy.exact import CERTAIN, POINT, WHOLE, apportion
from psioncrib.cribbage.strategy.positions import ODDS
from psioncrib.cribbage.strategy.shows import PARTS, possible_shows
from psioncrib.cribbage.strategy.tables import PEGS, PLAIN, PLAYS, RACE, Board, Pegging, load
from psioncrib.cribbage.view import View

_STARTERS = 46
_HEELS = 2
_DEALER_SCORES = 2 * SCORES - 1  # Hand and box together


@dataclass(frozen=True)
class ThrowValue:
    cards: tuple[Card, Card]
    kept: tuple[Card, ...]
    hand: float  # The mean over all starters
    least: int
    most: int
    box: float  # Whoever owns it
    pegging: float  # Points pegged, less those pegged against
    points: float  # Hand and pegging, with the box for or against
    chance: float

    @property
    def worth(self) -> float:
        return self.chance + self.points * POINT / CERTAIN


def rank_throws(view: View) -> list[ThrowValue]:
    """The best first."""
    tables = load(view.rules)
    six = sorted(view.hand)
    throws = list(combinations(six, 2))
    keeps = [tuple(card for card in six if card not in throw) for throw in throws]
    me, them = int(view.dealer), int(not view.dealer)

    # Each is [throw, starter's rank, points]. Given the starter, they are taken as independent.
    kept = possible_shows(view, np.array([numbers(cards) for cards in keeps]))
    hands = kept.histogram() // PARTS
    boxes = box_odds(view, np.array([numbers(cards) for cards in throws]))
    theirs = possible_shows(view, np.zeros((1, 0), np.intp)).favouring(*tables.habits.keeps[them])
    others = apportion(theirs.histogram(), WHOLE)

    pegging = tables.pegging.of(me, kept.holdings[:, 0])
    if view.dealer:
        wins = _dealer_wins(tables.board, pegging, view.scores, _sum_of(hands, boxes), others)
    else:
        scores = view.scores[1], view.scores[0]
        wins = CERTAIN - _dealer_wins(tables.board, pegging, scores, _sum_of(others, boxes), hands)

    sign = 1 if view.dealer else -1
    counts = hands.sum(axis=1)
    hand = counts @ np.arange(SCORES) / _STARTERS
    box = ((boxes @ np.arange(SCORES)) * hands.sum(axis=2)).sum(axis=1) / (_STARTERS * WHOLE)
    pegged = sign * pegging.dealer_lead()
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
        )
        for row, throw in enumerate(throws)
    ]
    return sorted(values, key=lambda value: -value.worth)


def box_odds(view: View, throws: Ints) -> Ints:
    """[throw, starter's rank, points], out of WHOLE, given how a good opponent throws."""
    habits, other = load(view.rules).habits, int(not view.dealer)
    elsewhere = habits.elsewhere[other].T.astype(np.int64)
    liking = habits.throws[other].astype(np.int64) * 16  # Room for rounding
    for card in sorted([*view.hand, *view.discarded, *(card for mine, card in view.plays if mine)]):
        liking = liking * elsewhere[card.rank - 1] // PLAIN
    liking = (
        liking * (elsewhere if view.starter is None else elsewhere[view.starter.rank - 1]) // PLAIN
    )
    boxes = possible_shows(view, throws, box=True).favouring(liking, liking)
    return apportion(boxes.histogram(), WHOLE)


def _sum_of(hands: Ints, boxes: Ints) -> Ints:
    both = np.zeros((*boxes.shape[:2], _DEALER_SCORES), np.int64)
    for points in np.flatnonzero(hands.any(axis=(0, 1))):
        both[:, :, points : points + SCORES] += hands[:, :, points, None] * boxes
    return both


def _dealer_wins(
    board: Board, pegging: Pegging, scores: tuple[int, int], dealer: Ints, pone: Ints
) -> Ints:
    """[throw]: the dealer's chance, given the odds of each player's show by starter."""
    wins = np.zeros(len(dealer), np.int64)
    jack = np.arange(13) == JACK - 1
    for heels, starters in ((0, ~jack), (_HEELS, jack)):
        shows = dealer[:, starters].swapaxes(1, 2) @ pone[:, starters]
        chances = _before_play(board, pegging, scores[0] + heels, scores[1])
        wins += (shows * chances).sum(axis=(1, 2))
    return wins // (_STARTERS * WHOLE * WHOLE)


def _before_play(board: Board, pegging: Pegging, dealer: int, pone: int) -> Ints:
    """[throw, dealer's show, pone's show]: the dealer's chance, over every outcome of the play."""
    if dealer >= GAME_HOLE:
        return np.full((1, 1, 1), CERTAIN)
    dealer_needs, pone_needs = GAME_HOLE - dealer, GAME_HOLE - pone
    out = pegging.outcomes[:, dealer_needs:].astype(np.int64)
    first = pegging.races[:, min(dealer_needs, RACE) - 1, min(pone_needs, RACE) - 1]
    pegs_out = ODDS * out[:, :, :pone_needs].sum(axis=(1, 2))
    pegs_out += first * out[:, :, pone_needs:].sum(axis=(1, 2))

    # Floats multiply matrices far faster, and these whole numbers stay well within their 53 bits.
    goes_on = pegging.outcomes.astype(np.float64)
    goes_on[:, dealer_needs:] = goes_on[:, :, pone_needs:] = 0
    reach = board.after_show[dealer:, pone:][: _DEALER_SCORES + PEGS - 1, : SCORES + PEGS - 1]
    by_pone = sliding_window_view(reach, SCORES, axis=1).astype(np.float64, order="C")
    by_both = sliding_window_view(by_pone.reshape(-1, SCORES), PEGS * PEGS, axis=0)[::PEGS]
    shown = (goes_on.reshape(len(out), -1) @ by_both.swapaxes(1, 2)).astype(np.int64)
    chances: Ints = (shown + pegs_out[:, None] * (CERTAIN // ODDS)).swapaxes(0, 1) // PLAYS
    return chances
