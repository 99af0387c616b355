"""Plays out a sample of deals with each *keep*: a choice of four cards from the six dealt.

This is used when the game may end in the play. The stored pegging tables assume that both players
peg for points; here both peg to go out, or to stop the other.
"""

from collections.abc import Sequence

import numpy as np

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.cribbage.hands import (
    SHOW_SCORES,
    Ints,
    count_ranks,
    holding_index,
    numbers,
    points_by_starter,
)
from psioncrib.cribbage.rules import GAME_HOLE, HEELS, Level
from psioncrib.cribbage.strategy.endgame.outlook import outlook
from psioncrib.cribbage.strategy.endgame.pegging import card_odds
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, ODDS_SCALE, apportion, scaled_down
from psioncrib.cribbage.strategy.positions import Positions, split_weights
from psioncrib.cribbage.strategy.ranksets import COPIES, FIRST_OF_SIZE, SIZE, SLOTS
from psioncrib.cribbage.strategy.shows import Shows, unseen_cards
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.weaker_levels import weaker_odds
from psioncrib.cribbage.view import View

DEALS = 2048


class Playouts:
    """The same sample of deals, played out with each keep.

    `boxes` is [keep, starter's rank, points]: the odds of the box's score. `theirs` has the hands
    that the opponent may keep.
    """

    def __init__(
        self, view: View, keeps: Sequence[Sequence[Card]], boxes: Ints, theirs: Shows
    ) -> None:
        starter, held, their_show = (np.tile(each, len(keeps)) for each in _deals(view, theirs))
        keep = np.arange(len(keeps)).repeat(DEALS)
        cards = np.array([numbers(each) for each in keeps])
        our_show = points_by_starter(cards)[keep, starter].astype(np.intp)
        hands = FIRST_OF_SIZE[4] + holding_index(cards // 4)[keep].astype(np.intp), held
        pegged = _pegged(view, hands, (our_show, their_show), starter // 4)
        self._ours, self._theirs = view.scores[0] + pegged[0], view.scores[1] + pegged[1]
        self._after_hands = self._ours + our_show, self._theirs + their_show
        self._boxes, self._dealer = boxes[keep, starter // 4], view.dealer

    def chances(self, after_show: Ints) -> Ints:
        """Return [keep]: our chance of winning.

        `after_show` is the dealer's chance, by the dealer's and pone's scores after the show.
        """
        dealer, pone = self._after_hands if self._dealer else self._after_hands[::-1]
        shown = after_show[dealer[:, None] + np.arange(SHOW_SCORES), pone[:, None]]
        dealers = (shown * self._boxes).sum(axis=1) // ODDS_SCALE
        chances = dealers if self._dealer else CERTAIN - dealers
        chances[self._ours >= GAME_HOLE], chances[self._theirs >= GAME_HOLE] = CERTAIN, 0
        means: Ints = chances.reshape(-1, DEALS).sum(axis=1) // DEALS
        return means


def _deals(view: View, theirs: Shows) -> tuple[Ints, Ints, Ints]:
    """Return an even sample of deals: the starter, the opponent's ranks and what they count."""
    weights, points = (each[:, 0].transpose(1, 2, 0) for each in (theirs.weights, theirs.points))
    rows = np.arange(weights.size).repeat(apportion(scaled_down(weights).ravel(), DEALS))
    ranks, held, _ = np.unravel_index(rows, weights.shape)
    unseen = unseen_cards(view)
    suits = np.argsort(~unseen, kind="stable")[ranks, np.arange(DEALS) % unseen.sum(axis=1)[ranks]]
    return 4 * ranks + suits, FIRST_OF_SIZE[4] + held, points.ravel()[rows].astype(np.intp)


def _pegged(view: View, hands: tuple[Ints, Ints], shows: tuple[Ints, Ints], starter: Ints) -> Ints:
    """Return [us or them, deal]: the points pegged. Pairs have ours first; `starter` is a rank."""
    piles = load(view.rules).piles
    players = (
        outlook(view.rules, view.dealer, view.scores),
        outlook(view.rules, not view.dealer, view.scores[::-1]),
    )
    leader = int(view.dealer != view.rules.dealer_leads)
    positions = Positions.start(hands[leader], hands[1 - leader])
    needs = GAME_HOLE - np.array(view.scores)[:, None]
    pegged = np.zeros((2, len(starter)), np.int64)
    pegged[0 if view.dealer else 1, starter == JACK - 1] = HEELS
    for ply in range(2 * SLOTS):
        slots = np.zeros(len(starter), np.intp)
        going, movers = (pegged < needs).all(axis=0), positions.mine ^ (not leader)
        for who, player in enumerate(players):
            rows = np.flatnonzero(going & (movers == who))
            turn, gains = positions.take(rows), (pegged[who, rows], pegged[1 - who, rows])
            if who == 1 and view.opponent is not Level.EXPERT:
                seen = COPIES[hands[0][rows]] + COPIES[hands[1][rows]] - COPIES[turn.waiter]
                seen += count_ranks(starter[rows, None])
                odds = weaker_odds(view.opponent, piles, turn, seen, needs[1] - gains[0])
            else:
                others = SIZE.take(turn.waiter)
                odds = card_odds(player, turn.pile, turn.mover, others, gains, shows[who][rows])
            slots[rows] = split_weights(np.ones_like(rows), odds, rows % DEALS, ply).argmax(axis=1)
        positions, points = positions.play(piles, slots)
        pegged += np.where(going & np.array([~movers, movers]), points, 0)
    return pegged
