"""Turns the scoring of the play into a state machine.

A *state* is the room left under 31, and the last cards that could still make a pair or a run.
"""

from functools import cache

import numpy as np

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.rules import COUNT_LIMIT
from psioncrib.cribbage.scoring import count, score_play, total
from psioncrib.cribbage.strategy.positions import Piles

_LONGEST_RUN = 7


def make_piles() -> Piles:
    """Return the state machine. States are numbered by the fewest cards that reach them."""
    numbers: dict[tuple[int, tuple[int, ...]], int] = {(COUNT_LIMIT, ()): 0}
    examples: list[tuple[Card, ...]] = [()]
    following, points = [], []
    for pile in examples:  # The list grows as states are found.
        for rank in range(1, 14):
            longer = (*pile, Card(rank, 0))
            room = COUNT_LIMIT - count(longer)
            if room < 0:
                following.append(0)
                points.append(0)
                continue
            state = room, _live_tail(tuple(card.rank for card in longer), room)
            if state not in numbers:
                numbers[state] = len(examples)
                examples.append(longer)
            following.append(numbers[state])
            points.append(total(score_play(longer)))
    return Piles(
        np.array(following, np.uint16).reshape(-1, 13),
        np.array(points, np.int8).reshape(-1, 13),
        np.array([room for room, _ in numbers], np.int8),
    )


def _live_tail(ranks: tuple[int, ...], room: int) -> tuple[int, ...]:
    """Return the last cards that could yet be part of a pair or a run."""
    tails = (ranks[start:] for start in range(len(ranks)))
    return next((tail for tail in tails if _room_to_score(tuple(sorted(tail))) <= room), ())


@cache
def _room_to_score(ranks: tuple[int, ...]) -> int:
    """Return the least that must be added to the count to make these a pair or a run."""
    needs = [min(ranks[0], 10)] if len(set(ranks)) == 1 and len(ranks) < 4 else []
    if len(set(ranks)) == len(ranks):
        for length in range(max(3, len(ranks) + 1), _LONGEST_RUN + 1):
            for low in range(max(1, ranks[-1] - length + 1), min(ranks[0], 14 - length) + 1):
                run = range(low, low + length)
                needs.append(sum(min(rank, 10) for rank in run if rank not in ranks))
    return min(needs, default=COUNT_LIMIT + 1)
