"""The layout of a procedure's frame, the block of memory that holds its variables.

First come its tables of globals and calls. Then comes a slot (a pointer) for each parameter and
external, and then its own variables. All sizes are in bytes.
"""

from collections.abc import Iterable
from itertools import accumulate

from psioncrib.formats.procedure import FRAME_START, Callee, Global
from psioncrib.opl.opcodes import SIZES

SLOT_SIZE = 2
COUNT_SIZE = 2  # An array's elements come after a word that counts them.
MAX_FRAME = 32767


def call_offsets(globals_: Iterable[Global], calls: tuple[Callee, ...]) -> dict[int, Callee]:
    """Map each value of a `proc` operand to the procedure that it calls."""
    return dict(zip(_offsets(globals_, calls), calls, strict=False))


def first_slot(globals_: Iterable[Global], calls: tuple[Callee, ...]) -> int:
    """Return the `slot` operand of the first parameter. The externals follow the parameters."""
    return _offsets(globals_, calls)[-1]


def prefix_size(type_: str, *, array: bool) -> int:
    """Return how many bytes of a variable come before where its `var` operand points."""
    count_bytes = COUNT_SIZE if array else 0
    max_length_bytes = 1 if type_ == "str" else 0
    return count_bytes + max_length_bytes


def storage_size(type_: str, elements: int, max_length: int) -> int:
    """Return a variable's size in bytes. `elements` is 0 unless it is an array."""
    each = 1 + max_length if type_ == "str" else SIZES[type_]
    return prefix_size(type_, array=elements > 0) + each * max(elements, 1)


def _offsets(globals_: Iterable[Global], calls: tuple[Callee, ...]) -> list[int]:
    start = FRAME_START + sum(len(each.name) + 4 for each in globals_)
    return list(accumulate((len(call.name) + 2 for call in calls), initial=start))
