"""Chooses among a keyword's opcodes and qualifiers, by the arguments that it is given."""

from functools import cache
from typing import NamedTuple

from psioncrib.opl import syntax as ast
from psioncrib.opl.opcodes import COMMANDS, FUNCTIONS, SWITCHES, Opcode, Target, type_of
from psioncrib.opl.translator.diagnostics import SourceError


class KeywordForm(NamedTuple):
    """One way to use a keyword, such as gCREATE with five arguments or with six."""

    opcode: Opcode
    qualifier: int | None  # A byte after the opcode tells the forms apart, if there are several.
    # Each argument's kind is a type, or "ref." and a type for a variable, or "addr." and a type for
    # its address. "[]" marks an array, and "num" stands for any number.
    kinds: tuple[str, ...]


def choose_form(use: ast.Function | ast.Command, target: Target) -> KeywordForm:
    """Return the form of a keyword that fits its arguments. Raises SourceError."""
    keyword, arguments = use.keyword, use.arguments
    by_count = _forms(keyword)
    forms = by_count.get(len(arguments))
    if not forms:
        raise SourceError(use.at, f"{keyword} takes {_counts(by_count)}, not {len(arguments)}")
    # If no form suits, the last is chosen. Generating its arguments then reports what is wrong.
    form = next((form for form in forms[:-1] if all(map(_suits, form.kinds, arguments))), forms[-1])
    if not form.opcode.known_to(target, form.qualifier):
        raise SourceError(
            use.at, f"{keyword} with {_counts([len(arguments)])} needs a Series 3a: --target s3a"
        )
    return form


def type_of_assignable(node: ast.Assignable) -> str:
    return "real" if isinstance(node, ast.CalcMemory) else type_of(node.name)


@cache
def _forms(keyword: str) -> dict[int, list[KeywordForm]]:
    by_count: dict[int, list[KeywordForm]] = {}
    for opcode in COMMANDS.get(keyword) or FUNCTIONS[keyword]:
        for qualifier, kinds in opcode.forms.items():
            by_count.setdefault(len(kinds), []).append(KeywordForm(opcode, qualifier, kinds))
    return by_count


def _suits(kind: str, argument: ast.Expression) -> bool:
    """Return whether an argument is of a kind, checking just enough to tell the forms apart."""
    if kind in SWITCHES:
        return argument == ast.Switch(kind)
    if kind.startswith("ref.") and kind.endswith("[]"):
        return isinstance(argument, ast.Variable) and argument.array and argument.index is None
    if kind.startswith("ref.") and kind != "ref.num":
        return (
            isinstance(argument, ast.Assignable) and kind == f"ref.{type_of_assignable(argument)}"
        )
    return kind.startswith("addr.") or (kind == "str") == _is_string(argument)


def _is_string(value: ast.Expression) -> bool:
    while isinstance(value, ast.Bracketed | ast.Binary):
        if isinstance(value, ast.Binary) and value.operator != "+":
            return False
        value = value.left if isinstance(value, ast.Binary) else value.inner
    match value:
        case ast.Constant(type_) | ast.CallByName(type_):
            return type_ == "str"
        case ast.Variable(name) | ast.FileField(_, name) | ast.Call(name) | ast.Function(name):
            return name.endswith("$")
    return False


def _counts(allowed: dict[int, list[KeywordForm]] | list[int]) -> str:
    *rest, last = counts = sorted(allowed)
    if len(counts) > 2 and last - counts[0] == len(rest):
        return f"{counts[0]} to {last} arguments"
    listed = f"{', '.join(map(str, rest))} or {last}" if rest else str(last or "no")
    return f"{listed} argument{'' if counts == [1] else 's'}"
