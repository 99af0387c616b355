"""EVAL, which translates an expression and runs it. All its numbers are reals."""

from functools import lru_cache

from psioncrib.formats.procedure import Procedure
from psioncrib.opl import syntax as ast
from psioncrib.opl.opcodes import FUNCTIONS, Target
from psioncrib.opl.translator.diagnostics import Report, SourceError
from psioncrib.opl.translator.expressions import ExpressionParser
from psioncrib.opl.translator.procedures import translate_procedure
from psioncrib.opl.translator.scanner import Scanner, Token
from psioncrib.opl.translator.scope import Scope
from psioncrib.opl.words import MAX_NAME
from psioncrib.runtime.characters import decode
from psioncrib.runtime.codegen import compile_procedure
from psioncrib.runtime.codegen.units import Function
from psioncrib.runtime.core.context import Core
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.loader.modules import Modules

_MAX_NESTING = 16
_TAKE_ANGLES, _GIVE_ANGLES = ("SIN", "COS", "TAN"), ("ASIN", "ACOS", "ATAN")


class Evaluator:
    """Evaluates the text given to EVAL, keeping recent expressions compiled."""

    def __init__(self, core: Core, modules: Modules) -> None:
        self._modules = modules
        self._core = core
        self._target = Target(core.machine.opl_target)
        self._compiled = lru_cache(64)(self._compile)
        self._depth = 0

    def evaluate(self, text: bytes, *, degrees: bool = False) -> float:
        """Return an expression's value. With `degrees`, its angles are not in radians."""
        if self._depth == _MAX_NESTING:
            raise OplError(Err.NO_MEMORY)
        self._depth += 1
        self._core.err = 0
        try:
            return float(self._compiled(text, degrees)(0))
        except OplError as error:
            # EVAL must not appear in the chain of calls.
            raise error.with_traceback(None) from None
        finally:
            self._depth -= 1

    def check(self, text: bytes) -> None:
        """Raise the error that translating an expression gives, if there is one."""
        self._compiled(text, False)

    def _compile(self, text: bytes, degrees: bool) -> Function:
        line = decode(text.partition(b"\0")[0])
        report = Report([line])
        proc = ast.Proc("EVAL", body=[ast.Return(_in_reals(self._parse(line), degrees))])
        procedure: Procedure = translate_procedure(proc, Scope(), self._target, report)
        if report.errors:
            message = report.errors[0].message
            misfit = "argument" in message or "variable" in message
            raise OplError(Err.FUNCTION_ARGUMENTS if misfit else Err.TYPE_MISMATCH, detail=message)
        modules = self._modules
        return compile_procedure(modules.environment, modules.first, procedure).function

    def _parse(self, line: str) -> ast.Expression:
        scanner = _FaultScanner(self._target)
        scanner.start(line, 1)
        try:
            expression = _ValueParser(scanner).expression()
            if scanner.token.kind != "end":
                raise scanner.unexpected("the end")
        except SourceError as error:
            raise OplError(scanner.fault(), detail=str(error)) from None
        return expression


class _FaultScanner(Scanner):
    """A scanner that can give the machine's error number for a fault at the current token."""

    last = Token("end", "", "", ast.NOWHERE)
    brackets: tuple[bool, ...] = ()  # For each open bracket, this says whether it is a function's.

    def accept(self, word: str) -> bool:
        return self.token.word == word and bool(self.take())

    def take(self) -> Token:
        if self.token.word == "(":
            self.brackets += (self.last.kind == "keyword",)
        elif self.token.word == ")":
            self.brackets = self.brackets[:-1]
        self.last = super().take()
        return self.last

    def constant(self) -> ast.Constant | None:
        token, constant = self.token, super().constant()
        if constant:
            self.last = token._replace(word="")
        return constant

    def fault(self) -> Err:
        kind, word, text, _ = self.token
        if kind == "stray":
            known = {'"': Err.NO_QUOTE, "$": Err.BAD_NUMBER, "&": Err.BAD_NUMBER}
            return known.get(text[0], Err.ILLEGAL_CHARACTER)
        if kind in ("name", "call") and len(text.rstrip(":")) > MAX_NAME:
            return Err.NAME_TOO_LONG
        wants_value = self.last.word not in ("", ")") or self.last.kind == "end"
        if wants_value and kind == "number":
            return Err.BAD_NUMBER
        if not wants_value and self.last.kind == "number" and text in ("e", "E"):
            return Err.BAD_NUMBER  # The number's exponent has no digits.
        if wants_value and self.last.word not in FUNCTIONS:
            return Err.SYNTAX
        if self.brackets:
            return Err.FUNCTION_ARGUMENTS if self.brackets[-1] else Err.BRACKETS
        return Err.BRACKETS if word == ")" else Err.SYNTAX


class _ValueParser(ExpressionParser):
    """An expression parser that refuses variables and procedure calls, as EVAL does."""

    def operand(self) -> ast.Expression:
        match node := super().operand():
            case ast.Variable() | ast.FileField():
                raise OplError(Err.UNEXPECTED_NAME)
            case ast.Call() | ast.CallByName():
                raise OplError(Err.NO_PROCEDURE)
            case ast.Function(keyword, arguments):
                takes_arguments = any(FUNCTIONS[keyword][0].forms.values())
                if bool(arguments) != takes_arguments:
                    raise OplError(Err.SYNTAX)
        return node


def _in_reals(node: ast.Expression, degrees: bool) -> ast.Expression:
    """Return the expression with reals for all its numbers, and with angles in degrees if asked."""
    match node:
        case ast.Constant(type_, int(value)) if type_ != "real":
            return ast.Constant("real", float(value))
        case ast.Bracketed(inner):
            return _in_reals(inner, degrees)
        case ast.Unary(operator, operand):
            return ast.Unary(operator, _in_reals(operand, degrees))
        case ast.Binary(operator, left, right, percent):
            sides = _in_reals(left, degrees), _in_reals(right, degrees)
            binary = ast.Binary(operator, *sides, percent)
            gives_int = ast.BINARY[operator].level < ast.BINARY["+"].level and not percent
            return ast.Function("FLT", [binary]) if gives_int else binary
        case ast.Function(keyword, arguments):
            arguments = [_in_reals(each, degrees) for each in arguments]
            if degrees and keyword in _TAKE_ANGLES:
                arguments = [ast.Function("RAD", arguments)]
            call = ast.Function(keyword, arguments)
            if degrees and keyword in _GIVE_ANGLES:
                return ast.Function("DEG", [call])
            whole = FUNCTIONS[keyword][0].result in ("int", "long")
            return ast.Function("FLT", [call]) if whole else call
    return node
