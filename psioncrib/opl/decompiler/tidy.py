"""Passes over flat statements: joining PRINT items, and choosing between spellings."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import product

from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler.flat import Flat, Respelling, Transfer
from psioncrib.opl.opcodes import Target

_MOST_RESPELLINGS = 8  # In one statement; each doubles the work.


def count_jumps(flats: list[Flat]) -> Counter[int]:
    transfers = (flat.statement for flat in flats if isinstance(flat.statement, Transfer))
    return Counter(offset for transfer in transfers for offset in transfer.targets)


def join_prints(flats: list[Flat]) -> list[Flat]:
    targets = count_jumps(flats)
    joined: list[Flat] = []
    for flat in flats:
        last = joined[-1].statement if joined and flat.offset not in targets else None
        this = flat.statement
        if not (isinstance(this, ast.Print) and isinstance(last, ast.Print)):
            joined.append(flat)
            continue
        ending = last.items[-1].separator if last.items and last.keyword == this.keyword else ""
        if ending and this.items:
            last.items += this.items
        elif ending == ";":
            last.items[-1] = last.items[-1]._replace(separator="")
        else:
            joined.append(flat)
    return joined


def match_max_stack(flats: list[Flat], max_stack: int, target: Target, result: str) -> None:
    """Where two spellings give the same code, choose so that the header comes out the same too."""
    doubtful = [flat for flat in flats if flat.respellings]
    if not doubtful:
        return
    # Most procedures never get here, so the translator is not imported for them.
    from psioncrib.opl.translator.procedures import stack_needed

    def needed(flat: Flat) -> int:
        return stack_needed(_as_statement(flat.statement), target, result)

    for flat in doubtful:
        _respell(flat, lambda flat: needed(flat) <= max_stack)
    if all(needed(flat) != max_stack for flat in flats):
        for flat in doubtful:
            if _respell(flat, lambda flat: needed(flat) == max_stack):
                break


def _as_statement(statement: ast.Statement | Transfer) -> ast.Statement:
    match statement:
        case Transfer("unless", _, [condition]):
            return ast.If([ast.Arm(condition, [])])
        case Transfer(_, _, value):
            return ast.Vector(value[0], []) if value else ast.Remark()
    return statement


def _respell(flat: Flat, suits: Callable[[Flat], bool]) -> bool:
    """Settle on the plainest spelling that suits, if there is one."""
    respellings = flat.respellings[:_MOST_RESPELLINGS]
    before = [each.within[each.place] for each in respellings]
    for choice in product(*((each.plain, each.other) for each in respellings)):
        _put(respellings, choice)
        if suits(flat):
            return True
    _put(respellings, before)
    return False


def _put(respellings: tuple[Respelling, ...], nodes: Sequence[ast.Expression]) -> None:
    for each, node in zip(respellings, nodes, strict=True):
        each.within[each.place] = node
