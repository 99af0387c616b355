import random
import re
from collections import defaultdict
from dataclasses import replace
from functools import cache

import pytest

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import parse_cards
from psioncrib.cribbage.coach.advice import analysis_of, explain, ranked, rivals, value_of
from psioncrib.cribbage.coach.board import board_advice
from psioncrib.cribbage.coach.continuations import Continuations
from psioncrib.cribbage.coach.reasons import Stake, Topic, percent, percents, times
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.match import play_game
from psioncrib.cribbage.players import choose_move, make_player
from psioncrib.cribbage.review import review
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.scoring import score_play, total
from psioncrib.cribbage.strategy.search import PlaySearch
from psioncrib.cribbage.view import PlayedCard, View
from tests.cribbage.playouts import (
    MEANS,
    THEIRS,
    Evidence,
    advice_for,
    mean_and_error,
    random_position,
    redealt,
)

EXPERT, BEGINNER = (make_player(level, 0) for level in (Level.EXPERT, Level.BEGINNER))


@cache
def sample():
    positions = [random_position(seed) for seed in range(45)]
    return [(game, level, advice_for(game, level)) for game, level in positions]


def test_against_an_expert_the_coach_advises_the_experts_move():
    for game, level, (best, _, _) in sample():
        if level is Level.EXPERT:
            assert choose_move(EXPERT, game.view(0)) in (
                ev.Throw(best.cards),
                ev.Play(best.cards[0]),
            )


def test_moves_are_in_the_order_of_the_figures_shown():
    for game, level, _ in sample():
        rows = [
            (float(f"{each.chance:.1%}"[:-1]), float(f"{each.skunks:.0%}"[:-1]))
            for each in ranked(game.view(0, level))
        ]
        assert rows == sorted(rows, reverse=True)


def test_no_reason_quotes_figures_that_favour_the_worse_move_unless_it_is_the_price():
    compared = 0
    for game, _, (best, other, reasons) in sample():
        for reason in reasons:
            assert reason.is_drawback == reason.text.startswith("The price: ")
            figures = {fact.move: fact.figure for fact in reason.facts}
            if reason.topic not in (None, Topic.REPLY) and len(figures) == 2:
                theirs = reason.topic in THEIRS or (reason.topic is Topic.BOX and game.dealer == 1)
                assert (figures[best.cards] > figures[other.cards]) == (
                    theirs == reason.is_drawback
                )
                compared += 1
    assert compared > 45


def test_the_parts_of_the_play_add_up_to_each_cards_value():
    for game, level, _ in sample()[:20]:
        if game.phase is Phase.PLAY:
            search = PlaySearch(game.view(0, level))
            rests = set()
            for value in search.values:
                parts = Continuations([(1, search)], value.cards[0], Stake.GAME).parts.values()
                rests.add(round(value.chance - sum(part.worth for part in parts), 6))
            assert max(rests) - min(rests) < 1e-5


def test_stated_chances_agree_with_the_deals_when_they_are_played_out():
    evidence, bands = Evidence(), defaultdict(list)
    for game, level, advice in sample():
        evidence.add(game, level, advice)
    for topic, figure, outcome in evidence.pairs():
        if topic not in MEANS:
            bands[min(int(3 * figure), 2)].append(outcome - figure)
    assert len(bands) == 3
    for gaps in bands.values():
        gap, error = mean_and_error(gaps)
        assert len(gaps) > 25 and abs(gap) < 3 * error < 0.2


@pytest.mark.parametrize("level", [Level.CLUB, Level.BEGINNER])
def test_the_chance_of_the_third_card_is_that_of_the_level_at_the_table(level):
    deck = parse_cards("5C 9D QH KH 2S 7S KS QS JD 8C 6D 7D 3H")
    game = Game(Rules.STANDARD, 1, dealer=0, shuffle=lambda *_: deck)
    for move in (ev.Throw(deck[4:6]), ev.Throw(deck[10:12]), ev.Play(deck[6])):
        game.apply(move)
    view, chooser = game.view(0, level), random.Random(1)
    reasons = explain(view, ranked(view)[0], value_of(view, [deck[3]]))
    (reason,) = (each for each in reasons if "he has the third king" in each.text)
    deals = [redealt(game, level, chooser).view(1).hand for _ in range(150)]
    held, error = mean_and_error([any(card.rank == 13 for card in hand) for hand in deals])
    assert abs(reason.facts[0].figure - held) < 3 * error
    assert f"{times(reason.facts[0].figure)}, for 6" in reason.text


def test_a_chance_in_a_players_words_is_right_to_three_in_a_hundred():
    for chance in (number / 1000 for number in range(1, 1000)):
        some, many = map(int, re.fullmatch(r"(\d+) times? in (\d+)", times(chance)).groups())
        assert abs(some / many - chance) <= 0.03


def test_near_the_end_every_explanation_says_what_is_needed():
    for scores in [(120, 107), (116, 117), (112, 119)]:
        for dealer in (False, True):
            view = View(Rules.PSION, parse_cards("2S 4H 7D 9S JC KH"), dealer, scores)
            values = ranked(view)
            for other in [*rivals(view, values), values[-1]]:
                text = " ".join(reason.text for reason in explain(view, values[0], other))
                assert (
                    f"You need {121 - scores[0]}" in text or f"He needs {121 - scores[1]}" in text
                )


