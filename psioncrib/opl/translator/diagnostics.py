"""What is wrong with a source, and where."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.opl.syntax import SourcePosition

MAX_ERRORS = 50


class Origin(NamedTuple):
    """Where a line was before it was preprocessed."""

    file: str  # Empty for the source itself
    line: int


class _Fault(NamedTuple):
    line: int  # From 1, as is the column
    column: int
    message: str
    text: str  # The source line


class Diagnostic(_Fault):
    file = ""  # The included file that it is in. Callers unpack the other four.

    def __str__(self) -> str:
        place = f"{self.file}, " * bool(self.file) + f"line {self.line}, column {self.column}"
        return f"{place}: {self.message}"


class TranslationError(PsioncribError):
    """The source is not valid OPL. `errors` lists every fault that was found, in order."""

    def __init__(self, errors: list[Diagnostic]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        return str(self.errors[0])


class SourceError(Exception):
    """Ends one statement. The translator notes it, and goes on to the next."""

    def __init__(self, at: SourcePosition, message: str, see: SourcePosition | None = None) -> None:
        """`see` is an earlier place, which stands for {} in the message."""
        super().__init__(message)
        self.at = at
        self.see = see


class Report:
    def __init__(self, lines: list[str], origins: Sequence[Origin] = ()) -> None:
        self._lines = lines
        self.origins = origins
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []

    def error(self, at: SourcePosition, message: str, see: SourcePosition | None = None) -> None:
        if see:
            file, line = self.origin(see)
            other = f" of {file or 'the source'}" * (file != self.origin(at).file)
            message = message.replace("{}", f"line {line}{other}")
        self.errors.append(self._diagnostic(at, message))
        if len(self.errors) == MAX_ERRORS:
            self.check()

    def warn(self, at: SourcePosition, message: str) -> None:
        self.warnings.append(self._diagnostic(at, message))

    def origin(self, at: SourcePosition) -> Origin:
        known = 0 < at.line <= len(self.origins)
        return self.origins[at.line - 1] if known else Origin("", max(at.line, 1))

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except SourceError as error:
            self.error(error.at, str(error), error.see)

    def check(self) -> None:
        if self.errors:
            raise TranslationError(in_order(self.errors))

    def _diagnostic(self, at: SourcePosition, message: str) -> Diagnostic:
        text = self._lines[at.line - 1] if 0 < at.line <= len(self._lines) else ""
        file, line = self.origin(at)
        diagnostic = Diagnostic(line, max(at.column, 1), message, text)
        diagnostic.file = file
        return diagnostic


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Each once, and those of included files first."""
    distinct = {(not each.file, each.file, *each): each for each in diagnostics}
    return [distinct[key] for key in sorted(distinct)]
