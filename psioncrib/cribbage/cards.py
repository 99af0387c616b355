"""Cards, as people type them, and a shuffle that is the same in every release."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from psioncrib.errors import PsioncribError

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"
JACK = 11

_SIGNS_AS_LETTERS = str.maketrans(SUIT_SIGNS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
# The letter for each way of writing a rank or a suit
_HALVES = {
    **dict(zip(_RANK_WORDS.split(), RANKS, strict=True)),
    **{word + end: word[0] for word in ("CLUB", "DIAMOND", "HEART", "SPADE") for end in ("S", "")},
    "DEUCE": "2",
    "KNAVE": "J",
    "10": "T",
    **{letter: letter for letter in RANKS + SUITS},
}
_HALF = "|".join(_HALVES)  # A pattern for one rank or suit. Longer words come first.
_FILLERS = ("OF", "THE", "AND")
_SEPARATORS = "[,;/|+]"
_WRAPPERS = "()[]\"'"


class CardError(PsioncribError, ValueError):
    """A card is mistyped or repeated."""


class Card(NamedTuple):
    """A playing card. `str` gives its two-letter name, such as `TH`."""

    rank: int  # 1 (ace) to 13 (king)
    suit: int  # An index into SUITS

    @property
    def value(self) -> int:
        """What the card adds towards fifteen and 31."""
        return min(self.rank, 10)

    @property
    def red(self) -> bool:
        return SUITS[self.suit] in "DH"

    @property
    def pip(self) -> str:
        """The rank as it is printed in a card's corner."""
        return "10" if self.rank == 10 else RANKS[self.rank - 1]

    @property
    def label(self) -> str:
        """The card for people to read: `10♥`."""
        return self.pip + SUIT_SIGNS[self.suit]

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + SUITS[self.suit]


DECK = tuple(Card(rank, suit) for rank in range(1, 14) for suit in range(4))
_BY_NAME = {str(card): card for card in DECK}


def parse_card(text: str) -> Card:
    """Read one card, in any of the ways that `parse_cards` takes."""
    if text in _BY_NAME:
        return _BY_NAME[text]
    cards = list(_cards_in(text))
    if len(cards) != 1:
        raise _not_a_card(text)
    return cards[0]


def parse_cards(text: str | Iterable[str]) -> tuple[Card, ...]:
    """Read different cards: `5H, 10d; J♠`, `H10 ♥J`, `10h5d` or `five of hearts`."""
    cards = tuple(_cards_in(text if isinstance(text, str) else " ".join(text)))
    require_different(cards)
    return cards


def parse_ranks(*texts: str) -> tuple[list[tuple[Card, ...]], frozenset[Card]]:
    """Read several lists of cards, in which suits may be left out.

    Return the lists, and the cards whose suits were made up. Those are chosen to make no flush, and
    no nob with a starter in the last list.
    """
    groups = [_ranks_in(text) for text in texts]
    named = [each for group in groups for each in group if isinstance(each, Card)]
    require_different(named)
    taken, assumed = set(named), set()
    for group in reversed(groups):
        for place, rank in enumerate(group):
            if isinstance(rank, Card):
                continue
            free = [card for card in DECK if card.rank == rank and card not in taken]
            if not free:
                raise CardError(f"there are only four of {RANKS[rank - 1]}")
            used = [each.suit for each in group if isinstance(each, Card)]
            turned = [each.suit for each in groups[-1] if isinstance(each, Card)]
            # For a jack, the starter's suit counts nine times, so that it is the last choice.
            used += turned * 9 if rank == JACK else turned
            card = min((used.count(card.suit), card) for card in free)[1]
            group[place] = card
            taken.add(card)
            assumed.add(card)
    cards = [tuple(each for each in group if isinstance(each, Card)) for group in groups]
    return cards, frozenset(assumed)


def _ranks_in(text: str) -> list[Card | int]:
    """Return the cards in `text`. A rank that is given with no suit is returned as a number."""
    with suppress(CardError):
        return [*_cards_in(text)]
    return [each for phrase in re.split(_SEPARATORS, text) for each in _cards_or_ranks(phrase)]


def _cards_or_ranks(phrase: str) -> list[Card | int]:
    """Return cards and bare ranks. A suit that is a word by itself joins the rank before it."""
    found: list[Card | int] = []
    for word in _words(phrase):
        halves = "".join(_ranks_and_suits(word))
        if re.fullmatch(f"[{SUITS}]", halves) and found and isinstance(rank := found[-1], int):
            found[-1] = Card(rank, SUITS.index(halves))
        elif re.fullmatch(f"([{RANKS}][{SUITS}]?)+", halves):
            names = re.findall(f".[{SUITS}]?", halves)
            found += [_BY_NAME[name] if name[1:] else RANKS.index(name) + 1 for name in names]
        elif re.fullmatch(f"([{SUITS}][{RANKS}])+", halves):
            found += _cards_in(word)
        else:
            raise _not_a_card(word, "and perhaps")
    return found


def _words(phrase: str) -> Iterator[str]:
    bare = (word.strip(_WRAPPERS) for word in re.findall(r"[^\s_-]+", phrase))
    return (word for word in bare if word and word.upper() not in _FILLERS)


def _cards_in(text: str) -> Iterator[Card]:
    """Yield the cards in `text`. A word is either whole cards, or half of one ("five hearts")."""
    for phrase in re.split(_SEPARATORS, text):
        words = _words(phrase)
        for word in words:
            halves = _ranks_and_suits(word)
            if len(halves) == 1 and (following := next(words, None)):
                word = f"{word} {following}"
                if len(_ranks_and_suits(following)) == 1:
                    halves += _ranks_and_suits(following)
            names = [one + two for one, two in zip(halves[::2], halves[1::2], strict=False)]
            cards = [_BY_NAME.get(name) or _BY_NAME.get(name[::-1]) for name in names]
            if not cards or len(halves) % 2 or None in cards:
                raise _not_a_card(word)
            yield from filter(None, cards)


def _ranks_and_suits(word: str) -> list[str]:
    """Return the letter of each rank and suit in a word, or nothing if it holds anything else."""
    plain = unicodedata.normalize("NFKC", word).upper().translate(_SIGNS_AS_LETTERS)
    found = re.findall(_HALF, plain)
    return [_HALVES[half] for half in found] if "".join(found) == plain else []


def _not_a_card(text: str, link: str = "and") -> CardError:
    return CardError(
        f"'{text}' is not a card: give a rank (A, 2-10, J, Q, K) {link} a suit (C, D, H, S), "
        "such as 5H"
    )


def labels(cards: Iterable[Card]) -> str:
    return " ".join(card.label for card in cards)


def names(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def require_different(cards: Iterable[Card]) -> None:
    seen = set()
    for card in cards:
        if card in seen:
            raise CardError(f"{card} is given twice")
        seen.add(card)


def shuffled(seed: int, occasion: str) -> tuple[Card, ...]:
    """Return the deck in an order that depends only on the seed and the occasion ("deal 3").

    Saved games hold only a seed, so this order is part of the save format.
    """

    def digest(card: Card) -> bytes:
        return hashlib.sha256(f"{seed}/{occasion}/{card}".encode()).digest()

    return tuple(sorted(DECK, key=digest))
