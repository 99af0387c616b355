import pytest

from psioncrib.cribbage.cards import DECK, CardError, names, parse_card, parse_cards, parse_ranks

RANKS = "ace two three four five six seven eight nine ten jack queen king"
SUITS = "clubs diamonds hearts spades"


@pytest.mark.parametrize("separator", ["", " ", ";", ", ", " and "])
@pytest.mark.parametrize(
    "form", ["{pip}{s}", "{s}{pip}", "{sign}{pip}", "{pip} {sign}", "{rank} of {suit}"]
)
def test_the_whole_deck_in_every_form(form, separator):
    typed = [
        form.format(
            pip=card.pip,
            s=str(card)[1].lower(),
            sign=card.label[-1],
            rank=RANKS.split()[card.rank - 1],
            suit=SUITS.split()[card.suit],
        )
        for card in DECK
    ]
    assert parse_cards((separator or " " * (" " in form)).join(typed)) == DECK
    assert tuple(map(parse_card, typed)) == DECK


@pytest.mark.parametrize(
    "text",
    ["10h5d", "H10 5D", '["TH", "5D"]', "The Ten of Hearts; 5-d", "１０Ｈ ５Ｄ", "10♥️/5♢"],
)
def test_other_ways_to_type_two_cards(text):
    assert names(parse_cards(text)) == ["TH", "5D"]


@pytest.mark.parametrize("text", ["5", "1H", "11H", "55", "HH", "5 H10 D", "5;H", "5H6", "5 of 6"])
def test_what_has_no_one_reading(text):
    with pytest.raises(CardError, match="is not a card"):
        parse_cards(text)


def test_two_cards_are_not_one():
    with pytest.raises(CardError, match="'5H5D' is not a card"):
        parse_card("5H5D")


@pytest.mark.parametrize("text", ["5 of hearts 10 J", "H5, 10, J", "five ♥ ten jack", "5h10j"])
def test_a_card_typed_in_any_way_can_stand_among_bare_ranks(text):
    (cards,), assumed = parse_ranks(text)
    assert [card.rank for card in cards] == [5, 10, 11]
    assert str(cards[0]) == "5H" and assumed == set(cards[1:])


@pytest.mark.parametrize("text", ["H 5 10", "5H S", "5, H, 10", "5 X"])
def test_a_suit_needs_a_bare_rank_before_it(text):
    with pytest.raises(CardError, match="and perhaps a suit"):
        parse_ranks(text)
