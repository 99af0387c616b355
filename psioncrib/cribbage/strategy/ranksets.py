"""Numbers every set of up to four ranks, since suits count for nothing in the play.

Sets are numbered by size, and then in order. A set's different ranks, lowest first, fill its four
*slots*: 5 5 9 K has 5, 9 and K in slots 0 to 2. A comment such as [set, slot] names an array's
axes.
"""

from itertools import combinations
from math import comb

import numpy as np

from psioncrib.cribbage.hands import Ints, count_ranks, rank_sets

SLOTS = 4
NO_RANK = 13  # The rank of a slot that is not used
_TOO_HIGH = 99  # The value of an unused slot, which never fits under 31

BY_SIZE = [np.zeros((1, 0), np.int8), *(rank_sets(size) for size in range(1, 5))]
FIRST_OF_SIZE = np.cumsum([0, *map(len, BY_SIZE)])  # [size]: the number of its first set
EMPTY = 0  # The number of the set with no cards
COPIES = np.concatenate([count_ranks(sets) for sets in BY_SIZE]).astype(np.intp)  # [set, rank]
SIZE = COPIES.sum(axis=1)
INDEX_IN_SIZE = (
    np.arange(len(SIZE)) - FIRST_OF_SIZE[SIZE]
)  # [set]: its index among the sets of its size

_DIGITS = 5 ** np.arange(13, dtype=np.int64)
_CODES = COPIES @ _DIGITS
_ORDER = np.argsort(_CODES)


def of_size(size: int) -> slice:
    return slice(FIRST_OF_SIZE[size], FIRST_OF_SIZE[size + 1])


def number(copies: Ints) -> Ints:
    """Return the number of the set that has these copies of each rank."""
    return _ORDER[np.searchsorted(_CODES, copies @ _DIGITS, sorter=_ORDER)]


RANK = np.sort(np.where(COPIES > 0, np.arange(13), NO_RANK))[:, :SLOTS].copy()  # [set, slot]
VALUE = np.where(RANK == NO_RANK, _TOO_HIGH, np.minimum(RANK + 1, 10)).astype(np.int8)
LOWEST = VALUE[:, 0].copy()  # [set]: the value of its lowest card
# [set, slot]: the set that is left when that card is played
REST = number(COPIES[:, None] - count_ranks(RANK[..., None]))

FULL_DECK = np.full(13, 4)  # [rank]: the cards in stock
CHOOSE = np.array([[comb(n, k) for k in range(5)] for n in range(5)])  # [n, k]
# [rank, rank]: the PLACE of that set of two
PAIR_INDEX = INDEX_IN_SIZE[number(count_ranks(np.moveaxis(np.indices((13, 13)), 0, -1)))]
THROWN = np.array(list(combinations(range(6), 2)))  # [throw]: two places among six cards
# [throw]: the other four places
KEPT = np.array([[place for place in range(6) if place not in pair] for pair in THROWN])
_SLOT_COPIES = np.take_along_axis(np.pad(COPIES, ((0, 0), (0, 1))), RANK, axis=1)
_SLOT_CHOICES = np.ascontiguousarray((5 * RANK + _SLOT_COPIES).T)


def ways_to_draw(size: int, stock: Ints) -> Ints:
    """Return [..., set]: the ways to draw each set of a size from `stock[..., rank]` cards."""
    padded = np.concatenate([np.maximum(stock, 0), np.zeros_like(stock[..., :1])], axis=-1)
    choices = CHOOSE[padded].reshape(*stock.shape[:-1], -1)
    found: Ints = choices.take(_SLOT_CHOICES[:, of_size(size)], axis=-1).prod(axis=-2)
    return found
