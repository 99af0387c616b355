"""Parses a program: its APP block and its procedures."""

import re

from psioncrib.formats.proctable import MAX_CODE_SIZE
from psioncrib.opl import syntax as ast
from psioncrib.opl.frame import MAX_FRAME
from psioncrib.opl.opcodes import Target, type_of
from psioncrib.opl.translator.diagnostics import KeywordAsNameError, Report, SourceError
from psioncrib.opl.translator.remarks import follow_procedure_remark
from psioncrib.opl.translator.scanner import Scanner, Token, is_foreign_character
from psioncrib.opl.translator.statements import BodyParser, variable_name
from psioncrib.opl.words import MEMORY_NAMES, capitals

_MAX_ELEMENTS, _MAX_STRING = 32767, 255


def parse(lines: list[str], target: Target, report: Report) -> ast.Program:
    """Parse a source. Errors go into `report`, and the statements that hold them are left out."""
    if at := _organiser_heading(lines):
        message = (
            "a name with no PROC, and no ENDP: this looks like Organiser II source, a different OPL"
        )
        report.error(at, message)
        report.raise_if_errors()
    return _Parser(Scanner(target), report).program(lines)


def _organiser_heading(lines: list[str]) -> ast.SourcePosition | None:
    """Find the heading of Organiser II source: a first line that is just a procedure's name."""
    number, first = next(((n, line) for n, line in enumerate(lines, 1) if line.strip()), (0, ""))
    if not re.fullmatch(r"\s*[A-Za-z][A-Za-z0-9]*[%$]?:\s*(\(.*\))?\s*", first):
        return None
    if any(re.search(r"(?i)(^|:)\s*(PROC|ENDP)\b", line) for line in lines):
        return None
    return ast.SourcePosition(number, len(first) - len(first.lstrip()) + 1)


