"""What the cribbage commands share: their options, and cards on a terminal."""

from collections.abc import Iterable

import click
from rich.text import Text

from psioncrib.cribbage.cards import SUIT_SIGNS, SUITS, Card, CardError, parse_cards
from psioncrib.cribbage.rules import Level, Rules

_SIGNS_AS_LETTERS = str.maketrans(SUIT_SIGNS, SUITS)

rules_option = click.option(
    "--rules",
    type=click.Choice(Rules, case_sensitive=False),
    default="psion",
    show_default=True,
    help="Under psion rules, the box's owner leads and a four-card flush in it scores.",
)
LEVEL = click.Choice(Level, case_sensitive=False)


def read_cards(words: Iterable[str], size: int, wanted: str) -> tuple[Card, ...]:
    cards = parse_cards(words)
    if len(cards) != size:
        raise CardError(f"give {wanted}, not {len(cards)}")
    return cards


def in_suits(labels: str, encoding: str) -> Text:
    """Card labels with the red ones in red, and in letters where the locale has no suits."""
    text = Text(labels if encoding.startswith("utf") else labels.translate(_SIGNS_AS_LETTERS))
    text.highlight_regex(r"\b(?:10|[2-9AJQK])[♦♥DH]", "red")
    return text
