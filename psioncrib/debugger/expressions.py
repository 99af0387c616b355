"""Works out an OPL expression where the program has stopped, by compiling it as a procedure."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from psioncrib.debugger.calls import Call, Variable, visible_variables
from psioncrib.errors import PsioncribError
from psioncrib.formats.procedure import ARRAY
from psioncrib.opl import syntax as ast
from psioncrib.opl.opcodes import SUFFIXES, Target, type_of
from psioncrib.opl.translator.coder import Coder
from psioncrib.opl.translator.diagnostics import Report, SourceError
from psioncrib.opl.translator.expressions import ExpressionParser
from psioncrib.opl.translator.procedures import translate_procedure
from psioncrib.opl.translator.scanner import Scanner
from psioncrib.opl.translator.scope import Scope
from psioncrib.opl.translator.source import check_lines
from psioncrib.runtime.codegen import compile_procedure
from psioncrib.runtime.codegen.frames import binding, variable_key
from psioncrib.runtime.core.memory import Value
from psioncrib.runtime.errors import OplError, PanicError, error_text
from psioncrib.runtime.process import Process


class Expression(NamedTuple):
    """An expression that is bound to its variables, so that it can be read again and again."""

    read: Callable[[], Value | list[Value]]
    variables: list[Variable]


def compile_expression(text: str, calls: list[Call], process: Process) -> Expression:
    """Compile an expression, with the variables that the last of `calls` can see.

    Bad text raises PsioncribError. So may the result's `read`, if the expression fails.
    """
    target = Target(process.machine.opl_target)
    text = calls[-1].listing.as_opl(text, calls[-1].unit.procedure.name)
    node = _parse(text, target)
    visible, parameters = visible_variables(calls), calls[-1].parameters
    if isinstance(node, ast.Variable) and node.index is None:
        is_scalar = not node.array and ((node.name, False) in visible or node.name in parameters)
        if not is_scalar and (array := visible.get((node.name, True))):
            return Expression(lambda: array.read(process.memory), [array])
    try:
        result = Coder(Scope(), target).value(node)
    except SourceError as error:
        raise PsioncribError(str(error)) from None
    proc = ast.Proc(
        f"PRINT{SUFFIXES[result]}", [*map(ast.Variable, parameters)], body=[ast.Return(node)]
    )
    report = Report([text])
    procedure = translate_procedure(proc, Scope(), target, report)
    if report.errors:
        raise PsioncribError(report.errors[0].message)
    variables, bindings = [], {}
    for external in procedure.externals:
        variable = visible.get((external.name, external.type >= ARRAY))
        if variable is None:
            brackets = "()" if external.type >= ARRAY else ""
            raise PsioncribError(f"there is no {external.name.lower()}{brackets} here")
        variables.append(variable)
        views = binding(process.memory, type_of(variable.name), variable.array, variable.address)
        bindings[variable_key(external)] = views
    # The expression sees these variables, and any procedure that it calls sees the usual ones.
    environment = process.modules.environment._replace(globals=dict(bindings), tracer=None)

    compiled = cache(
        lambda: compile_procedure(environment, process.modules.first, procedure).function
    )

    def read() -> Value:
        last_error = process.err
        try:
            with process.clock.stopped():
                return compiled()(0, *parameters.values())
        except OplError as error:
            raise PsioncribError(
                f"error {error.code}: {error_text(error.code, process.machine)}"
            ) from None
        except PanicError as error:
            raise PsioncribError(str(error)) from None
        finally:
            process.err = last_error

    return Expression(read, variables)


def _parse(text: str, target: Target) -> ast.Expression:
    report = Report([text])
    check_lines(text, [text], report)
    if report.errors:
        raise PsioncribError(report.errors[0].message)
    scanner = Scanner(target)
    scanner.start(text, 1)
    try:
        node = ExpressionParser(scanner).expression()
        if scanner.token.kind != "end":
            raise scanner.unexpected("the end of the expression")
    except SourceError as error:
        raise PsioncribError(str(error)) from None
    return node