class _Parser:
    """Parses a source line by line, and carries on after an error at the next statement."""

    def __init__(self, scanner: Scanner, report: Report) -> None:
        self._scanner = scanner
        self._report = report
        self._program = ast.Program()
        self._app: ast.AppBlock | None = None  # Set between APP and ENDA.
        self._body: BodyParser | None = None
        self._outside_procedure = False  # Set after a statement outside any procedure is reported.

    def program(self, lines: list[str]) -> ast.Program:
        for number, line in enumerate(lines, 1):
            body = self._body
            if body and follow_procedure_remark(line, self._program.procs[-1], body.open_block):
                continue
            self._scanner.start(line, number)
            while self._next_statement():
                pass
            self._refuse_if_huge()
        self._close_unfinished()
        if not self._program.procs and not self._report.errors:
            self._report.error(ast.NOWHERE, "there is no procedure: a program needs PROC and ENDP")
        return self._program

    def _refuse_if_huge(self) -> None:
        """Refuse a huge procedure early. The exact checks could take half a minute to reach."""
        if self._body is None:
            return
        proc = self._program.procs[-1]
        if self._body.least_code > MAX_CODE_SIZE:
            message = f"this procedure has too much code: the limit is {MAX_CODE_SIZE:,} bytes"
        elif len(proc.declarations) > MAX_FRAME // 2:
            message = f"this procedure has too many variables: the limit is {MAX_FRAME:,} bytes"
        else:
            return
        self._report.error(proc.at, message)
        self._report.raise_if_errors()

    def _next_statement(self) -> bool:
        """Parse one statement, and return whether the line has more."""
        scanner = self._scanner
        try:
            if self._statement():
                return scanner.token.kind != "end"
            scanner.expect_statement_end()
        except SourceError as error:
            if not is_foreign_character(scanner.token):
                self._report.error(error.at, str(error))
            if isinstance(error, KeywordAsNameError):
                self._report.ignore_lines_with(error.keyword)
            while not scanner.at_statement_end:
                scanner.take()
        return scanner.accept(":")

    def _statement(self) -> bool:
        """Parse one statement, and return whether another may follow with no separator."""
        scanner = self._scanner
        word = scanner.token.word
        if word == "PROC":
            self._proc()
        elif self._body:
            return self._in_procedure(self._body)
        elif scanner.at_statement_end:
            pass
        elif self._app:
            self._app_setting(self._app)
        elif word == "APP":
            self._open_app()
        else:
            self._skip_stray_statement()
        return False

    def _skip_stray_statement(self) -> None:
        """Report a statement outside any procedure, but not the others that follow it."""
        scanner = self._scanner
        token, first = scanner.token, not self._outside_procedure
        self._outside_procedure = token.word not in ("ENDP", "ENDA")
        if first:
            raise SourceError(token.at, _why_outside(token))
        while not scanner.at_statement_end:
            scanner.take()

    def _in_procedure(self, body: BodyParser) -> bool:
        scanner = self._scanner
        word, at = scanner.token.word, scanner.token.at
        if scanner.accept("ENDP"):
            body.close()
            self._body, self._program.procs[-1].end = None, at
            if scanner.token.kind != "end":
                raise SourceError(scanner.token.at, "ENDP must end its line")
        elif word in ("LOCAL", "GLOBAL"):
            if body.begun:
                raise SourceError(at, f"{word} must come before a procedure's first statement")
            scanner.take()
            self._program.procs[-1].declarations.append(self._declaration(word))
            while scanner.accept(","):
                self._program.procs[-1].declarations.append(self._declaration(word))
        else:
            return body.statement()
        return False

    def _close_unfinished(self) -> None:
        if self._app:
            self._report.error(self._app.at, "this APP has no ENDA")
        if self._body:
            self._body.close()
            self._report.error(self._program.procs[-1].at, "this PROC has no ENDP")
        self._app = self._body = None
        self._outside_procedure = False

    def _proc(self) -> None:
        scanner = self._scanner
        self._close_unfinished()
        proc = ast.Proc("", at=scanner.take().at)
        self._program.procs.append(proc)
        self._body = BodyParser(scanner, self._report, proc.body)
        if scanner.token.kind != "call":
            raise scanner.unexpected("a name that ends in a colon, such as main:")
        proc.name = scanner.name()
        if scanner.accept("("):
            while not proc.parameters or scanner.accept(","):
                at = scanner.token.at
                proc.parameters.append(ast.Variable(self._new_name(), at=at))
            scanner.expect(")", "',' or ')'")

    def _new_name(self) -> str:
        at = self._scanner.token.at
        if (name := variable_name(self._scanner)) in MEMORY_NAMES:
            raise SourceError(at, f"{name} is a calculator memory, so it cannot be declared")
        return name

    def _declaration(self, keyword: str) -> ast.Declaration:
        scanner = self._scanner
        at, sized = scanner.token.at, scanner.bracket_follows
        name = self._new_name()
        sizes: list[ast.Constant] = []
        if sized:
            scanner.take()
            while not sizes or scanner.accept(","):
                if (size := scanner.constant()) is None:
                    raise scanner.unexpected("a size, as a plain number")
                sizes.append(size)
            scanner.expect(")")
        declaration = ast.Declaration(keyword, name, at=at)
        if type_of(name) == "str":
            if not sizes:
                raise SourceError(at, f"a string needs its longest length: {name.lower()}(20)")
            declaration.max_length = _size(sizes.pop(), _MAX_STRING, "a string's length")
        if len(sizes) > 1:
            raise SourceError(sizes[1].at, "an array has only one dimension")
        if sizes:
            declaration.elements = _size(sizes[0], _MAX_ELEMENTS, "an array's size")
        return declaration

    def _open_app(self) -> None:
        scanner = self._scanner
        self._app = ast.AppBlock("", at=scanner.take().at)
        if self._program.app or self._program.procs:
            raise SourceError(self._app.at, "APP comes once, before the first procedure")
        self._program.app = self._app
        token = scanner.token
        if type_of(variable_name(scanner)) != "real":
            raise SourceError(token.at, "an application's name cannot end in %, & or $")
        self._app.name = token.text

    def _app_setting(self, app: ast.AppBlock) -> None:
        scanner = self._scanner
        word, at = scanner.token.word, scanner.token.at
        if scanner.accept("ENDA"):
            self._app = None
            return
        if word not in ast.APP_DEFAULTS:
            raise scanner.unexpected("TYPE, PATH, EXT, ICON or ENDA")
        if word in app.settings:
            raise SourceError(at, f"{word} is given twice")
        scanner.take()
        at, value = scanner.token.at, scanner.constant()
        type_, wanted = ("int", "a plain integer") if word == "TYPE" else ("str", "a quoted string")
        if value is None or value.type != type_:
            raise SourceError(at, f"{word} takes {wanted}")
        app.settings[word] = value


def _why_outside(token: Token) -> str:
    from difflib import get_close_matches

    typed = capitals(token.text)
    if token.kind == "call" and typed.startswith("PROC"):
        return "PROC needs a space before the procedure's name"
    if token.kind == "name" and (near := get_close_matches(typed, ["PROC", "APP"], 1, 0.65)):
        return f"{token} is not a keyword: did you mean {near[0]}?"
    return f"{token} is outside any procedure: is PROC missing?"


def _size(size: ast.Constant, most: int, what: str) -> int:
    if size.type != "int" or not isinstance(size.value, int) or not 0 < size.value <= most:
        raise SourceError(size.at, f"{what} must be an integer from 1 to {most}")
    return size.value
