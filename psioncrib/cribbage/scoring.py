"""Every scoring combination in a hand, and in the play."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from psioncrib.cribbage.cards import JACK, Card, CardError, require_different
from psioncrib.cribbage.rules import COUNT_LIMIT, Rules


class Kind(StrEnum):
    """A way of scoring. Nob is the jack of the starter's suit; heels is a jack as starter."""

    FIFTEEN = "fifteen"
    PAIR = "pair"  # This also covers three and four of a kind.
    RUN = "run"
    FLUSH = "flush"
    NOB = "nob"
    HEELS = "heels"
    THIRTY_ONE = "thirty-one"
    GO = "go"
    LAST_CARD = "last card"


_NUMBERS = {3: "three", 4: "four", 5: "five", 6: "six", 7: "seven"}
_NAMES = {Kind.NOB: "his nob", Kind.HEELS: "his heels", Kind.THIRTY_ONE: "31"}


class Combination(NamedTuple):
    """Some cards that score together, and their points."""

    kind: Kind
    cards: tuple[Card, ...]
    points: int

    @property
    def name(self) -> str:
        """The name that a player calls: `pair`, `run of four`."""
        size = len(self.cards)
        if self.kind is Kind.PAIR and size > 2:
            return f"{_NUMBERS[size]} of a kind"
        if self.kind is Kind.RUN:
            return f"run of {_NUMBERS[size]}"
        return _NAMES.get(self.kind, self.kind.value)


def total(found: Iterable[Combination]) -> int:
    return sum(combination.points for combination in found)


def count(pile: Iterable[Card]) -> int:
    """Return the running total of the cards played."""
    return sum(card.value for card in pile)


def score_hand(
    hand: Sequence[Card], starter: Card, *, box: bool = False, rules: Rules | str = Rules.PSION
) -> tuple[Combination, ...]:
    """Return the combinations of four cards and the starter, in the order that players count."""
    if len(hand) != 4:
        raise CardError(f"a hand has four cards, not {len(hand)}")
    cards = sorted((*hand, starter))
    require_different(cards)
    found = [*_fifteens(cards), *_pairs(cards), *_runs(cards)]
    if len({card.suit for card in hand}) == 1:
        if starter.suit == hand[0].suit:
            found.append(Combination(Kind.FLUSH, tuple(cards), 5))
        elif not box or Rules(rules).four_flush_in_box:
            found.append(Combination(Kind.FLUSH, tuple(sorted(hand)), 4))
    if (nob := Card(JACK, starter.suit)) in hand:
        found.append(Combination(Kind.NOB, (nob,), 1))
    return tuple(found)


def score_play(pile: Sequence[Card]) -> tuple[Combination, ...]:
    """Return what the last card of a pile scores, apart from any go or last card."""
    found = []
    if count(pile) == 15:
        found.append(Combination(Kind.FIFTEEN, tuple(pile), 2))
    tails = [tuple(pile[start:]) for start in range(len(pile) - 1)]  # Longest first
    for tail in tails:
        if len({card.rank for card in tail}) == 1:
            found.append(_of_a_kind(tail))
            break
        if _is_run(tail):
            found.append(Combination(Kind.RUN, tail, len(tail)))
            break
    if count(pile) == COUNT_LIMIT:
        found.append(Combination(Kind.THIRTY_ONE, tuple(pile), 2))
    return tuple(found)


def _fifteens(cards: Sequence[Card]) -> Iterator[Combination]:
    for size in range(2, 6):
        for subset in combinations(cards, size):
            if count(subset) == 15:
                yield Combination(Kind.FIFTEEN, subset, 2)


def _pairs(cards: Sequence[Card]) -> Iterator[Combination]:
    for rank in sorted({card.rank for card in cards}):
        alike = tuple(card for card in cards if card.rank == rank)
        if len(alike) > 1:
            yield _of_a_kind(alike)


def _of_a_kind(cards: tuple[Card, ...]) -> Combination:
    return Combination(Kind.PAIR, cards, len(cards) * (len(cards) - 1))


def _runs(cards: Sequence[Card]) -> list[Combination]:
    for size in (5, 4, 3):
        if runs := [subset for subset in combinations(cards, size) if _is_run(subset)]:
            return [Combination(Kind.RUN, run, size) for run in runs]
    return []


def _is_run(cards: Sequence[Card]) -> bool:
    ranks = {card.rank for card in cards}
    return len(ranks) == len(cards) == max(ranks) - min(ranks) + 1 >= 3
