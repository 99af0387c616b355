"""What is wrong with a source, and where."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.opl.syntax import Place

MAX_ERRORS = 50


class Diagnostic(NamedTuple):
    line: int  # From 1, as is the column
    column: int
    message: str
    text: str  # The source line

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.message}"


class TranslationError(PsioncribError):
    """The source is not valid OPL. `errors` lists every fault that was found, in order."""

    def __init__(self, errors: list[Diagnostic]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        return str(self.errors[0])


class SourceError(Exception):
    """Ends one statement. The translator notes it, and goes on to the next."""

    def __init__(self, at: Place, message: str) -> None:
        super().__init__(message)
        self.at = at


class Report:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []

    def error(self, at: Place, message: str) -> None:
        self.errors.append(self._diagnostic(at, message))
        if len(self.errors) == MAX_ERRORS:
            self.check()

    def warn(self, at: Place, message: str) -> None:
        self.warnings.append(self._diagnostic(at, message))

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except SourceError as error:
            self.error(error.at, str(error))

    def check(self) -> None:
        if self.errors:
            raise TranslationError(sorted(set(self.errors)))

    def _diagnostic(self, at: Place, message: str) -> Diagnostic:
        text = self._lines[at.line - 1] if 0 < at.line <= len(self._lines) else ""
        return Diagnostic(max(at.line, 1), max(at.column, 1), message, text)
