"""Finds a procedure's lines and variables in its code, by translating its source again."""

from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.formats.procedure import Procedure
from psioncrib.opl import syntax as ast
from psioncrib.opl.opcodes import Target, type_of
from psioncrib.opl.translator.coder import JumpTarget
from psioncrib.opl.translator.diagnostics import Report, SourceError
from psioncrib.opl.translator.parser import parse
from psioncrib.opl.translator.procedures import RAW_CODE, StatementCoder, encode_without_jumps
from psioncrib.opl.translator.scope import Scope


class DebugInfo(NamedTuple):
    """`lines` maps an instruction's offset to its line, from 1. `scope` has the variables."""

    lines: dict[int, int]
    scope: Scope


def parse_procedures(lines: list[str], target: Target) -> list[ast.Proc]:
    """Return the procedures of a source, or an empty list if parsing gives up."""
    try:
        return parse(lines, target, Report(lines)).procs
    except PsioncribError:
        return []


def debug_info(proc: ast.Proc, procedure: Procedure, target: Target) -> DebugInfo:
    """Map a procedure's code to its source lines, as far as that source gives the same code."""
    scope = Scope()
    coder = _NumberingCoder(scope, target, Report([]), type_of(proc.name))
    try:
        coder.procedure(proc)
        scope.lay_out(proc)
    except (PsioncribError, SourceError):
        return DebugInfo({}, Scope())
    lines: dict[int, int] = {}
    offset = 0
    for number, step in enumerate(coder.steps):
        opcode = step[0]
        if opcode is not RAW_CODE and not procedure.code.startswith(opcode.encoding, offset):
            break
        if line := coder.lines.get(number):
            lines[offset] = line
        offset += len(encode_without_jumps(step))
    return DebugInfo(lines, scope)


class _NumberingCoder(StatementCoder):
    """Gives each step the line of the statement or condition that made it.

    The jumps that only join the parts of an IF or a loop get no line.
    """

    def __init__(self, scope: Scope, target: Target, report: Report, result: str) -> None:
        super().__init__(scope, target, report, result)
        self.lines: dict[int, int] = {}

    def block(self, statements: list[ast.Statement]) -> None:
        for statement in statements:
            first = len(self.steps)
            super().block([statement])
            if not isinstance(statement, ast.If | ast.Loop):
                self._number_from(first, statement.at.line)

    def _test(self, condition: ast.Expression, otherwise: JumpTarget) -> None:
        first = len(self.steps)
        super()._test(condition, otherwise)
        self._number_from(first, condition.at.line)

    def _number_from(self, first: int, line: int) -> None:
        self.lines |= dict.fromkeys(range(first, len(self.steps)), line)
