"""Where things lie in a procedure's frame: its tables, then its slots, then its variables."""

from collections.abc import Iterable
from itertools import accumulate

from psioncrib.formats.procedure import FRAME_START, Call, Global, Procedure

SLOT_SIZE = 2


def global_entry_size(name: str) -> int:
    return len(name) + 4


def call_entry_size(name: str) -> int:
    return len(name) + 2


def call_offsets(globals_: Iterable[Global], calls: tuple[Call, ...]) -> dict[int, Call]:
    """What each `proc` operand means."""
    start = FRAME_START + sum(global_entry_size(each.name) for each in globals_)
    offsets = accumulate((call_entry_size(call.name) for call in calls), initial=start)
    return dict(zip(offsets, calls, strict=False))


def first_slot(procedure: Procedure) -> int:
    """The `slot` operand of the first parameter. The externals follow the parameters."""
    return (
        FRAME_START
        + sum(global_entry_size(each.name) for each in procedure.globals)
        + sum(call_entry_size(call.name) for call in procedure.calls)
    )
