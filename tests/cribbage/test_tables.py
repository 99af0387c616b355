import random

import numpy as np
import pytest

from psioncrib.cribbage.cards import DECK, Card
from psioncrib.cribbage.hands import numbers
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.scoring import count, score_play, total
from psioncrib.cribbage.strategy.build.board import make_board
from psioncrib.cribbage.strategy.build.habits import at_random, box_means, respond
from psioncrib.cribbage.strategy.build.selfplay import net_points, peg_holding
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, ODDS_SCALE
from psioncrib.cribbage.strategy.positions import CARD_SCALE
from psioncrib.cribbage.strategy.ranksets import BY_SIZE
from psioncrib.cribbage.strategy.tables import FOLDER, load
from psioncrib.cribbage.strategy.throwing import box_odds
from psioncrib.cribbage.view import View

# Michael Hessel's mean crib by throw: to one's own, and to the opponent's.
HESSEL = {
    (5, 5): (8.95, 9.39),
    (2, 3): (6.97, 7.34),
    (5, 11): (7.04, 7.75),
    (7, 8): (6.58, 7.88),
    (1, 1): (5.26, 6.07),
    (9, 12): (2.97, 4.14),
    (10, 13): (2.86, 3.99),
}


def test_size():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 3_500_000


def test_the_pile_machine_scores_as_the_rules_do():
    piles, dealer = load(Rules.PSION).piles, random.Random(1)
    for deck in [DECK, DECK[:16], DECK[:28]] * 500:
        pile, state = [], 0
        for card in dealer.sample(deck, 8):
            if count([*pile, card]) <= 31:
                pile.append(card)
                assert piles.points[state, card.rank - 1] == total(score_play(pile))
                state = piles.following[state, card.rank - 1]
                assert piles.room[state] == 31 - count(pile)


def test_the_policy_seldom_leads_a_five_from_tens_and_takes_its_fifteen():
    tables = load(Rules.STANDARD)
    hand = 560 + BY_SIZE[4].tolist().index([4, 9, 11, 12])
    assert tables.policy.odds(0, np.array([hand]), 4)[0, 0] < CARD_SCALE / 4
    after_a_jack = int(tables.piles.following[0, 10])
    assert tables.policy.odds(after_a_jack, np.array([hand]), 3)[0, 0] == CARD_SCALE


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", Rules)
def test_a_sample_of_the_pegging_is_recomputed(rules, level):
    tables = load(rules, level)
    for dealer, kept in zip([0, 1] * 3, range(7, 1820, 303), strict=True):
        outcomes, races = peg_holding(
            tables.piles, tables.policy, tables.habits, rules, dealer, kept, level
        )
        assert (outcomes == tables.pegging.outcomes[dealer, kept]).all()
        assert (races == tables.pegging.races[dealer, kept]).all()


@pytest.mark.parametrize("rules", Rules)
def test_the_habits_are_the_best_answer_to_themselves(rules):
    tables = load(rules)
    again = respond(tables.habits, net_points(tables.pegging))
    assert np.abs(again.throws.astype(int) - tables.habits.throws).max() < ODDS_SCALE * 0.03


@pytest.mark.parametrize("rules", Rules)
def test_the_board_is_recomputed_from_fewer_deals(rules):
    tables = load(rules)
    board = make_board(tables.piles, tables.policy, tables.habits, tables.pegging, rules, 20_000)
    assert np.abs(board.chances - tables.board.chances).max() < 0.02 * CERTAIN


def test_the_first_dealer_wins_as_often_as_is_published():
    assert load(Rules.STANDARD).board.chance((0, 0), dealer=True) == pytest.approx(0.56, abs=0.01)


def box_means_for(ranks, habits):
    pair = BY_SIZE[2].tolist().index([rank - 1 for rank in ranks])
    return [box_means(habits, other)[pair] for other in (0, 1)]


def test_with_no_thought_for_pegging_the_box_is_hessels():
    habits = at_random()
    for _ in range(3):
        habits = respond(habits, np.zeros((2, 1820)))
    for ranks, published in HESSEL.items():
        assert box_means_for(ranks, habits) == pytest.approx(published, abs=0.25), ranks


def test_the_box_that_the_coach_shows_is_near_hessels():
    for ranks, published in HESSEL.items():
        throw = Card(ranks[0], 0), Card(ranks[1], 1)
        views = [View(Rules.STANDARD, throw, dealer) for dealer in (True, False)]
        odds = [box_odds(view, numbers(throw)[None])[0].mean(axis=0) for view in views]
        assert [o @ np.arange(30) / ODDS_SCALE for o in odds] == pytest.approx(
            published, abs=0.5
        ), ranks
