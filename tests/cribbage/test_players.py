import hashlib
import random
import statistics
from dataclasses import replace
from functools import reduce
from itertools import combinations, islice

import pytest

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import DECK, parse_card, parse_cards, shuffled
from psioncrib.cribbage.game import Game
from psioncrib.cribbage.hands import count_ranks, numbers
from psioncrib.cribbage.match import MatchStatistics, Outcome, play_game, play_pair
from psioncrib.cribbage.players import choose_move, make_player
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.scoring import score_hand, score_play, total
from psioncrib.cribbage.strategy.inference import likely_hands
from psioncrib.cribbage.strategy.positions import Positions
from psioncrib.cribbage.strategy.ranksets import COPIES, RANK, number
from psioncrib.cribbage.strategy.search import rank_plays
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.throwing import rank_throws
from psioncrib.cribbage.strategy.weaker_levels import weaker_odds
from psioncrib.cribbage.view import PlayedCard, View
from tests.cribbage.support import decisions


def position(hand, plays, scores=(0, 0), dealer=True):
    """Our own plays are in lower case."""
    laid = tuple(PlayedCard(word.islower(), parse_card(word)) for word in plays.split())
    others = parse_cards("AS AC 2S")
    return View(Rules.STANDARD, parse_cards(hand), dealer, scores, others[:2], others[2], laid)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", Rules)
def test_hidden_cards_cannot_change_a_move(level, rules):
    player, changer = make_player(level, 1), random.Random(1)
    for game in islice(decisions(rules, 5), 10):
        seat, view = game.turn, game.view(game.turn)
        seen = {*view.hand, *view.discarded, view.starter, *(card for _, card in view.plays)}
        # Suits of the unseen cards are passed round, and before the play their ranks too.
        swaps = {}
        for rank in range(1, 14) if view.plays else [None]:
            alike = [card for card in DECK if card not in seen and rank in (None, card.rank)]
            swaps |= dict(zip(alike, changer.sample(alike, len(alike)), strict=True))
        deck = [swaps.get(card, card) for card in shuffled(5, "deal 1")]
        other = Game(rules, 0, dealer=game.dealer, shuffle=lambda *_, deck=deck: deck)
        for move in game.moves:
            is_throw = isinstance(move, ev.Throw)
            other.apply(ev.Throw(tuple(swaps.get(c, c) for c in move.cards)) if is_throw else move)
        assert other.view(seat) == view
        assert choose_move(player, other.view(seat)) == choose_move(player, view)


def test_a_seed_gives_the_same_game_on_any_machine():
    players = [make_player(level, 7) for level in (Level.EXPERT, Level.BEGINNER)]
    game = play_game(Game(Rules.PSION, 7), players)
    cards = [getattr(move, "cards", None) or getattr(move, "card", "") for move in game.moves]
    assert (game.scores, hashlib.sha256(repr(cards).encode()).hexdigest()[:12]) == (
        [121, 95],
        "5c606cf1b0bb",
    )


@pytest.mark.parametrize("level", [Level.CLUB, Level.EXPERT])
def test_a_card_that_wins_is_always_played(level):
    found = 0
    for game in (game for seed in range(3) for game in decisions(Rules.STANDARD, seed)):
        view = game.view(game.turn)
        gains = {card: total(score_play((*view.pile, card))) for card in view.playable}
        if view.starter and (most := max(gains.values())):
            found += 1
            for theirs in (0, 120):
                card = make_player(level, 0).play(replace(view, scores=(121 - most, theirs)))
                assert gains[card] == most
    assert found > 20


@pytest.mark.parametrize("six", ["5H 5D 2C 3S KD TC", "JH 2H 7H 9H QH JS", "AC AD AH AS 7C 7D"])
def test_hands_are_valued_as_brute_force_values_them(six):
    hand = parse_cards(six)
    throws = rank_throws(View(Rules.PSION, hand, dealer=True))
    assert {frozenset(throw.cards) for throw in throws} == set(
        map(frozenset, combinations(hand, 2))
    )
    for throw in throws:
        scores = [total(score_hand(throw.kept, card)) for card in DECK if card not in hand]
        assert throw.hand == pytest.approx(statistics.fmean(scores))
        assert (throw.least, throw.most) == (min(scores), max(scores))


@pytest.mark.parametrize("level", [Level.CLUB, Level.EXPERT])
def test_whose_box_it_is_changes_the_throw(level):
    hand = parse_cards("5H 5D 7C 8S 9D KC")
    mine, theirs = (
        make_player(level, 0).throw(View(Rules.STANDARD, hand, d)) for d in (True, False)
    )
    assert [card.rank for card in mine] == [5, 5] != [card.rank for card in theirs]


