"""What the cribbage commands share: their options, and cards on a terminal."""

import re
from collections.abc import Iterable

import click
from rich.text import Text

from psioncrib.cribbage.cards import SUIT_SIGNS, SUITS, Card, CardError, parse_cards
from psioncrib.cribbage.rules import GAME_HOLE, Level, Rules

_BAR = 10  # Characters
_SIGNS_AS_LETTERS = str.maketrans(SUIT_SIGNS, SUITS)

rules_option = click.option(
    "--rules",
    type=click.Choice(Rules, case_sensitive=False),
    default="psion",
    show_default=True,
    help="Under psion rules, the box's owner leads and a four-card flush in it scores.",
)
LEVEL = click.Choice(Level, case_sensitive=False)


def _scores(_context: click.Context, _option: click.Parameter, text: str) -> tuple[int, int]:
    found = re.fullmatch(r" *([0-9]{1,3}) *, *([0-9]{1,3}) *", text)
    if not found or max(map(int, found.groups())) >= GAME_HOLE:
        raise click.BadParameter(f"give two scores from 0 to {GAME_HOLE - 1}, such as 95,102")
    return int(found[1]), int(found[2])


scores_option = click.option(
    "--scores", default="0,0", metavar="ME,THEM", callback=_scores, help="The board."
)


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


def as_given(words: str, assumed: Iterable[Card]) -> str:
    """Without the suits that were only assumed."""
    for card in assumed:
        words = re.sub(rf"(?<!\d){card.label}", card.pip, words)
    return words


def bar(share: float, encoding: str) -> Text:
    whole, eighths = divmod(max(round(share * _BAR * 8), 1), 8)
    drawn = "█" * whole + " ▏▎▍▌▋▊▉"[eighths] if encoding.startswith("utf") else "#" * whole
    return Text(drawn.rstrip(), "green")
