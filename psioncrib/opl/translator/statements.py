"""Parses the statements of one procedure. Open structures are on a stack, so nothing recurses."""

from typing import NamedTuple

from psioncrib.opl import syntax as ast
from psioncrib.opl.instructions import FILES, MAX_VECTOR
from psioncrib.opl.opcodes import BY_NAME, COMMANDS, FUNCTIONS, PRINTS, Target
from psioncrib.opl.translator.diagnostics import KeywordAsNameError, Report, SourceError
from psioncrib.opl.translator.expressions import ExpressionParser
from psioncrib.opl.translator.scanner import Scanner, Token
from psioncrib.opl.words import MAX_NESTING, capitals, foreign_keyword, keywords, nearest_keyword

_CLOSERS = {"IF": "ENDIF", "WHILE": "ENDWH", "DO": "UNTIL"}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()} | {"ELSEIF": "IF", "ELSE": "IF"}


class _OpenStructure(NamedTuple):
    """An IF, WHILE or DO that has not ended yet. `outer` is the list that holds it."""

    word: str
    statement: ast.If | ast.Loop
    outer: list[ast.Statement]


def variable_name(scanner: Scanner) -> str:
    """Take a variable's name, or raise SourceError."""
    token = scanner.token
    if token.kind == "keyword":
        message = f"{token.word} is a keyword, so it cannot be a name"
        raise KeywordAsNameError(token.at, message, token.word)
    if token.kind != "name":
        raise scanner.unexpected("a name")
    return scanner.name()


