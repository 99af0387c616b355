"""Cards, and the choices among them, on a terminal."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from rich.text import Text

from psioncrib.cribbage.cards import SUIT_SIGNS, SUITS, Card, labels
from psioncrib.game.figures import only_skunk_at_stake

if TYPE_CHECKING:
    from psioncrib.cribbage.coach import Value
    from psioncrib.cribbage.strategy.search import PlayValue
    from psioncrib.cribbage.strategy.throwing import ThrowValue
    from psioncrib.cribbage.view import View

_Value = TypeVar("_Value", "PlayValue", "ThrowValue")

_BAR = 10  # Characters
_SIGNS_AS_LETTERS = str.maketrans(SUIT_SIGNS, SUITS)


def in_suits(labels: str, encoding: str, assumed: Iterable[Card] = ()) -> Text:
    """Return text with its red cards in red, and with letters where the locale has no suits."""
    labels = _as_given(labels, assumed)
    text = Text(labels if encoding.startswith("utf") else labels.translate(_SIGNS_AS_LETTERS))
    text.highlight_regex(r"\b(?:10|[2-9AJQK])[♦♥DH]", "red")
    return text


def _as_given(words: str, assumed: Iterable[Card]) -> str:
    """Return the text without the suits that were only assumed."""
    for card in assumed:
        words = re.sub(rf"(?<!\d){card.label}", card.pip, words)
    return words


def bar(share: float, encoding: str) -> Text:
    whole, eighths = divmod(max(round(share * _BAR * 8), 1), 8)
    drawn = "█" * whole + " ▏▎▍▌▋▊▉"[eighths] if encoding.startswith("utf") else "#" * whole
    return Text(drawn.rstrip(), "green")


def advice(view: "View", values: Sequence["Value"]) -> list[str]:
    """Return a line on how to play from this place on the board, and one on any skunk."""
    from psioncrib.cribbage.coach import on_or_off, skunk_reasons  # `score` needs no NumPy.

    lines = []
    if only_skunk_at_stake(values):
        lines.append(
            f"Each wins about {values[0].chance:.0%}. "
            "Skunk is the chance of giving one (+) or taking one (-)."
        )
    plan, *reasons = on_or_off(view)
    groups = [plan], reasons, skunk_reasons(view, values[0], values[1:])
    return [*lines, *(". ".join(group) + "." for group in groups if group)]


def merged(values: Sequence[_Value], assumed: Iterable[Card]) -> list[_Value]:
    """Merge choices that differ only in assumed suits into one, with their mean figures."""
    groups: dict[str, list[_Value]] = {}
    for value in values:
        groups.setdefault(_as_given(labels(value.cards), assumed), []).append(value)
    return [_mean(group) for group in groups.values()]


def _mean(group: Sequence[_Value]) -> _Value:
    names = (name for name, figure in vars(group[0]).items() if isinstance(figure, float))
    means: dict[str, Any] = {
        name: sum(getattr(each, name) for each in group) / len(group) for name in names
    }
    return replace(group[0], **means)
