"""Plays out a sample of deals with each *keep*: a choice of four cards from the six dealt.

This is used when the game may end in the play. The stored pegging tables assume that both players
peg for points; here both peg to go out, or to stop the other.

A *show* is what a hand or box counts after the play. A comment such as [keep, card] names an
array's axes.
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
from psioncrib.cribbage.strategy.ranksets import COPIES, FIRST_OF_SIZE, SLOTS
from psioncrib.cribbage.strategy.shows import Shows, unseen_cards
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.weaker_levels import weaker_odds
from psioncrib.cribbage.view import View

DEALS = 2048  # The size of the sample


class Playouts:
    """The same sample of deals, played out with each keep.

    `boxes` is [keep, starter's rank, points]: the odds of the box's score. `theirs` has the hands
    that the opponent may keep.
    """

    def __init__(
        self, view: View, keeps: Sequence[Sequence[Card]], boxes: Ints, theirs: Shows
    ) -> None:
        cards = np.array([numbers(each) for each in keeps])  # [keep, card]
        # From here, arrays have a row for each deal with the first keep, then with the second...
        keep = np.arange(len(keeps)).repeat(DEALS)
        sample = _sample_deals(view, theirs)
        starter, their_hand, their_show = (np.tile(each, len(keeps)) for each in sample)
        our_hand = FIRST_OF_SIZE[4] + holding_index(cards // 4)[keep].astype(np.intp)
        our_show = points_by_starter(cards)[keep, starter].astype(np.intp)
        pegged = _play_out(view, (our_hand, their_hand), (our_show, their_show), starter // 4)
        ours, others = view.scores[0] + pegged[0], view.scores[1] + pegged[1]
        self._we_peg_out, self._they_peg_out = ours >= GAME_HOLE, others >= GAME_HOLE
        self._scores_before_box = ours + our_show, others + their_show
        self._boxes = boxes[keep, starter // 4]  # [row, points]
        self._dealer = view.dealer

    def chances(self, after_show: Ints) -> Ints:
        """Return [keep]: our chance of winning.

        `after_show` is the dealer's chance, by the dealer's and pone's scores after the show.
        """
        dealer, pone = self._scores_before_box if self._dealer else self._scores_before_box[::-1]
        by_box = after_show[dealer[:, None] + np.arange(SHOW_SCORES), pone[:, None]]
        dealer_wins = (by_box * self._boxes).sum(axis=1) // ODDS_SCALE
        chances = dealer_wins if self._dealer else CERTAIN - dealer_wins
        chances[self._we_peg_out] = CERTAIN
        chances[self._they_peg_out] = 0
        means: Ints = chances.reshape(-1, DEALS).sum(axis=1) // DEALS
        return means


def _sample_deals(view: View, theirs: Shows) -> tuple[Ints, Ints, Ints]:
    """Return an even sample, each as [deal]: the starter, the opponent's ranks, and their show."""
    # These are [starter's rank, the four ranks kept, case]. A case is a plain hand, his nob or a
    # kind of flush.
    weights, points = (each[:, 0].transpose(1, 2, 0) for each in (theirs.weights, theirs.points))
    times_dealt = apportion(scaled_down(weights).ravel(), DEALS)
    chosen = np.arange(weights.size).repeat(times_dealt)
    ranks, holdings, _ = np.unravel_index(chosen, weights.shape)
    # The starter takes each of its rank's unseen suits in turn.
    unseen = unseen_cards(view)
    unseen_first = np.argsort(~unseen, kind="stable")  # [rank]: its suits
    suits = unseen_first[ranks, np.arange(DEALS) % unseen.sum(axis=1)[ranks]]
    return 4 * ranks + suits, FIRST_OF_SIZE[4] + holdings, points.ravel()[chosen].astype(np.intp)


def _play_out(
    view: View, hands: tuple[Ints, Ints], shows: tuple[Ints, Ints], starter_ranks: Ints
) -> Ints:
    """Return [player, row]: the points pegged, with his heels. We are player 0 in every pair."""
    piles, size = load(view.rules).piles, len(starter_ranks)
    players = (
        outlook(view.rules, view.dealer, view.scores),
        outlook(view.rules, not view.dealer, view.scores[::-1]),
    )
    leader = 0 if view.dealer == view.rules.dealer_leads else 1
    positions = Positions.start(hands[leader], hands[1 - leader])
    needs = GAME_HOLE - np.array(view.scores)[:, None]
    pegged = np.zeros((2, size), np.int64)
    pegged[0 if view.dealer else 1, starter_ranks == JACK - 1] = HEELS
    for ply in range(2 * SLOTS):
        we_move = positions.mine if leader == 0 else ~positions.mine
        is_unfinished = (pegged < needs).all(axis=0)
        on_turn = is_unfinished & np.array([we_move, ~we_move])  # [player, row]
        slots = np.zeros(size, np.intp)
        for who, player in enumerate(players):
            rows = np.flatnonzero(on_turn[who])
            turn, gains = positions.take(rows), (pegged[who, rows], pegged[1 - who, rows])
            if who == 1 and view.opponent is not Level.EXPERT:
                seen = COPIES[hands[0][rows]] + COPIES[hands[1][rows]] - COPIES[turn.waiter]
                seen += count_ranks(starter_ranks[rows, None])
                odds = weaker_odds(view.opponent, piles, turn, seen, needs[1] - gains[0])
            else:
                odds = card_odds(player, turn, gains, shows[who][rows])
            # A weight of 1 goes to one card. The seed is the deal, so each keep has the same luck.
            slots[rows] = split_weights(np.ones_like(rows), odds, rows % DEALS, ply).argmax(axis=1)
        positions, points = positions.play(piles, slots)
        pegged += np.where(on_turn, points, 0)
    return pegged