@pytest.mark.parametrize(
    ("scores", "dealer", "words"),
    [
        ((65, 62), True, "You deal from 65; 3rd-street par is 70."),
        ((65, 62), True, "He'll deal from 72; 3rd-street par is 70."),
        ((80, 80), True, "Play off"),
        ((80, 80), False, "Play on"),
        ((112, 110), True, "You need 9"),
        ((81, 117), False, "You need 10 to reach 91, the skunk line."),
    ],
)
def test_the_board_in_a_club_players_words(scores, dealer, words):
    hand = parse_cards("5S 5H JD QS 2C 3H" if dealer else "AS 3H 6D 8S TC QH")
    view = View(Rules.STANDARD, hand, dealer, scores)
    assert any(reason.text.startswith(words) for reason in board_advice(analysis_of(view)))


def position(hand, plays, scores, level=Level.CLUB):
    """Return the view after `plays`, which alternate and end with the opponent's card."""
    cards = parse_cards(plays)
    played = tuple(PlayedCard((len(cards) - n) % 2 == 0, card) for n, card in enumerate(cards))
    return View(
        Rules.STANDARD, parse_cards(hand), len(cards) % 2 == 1, scores, (), None, played, level
    )


def said(view, cards):
    other = value_of(view, parse_cards(cards))
    return " ".join(reason.text for reason in explain(view, ranked(view)[0], other))


def test_points_that_only_one_of_two_cards_scores_now_are_always_mentioned():
    assert "The five scores 2 now" in said(position("5S 9D TH JS", "TC", (82, 68)), "9D")
    for game, level, (best, other, reasons) in sample():
        view = game.view(0, level)
        if view.starter and other and reasons[0].topic:
            points = {total(score_play((*view.pile, *move.cards))) for move in (best, other)}
            assert any(each.topic is Topic.NOW for each in reasons) == (len(points) == 2)


def test_a_chance_is_not_rounded_to_certainty_beside_a_win_that_is_in_doubt():
    texts = {0: "0%", 0.0004: "0%", 0.003: "0.3%", 0.42: "42%", 0.995: "99.5%", 1: "100%"}
    assert {chance: percent(chance) for chance in texts} == texts
    assert percents(0.996, 0.32) == ("99.6%", "32.0%")


def test_a_throw_is_compared_only_with_one_that_is_worse():
    view = View(Rules.STANDARD, parse_cards("AS 4H 6D 7C 9S KH"), False, (120, 107))
    (rival,) = rivals(view, ranked(view))
    assert rival.chance < 0.99 < ranked(view)[0].chance


def test_a_skunk_that_is_not_quite_sure_is_not_called_a_double_skunk():
    view = position("2S 9C TC TS", "", (59, 104))
    best, other = (replace(ranked(view)[n], chance=0, skunks=-0.98 - n / 100) for n in (0, 1))
    assert "you are skunked 98% of the time, or 99% with" in explain(view, best, other)[0].text


def test_in_the_play_par_is_given_for_the_hole_at_the_deal():
    view = position("4S QD KH", "AS AD 4C", (94, 90))
    texts = [reason.text for reason in board_advice(analysis_of(view))]
    assert "You dealt from 92; 4th-street par is 96." in texts


def test_there_is_no_advice_to_play_on_or_off_where_no_move_is_worse():
    view = position("5S JD", "JC 5H 3C QD 2C", (87, 70))
    view = replace(view, plays=(*view.plays, PlayedCard(False, *parse_cards("AC"))))
    assert not any(each.text.startswith("Play o") for each in board_advice(analysis_of(view)))


def test_a_review_separates_luck_from_skill():
    game = play_game(Game(Rules.STANDARD, 4), [EXPERT, BEGINNER])
    expert, beginner = review(game, 0), review(game, 1)
    assert (expert.errors, expert.worst, expert.sound_decisions) == (0, None, len(expert.decisions))
    assert beginner.errors == expert.gifts > 0.05
    assert beginner.worst.cost == max(decision.cost for decision in beginner.decisions)
    assert expert.luck == pytest.approx(-beginner.luck)
    by_deal = expert.deals[0].before + sum(deal.luck + deal.gifts for deal in expert.deals)
    assert by_deal == pytest.approx(1 - game.winner)


def test_a_miscount_is_analysed_once_its_deal_is_over():
    game = Game(Rules.PSION, 3)
    while game.phase is not Phase.SHOW:
        game.apply(choose_move(EXPERT, game.view(game.turn)))
    worth = sum(found.points for found in game.next_count())
    game.apply(ev.Count(0, muggins=True))
    assert not review(game).decisions
    game.apply(ev.Count())
    game.apply(ev.Count())
    worst = review(game).worst
    assert (worst.kind, worst.chosen, worst.best, worst.points) == ("count", 0, worth, 2 * worth)
    assert worst.cost > 0.02
