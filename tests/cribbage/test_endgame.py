import json
import random
import statistics
from dataclasses import replace

import numpy as np
import pytest

from psioncrib.cribbage.cards import DECK, JACK, CardError, parse_card, parse_cards, parse_ranks
from psioncrib.cribbage.coach.advice import explain, ranked
from psioncrib.cribbage.events import Pegged, Played, Throw
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.hands import holding_index, numbers
from psioncrib.cribbage.match import play_game
from psioncrib.cribbage.players import choose_move, make_player
from psioncrib.cribbage.position import possible_views
from psioncrib.cribbage.protocol import ProtocolError, check_turns
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.scoring import score_hand
from psioncrib.cribbage.strategy.inference import likely_hands
from psioncrib.cribbage.strategy.opponent import OpponentModel, their_habits
from psioncrib.cribbage.strategy.ranksets import COPIES
from psioncrib.cribbage.strategy.search import rank_plays
from psioncrib.cribbage.strategy.throwing import rank_throws
from psioncrib.cribbage.view import PlayedCard, View


def position(hand, plays, scores, dealer=False):
    """Our own plays are in lower case."""
    laid = tuple(PlayedCard(word.islower(), parse_card(word)) for word in plays.split())
    return View(
        Rules.STANDARD,
        parse_cards(hand),
        dealer,
        scores,
        parse_cards("JD KH"),
        parse_card("3S"),
        laid,
    )


def turns(rules, seed):
    """Each view in the play of one deal, with its game."""
    game, player = Game(rules, seed), make_player(Level.BEGINNER, seed)
    while game.phase is not Phase.SHOW:
        view = game.view(game.turn)
        if view.starter:
            yield game, view
        game.apply(choose_move(player, view))


def test_21_is_not_offered_to_a_dealer_who_needs_two():
    plays = rank_plays(position("4H 5S 6C", "9h 8C", (115, 119)))
    assert [str(play.cards[0]) for play in plays] == ["6C", "5S", "4H"]


def test_a_player_who_did_not_go_out_is_taken_not_to_hold_the_card():
    def nines(scores):
        hands = likely_hands(position("4H 5S 6C", "9h 2C", scores), 2048)
        return hands.weights @ (COPIES[hands.held, 8] > 0) / 2048

    assert nines((110, 119)) < 0.05 < nines((10, 19))


