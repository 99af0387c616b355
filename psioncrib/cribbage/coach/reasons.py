"""The coach's reasons for a move, the numbers that they quote, and words for chances and cards."""

from collections.abc import Collection, Sequence
from enum import Enum, IntEnum, auto
from fractions import Fraction
from typing import NamedTuple

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.strategy.values import MoveValue

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
# A second reason, or a drawback, is given only if it has this share of the first's weight.
_SECOND = 0.35


class Stake(IntEnum):
    """The measure that puts one move above another: the chance of winning, skunks or points.

    Its value is that measure's index in the tuple `MoveValue.shown`.
    """

    GAME = 0
    SKUNK = 1
    POINTS = 2


class Topic(Enum):
    """Something that can be measured by playing a deal out: a chance, or mean points."""

    WIN = auto()
    SKUNK = auto()  # How many of holes 61 and 91 the loser misses, on average. Negative if we lose.
    WE_PEG_OUT = auto()
    THEY_PEG_OUT = auto()
    WE_GO_OUT = auto()  # We win in this deal, by pegging or by counting.
    THEY_GO_OUT = auto()
    HAND = auto()
    BOX = auto()
    OUR_PEGGING = auto()
    THEIR_PEGGING = auto()
    NOW = auto()  # The points of the card itself
    REPLY = auto()  # The next card is the opponent's, and it scores.
    ANSWER = auto()  # We then score with the card after that.
    KEPT_CARD = auto()  # A later card of ours makes a fifteen, pair or run.
    THEIR_LATER_CARD = auto()  # A card of the opponent's scores, later than the reply.
    GO = auto()  # We peg for ending this count.
    LAST_CARD = auto()  # We peg for ending the play.


class Fact(NamedTuple):
    """A number that a reason quotes about one move. Tests check each against played deals."""

    move: tuple[Card, ...]
    topic: Topic
    figure: float
    ranks: Collection[int] = ()  # If given, only a reply or kept card of these ranks counts.


class Reason(NamedTuple):
    """One sentence or two of the coach's explanation, with the numbers that they quote."""

    topic: Topic | None
    text: str
    facts: Sequence[Fact] = ()
    weight: float = 0.0  # How much of the difference between two moves it accounts for
    is_drawback: bool = False  # True for a drawback of the better move ("The price: ...")


def facts_for(topic: Topic, moves: Sequence[MoveValue], figures: Sequence[float]) -> list[Fact]:
    """Return a fact on one topic for each of the moves that are compared."""
    return [Fact(move.cards, topic, figure) for move, figure in zip(moves, figures, strict=True)]


def main_reasons(reasons: Sequence[Reason], drawbacks: Sequence[Reason]) -> list[Reason]:
    """Return the one or two reasons that weigh most, and then a drawback if it is big enough."""
    chosen = sorted(reasons, key=lambda reason: -reason.weight)[:2]
    least = _SECOND * chosen[0].weight if chosen else 0
    chosen = [reason for reason in chosen if reason.weight >= least]
    drawback = max(drawbacks, key=lambda reason: reason.weight, default=None)
    if drawback and drawback.weight >= least:
        chosen.append(as_drawback(drawback))
    return chosen


def as_drawback(reason: Reason) -> Reason:
    """Return a reason for the worse move, worded as a drawback of the better one."""
    text = f"The price: {reason.text[0].lower()}{reason.text[1:]}"
    return reason._replace(text=text, is_drawback=True)


def outweighed(reasons: Sequence[Reason]) -> bool:
    """Return whether the drawbacks among `reasons` weigh at least as much as the rest."""
    return sum(-reason.weight if reason.is_drawback else reason.weight for reason in reasons) <= 0


def with_reason(reasons: Sequence[Reason], extra: Sequence[Reason]) -> list[Reason]:
    """Return the reasons with the second replaced by `extra`, unless `extra` is empty."""
    given = [each for each in reasons if not each.is_drawback]
    return [*given[:1], *(extra or given[1:]), *(each for each in reasons if each.is_drawback)]


def times(chance: float) -> str:
    """Return a chance as a player says it: "1 time in 3". It is right to within 0.03."""
    if chance > 0.92:
        return "every time" if chance == 1 else f"{min(int(100 * chance), 99)} times in 100"
    if chance < 0.1:
        return f"1 time in {round(1 / chance)}"
    odds = Fraction(chance).limit_denominator(5)
    if abs(odds - chance) > 0.025:
        odds = Fraction(chance).limit_denominator(10)
    return f"{odds.numerator} time{'s' if odds.numerator > 1 else ''} in {odds.denominator}"


def percent(chance: float) -> str:
    """Return a chance as a whole percentage, or with a decimal if it is nearly 0% or 100%."""
    return format(chance, ".1%" if _is_nearly_sure(chance) else ".0%")


def percents(first: float, second: float) -> tuple[str, str]:
    """Return two chances as `percent` does, and with a decimal too if they would look alike."""
    is_fine = abs(first - second) < 0.02 or _is_nearly_sure(first) or _is_nearly_sure(second)
    form = ".1%" if is_fine else ".0%"
    return format(first, form), format(second, form)


def _is_nearly_sure(chance: float) -> bool:
    """Return whether "0%" or "100%" would hide a doubt that one decimal place shows."""
    return round(chance, 3) not in (0, 1) and not 0.005 < chance < 0.995


def rank_name(rank: int) -> str:
    return _RANK_NAMES.split()[rank - 1]


def any_of(ranks: Collection[int]) -> str:
    """Return "a five", "an ace or four" or "a ten-card"."""
    names = [rank_name(rank) for rank in sorted(ranks)]
    tens = sum(rank >= 10 for rank in ranks)
    if tens > 2:
        names[-tens:] = ["ten-card"]
    listed = " or ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    return f"an {listed}" if listed[0] in "ae" else f"a {listed}"
