import random

import pytest

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import parse_card, parse_cards
from psioncrib.cribbage.game import Game, IllegalMoveError, Phase
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.scoring import count, score_hand, score_play, total
from tests.cribbage.support import random_move


def rigged(pone, dealer, starter, rules=Rules.STANDARD, scores=(0, 0)):
    """Seat 1 deals. Each player throws the last two cards named."""
    deck = parse_cards(f"{pone} {dealer} {starter}")
    game = Game(rules, 0, dealer=1, scores=scores, shuffle=lambda *_: deck)
    game.apply(ev.Throw(deck[4:6]))
    game.apply(ev.Throw(deck[10:12]))
    return game


def play(game, cards):
    events = [event for card in parse_cards(cards) for event in game.apply(ev.Play(card))]
    pegged = (event for event in events if isinstance(event, ev.Pegged))
    return [(event.seat, one.name) for event in pegged for one in event.combinations]


def test_his_heels():
    assert rigged("2C 4D 6S 8C AC AD", "2D 4C 6H 8D AH AS", "JH").scores == [0, 2]


def test_his_heels_can_win():
    game = rigged("2C 4D 6S 8C AC AD", "2D 4C 6H 8D AH AS", "JH", scores=(120, 119))
    assert (game.phase, game.winner, game.events[-1]) == (Phase.OVER, 1, ev.Won(1))


@pytest.mark.parametrize(("rules", "leader"), [(Rules.PSION, 1), (Rules.STANDARD, 0)])
def test_who_leads(rules, leader):
    assert rigged("2C 4D 6S 8C AC AD", "2D 4C 6H 8D AH AS", "KH", rules).turn == leader


def test_31_earns_no_go():
    game = rigged("KC 4D 3S QC AC AD", "9D 5C QH JD AH AS", "7H")
    assert play(game, "KC 9D 4D 5C 3S") == [(0, "run of three"), (0, "31")]
    assert game.turn == 1


def test_a_go_and_who_leads_after_it():
    game = rigged("KC TD 9S 8C AC AD", "QD 5C 6H 7D AH AS", "2H")
    assert play(game, "KC QD TD") == [(0, "go")]
    assert (game.turn, game.view(1).pile) == (1, ())


def test_a_player_who_is_out_of_cards_does_not_lead():
    game = rigged("KC AD 2S 3C 7C 7D", "QD JC TH 9D 8H 8S", "6H")
    assert play(game, "KC QD AD 9D") == [(1, "go")]
    assert play(game, "2S JC 3C TH") == [(0, "fifteen"), (1, "last card")]
    game = rigged("KC AD 2S 4C 7C 7D", "QD JC TH KD 8H 8S", "6H")
    assert play(game, "KC QD 2S AD 4C JC TH KD") == [(0, "go"), (1, "last card")]


def test_pone_counts_first_and_the_dealer_never_does():
    game = rigged("2C 2D 8S 8C AC AD", "KD KC QH QD AH AS", "TH", scores=(110, 110))
    play(game, "8S KD 2C QH 2D KC 8C QD")
    game.scores[:] = 118, 118
    events = game.apply(ev.Count())
    assert (game.winner, game.scores) == (0, [121, 118])
    assert [event.seat for event in events if isinstance(event, ev.Shown)] == [0]


@pytest.mark.parametrize(
    ("count_", "gains"),
    [
        (ev.Count(4), (4, 0)),
        (ev.Count(1), (1, 0)),
        (ev.Count(9), (4, 0)),
        (ev.Count(1, muggins=True), (1, 3)),
        (ev.Count(9, muggins=True), (4, 5)),
    ],
)
def test_counting_your_own_hand(count_, gains):
    game = rigged("2C 2D 8S 8C AC AD", "KD KC QH QD AH AS", "TH")
    play(game, "8S KD 2C QH 2D KC 8C QD")
    game.scores[:] = 0, 0
    game.apply(count_)
    assert tuple(game.scores) == gains


def test_an_illegal_move_changes_nothing():
    game = rigged("KC TD 9S 8C AC AD", "QD 5C 2H 7D AH AS", "3H")
    play(game, "KC QD 9S")
    before = game.view(1), len(game.events)
    for move in (ev.Play(parse_card("5C")), ev.Play(parse_card("AH")), ev.Count(), ev.Throw(())):
        with pytest.raises(IllegalMoveError):
            game.apply(move)
    assert (game.view(1), len(game.events)) == before


def referee(game):
    """Works out the scores again from the cards alone, with none of the game's state."""
    scores, last_dealer = [0, 0], None

    def peg(seat, points):
        if 121 not in scores:
            scores[seat] = min(scores[seat] + points, 121)

    for event in game.events:
        match event:
            case ev.Cut((first, second), dealer):
                assert dealer == (None if first.rank == second.rank else first.rank > second.rank)
                last_dealer = None if dealer is None else 1 - dealer
            case ev.Dealt(dealer, dealt):
                assert dealer == 1 - last_dealer and len({*dealt[0], *dealt[1]}) == 12
                last_dealer, hands, box, pile = dealer, [set(hand) for hand in dealt], [], []
                turn = dealer if game.rules is Rules.PSION else 1 - dealer
            case ev.Thrown(seat, cards):
                hands[seat] -= set(cards)
                box += cards
            case ev.Turned(starter):
                assert starter not in {*dealt[0], *dealt[1]}
                shows = [
                    (1 - dealer, [*hands[1 - dealer]]),
                    (dealer, [*hands[dealer]]),
                    (dealer, box),
                ]
                peg(dealer, 2 * (starter.rank == 11))
            case ev.Played(seat, card):
                assert seat == turn and 121 not in scores
                hands[seat].remove(card)
                pile.append(card)
                peg(seat, total(score_play(pile)))
                order = (1 - seat, seat)
                able = [s for s in order if any(count([*pile, c]) <= 31 for c in hands[s])]
                if not able:
                    peg(seat, count(pile) < 31)
                    pile, able = [], [s for s in order if hands[s]]
                turn = able[0] if able else None
            case ev.Shown():
                assert turn is None and 121 not in scores
                seat, cards = shows.pop(0)
                peg(seat, total(score_hand(cards, starter, box=not shows, rules=game.rules)))
    return scores


@pytest.mark.parametrize("rules", Rules)
def test_whole_games(rules):
    for seed in range(100):
        game, chooser = Game(rules, seed), random.Random(seed)
        while game.phase is not Phase.OVER:
            game.apply(random_move(game, chooser))
        assert game.scores == referee(game)
        assert game.scores[game.winner] == 121 > game.scores[1 - game.winner]
        assert Game(rules, seed, game.moves).events == game.events