def test_a_dealer_who_must_peg_out_is_taken_to_keep_low_cards():
    low, counting = (
        holding_index(numbers(parse_cards(cards)) // 4) for cards in ("AC 2D 4H 7S", "5C JD QH KS")
    )

    def ratio(scores):
        keeps = their_habits(View(Rules.STANDARD, DECK[:6], False, scores)).keeps[0].astype(float)
        return keeps[low] / keeps[counting]

    assert ratio((117, 116)) > 10 * ratio((0, 0))


@pytest.mark.parametrize("rules", Rules)
def test_the_points_pegged_are_read_back_from_the_cards(rules):
    for game, view in (each for seed in range(40) for each in turns(rules, seed)):
        first = next(
            (n for n, e in enumerate(game.events) if isinstance(e, Played)), len(game.events)
        )
        pegs = [event for event in game.events[first:] if isinstance(event, Pegged)]
        made = tuple(
            sum(e.points for e in pegs if e.seat == seat) for seat in (1 - game.turn, game.turn)
        )
        assert OpponentModel(view).gains[-1] == made


@pytest.mark.parametrize("rules", Rules)
def test_every_real_position_is_among_the_readings_of_its_cards(rules):
    for _, view in (each for seed in range(40) for each in turns(rules, seed)):
        assert view in possible_views(view, [card for _, card in view.plays])


def test_a_lost_game_is_played_to_save_the_skunk():
    view = View(Rules.STANDARD, parse_cards("3S 3H 5H 5S QS KH"), False, (81, 117))
    best, *_, worst = ranked(view)
    assert {card.rank for card in best.cards} == {3}
    assert "You need 10 to reach 91" in explain(view, best, worst)[0].text


def test_the_expert_takes_the_least_chance_of_a_skunk_when_no_throw_can_win():
    view = View(Rules.STANDARD, parse_cards("5H 5D TC JS AD 2D"), False, (90, 117))
    safest = max(rank_throws(view), key=lambda throw: throw.skunks)
    assert make_player(Level.EXPERT, 0).throw(view) == safest.cards


def test_the_chance_of_a_skunk_is_what_games_show():
    hand, scores, player = parse_cards("2S 4H 6H 9S QS KH"), (85, 112), make_player(Level.CLUB, 0)
    best = rank_throws(View(Rules.STANDARD, hand, False, scores))[0]
    skunked = []
    for seed in range(300):

        def shuffle(seed, occasion):
            deck = random.Random(f"{seed} {occasion}").sample(DECK, 52)
            return sorted(deck, key=lambda card: card not in hand) if occasion == "deal 1" else deck

        game = Game(
            Rules.STANDARD, seed, [Throw(best.cards)], dealer=1, scores=scores, shuffle=shuffle
        )
        skunked.append(play_game(game, [player, player]).scores[0] < 91)
    assert 0.15 < -best.skunks < 0.9
    assert statistics.fmean(skunked) == pytest.approx(-best.skunks, abs=0.08)


def test_ranks_are_given_suits_that_score_nothing():
    for text in ("J 2 6 9", "j,j,j,4", "A37K", "10 5h 2 9"):
        (hand, (starter,)), assumed = parse_ranks(text, "8")
        kinds = {found.name for found in score_hand(hand, starter)}
        assert not any("nob" in kind or "flush" in kind for kind in kinds), text
        assert len(assumed) == 5 - ("h" in text) and len({*hand, starter}) == 5
    assert [card.rank for card in parse_ranks("10 jack")[0][0]] == [10, JACK]
    for text in ("55555", "5 X", "5H 5H 6"):
        with pytest.raises(CardError):
            parse_ranks(text)


def test_peg_and_discard_take_ranks(run):
    words = "peg 4 5 6 --played 9,8 --scores 115,119 --rules standard"
    found = json.loads(run(*words.split(), "--json").stdout)
    assert (found["dealer"], [play["card"][0] for play in found["plays"]]) == (
        False,
        ["6", "5", "4"],
    )
    assert "4 5 6 on 9 8 (17): his crib" in run(*words.split()).stdout
    assert np.all(np.diff([play["win"] for play in found["plays"]]) < 0)
    assert " 2 3    5 5 10 K " in run("discard", "5", "5", "2", "3", "K", "10", "--dealer").stdout


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("peg 2 --played K,Q,5,4,A,9", "--mine 'A 5 K' or 'A 4 Q'"),
        ("peg 4 5 6 7 --played 9,8", "cannot be your turn"),
        ("peg 4 5 --played 9", "each player has four cards"),
        ("peg 4 5 6 7 --discarded 2", "two cards"),
    ],
)
def test_a_position_that_cannot_be_read_gets_one_line(run, words, cause):
    result = run(*words.split())
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1) and cause in result.stderr


def test_a_match_can_start_near_the_game_hole(run):
    words = "match expert club --games 4 --jobs 1 --scores"
    found = json.loads(run(*words.split(), "119-120", "--json").stdout)
    assert abs(found["points"]["mean"]) <= 2 and found["per_deal"][0]["box"] is None
    assert run(*words.split(), "120,0").exit_code == 0
    assert all(run(*words.split(), bad).exit_code == 2 for bad in ("121", "9-3", "1,2,3", "x"))


def test_a_dealer_who_needs_two_may_win_by_his_heels():
    # He leads, so with two to go and these cards he has little else to hope for.
    view = View(Rules.PSION, parse_cards("KC KD KH KS QD QH"), True, (119, 120))
    assert rank_throws(view)[-1].chance > 4 / 46


@pytest.mark.parametrize("dealer", [False, True])
def test_the_opponent_is_taken_to_have_thrown_before_his_heels(dealer):
    before = View(Rules.STANDARD, DECK[:4], dealer, (110, 112))
    scores = (112, 112) if dealer else (110, 114)
    after = replace(before, scores=scores, starter=parse_card("JH"))
    assert np.array_equal(their_habits(after).keeps, their_habits(before).keeps)


def test_a_player_who_can_surely_go_is_not_taken_to_have_said_go():
    # On 21 any card fits, so after our ace it is their turn.
    with pytest.raises(ProtocolError, match="their turn"):
        check_turns(position("2H 3H", "kc QD ac", (0, 0)))
