"""Cards, as people type them, and a shuffle that never changes."""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple

from psioncrib.errors import PsioncribError

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"
JACK = 11

_SIGNS_AS_LETTERS = str.maketrans(SUIT_SIGNS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")


class CardError(PsioncribError, ValueError):
    """A card is mistyped or repeated."""


class Card(NamedTuple):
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
    """Read `5H`, `TD`, `10d` or `J♠`."""
    card = _BY_NAME.get(text.strip().upper().translate(_SIGNS_AS_LETTERS).replace("10", "T"))
    if card is None:
        raise CardError(
            f"'{text}' is not a card: give a rank (A, 2-10, J, Q, K) and a suit (C, D, H, S), "
            "such as 5H"
        )
    return card


def parse_cards(text: str | Iterable[str]) -> tuple[Card, ...]:
    """Read different cards, separated by spaces or commas."""
    joined = text if isinstance(text, str) else " ".join(text)
    cards = tuple(parse_card(word) for word in re.findall(r"[^\s,]+", joined))
    require_different(cards)
    return cards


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
    """The deck in the order of its cards' hashes.

    Saved games hold only a seed, so this order is part of the save format.
    """

    def digest(card: Card) -> bytes:
        return hashlib.sha256(f"{seed}/{occasion}/{card}".encode()).digest()

    return tuple(sorted(DECK, key=digest))
