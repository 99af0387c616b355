"""Where two spellings give the same code, chooses so that the max stack comes out the same too."""

from collections.abc import Callable, Sequence
from itertools import product

from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler.flat import Flat, Transfer
from psioncrib.opl.opcodes import Target

# Bytes of code to try again, in one file. Each doubt in a statement doubles its spellings, so a
# file could otherwise ask for endless work.
_ALLOWANCE = 300_000


class Speller:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._allowance = _ALLOWANCE

    def match(self, flats: list[Flat], max_stack: int, result: str) -> None:
        """`result` is the type that the procedure returns."""
        doubtful = [flat for flat in flats if flat.respellings]
        if not doubtful:
            return
        # Many files never get here, so the translator is not imported for them.
        from psioncrib.opl.translator.procedures import stack_needed

        def needed(flat: Flat) -> int:
            return stack_needed(_as_statement(flat.statement), self._target, result)

        for flat in doubtful:
            if needed(flat) > max_stack:
                self._respell(flat, lambda flat: needed(flat) <= max_stack)
        # The longest statements are the likeliest to need the most, and so to end this early.
        if all(needed(flat) != max_stack for flat in sorted(flats, key=lambda flat: -flat.size)):
            for flat in doubtful:
                if self._respell(flat, lambda flat: needed(flat) == max_stack):
                    break

    def _respell(self, flat: Flat, suits: Callable[[Flat], bool]) -> bool:
        """Settle on the first spelling that suits, if there is one."""
        before = [each.within[each.place] for each in flat.respellings]
        for choice in product(*((each.plain, each.other) for each in flat.respellings)):
            self._allowance -= flat.size
            if self._allowance < 0:
                break
            _put(flat, choice)
            if suits(flat):
                return True
        _put(flat, before)
        return False


def _as_statement(statement: ast.Statement | Transfer) -> ast.Statement:
    match statement:
        case Transfer("unless", _, [condition]):
            return ast.If([ast.Arm(condition, [])])
        case Transfer(_, _, value):
            return ast.Vector(value[0], []) if value else ast.Remark()
    return statement


def _put(flat: Flat, nodes: Sequence[ast.Expression]) -> None:
    for each, node in zip(flat.respellings, nodes, strict=True):
        each.within[each.place] = node
