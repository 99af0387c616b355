"""Which line of source each instruction comes from."""

from psioncrib.opl import syntax as ast
from psioncrib.opl.opcodes import Opcode, Target, type_of
from psioncrib.opl.translator.coder import JumpTarget
from psioncrib.opl.translator.diagnostics import Report
from psioncrib.opl.translator.procedures import StatementCoder
from psioncrib.opl.translator.scope import Scope


def line_numbers(proc: ast.Proc, target: Target) -> list[tuple[Opcode, int]]:
    """Return each instruction's opcode and line, from 1. A RETURN that ENDP adds is left out."""
    coder = _NumberingCoder(proc, target)
    coder.block(proc.body)
    return [(opcode, coder.lines[number]) for number, (opcode, _) in enumerate(coder.steps)]


class _NumberingCoder(StatementCoder):
    """Gives each step the line of the innermost statement or condition that made it."""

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

    def _test(self, condition: ast.Expression, otherwise: JumpTarget) -> None:
        first = len(self.steps)
        super()._test(condition, otherwise)
        self._claim(first, condition.at.line)

    def _claim(self, first: int, line: int) -> None:
        for number in range(first, len(self.steps)):
            self.lines.setdefault(number, line)