def test_the_board_changes_the_throw():
    # Pone counts first, so with five holes to go a sure five beats any average.
    view = View(Rules.STANDARD, parse_cards("2C 3D 9H TS JC 6D"), dealer=False)
    early, late = (rank_throws(replace(view, scores=scores))[0] for scores in ((0, 0), (116, 112)))
    assert early.points == max(throw.points for throw in rank_throws(view))
    assert late.least == max(throw.least for throw in rank_throws(view))


def test_a_go_rules_out_low_cards():
    hands = likely_hands(position("3C 9D", "KS qd 8H"), 2048)
    assert COPIES[hands.held][:, :3].any()
    hands = likely_hands(position("3C 9D 9H", "KS qd 2H"), 2048)
    assert hands.weights.sum() == 2048
    hands = likely_hands(position("3C 9D", "KS qd 2H 4c"), 2048)
    assert not COPIES[hands.held][:, :5].any()


def test_a_fifteen_that_was_not_taken_tells():
    def fives(plays):
        hands = likely_hands(position("9D 9H 9C", plays, dealer=False), 2048)
        return hands.weights[COPIES[hands.held][:, 4] > 0].sum()

    assert fives("kd QH") < fives("3d QH") / 3


def test_the_end_of_the_play_is_valued_exactly():
    # They are out of cards at 24. The 7 makes 31, and then the 3 is the last card.
    values = rank_plays(position("7D 3C", "4H 6c 2H 8d 3H AH"))
    assert [(str(value.cards[0]), value.points) for value in values] == [("7D", 3), ("3C", 2)]


def test_chances_are_sure_when_the_end_is():
    values = rank_plays(position("7D 3C", "4H 6c 2H 8d 3H AH", scores=(118, 120)))
    assert [value.chance for value in values] == [1, 0]


def test_club_beats_beginner():
    players = [make_player(level, 0) for level in (Level.CLUB, Level.BEGINNER)]
    tally = MatchStatistics([play_pair(players, Rules.PSION, seed) for seed in range(40)])
    assert tally.win_rate.low > 0.5 and tally.margin.low > 0


def test_a_pair_of_games_cancels_luck():
    club = make_player(Level.CLUB, 0)
    first, second = play_pair([club, club], Rules.STANDARD, 1)
    assert (first.scores, first.first_dealer) == (second.scores[::-1], 1 - second.first_dealer)


def test_the_interval_covers_the_truth_95_times_in_100():
    luck = random.Random(1)
    win, loss = (Outcome(scores, 0, []) for scores in ((121, 100), (100, 121)))
    covered = 0
    for _ in range(300):
        pairs = [[win if luck.random() < 0.6 else loss for _ in "ab"] for _ in range(50)]
        rate = MatchStatistics(pairs).win_rate
        covered += rate.low <= 0.6 <= rate.high
    assert 276 <= covered <= 296


def test_points_a_deal_go_to_whoever_dealt_or_was_pone():
    deals = [(0, (1, 2, 3, 4, 5)), (1, (10, 20, 30, 40, 50))]
    means = MatchStatistics([[Outcome((121, 100), 0, deals)]]).per_deal(0)
    assert list(means.values()) == [1, 2, 3, 40, 50]


@pytest.mark.parametrize("level", [Level.CLUB, Level.BEGINNER])
def test_the_model_of_a_weaker_level_predicts_its_cards(level):
    piles, given = load(Rules.PSION).piles, []
    for seed in range(8):
        for game in decisions(Rules.PSION, seed):
            view = game.view(game.turn)
            if view.starter and not view.forced:
                pile = reduce(lambda at, card: piles.following[at, card.rank - 1], view.pile, 0)
                hands = (game.view(seat).hand for seat in (game.turn, 1 - game.turn))
                mover, waiter = (number(count_ranks(numbers(hand) // 4))[None] for hand in hands)
                seen = count_ranks(numbers(view.seen - {*view.discarded}) // 4)[None]
                turn = Positions.start(mover, waiter, pile)
                odds = weaker_odds(level, piles, turn, seen, 121 - view.scores[0])[0]
                rank = make_player(level, seed).play(view).rank
                given.append(odds[RANK[mover[0]].tolist().index(rank - 1)] / 16)
    assert sum(odds == 0 for odds in given) < len(given) / 40
    assert statistics.fmean(given) > {Level.CLUB: 0.85, Level.BEGINNER: 0.5}[level]
