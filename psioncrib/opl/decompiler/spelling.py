"""Chooses between spellings that give the same code, so that the header is the same too.

A procedure's header has its "max stack", the translator's estimate of the stack bytes that it
needs. That can differ between spellings, such as `x%` and `#ADDR(x%)`.
"""

from collections.abc import Callable, Sequence
from itertools import product

from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler.flat import FlatJump, FlatStatement
from psioncrib.opl.opcodes import Target

# At most this many bytes of a file's code are tried again. Each choice in a statement doubles its
# spellings, so a file could otherwise ask for endless work.
_MAX_RETRIED_BYTES = 300_000


class Speller:
    """Tries each statement's spellings on the translator, within one budget for the file."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._bytes_left = _MAX_RETRIED_BYTES

    def match(self, flats: list[FlatStatement], max_stack: int, result: str) -> None:
        """Respell statements until they give `max_stack`. `result` is the procedure's type."""
        doubtful = [flat for flat in flats if flat.respellings]
        if not doubtful:
            return
        # Many files never get here, so the translator is not imported for them.
        from psioncrib.opl.translator.procedures import stack_needed

        def needed(flat: FlatStatement) -> int:
            return stack_needed(_as_statement(flat.statement), self._target, result)

        for flat in doubtful:
            if needed(flat) > max_stack:
                self._respell(flat, lambda flat: needed(flat) <= max_stack)
        # One statement must need exactly `max_stack`. The longest are the likeliest, so go first.
        if all(needed(flat) != max_stack for flat in sorted(flats, key=lambda flat: -flat.size)):
            for flat in doubtful:
                if self._respell(flat, lambda flat: needed(flat) == max_stack):
                    break

    def _respell(self, flat: FlatStatement, suits: Callable[[FlatStatement], bool]) -> bool:
        """Keep the first spelling that suits, and return whether there was one."""
        before = [each.within[each.place] for each in flat.respellings]
        for choice in product(*((each.plain, each.other) for each in flat.respellings)):
            self._bytes_left -= flat.size
            if self._bytes_left < 0:
                break
            _put(flat, choice)
            if suits(flat):
                return True
        _put(flat, before)
        return False


def _as_statement(statement: ast.Statement | FlatJump) -> ast.Statement:
    match statement:
        case FlatJump("unless", _, [condition]):
            return ast.If([ast.Branch(condition, [])])
        case FlatJump(_, _, value):
            return ast.Vector(value[0], []) if value else ast.Remark()
    return statement


def _put(flat: FlatStatement, nodes: Sequence[ast.Expression]) -> None:
    for each, node in zip(flat.respellings, nodes, strict=True):
        each.within[each.place] = node
