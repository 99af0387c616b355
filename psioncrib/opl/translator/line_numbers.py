"""Which line of source each instruction comes from."""

from psioncrib.opl import syntax as ast
from psioncrib.opl.opcodes import Opcode, Target, type_of
from psioncrib.opl.translator.coder import Mark
from psioncrib.opl.translator.diagnostics import Report
from psioncrib.opl.translator.procedures import _StatementCoder
from psioncrib.opl.translator.scope import Scope


def line_numbers(proc: ast.Proc, target: Target) -> list[tuple[Opcode, int]]:
    """For each instruction in turn, but for a RETURN that ENDP adds. Lines count from 1."""
    coder = _NumberingCoder(proc, target)
    coder.block(proc.body)
    return [(opcode, coder.lines[number]) for number, (opcode, _) in enumerate(coder.steps)]


class _NumberingCoder(_StatementCoder):
    """The innermost statement or condition that made a step has it."""

    def __init__(self, proc: ast.Proc, target: Target) -> None:
        scope = Scope()
        for parameter in proc.parameters:
            scope.add_parameter(parameter)
        for declaration in proc.declarations:
            scope.declare(declaration)
        super().__init__(scope, target, Report([]), type_of(proc.name))
        self.lines: dict[int, int] = {}

    def block(self, statements: list[ast.Statement]) -> None:
        for statement in statements:
            first = len(self.steps)
            super().block([statement])
            self._claim(first, statement.at.line)

    def _test(self, condition: ast.Expression, otherwise: Mark) -> None:
        first = len(self.steps)
        super()._test(condition, otherwise)
        self._claim(first, condition.at.line)

    def _claim(self, first: int, line: int) -> None:
        for number in range(first, len(self.steps)):
            self.lines.setdefault(number, line)
