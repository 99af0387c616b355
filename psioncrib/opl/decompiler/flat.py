"""Statements as they lie in the code, before structures are found among their jumps."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from psioncrib.opl import syntax as ast


class DecompileError(Exception):
    """No OPL would give this code. The message says what is in the way."""


@dataclass(slots=True)
class FlatJump:
    """A jump to offsets: GOTO, ONERR, VECTOR, or "unless", which jumps if its value is zero."""

    keyword: str
    targets: list[int]
    value: list[ast.Expression]  # It has at most one, in a list so that it can be respelt.


class Respelling(NamedTuple):
    """Another way to write one item of a list, with the same code but another max stack."""

    within: list[ast.Expression]
    place: int
    plain: ast.Expression
    other: ast.Expression


class FlatStatement(NamedTuple):
    """A statement, with the offset and size in bytes of its code."""

    offset: int
    statement: ast.Statement | FlatJump
    respellings: tuple[Respelling, ...] = ()
    size: int = 0


def count_jumps(flats: list[FlatStatement]) -> Counter[int]:
    transfers = (flat.statement for flat in flats if isinstance(flat.statement, FlatJump))
    return Counter(offset for transfer in transfers for offset in transfer.targets)
