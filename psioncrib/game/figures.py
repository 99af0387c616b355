"""The coach's figures, as the game and the commands show them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from psioncrib.cribbage.coach import Value

# Chances of winning, and of a skunk, that are closer than these look alike in a list.
_CHANCES, _SKUNKS = 0.002, 0.01


def signed(figure: float, form: str = ".1%") -> str:
    """Format a figure with its sign, unless it rounds to zero."""
    text = f"{figure:+{form}}"
    return text if text.strip("+-0.%") else text[1:]


def game_at_stake(values: Sequence["Value"]) -> bool:
    return _spread(value.chance for value in values) >= _CHANCES


def only_skunk_at_stake(values: Sequence["Value"]) -> bool:
    return not game_at_stake(values) and _spread(value.skunks for value in values) >= _SKUNKS


def _spread(figures: Iterable[float]) -> float:
    ordered = sorted(figures)
    return ordered[-1] - ordered[0]
