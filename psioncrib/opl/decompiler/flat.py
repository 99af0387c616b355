"""Statements as they lie in the code, before structures are found among their jumps."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from psioncrib.opl import syntax as ast


class DecompileError(Exception):
    """No OPL would give this code. The message says what is in the way."""


@dataclass(slots=True)
class Transfer:
    """GOTO, ONERR, VECTOR, or "unless", which jumps when its value is zero."""

    keyword: str
    targets: list[int]
    value: list[ast.Expression]  # At most one; a list, so that its spelling can be swapped


class Respelling(NamedTuple):
    """Another way to write one item of a list, with the same code but another max stack."""

    within: list[ast.Expression]
    place: int
    plain: ast.Expression
    other: ast.Expression


class Flat(NamedTuple):
    offset: int
    statement: ast.Statement | Transfer
    respellings: tuple[Respelling, ...] = ()
    size: int = 0  # In bytes


def count_jumps(flats: list[Flat]) -> Counter[int]:
    transfers = (flat.statement for flat in flats if isinstance(flat.statement, Transfer))
    return Counter(offset for transfer in transfers for offset in transfer.targets)
