"""Warns of source that translates, but that will stop with an error on the handheld.

A module may use the globals and procedures of whichever program loads it. So a file with an
undeclared name that resembles nothing in it is taken for a module, and is not warned of such names.
"""

from collections.abc import Iterable

from psioncrib.formats.common import counted
from psioncrib.opl import syntax as ast
from psioncrib.opl.opcodes import SUFFIXES, Target, type_of
from psioncrib.opl.translator.diagnostics import Report
from psioncrib.opl.translator.scope import CallSite, Scope, Symbol
from psioncrib.opl.words import foreign_keyword

_TYPE_WORDS = {
    "int": "an integer",
    "long": "a long integer",
    "real": "a floating-point number",
    "str": "a string",
}
_SHORTEST_MISSPELT = 3  # A name with fewer letters than this is never taken for a misspelling.
_MOST_NAMES = 100  # A file with more undeclared names than this is a module.


def warn_of_likely_errors(
    program: ast.Program, scopes: list[Scope], target: Target, report: Report
) -> None:
    procs = {proc.name: proc for proc in program.procs}
    call_sites = [site for scope in scopes for site in scope.call_sites]
    for site in call_sites:
        if site.call.name in procs:
            _check_arguments(site, procs[site.call.name], report)
    all_are_misspelt = _check_variables(program, scopes, target, report)
    is_module = not program.app and (program.procs[0].parameters or not all_are_misspelt)
    if not is_module and not any(scope.loads_modules for scope in scopes):
        _check_procedure_names([site.call for site in call_sites], procs, report)
        _check_fields(scopes, report)


def _check_arguments(site: CallSite, proc: ast.Proc, report: Report) -> None:
    call, name = site.call, proc.name.lower()
    if len(call.arguments) != len(proc.parameters):
        wanted = counted(len(proc.parameters), "argument")
        report.warn(call.at, f"{name}: takes {wanted}, not {len(call.arguments)}")
        return
    for argument, given, parameter in zip(
        call.arguments, site.argument_types, proc.parameters, strict=True
    ):
        wanted = type_of(parameter.name)
        if given != wanted:
            report.warn(
                argument.at,
                f"{name}: takes {_TYPE_WORDS[wanted]} as {parameter.name.lower()}, "
                f"not {_TYPE_WORDS[given]}; a call converts nothing",
            )


def _check_variables(
    program: ast.Program, scopes: list[Scope], target: Target, report: Report
) -> bool:
    """Warn of undeclared variables. Return whether each of them resembles one that is declared."""
    globals_ = {
        _spelling(each.name, array=each.elements > 0)
        for proc in program.procs
        for each in proc.declarations
        if each.keyword == "GLOBAL"
    }
    undeclared: list[tuple[Symbol, Scope]] = []
    for scope in scopes:
        for symbol in scope.with_role("external"):
            if _spelling(symbol.name, array=symbol.array) in globals_:
                continue
            if needs := foreign_keyword(symbol.name, target):
                report.warn(symbol.at, f"taken for an external variable, since {needs}")
            else:
                undeclared.append((symbol, scope))
    if len(undeclared) > _MOST_NAMES:
        return False
    # A module that this file loads could declare a global, and then call back.
    is_alone = not any(scope.loads_modules for scope in scopes)
    owners = {
        _spelling(symbol.name, array=symbol.array): proc.name.lower()
        for proc, scope in zip(program.procs, scopes, strict=True)
        for symbol in scope.with_role("declared")
    }
    misspelt: list[tuple[Symbol, str]] = []
    for symbol, scope in undeclared:
        own = scope.with_role("declared") + scope.with_role("parameter")
        known = [_spelling(each.name, array=each.array) for each in own] + sorted(globals_)
        name = _spelling(symbol.name, array=symbol.array)
        if is_alone and name in owners:
            misspelt.append(
                (symbol, f"{name} is LOCAL in {owners[name]}:, and so cannot be seen here")
            )
        elif meant := _nearest(name, known):
            misspelt.append((symbol, f"nothing declares {name}: did you mean {meant}?"))
    if program.app or len(misspelt) == len(undeclared):
        for symbol, message in misspelt:
            report.warn(symbol.at, message)
    return len(misspelt) == len(undeclared)


def _check_procedure_names(
    calls: list[ast.Call], procs: dict[str, ast.Proc], report: Report
) -> None:
    first_calls = {call.name: call for call in reversed(calls) if call.name not in procs}
    if len(first_calls) > _MOST_NAMES:
        return
    for call in first_calls.values():
        message = f"there is no procedure {call.name.lower()}:"
        if meant := _nearest(call.name.lower(), map(str.lower, procs)):
            report.warn(call.at, f"{message} did you mean {meant}:?")
        else:
            report.warn(call.at, f"{message} in this file, which has no LOADM")


def _check_fields(scopes: list[Scope], report: Report) -> None:
    opened = {name.lower() for scope in scopes for name in scope.opened_fields}
    used = {field.name.lower(): field for scope in scopes for field in scope.used_fields}
    if len(used.keys() - opened) > _MOST_NAMES:
        return
    for name, field in used.items():
        if name not in opened and (meant := _nearest(name, sorted(opened))):
            report.warn(field.at, f"no OPEN or CREATE has a field {name}: did you mean {meant}?")


def _spelling(name: str, *, array: bool) -> str:
    return f"{name.lower()}()" if array else name.lower()


def _nearest(name: str, known: Iterable[str]) -> str | None:
    """Return a name that differs only in its suffix or brackets, or else by one slip of typing."""
    stem, suffix = _split(name)
    one_typo = None
    for other in known:
        other_stem, other_suffix = _split(other)
        if other_stem == stem:
            return other
        if other_suffix == suffix and _is_one_typo(stem, other_stem):
            one_typo = one_typo or other
    return one_typo


def _split(name: str) -> tuple[str, str]:
    stem = name.rstrip("()" + "".join(SUFFIXES.values()))
    return stem, name[len(stem) :]


def _is_one_typo(typed: str, meant: str) -> bool:
    """Return whether one letter was added, left out, changed, or swapped with the next."""
    if min(len(typed), len(meant)) < _SHORTEST_MISSPELT:
        return False
    while typed and meant and typed[0] == meant[0]:
        typed, meant = typed[1:], meant[1:]
    if (typed[:1] + meant[:1]).isdigit():
        return False  # Names such as row1% and row2% differ on purpose.
    swapped = typed[1:2] + typed[:1] + typed[2:]
    return meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:])
