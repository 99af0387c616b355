"""Statements as they lie in the code, before structures are found among their jumps."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from psioncrib.opl import syntax as ast


class DecompileError(Exception):
    """The code cannot have come from any OPL source. The message says why."""


@dataclass(slots=True)
class FlatJump:
    """A jump to offsets: GOTO, ONERR, VECTOR, or "unless", which jumps if its value is zero."""

    keyword: str
    targets: list[int]
    value: list[ast.Expression]  # The operand, if any. It is in a list so that it can be replaced.


class Respelling(NamedTuple):
    """Two ways to write an expression, which give the same code but a different stack size.

    The translator records that size in the procedure's header, so the right one must be found.
    """

    within: list[ast.Expression]  # The list that holds the expression.
    place: int  # The expression's index in that list.
    plain: ast.Expression  # The usual way to write it.
    other: ast.Expression


class FlatStatement(NamedTuple):
    """A statement, with the offset and size in bytes of its code."""

    offset: int
    statement: ast.Statement | FlatJump
    respellings: tuple[Respelling, ...] = ()
    size: int = 0


def count_jumps(flats: list[FlatStatement]) -> Counter[int]:
    """Return the number of jumps that lead to each offset."""
    transfers = (flat.statement for flat in flats if isinstance(flat.statement, FlatJump))
    return Counter(offset for transfer in transfers for offset in transfer.targets)
