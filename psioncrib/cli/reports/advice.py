"""The coach's ranking and reasons, as `discard` and `peg` print them.

"Win" is a move's chance of winning. "Skunk" is its chance of giving a skunk (+) or taking one (-).
"""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from rich.console import Console
from rich.text import Text

from psioncrib.cli.reports.cards import as_given, coloured_cards
from psioncrib.cribbage.cards import Card, labels
from psioncrib.cribbage.coach.advice import analysis_of, explain, stake
from psioncrib.cribbage.coach.board import board_advice
from psioncrib.cribbage.strategy.values import MoveValue
from psioncrib.cribbage.view import View
from psioncrib.game.figures import deciding_columns

_Value = TypeVar("_Value", bound=MoveValue)

_BAR = 8  # The number of characters in the longest bar.


def heading(view: View) -> str:
    """Return a position in words: whose crib it is, the scores, the rules and the opponent."""
    box = f"{'your' if view.dealer else 'his'} {view.rules.box_name}"
    board = "you {}, him {}".format(*view.scores)
    return f"{box}, {board}, {view.rules} rules, against {view.opponent.capitalize()}"


def merged(values: Sequence[_Value], assumed: Iterable[Card]) -> list[_Value]:
    """Average the choices that differ only in `assumed` cards, whose suits were not given."""
    groups: dict[str, list[_Value]] = {}
    for value in values:
        groups.setdefault(as_given(labels(value.cards), assumed), []).append(value)
    return [_mean(group) for group in groups.values()]


def _mean(group: Sequence[_Value]) -> _Value:
    names = (name for name, figure in vars(group[0]).items() if isinstance(figure, float))
    means: dict[str, Any] = {
        name: sum(getattr(each, name) for each in group) / len(group) for name in names
    }
    return replace(group[0], **means)


def last_columns(values: Sequence[MoveValue]) -> list[str]:
    """Return the titles of a ranking's last columns: Win, and Skunk if that affects the order."""
    return ["Win", "Skunk"] if "Skunk" in deciding_columns(values) else ["Win"]


def bars(values: Sequence[MoveValue], encoding: str) -> list[Text]:
    """Return a bar for each move: shortest for the worst move, and longest for the best."""
    place = ("Win", "Skunk", "Points").index((deciding_columns(values) or ["Win"])[0])
    figures = [value.shown[place] for value in values]
    least, most = min(figures), max(figures)
    found = []
    for figure in figures:
        share = (figure - least) / (most - least) if most > least else 1
        whole, eighths = divmod(max(round(share * _BAR * 8), 1), 8)
        drawn = "█" * whole + " ▏▎▍▌▋▊▉"[eighths] if encoding.startswith("utf") else "#" * whole
        found.append(Text(drawn.rstrip(), "green"))
    return found


def reasons_document(view: View, best: MoveValue, other: MoveValue) -> list[str]:
    """Return the sentences that say why `best` beats `other`."""
    return [] if other is best else [reason.text for reason in explain(view, best, other)]


def board_document(view: View) -> list[str]:
    """Return the sentences of advice on how the scores stand."""
    return [reason.text for reason in board_advice(analysis_of(view))]


def print_advice(
    out: Console,
    view: View,
    values: Sequence[MoveValue],
    others: Sequence[MoveValue],
    assumed: Iterable[Card],
) -> None:
    """Print why the first of `values` beats each of `others`, and then the state of the board."""
    if "Skunk" in last_columns(values):
        out.print("Skunk is the chance of giving one (+) or taking one (-).")
    best = values[0]
    sections = {}
    for other in others:
        link = " or" if stake(view, best, other) is None else ", not"
        title = f"{labels(best.cards)}{link} {labels(other.cards)}"
        sections[title] = reasons_document(view, best, other)
    for title, lines in (sections | {"The board": board_document(view)}).items():
        out.print()
        out.print(coloured_cards(title, out.encoding, assumed), style="bold")
        for line in lines:
            for part in textwrap.wrap(as_given(line, assumed), out.width - 2):
                out.print(coloured_cards(f"  {part}", out.encoding))
