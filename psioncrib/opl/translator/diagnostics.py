"""What is wrong with a source, and where."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.opl.syntax import SourcePosition

MAX_ERRORS = 50


class Origin(NamedTuple):
    """Where a line was before it was preprocessed."""

    file: str  # Empty for the main source file.
    line: int


class _DiagnosticFields(NamedTuple):
    """The four fields of `Diagnostic`, which adds an attribute that a NamedTuple cannot have."""

    line: int
    column: int
    message: str
    text: str


class Diagnostic(_DiagnosticFields):
    """An error or warning: its line and column, both from 1, its message and the line's text."""

    # The included file that the line is in, if any. This is not a tuple field, because callers
    # unpack four.
    file = ""

    def __str__(self) -> str:
        words = f"line {self.line}, column {self.column}: {self.message}"
        return f"{self.file}, {words}" if self.file else words


class TranslationError(PsioncribError):
    """The source is not valid OPL. `errors` lists every fault that was found, in order."""

    def __init__(self, errors: list[Diagnostic]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        return str(self.errors[0])


class SourceError(Exception):
    """An error in one statement. The translator records it, and goes on to the next."""

    def __init__(self, at: SourcePosition, message: str, see: SourcePosition | None = None) -> None:
        """`see` is an earlier position, whose line number replaces {} in the message."""
        super().__init__(message)
        self.at = at
        self.see = see


class KeywordAsNameError(SourceError):
    """A keyword was used as a variable. Each other use of it would be an error too."""

    def __init__(self, at: SourcePosition, message: str, keyword: str) -> None:
        super().__init__(at, message)
        self.keyword = keyword


class Report:
    """Gathers the errors and warnings of one source."""

    def __init__(self, lines: list[str], origins: Sequence[Origin] = ()) -> None:
        self._lines = lines
        self.origins = origins
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self._ignored_words: set[str] = set()

    def ignore_lines_with(self, word: str) -> None:
        """Report no more errors on lines that have this word, since one has explained them all."""
        self._ignored_words.add(word.upper())

    def error(self, at: SourcePosition, message: str, see: SourcePosition | None = None) -> None:
        """Record an error. The line number of `see` replaces {} in the message."""
        if see:
            file, line = self.origin(see)
            place = f"line {line}"
            if file != self.origin(at).file:
                place += f" of {file or 'the source'}"
            message = message.replace("{}", place)
        diagnostic = self._diagnostic(at, message)
        if self._ignored_words.intersection(re.findall(r"\w+[%&$]?", diagnostic.text.upper())):
            return
        self.errors.append(diagnostic)
        if len(self.errors) == MAX_ERRORS:
            self.raise_if_errors()

    def warn(self, at: SourcePosition, message: str) -> None:
        self.warnings.append(self._diagnostic(at, message))

    def origin(self, at: SourcePosition) -> Origin:
        """Return the file and line that a position had before preprocessing."""
        known = 0 < at.line <= len(self.origins)
        return self.origins[at.line - 1] if known else Origin("", max(at.line, 1))

    @contextmanager
    def collecting_errors(self) -> Iterator[None]:
        """Record a SourceError that the block raises, and carry on after the block."""
        try:
            yield
        except SourceError as error:
            self.error(error.at, str(error), error.see)

    def raise_if_errors(self) -> None:
        if self.errors:
            raise TranslationError(in_order(self.errors))

    def _diagnostic(self, at: SourcePosition, message: str) -> Diagnostic:
        text = self._lines[at.line - 1] if 0 < at.line <= len(self._lines) else ""
        file, line = self.origin(at)
        diagnostic = Diagnostic(line, max(at.column, 1), message, text)
        diagnostic.file = file
        return diagnostic


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Sort diagnostics and drop repeats. Those of included files come first."""
    distinct = {}
    for each in diagnostics:
        is_in_main_file = not each.file
        distinct[is_in_main_file, each.file, *each] = each
    return [distinct[key] for key in sorted(distinct)]
