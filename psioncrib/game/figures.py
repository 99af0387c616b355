"""Formats the values of moves, as the game and the commands show them.

"Win" is the chance of winning. "Skunk" is the chance of giving a skunk (+) or taking one (-), with
a double skunk counted twice. "Points" is our mean points less the opponent's.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from psioncrib.cribbage.strategy.values import MoveValue


def signed(figure: float, form: str = ".1%") -> str:
    """Format a number with its sign, unless it rounds to zero."""
    text = f"{figure:+{form}}"
    return text if text.strip("+-0.%") else text[1:]


def deciding_columns(values: Sequence["MoveValue"]) -> list[str]:
    """Return which of "Win", "Skunk" and "Points" put these moves in order, the chief one first."""
    columns = zip(*(value.shown for value in values), strict=True)
    titles = zip(("Win", "Skunk", "Points"), columns, strict=True)
    return [title for title, figures in titles if len(set(figures)) > 1]


def figure_text(value: "MoveValue", column: str) -> str:
    """Return a move's value for the column "Win", "Skunk" or "Points"."""
    if column == "Win":
        return f"{value.chance:.1%}"
    return signed(value.skunks, ".0%") if column == "Skunk" else signed(value.points, ".1f")
