"""Values each playable card by searching to the end of the play.

All the hands that the other player may hold are played out at once, a card at a time. The other
player follows the policy, which sees only its own cards. We try every card, but our later choices
are made once for each *history* of cards seen, never for each hidden hand.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.hands import SCORES, Ints, numbers, points_by_starter, tally
from psioncrib.cribbage.rules import GAME_HOLE
from psioncrib.cribbage.scoring import score_play, total
from psioncrib.cribbage.strategy import ranksets, skunks
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, POINT, WHOLE, totals
from psioncrib.cribbage.strategy.inference import Hands, likely_hands
from psioncrib.cribbage.strategy.opponent import OpponentModel
from psioncrib.cribbage.strategy.positions import Positions, branches, share_out
from psioncrib.cribbage.strategy.ranksets import NO_RANK, RANK, SIZE
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.throwing import box_odds
from psioncrib.cribbage.view import View

WORK = 2048  # The most lines of play by the other hand, for each order of our own cards
_REACH = 64  # No player gains this much from the play and a hand.
_FORCED = 26  # The branch of a history in which we have no choice left. Others are 2 x 13 ranks.


@dataclass(frozen=True)
class PlayValue:
    card: Card
    points: float  # Our mean pegging from here to the end of the play, less theirs
    chance: float
    skunks: float = 0.0  # The mean skunk lines that the loser misses. Negative if we lose.

    @property
    def cards(self) -> tuple[Card]:
        return (self.card,)

    @property
    def worth(self) -> float:
        return skunks.worth(self.chance, self.skunks, self.points)


class _Histories(NamedTuple):
    """One level of the search tree: each history's parent, and the card that extends it."""

    parent: Ints
    branch: Ints