class BodyParser:
    """Parses the statements of one procedure into `body`."""

    def __init__(self, scanner: Scanner, report: Report, body: list[ast.Statement]) -> None:
        # Whether any statement has been met, after which LOCAL and GLOBAL are errors.
        self.begun = False
        self._scanner = scanner
        self._report = report
        self._expressions = ExpressionParser(scanner)
        self._body = body
        self._least_code = 0
        self._open: list[_OpenStructure] = []
        self._vector: ast.Vector | None = None  # Set between VECTOR and ENDV.

    @property
    def least_code(self) -> int:
        """A lower bound on the bytes of code so far, by which a huge procedure is refused early."""
        return self._least_code + self._expressions.least_code

    @property
    def open_block(self) -> list[ast.Statement]:
        """The list to which the next statement will be added."""
        return self._body

    def statement(self) -> bool:
        """Parse one statement, and return whether another may follow with no separator."""
        scanner = self._scanner
        token = scanner.token
        if scanner.at_statement_end:
            self._body.append(ast.Remark())
            return False
        self.begun = True
        if self._vector:
            self._vector_labels(self._vector)
            return False
        if token.word in _CLOSERS or token.word in _OPENERS:
            self._structure(scanner.take())
        elif token.kind == "label":
            self._body.append(self._label())
        else:
            statement = self._simple(token)
            scanner.expect_statement_end()
            self._body.append(statement)
            if token.word != "gPRINT":  # A bare gPRINT makes no code.
                self._least_code += 1
        return token.kind == "label" or token.word in ("DO", "ELSE")

    def close(self, depth: int = 0) -> None:
        """Report and close every open IF, WHILE or DO that is more than `depth` deep."""
        if self._vector:
            self._report.error(self._vector.at, "this VECTOR has no ENDV")
        while len(self._open) > depth:
            word, statement, self._body = self._open.pop()
            self._report.error(statement.at, f"this {word} has no {_CLOSERS[word]}")

    def _structure(self, token: Token) -> None:
        """Parse IF, ELSE, UNTIL or the like. An error in its condition leaves the nesting whole."""
        word, at = token.word, token.at
        arm = ast.Branch(ast.Constant("int", 0), [])
        if word in _CLOSERS:
            self._begin(token, ast.If([arm], at=at) if word == "IF" else ast.Loop(word, arm, at=at))
            self._body = arm.body
        else:
            _, statement, outer = self._innermost(token)
            if isinstance(statement, ast.If) and word != "ENDIF":
                if statement.otherwise is not None:
                    raise SourceError(at, f"{word} cannot come after ELSE")
                self._body = arm.body
                if word == "ELSE":
                    statement.otherwise = arm.body
                else:
                    statement.arms.append(arm)
            else:
                self._open.pop()
                self._body = outer
                arm = statement.arm if isinstance(statement, ast.Loop) else arm
        if word in ("IF", "ELSEIF", "WHILE", "UNTIL"):
            arm.condition = self._expressions.expression()

    def _begin(self, token: Token, statement: ast.If | ast.Loop) -> None:
        if len(self._open) < MAX_NESTING:
            self._body.append(statement)
        elif len(self._open) == MAX_NESTING:
            self._report.error(token.at, f"IF, WHILE and DO nest at most {MAX_NESTING} deep")
        else:
            self._report.raise_if_errors()
        self._open.append(_OpenStructure(token.word, statement, self._body))

    def _innermost(self, token: Token) -> _OpenStructure:
        opener = _OPENERS[token.word]
        depths = [depth for depth, each in enumerate(self._open, 1) if each.word == opener]
        if not depths:
            raise SourceError(token.at, f"this {token.word} has no {opener}")
        self.close(depths[-1])
        return self._open[-1]

    def _simple(self, token: Token) -> ast.Statement:
        scanner = self._scanner
        kind, word, _, at = token
        if kind in ("name", "field"):
            return self._assignment(token)
        if kind == "call" or word in FUNCTIONS or word.startswith("@"):
            return self._action(token)
        if kind != "keyword":
            raise scanner.unexpected("a statement")
        scanner.take()
        if scanner.token.word == "=":
            raise KeywordAsNameError(at, f"{word} is a keyword, so it cannot be a variable", word)
        match word:
            case "BREAK" | "CONTINUE":
                if all(each.word == "IF" for each in self._open):
                    raise SourceError(at, f"{word} is outside any WHILE or DO loop")
                return ast.LoopJump(word, at=at)
            case "GOTO" | "ONERR":
                off = word == "ONERR" and scanner.accept("OFF")
                return ast.Jump(word, None if off else self._label(), at=at)
            case "VECTOR":
                self._vector = ast.Vector(ast.Constant("int", 0), [], at=at)
                self._vector.selector = self._expressions.expression()
                return self._vector
            case "RETURN":
                value = None if scanner.at_statement_end else self._expressions.expression()
                return ast.Return(value, at=at)
            case "TRAP":
                return self._command(scanner.take(), trap=True)
        return self._print(token) if word in PRINTS else self._command(token)

    def _assignment(self, token: Token) -> ast.Statement:
        scanner = self._scanner
        try:
            target = self._expressions.operand()
            bare = isinstance(target, ast.Variable) and not target.array
            if bare and scanner.token.word != "=" and scanner.token.kind != "stray":
                raise SourceError(token.at, _unknown(token, scanner.target))
            scanner.expect("=", f"'=' after {token}")
        except SourceError as error:
            if needs := foreign_keyword(capitals(token.text), scanner.target):
                raise SourceError(token.at, needs) from error
            raise
        assert isinstance(target, ast.Assignable)
        return ast.Assign(target, self._expressions.expression(), at=token.at)

    def _action(self, token: Token) -> ast.Statement:
        action = self._expressions.operand()
        assert isinstance(action, ast.Action)
        if self._scanner.token.word == "=":
            if token.word in FUNCTIONS:
                message = f"{token} is a function, so nothing can be assigned to it"
                raise KeywordAsNameError(token.at, message, token.word)
            raise SourceError(token.at, f"{token} is a procedure, so nothing can be assigned to it")
        stem = capitals(token.text[:-1])
        if (
            token.kind == "call"
            and not self._scanner.at_statement_end
            and stem in keywords(self._scanner.target)
        ):
            raise SourceError(token.at, f"{token} calls a procedure: put a space before the colon")
        return action

    def _print(self, token: Token) -> ast.Print:
        scanner = self._scanner
        items: list[ast.PrintItem] = []
        while not scanner.at_statement_end and (not items or items[-1].separator):
            value = self._expressions.expression()
            separator = scanner.take().word if scanner.token.word in (",", ";") else ""
            items.append(ast.PrintItem(value, separator))
        return ast.Print(token.word, items, at=token.at)

    def _command(self, token: Token, *, trap: bool = False) -> ast.Command:
        scanner, word = self._scanner, token.word
        if trap and not any(opcode.trappable for opcode in COMMANDS.get(word, ())):
            raise SourceError(token.at, f"TRAP cannot be used with {token}")
        if word not in COMMANDS:
            raise SourceError(token.at, f"{word} cannot begin a statement here")
        command = ast.Command(word, [], trap, at=token.at)
        operands = BY_NAME[word].operands if word in BY_NAME else ()
        if "fields" in operands:
            command.arguments.append(self._expressions.expression())
            scanner.expect(",", "',' and a logical name, A to D")
        if "file" in operands:
            if scanner.token.text.upper() not in tuple(FILES):
                raise scanner.unexpected("a logical name, A to D")
            command.file = FILES.index(scanner.take().text.upper())
            while "fields" in operands and scanner.accept(","):
                command.fields += (variable_name(scanner),)
        elif not scanner.at_statement_end:
            while not command.arguments or scanner.accept(","):
                command.arguments.append(self._expressions.argument())
        return command

    def _label(self) -> ast.Label:
        token = self._scanner.token
        if token.kind not in ("label", "name") or token.text[-1] in "%&$":
            raise self._scanner.unexpected("a label")
        return ast.Label(self._scanner.name(), at=token.at)

    def _vector_labels(self, vector: ast.Vector) -> None:
        scanner = self._scanner
        if scanner.token.kind == "keyword":
            self._vector = None
            if not scanner.accept("ENDV"):
                raise SourceError(vector.at, "this VECTOR has no ENDV")
            if not 0 < len(vector.labels) <= MAX_VECTOR:
                raise SourceError(vector.at, f"VECTOR takes from 1 to {MAX_VECTOR} labels")
            return
        vector.labels.append(self._label())
        while scanner.accept(","):
            vector.labels.append(self._label())
        self._least_code += 2


def _unknown(token: Token, target: Target) -> str:
    if near := nearest_keyword(capitals(token.text), target):
        return f"{token} is not a keyword: did you mean {near}?"
    return f"{token} is not a keyword: an assignment needs '=', and a call ':'"
