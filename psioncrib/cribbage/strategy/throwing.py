"""Values the 15 throws from six cards by the chance of winning the game."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.cribbage.hands import SCORES, Ints, numbers
from psioncrib.cribbage.rules import GAME_HOLE, HEELS
from psioncrib.cribbage.strategy import skunks
from psioncrib.cribbage.strategy.endgame.playouts import play_out_keeps
from psioncrib.cribbage.strategy.endgame.priors import unknown_box
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, WHOLE, apportion
from psioncrib.cribbage.strategy.opponent import their_habits
from psioncrib.cribbage.strategy.positions import ODDS
from psioncrib.cribbage.strategy.shows import PARTS, Shows, possible_shows
from psioncrib.cribbage.strategy.tables import PEGS, PLAIN, PLAYS, RACE, Board, Pegging, load
from psioncrib.cribbage.view import View

_PEGGING_OUT = 10  # Keeps are played out once either player is this many holes from home.
_CONTENDERS = 4  # At most this many are played out,
_CONTENDING = CERTAIN // 16  # and only those that are less than this far behind the best.
_SETTLED = CERTAIN // 200  # A game this close to being won or lost is not played out.
_STARTERS = 46
_DEALER_SCORES = 2 * SCORES - 1  # Hand and box together


@dataclass(frozen=True)
class ThrowValue:
    cards: tuple[Card, Card]
    kept: tuple[Card, ...]
    hand: float  # The mean over all starters
    least: int
    most: int
    box: float  # The box's mean, whoever owns it
    pegging: float  # Points pegged, less those pegged against
    points: float  # Hand and pegging, with the box for or against
    chance: float
    skunks: float = 0.0  # The mean skunk lines that the loser misses. Negative if we lose.

    @property
    def worth(self) -> float:
        return skunks.worth(self.chance, self.skunks, self.points)


def rank_throws(view: View) -> list[ThrowValue]:
    """Return the value of each of the 15 throws, with the best first."""
    tables = load(view.rules)
    six = sorted(view.hand)
    throws = list(combinations(six, 2))
    keeps = [tuple(card for card in six if card not in throw) for throw in throws]
    me = int(view.dealer)

    # Each is [throw, starter's rank, points]. Given the starter, they are taken as independent.
    kept = possible_shows(view, np.array([numbers(cards) for cards in keeps]))
    hands = kept.histogram() // PARTS
    boxes = box_odds(view, np.array([numbers(cards) for cards in throws]))
    theirs = possible_shows(view, np.zeros((1, 0), np.intp)).favouring(*their_habits(view).keeps)
    others = apportion(theirs.histogram(), WHOLE)

    pegging = tables.pegging.of(me, kept.holdings[:, 0])
    shows = (_sum_of(hands, boxes), others) if view.dealer else (_sum_of(others, boxes), hands)

    def chances(scores: tuple[int, int]) -> Ints:
        if view.dealer:
            return _dealer_wins(tables.board, pegging, scores, *shows)
        return CERTAIN - _dealer_wins(tables.board, pegging, scores[::-1], *shows)

    wins, lines = chances(view.scores), np.zeros(len(throws), np.int64)
    for scores, ours in skunks.races(view.scores, int(wins.max())):
        lines += chances(scores) - (CERTAIN if ours else 0)
    if GAME_HOLE - max(view.scores) <= _PEGGING_OUT:
        wins = _played_out(view, keeps, wins, boxes, theirs)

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
            skunks=int(lines[row]) / CERTAIN,
        )
        for row, throw in enumerate(throws)
    ]
    return sorted(values, key=lambda value: -value.worth)


def _played_out(
    view: View, keeps: list[tuple[Card, ...]], wins: Ints, boxes: Ints, theirs: Shows
) -> Ints:
    """Return `wins`, with the best few keeps moved towards what playing them out gives."""
    alike: dict[tuple[int, ...], list[int]] = {}
    for row in np.argsort(-wins, kind="stable").tolist():
        alike.setdefault(tuple(card.rank for card in keeps[row]), []).append(row)
    contending = [rows for rows in alike.values() if wins[rows[0]] > wins.max() - _CONTENDING]
    groups = contending[:_CONTENDERS]
    firsts = [rows[0] for rows in groups]
    if len(firsts) < 2 or wins[firsts[-1]] > CERTAIN - _SETTLED or wins.max() < _SETTLED:
        return wins
    played = play_out_keeps(view, [keeps[row] for row in firsts], boxes[firsts], theirs)
    shifts = played - wins[firsts]
    shifts = (shifts - shifts.sum() // len(shifts)) * 3 // 4  # A sample is not trusted in full.
    moved = wins.copy()
    for rows, shift in zip(groups, shifts, strict=True):
        moved[rows] += shift
    return np.clip(moved, 0, CERTAIN)


def box_odds(view: View, throws: Ints) -> Ints:
    """Return [throw, starter's rank, points], out of WHOLE, given how the opponent throws."""
    if not throws.size:  # A position that someone has typed may leave the throw out.
        return unknown_box(view.rules)[None, None]
    habits, other = load(view.rules).habits, int(not view.dealer)
    elsewhere = habits.elsewhere[other].T.astype(np.int64)
    liking = their_habits(view).throws.astype(np.int64) * 16  # The factor leaves room for rounding.
    for card in sorted([*view.kept, *view.discarded]):
        liking = liking * elsewhere[card.rank - 1] // PLAIN
    by_starter = elsewhere if view.starter is None else elsewhere[view.starter.rank - 1]
    liking = liking * by_starter // PLAIN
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
    """Return [throw]: the dealer's chance, given the odds of each player's show by starter."""
    wins = np.zeros(len(dealer), np.int64)
    jack = np.arange(13) == JACK - 1
    for heels, starters in ((0, ~jack), (HEELS, jack)):
        shows = dealer[:, starters].swapaxes(1, 2) @ pone[:, starters]
        chances = _before_play(board, pegging, scores[0] + heels, scores[1])
        wins += (shows * chances).sum(axis=(1, 2))
    return wins // (_STARTERS * WHOLE * WHOLE)


def _before_play(board: Board, pegging: Pegging, dealer: int, pone: int) -> Ints:
    """Return [throw, dealer's show, pone's show]: the dealer's chance, over all pegging."""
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