def rank_plays(view: View, work: int = WORK) -> list[PlayValue]:
    """Return the value of each playable card, with the best first."""
    hands = likely_hands(view, work)
    levels, history, hand, weights, mine, theirs = _play_out(view, hands)
    ends = mine, theirs, hands.points.take(hand)
    chances, lines = _chances(view, view.scores, *ends), np.zeros_like(weights)
    for scores, ours in skunks.races(view.scores, int(weights @ chances) // int(weights.sum())):
        lines += _chances(view, scores, *ends, ours_first=ours) - (CERTAIN if ours else 0)
    size = len(levels[-1].parent)
    sums = [totals(history, weights * each, size) for each in (chances, lines, mine - theirs)]
    for level in reversed(levels[1:]):
        sums = _back_up(level, *sums)
    places = levels[0].branch.tolist()
    values = []
    for card in sorted(view.playable, reverse=True):
        wins, skunked, net = (int(each[places.index(card.rank - 1)]) / work for each in sums)
        values.append(PlayValue(card, net, wins / CERTAIN, skunked / CERTAIN))
    # A sure win is never traded for points.
    return sorted(values, key=lambda value: (not wins_at_once(view, value.card), -value.worth))


def wins_at_once(view: View, card: Card) -> bool:
    return view.scores[0] + total(score_play((*view.pile, card))) >= GAME_HOLE


def _play_out(view: View, hands: Hands) -> tuple[list[_Histories], Ints, Ints, Ints, Ints, Ints]:
    """Return the tree's levels, and each line's history, hand, weight and points pegged."""
    tables = load(view.rules)
    piles = tables.piles
    pile = 0
    for card in view.pile:
        pile = int(piles.following[pile, card.rank - 1])
    held = ranksets.number(tally(numbers(view.hand) // 4))
    positions = Positions.start(held[None], hands.held)
    positions = positions._replace(pile=positions.pile + pile)
    hand, weights = np.arange(len(hands.held)), hands.weights
    history: Ints = np.zeros_like(hand)
    mine, theirs = history, history
    my_need, their_need = (GAME_HOLE - score for score in view.scores)
    rival = OpponentModel(view)
    before = rival.gains[-1]
    levels: list[_Histories] = []
    for ply in range(len(view.hand) + int(SIZE[hands.held[0]])):
        ours, others = np.flatnonzero(positions.mine), np.flatnonzero(~positions.mine)
        shares = np.empty((len(hand), ranksets.SLOTS), np.int64)
        turn, whose = positions.take(others), hand.take(others)
        gains = theirs.take(others) + before[0], mine.take(others) + before[1]
        odds = rival.odds(
            turn.pile, turn.mover, SIZE.take(turn.waiter), gains, hands.points.take(whose)
        )
        shares[others] = share_out(weights.take(others), odds, whose, ply)
        shares[ours] = positions.take(ours).fits(piles) * weights.take(ours)[:, None]
        rows, slots, weights = branches(shares)
        movers = positions.take(rows)
        hand, mine, theirs = hand.take(rows), mine.take(rows), theirs.take(rows)
        history = _extend(levels, history.take(rows), movers, slots)
        positions, pegged = movers.play(piles, slots)
        pegged = np.where((mine < my_need) & (theirs < their_need), pegged, 0)
        ours_pegged = np.where(movers.mine, pegged, 0)
        mine, theirs = mine + ours_pegged, theirs + pegged - ours_pegged
    return levels, history, hand, weights, mine, theirs


def _extend(levels: list[_Histories], history: Ints, movers: Positions, slots: Ints) -> Ints:
    """Add a level for one more card, and return each row's new history."""
    branch = RANK.take(ranksets.SLOTS * movers.mover + slots) + np.where(movers.mine, 0, 13)
    if levels:
        held = np.where(movers.mine, movers.mover, movers.waiter)
        branch[RANK[:, 1].take(held) == NO_RANK] = _FORCED
    keys = history * (_FORCED + 1) + branch
    used = np.zeros(int(keys.max()) + 1, bool)
    used[keys] = True
    levels.append(_Histories(*np.divmod(np.flatnonzero(used), _FORCED + 1)))
    places: Ints = used.cumsum().take(keys) - 1
    return places


def _back_up(level: _Histories, wins: Ints, lines: Ints, net: Ints) -> list[Ints]:
    """Sum a level into its parents: all of the opponent's branches, and the best of ours."""
    counted = level.branch >= 13
    ours = np.flatnonzero(~counted)
    ours = ours[
        np.lexsort((-(wins + (lines >> skunks.SHIFT) + POINT * net)[ours], level.parent[ours]))
    ]
    counted[ours[np.diff(level.parent[ours], prepend=-1) > 0]] = True
    size = int(level.parent[-1]) + 1
    return [totals(level.parent, each * counted, size) for each in (wins, lines, net)]


def _chances(
    view: View,
    scores: tuple[int, int],
    mine: Ints,
    theirs: Ints,
    their_show: Ints,
    *,
    ours_first: bool = False,
) -> Ints:
    """Return our chance of winning once these points are pegged, averaged over every box.

    Pegging stops at the real game hole, so one who has also reached a skunk line got there first.
    """
    assert view.starter is not None
    my_show = int(points_by_starter(numbers(view.kept)[None, :])[0, numbers([view.starter])[0]])
    box = box_odds(view, numbers(view.discarded)[None, :])[0, 0]
    dealer, pone = scores if view.dealer else reversed(scores)
    reach = load(view.rules).board.after_show[dealer:, pone:][: _REACH + SCORES - 1, :_REACH]
    dealers = sliding_window_view(reach, SCORES, axis=0) @ box // WHOLE
    gains = np.minimum(mine + my_show, _REACH - 1), np.minimum(theirs + their_show, _REACH - 1)
    chances: Ints = dealers[gains] if view.dealer else CERTAIN - dealers.T[gains]
    home = mine >= GAME_HOLE - scores[0]
    chances[home] = CERTAIN
    chances[(theirs >= GAME_HOLE - scores[1]) & ~(home & ours_first)] = 0
    return chances
