"""Parses expressions and lists of arguments."""

from psioncrib.opl import syntax as ast
from psioncrib.opl.instructions import FILES
from psioncrib.opl.opcodes import BY_NAME, FUNCTIONS, SWITCHES, type_of
from psioncrib.opl.translator.diagnostics import SourceError
from psioncrib.opl.translator.scanner import Scanner, Token
from psioncrib.opl.words import MAX_DEPTH, MEMORY_NAMES

# Operators that wait for a right operand, with their precedence.
_Pending = list[tuple[int, Token]]


class ExpressionParser:
    """Parses expressions. `least_code` is a lower bound on their bytes of code so far."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._depth = 0
        self.least_code = 0

    def expression(self) -> ast.Expression:
        outer = self._depth
        try:
            return self._operations()
        finally:
            self._depth = outer

    def argument(self) -> ast.Expression:
        """Parse a keyword's argument: an expression, ON, OFF or `#address`."""
        scanner, at = self._scanner, self._scanner.token.at
        if scanner.token.word in SWITCHES:
            return ast.Switch(scanner.take().word, at=at)
        return ast.Address(self.expression(), at=at) if scanner.accept("#") else self.expression()

    def operand(self) -> ast.Expression:
        """Parse a constant, variable, field, call or bracketed expression."""
        scanner = self._scanner
        kind, word, text, at = scanner.token
        if word != "(":
            self.least_code += 2
        if constant := scanner.constant():
            return constant
        if kind == "name":
            return self._variable()
        if kind == "field":
            name = scanner.name()
            return ast.FileField(FILES.index(text[0].upper()), name, at=at)
        if kind == "call":
            return ast.Call(scanner.name(), self._bracketed_arguments(text), at=at)
        if word in FUNCTIONS:
            scanner.take()
            return ast.Function(word, self._bracketed_arguments(word), at=at)
        if word.startswith("@"):
            return self._call_by_name()
        if scanner.accept("("):
            inner = self.expression()
            scanner.expect(")")
            return ast.Bracketed(inner, at=at) if isinstance(inner, ast.Assignable) else inner
        if kind == "keyword":
            raise SourceError(at, f"expected a value, but {word} is a keyword that gives none")
        raise scanner.unexpected("a value")

    def _operations(self) -> ast.Expression:
        """Parse operands and operators.

        Operators wait on a stack, because a percent sign, as in `a+b%`, changes the latest one.
        """
        scanner = self._scanner
        values: list[ast.Expression] = []
        pending: _Pending = []
        self._deepen()
        while True:
            while scanner.token.word in ast.UNARY:
                self._deepen()
                self.least_code += 1
                pending.append((ast.UNARY_LEVEL, scanner.take()))
            values.append(self.operand())
            while scanner.token.word == "%":
                _percent(values, pending, scanner.take())
            operator = ast.BINARY.get(scanner.token.word)
            level = operator.level if operator else 0
            groups_from_left = level != ast.POWER_LEVEL  # a**b**c is a**(b**c).
            while groups_from_left and pending and pending[-1][0] >= level:
                _reduce(values, pending)
            if operator is None:
                return values[0]
            pending.append((level, scanner.take()))

    def _deepen(self) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise SourceError(self._scanner.token.at, f"nested more than {MAX_DEPTH} deep")

    def _variable(self) -> ast.Expression:
        scanner = self._scanner
        at, array = scanner.token.at, scanner.bracket_follows
        name = scanner.name()
        if name in MEMORY_NAMES and not array:
            return ast.CalcMemory(MEMORY_NAMES.index(name), at=at)
        index = None
        if array:
            scanner.take()
            index = None if scanner.token.word == ")" else self.expression()
            scanner.expect(")", "')' after an array's one index")
        return ast.Variable(name, array, index, at=at)

    def _call_by_name(self) -> ast.Expression:
        scanner = self._scanner
        _, word, _, at = scanner.take()
        scanner.expect("(", "'(' and a procedure's name")
        name = self.expression()
        scanner.expect(")")
        scanner.expect(":", f"':' after {word}(...)")
        return ast.CallByName(type_of(word), name, self._bracketed_arguments("a call"), at=at)

    def _bracketed_arguments(self, owner: str) -> list[ast.Expression]:
        scanner = self._scanner
        if not scanner.accept("("):
            return []
        if scanner.token.word == ")":
            raise SourceError(scanner.token.at, f"{owner} cannot have empty brackets")
        arguments = [self.argument()]
        while scanner.accept(",") or scanner.accept(";"):
            arguments.append(self.argument())
        scanner.expect(")", "',' or ')'")
        return arguments


def _reduce(values: list[ast.Expression], pending: _Pending, *, percent: bool = False) -> None:
    level, token = pending.pop()
    right = values.pop()
    if level == ast.UNARY_LEVEL:
        values.append(ast.Unary(token.word, right, at=token.at))
    else:
        values.append(ast.Binary(token.word, values.pop(), right, percent, at=token.at))


def _percent(values: list[ast.Expression], pending: _Pending, sign: Token) -> None:
    while pending and pending[-1][0] == ast.UNARY_LEVEL:
        _reduce(values, pending)
    if not pending or f"pct.{ast.BINARY[pending[-1][1].word].family}" not in BY_NAME:
        raise SourceError(sign.at, "'%' must follow the right-hand side of + - * / < or >")
    _reduce(values, pending, percent=True)
