"""Shows cards on a terminal, in colour."""

import re
from collections.abc import Iterable

from rich.text import Text

from psioncrib.cribbage.cards import SUIT_SIGNS, SUITS, Card

_SIGNS_AS_LETTERS = str.maketrans(SUIT_SIGNS, SUITS)


def coloured_cards(labels: str, encoding: str, assumed: Iterable[Card] = ()) -> Text:
    """Return text with its red cards in red, and with letters where the locale has no suits."""
    labels = as_given(labels, assumed)
    text = Text(labels if encoding.startswith("utf") else labels.translate(_SIGNS_AS_LETTERS))
    text.highlight_regex(r"\b(?:10|[2-9AJQK])[♦♥DH]", "red")
    return text


def as_given(words: str, assumed: Iterable[Card]) -> str:
    """Return the text without the suits of the `assumed` cards, which the user gave by rank."""
    for card in assumed:
        words = re.sub(rf"(?<!\d){card.label}", card.pip, words)
    return words
