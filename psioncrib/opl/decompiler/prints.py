"""Joins the items of PRINT, LPRINT and gPRINT into lists, except where a jump lands between."""

from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler.flat import FlatStatement, count_jumps


def join_prints(flats: list[FlatStatement]) -> list[FlatStatement]:
    targets = count_jumps(flats)
    joined: list[FlatStatement] = []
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
