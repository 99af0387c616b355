import random

import numpy as np
import pytest

from psioncrib.cribbage.cards import DECK, CardError, parse_cards, shuffled
from psioncrib.cribbage.hands import distribution, numbers, points_by_starter
from psioncrib.cribbage.rules import Rules, skunks
from psioncrib.cribbage.scoring import score_hand, score_play, total

# How many of the 12,994,800 hands make each score. The first list is Steven Lumetta's table; the
# second allows only a five-card flush, and its 1,022,208 zeros are the published figure.
HANDS = """1009008 99792 2813796 505008 2855676 697508 1800268 751324 1137236 361224 388740 51680
    317340 19656 90100 9168 58248 11196 2708 0 8068 2496 444 356 3680 0 0 0 76 4"""
CRIBS = """1022208 99792 2839800 508908 2868960 703496 1787176 755320 1118336 358368 378240 43880
    310956 16548 88132 9072 57288 11196 2264 0 7828 2472 444 356 3680 0 0 0 76 4"""


def points(cards, **options):
    *hand, starter = parse_cards(cards)
    return total(score_hand(hand, starter, **options))


def pile(ranks):
    return parse_cards(f"{rank}{'CDHS'[n % 4]}" for n, rank in enumerate(ranks))


@pytest.mark.parametrize(
    ("box", "rules", "table"),
    [(False, Rules.STANDARD, HANDS), (True, Rules.STANDARD, CRIBS), (True, Rules.PSION, HANDS)],
    ids=["hand", "crib", "box"],
)
def test_the_distribution_of_every_hand(box, rules, table):
    assert distribution(box=box, rules=rules) == [int(count) for count in table.split()]


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("box", [False, True])
def test_the_game_scores_as_the_bulk_scorer_does(rules, box):
    dealer = random.Random(1)
    # Short decks make flushes, runs and pairs common.
    decks = [DECK, DECK[::2], DECK[12:28], DECK[32:]]
    deals = [dealer.sample(deck, 5) for deck in decks for _ in range(500)]
    bulk = points_by_starter(np.array([numbers(deal[:4]) for deal in deals]), box=box, rules=rules)
    for row, (*hand, starter) in zip(bulk, deals, strict=True):
        assert total(score_hand(hand, starter, box=box, rules=rules)) == row[DECK.index(starter)]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("2C 4D 6S 8C JH", 0),
        ("2H 4H 8H QS KH", 0),
        ("2H JC QH JD KC", 9),
        ("9C TD JS KH KD", 5),
        ("5H 5D 5C JS 5S", 29),
        ("3C 4D 5H 4S 9C", 8),  # The help's example
    ],
)
def test_hands(cards, expected):
    assert points(cards) == expected


def test_a_four_card_flush_in_the_box():
    assert points("2H 4H 8H QH KS", box=True, rules="psion") == 4
    assert points("2H 4H 8H QH KS", box=True, rules="standard") == 0
    assert points("2H 4H 8H QH KH", box=True, rules="standard") == 5


@pytest.mark.parametrize(
    ("ranks", "expected"),
    [
        *{"6565": 0, "2334": 0, "TTA": 0, "7786": 3, "6546": 3, "9JT": 3, "465": 5}.items(),
        *{"K9453": 5, "TK": 0, "222": 6, "2222": 12, "555": 8, "A324657": 7, "QKA": 0}.items(),
    ],
)
def test_pegging(ranks, expected):
    assert total(score_play(pile(ranks))) == expected


def test_a_fifteen_and_a_run_are_both_called():
    assert [found.name for found in score_play(pile("465"))] == ["fifteen", "run of three"]


def test_skunks():
    assert [skunks(score) for score in (60, 61, 90, 91)] == [2, 1, 1, 0]


def test_cards_as_people_type_them():
    assert [str(card) for card in parse_cards("5h, TD 10c,j♠  A♥\ufe0f")] == [
        *["5H", "TD", "TC", "JS", "AH"]
    ]


@pytest.mark.parametrize("text", ["1H", "5", "5X", "11H", "5H 5h"])
def test_bad_cards(text):
    with pytest.raises(CardError):
        parse_cards(text)


def test_the_shuffle_is_part_of_the_save_format():
    assert " ".join(map(str, sorted(shuffled(3, "deal 1")[:6]))) == "AS 2D 2H 6D JH QH"
