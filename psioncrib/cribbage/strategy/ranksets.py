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
EMPTY = 0  # The number of the set with no cards

# [size][set of that size, card]: its ranks
BY_SIZE = [np.zeros((1, 0), np.int8), *(rank_sets(size) for size in range(1, 5))]
FIRST_OF_SIZE = np.cumsum([0, *map(len, BY_SIZE)])  # [size]: the number of its first set
# [set, rank]: how many cards of that rank it has
COPIES = np.concatenate([count_ranks(sets) for sets in BY_SIZE]).astype(np.intp)
SIZE = COPIES.sum(axis=1)  # [set]: how many cards it has
INDEX_IN_SIZE = np.arange(len(SIZE)) - FIRST_OF_SIZE[SIZE]  # [set]: its row in BY_SIZE[size]

# A set's code is its row of COPIES, read as the digits of a number in base 5.
_DIGITS = 5 ** np.arange(13, dtype=np.int64)
_CODES = COPIES @ _DIGITS
_SETS_BY_CODE = np.argsort(_CODES)


def of_size(size: int) -> slice:
    """Return the range of the numbers of the sets that have this many cards."""
    return slice(FIRST_OF_SIZE[size], FIRST_OF_SIZE[size + 1])


def number(copies: Ints) -> Ints:
    """Return the number of each set in `copies`, which is [..., rank]: its cards of that rank."""
    return _SETS_BY_CODE[np.searchsorted(_CODES, copies @ _DIGITS, sorter=_SETS_BY_CODE)]


# [set, slot]: the card's rank, and what it adds to the count
RANK = np.sort(np.where(COPIES > 0, np.arange(13), NO_RANK))[:, :SLOTS].copy()
VALUE = np.where(RANK == NO_RANK, _TOO_HIGH, np.minimum(RANK + 1, 10)).astype(np.int8)
LOWEST = VALUE[:, 0].copy()  # [set]: the value of its lowest card
# [set, slot]: the set that is left when that card is played
REST = number(COPIES[:, None] - count_ranks(RANK[..., None]))

_TWO_RANKS = np.moveaxis(np.indices((13, 13)), 0, -1)  # [first, second] holds (first, second).
PAIR_INDEX = INDEX_IN_SIZE[number(count_ranks(_TWO_RANKS))]  # [rank, rank]: a row of BY_SIZE[2]
# [throw]: the places, among six cards, of the two that are thrown and the four that are kept
THROWN = np.array(list(combinations(range(6), 2)))
KEPT = np.array([[place for place in range(6) if place not in pair] for pair in THROWN])

FULL_DECK = np.full(13, 4)  # [rank]: the cards in a whole deck
CHOOSE = np.array([[comb(n, k) for k in range(5)] for n in range(5)])  # [n, k]: n choose k
# [set, slot]: how many cards the set has of that slot's rank
_SLOT_COPIES = np.take_along_axis(np.pad(COPIES, ((0, 0), (0, 1))), RANK, axis=1)
# [slot, set]: the slot's index in a flattened table of [rank, cards drawn]
_SLOT_CHOICES = np.ascontiguousarray((5 * RANK + _SLOT_COPIES).T)


def every_box() -> Ints:
    """Return [pair, the other player's pair, card]: the four ranks that two throws make."""
    pairs = BY_SIZE[2]
    return np.concatenate(np.broadcast_arrays(pairs[:, None], pairs[None, :]), axis=2)


def ways_to_draw(size: int, stock: Ints) -> Ints:
    """Return [..., set]: the ways to draw each set of a size from `stock[..., rank]` cards."""
    # An unused slot draws no cards from a 14th rank, which can be done in one way.
    padded = np.concatenate([np.maximum(stock, 0), np.zeros_like(stock[..., :1])], axis=-1)
    choices = CHOOSE[padded].reshape(*stock.shape[:-1], -1)  # [rank, cards drawn] is flattened.
    ways: Ints = choices.take(_SLOT_CHOICES[:, of_size(size)], axis=-1).prod(axis=-2)
    return ways
