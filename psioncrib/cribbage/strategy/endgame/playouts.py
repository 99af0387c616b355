"""Plays a few keeps out, for when the game may end in the play.

The tables of pegging are of players who peg for points. Here both peg to go out or to stop it.
"""

from collections.abc import Sequence

import numpy as np

from psioncrib.cribbage.cards import JACK, Card
from psioncrib.cribbage.hands import SCORES, Ints, holding, numbers, points_by_starter
from psioncrib.cribbage.rules import GAME_HOLE, HEELS
from psioncrib.cribbage.strategy.endgame.outlook import outlook
from psioncrib.cribbage.strategy.endgame.pegging import card_odds
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, WHOLE, apportion, scaled_down
from psioncrib.cribbage.strategy.positions import Positions, share_out
from psioncrib.cribbage.strategy.ranksets import FIRST, SIZE, SLOTS
from psioncrib.cribbage.strategy.shows import Shows, unseen_cards
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.view import View

DEALS = 2048


def play_out_keeps(view: View, keeps: Sequence[Sequence[Card]], boxes: Ints, theirs: Shows) -> Ints:
    """Return [keep]: our chance, over the same deals for each. `boxes` is from `box_odds`."""
    starter, held, their_show = (np.tile(each, len(keeps)) for each in _deals(view, theirs))
    keep = np.arange(len(keeps)).repeat(DEALS)
    cards = np.array([numbers(each) for each in keeps])
    our_show = points_by_starter(cards)[keep, starter].astype(np.intp)
    hands = FIRST[4] + holding(cards // 4)[keep].astype(np.intp), held
    heels = np.where(starter // 4 == JACK - 1, HEELS, 0)
    pegged = _pegged(view, hands, (our_show, their_show), heels)
    ours, others = (score + points for score, points in zip(view.scores, pegged, strict=True))
    after_hands = ours + our_show, others + their_show
    dealer, pone = after_hands if view.dealer else after_hands[::-1]
    shown = load(view.rules).board.after_show[dealer[:, None] + np.arange(SCORES), pone[:, None]]
    dealers = (shown * boxes[keep, starter // 4]).sum(axis=1) // WHOLE
    chances = dealers if view.dealer else CERTAIN - dealers
    chances[ours >= GAME_HOLE], chances[others >= GAME_HOLE] = CERTAIN, 0
    means: Ints = chances.reshape(len(keeps), DEALS).sum(axis=1) // DEALS
    return means


def _deals(view: View, theirs: Shows) -> tuple[Ints, Ints, Ints]:
    """Return an even sample of deals: the starter, the opponent's ranks and what they count."""
    weights, points = (each[:, 0].transpose(1, 2, 0) for each in (theirs.weights, theirs.points))
    rows = np.arange(weights.size).repeat(apportion(scaled_down(weights).ravel(), DEALS))
    ranks, held, _ = np.unravel_index(rows, weights.shape)
    unseen = unseen_cards(view)
    suits = np.argsort(~unseen, kind="stable")[ranks, np.arange(DEALS) % unseen.sum(axis=1)[ranks]]
    return 4 * ranks + suits, FIRST[4] + held, points.ravel()[rows].astype(np.intp)


def _pegged(view: View, hands: tuple[Ints, Ints], shows: tuple[Ints, Ints], heels: Ints) -> Ints:
    """Return [us or them, deal]: the points pegged. `hands` and `shows` have ours first."""
    piles = load(view.rules).piles
    players = (
        outlook(view.rules, view.dealer, view.scores),
        outlook(view.rules, not view.dealer, view.scores[::-1]),
    )
    leader = int(view.dealer != view.rules.dealer_leads)
    positions = Positions.start(hands[leader], hands[1 - leader])
    needs = GAME_HOLE - np.array(view.scores)[:, None]
    pegged = np.zeros((2, len(heels)), np.int64)
    pegged[0 if view.dealer else 1] = heels
    for ply in range(2 * SLOTS):
        slots = np.zeros(len(heels), np.intp)
        going, movers = (pegged < needs).all(axis=0), positions.mine ^ (not leader)
        for who, player in enumerate(players):
            rows = np.flatnonzero(going & (movers == who))
            turn, gains = positions.take(rows), (pegged[who, rows], pegged[1 - who, rows])
            odds = card_odds(
                player, turn.pile, turn.mover, SIZE.take(turn.waiter), gains, shows[who][rows]
            )
            slots[rows] = share_out(np.ones_like(rows), odds, rows % DEALS, ply).argmax(axis=1)
        positions, points = positions.play(piles, slots)
        pegged += np.where(going & np.array([~movers, movers]), points, 0)
    return pegged
