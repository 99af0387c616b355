"""The C-like preprocessor of HHTRAN, Psion's translator for the PC. See docs/opl.md."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from psioncrib.errors import PsioncribError
from psioncrib.formats.common import MAX_FILE_SIZE
from psioncrib.opl.syntax import SourcePosition
from psioncrib.opl.translator.diagnostics import Origin, Report
from psioncrib.opl.translator.preprocessor.conditions import is_true
from psioncrib.opl.translator.preprocessor.macros import NAME, DirectiveError, Macros
from psioncrib.opl.translator.source import (
    LITERAL,
    OPL_NAME,
    REMARK,
    decode_source,
    split_lines,
    without_remark,
)
from psioncrib.opl.words import MAX_LINES

# Given the name in an #include line and what the file with that line is called, it returns what
# the named one is called, and its content.
ReadHeader = Callable[[str, str], tuple[str, str | bytes]]

MAX_INCLUDE_DEPTH, MAX_INCLUDES = 16, 1000
_MAX_RAW_LINE = 4096
_DIRECTIVE = re.compile(r"\s*#\s*(\w*)\s*(.*?)\s*", re.DOTALL)
_CODE = re.compile(rf"(?P<remark>(?={REMARK}))|{OPL_NAME}|{LITERAL}|(?P<comment>/\*)")
_OPENERS = ("if", "ifdef", "ifndef")


def preprocess(
    lines: list[str], read_header: ReadHeader, defines: Mapping[str, str]
) -> tuple[list[str], Report]:
    """Blank lines are dropped, as HHTRAN drops them. Raises TranslationError."""
    preprocessor = _Preprocessor(read_header)
    for name, body in defines.items():
        try:
            preprocessor.macros.define(f"{name} {body}")
        except DirectiveError as error:
            raise PsioncribError(f"{name} cannot be defined: {error}") from None
    preprocessor.read(lines, "", 0)
    preprocessor.report.raise_if_errors()
    report = Report(preprocessor.lines, preprocessor.origins)
    report.warnings = preprocessor.report.warnings
    return preprocessor.lines, report


@dataclass
class _Condition:
    at: SourcePosition
    taking: bool
    taken: bool  # Whether no later branch is wanted
    had_else: bool = False


class _Preprocessor:
    def __init__(self, read_header: ReadHeader) -> None:
        self._read_header = read_header
        self.macros = Macros()
        self.lines: list[str] = []
        self.origins: list[Origin] = []
        # Every line that has been read, for this stage's own messages
        self._seen: list[str] = []
        self._seen_origins: list[Origin] = []
        self.report = Report(self._seen, self._seen_origins)
        self._includes = self._size = 0

    def read(self, lines: list[str], file: str, depth: int) -> None:
        conditions: list[_Condition] = []
        for at, line in self._without_comments(lines, file):
            warn = partial(self.report.warn, at)
            try:
                if found := _DIRECTIVE.fullmatch(line):
                    word, rest = found[1], without_remark(found[2]).rstrip()
                    if not self._condition(word, rest, conditions, at) and _taking(conditions):
                        self._run_directive(word, rest, file, depth, warn)
                elif _taking(conditions) and (line := self.macros.expand(line, warn)).strip():
                    self.lines.append(line.rstrip() if line.rstrip()[-1] != "%" else line)
                    self.origins.append(self._seen_origins[at.line - 1])
            except DirectiveError as error:
                self.report.error(at, str(error))
                if error.fatal:
                    self.report.raise_if_errors()
        for condition in conditions:
            self.report.error(condition.at, "this has no #endif")

    def _without_comments(
        self, lines: list[str], file: str
    ) -> Iterator[tuple[SourcePosition, str]]:
        opened: SourcePosition | None = None
        for number, line in _joined(lines):
            self._seen.append(line)
            self._seen_origins.append(Origin(file, number))
            row = len(self._seen)
            self._size += len(line)
            if row > 4 * MAX_LINES or self._size > MAX_FILE_SIZE:
                raise PsioncribError("too long, with the files that it includes")
            if len(line) > _MAX_RAW_LINE:
                self.report.error(SourcePosition(row, 1), f"this line has {len(line):,} characters")
                continue
            kept, at = "", 0
            while opened or (start := _comment_start(line, at)) >= 0:
                if not opened:
                    kept += line[at:start] + " "
                    opened, at = SourcePosition(row, start + 1), start + 2
                if (end := line.find("*/", at)) < 0:
                    at = len(line)
                    break
                opened, at = None, end + 2
            yield SourcePosition(row, len(line) - len(line.lstrip()) + 1), kept + line[at:]
        if opened:
            self.report.error(opened, "this comment has no */")
            self.report.raise_if_errors()

    def _condition(
        self, word: str, rest: str, conditions: list[_Condition], at: SourcePosition
    ) -> bool:
        """False if the directive is of another kind."""
        if word in _OPENERS:
            conditions.append(_Condition(at, False, taken=not _taking(conditions)))
        elif word not in ("else", "elseif", "elif", "endif"):
            return False
        elif not conditions:
            raise DirectiveError(f"this #{word} has no #if")
        elif word == "endif":
            conditions.pop()
            return True
        elif conditions[-1].had_else:
            raise DirectiveError(f"this #{word} comes after an #else")
        condition = conditions[-1]
        wanted, condition.had_else = not condition.taken, word == "else"
        condition.taking, condition.taken = False, True  # If the test is faulty, no branch is.
        if wanted:
            condition.taking = condition.taken = self._test(word, rest, at)
        return True

    def _test(self, word: str, rest: str, at: SourcePosition) -> bool:
        if word == "else":
            return True
        if word in ("ifdef", "ifndef"):
            return (_name(word, rest) in self.macros) == (word == "ifdef")
        return is_true(rest, self.macros, partial(self.report.warn, at))

    def _run_directive(
        self, word: str, rest: str, file: str, depth: int, warn: Callable[[str], None]
    ) -> None:
        if word == "define":
            self.macros.define(rest)
        elif word == "undef":
            if self.macros.pop(name := _name(word, rest), None) is None:
                warn(f"{name} is not defined")
        elif word == "include":
            self._include(rest, file, depth, warn)
        elif word != "line":  # We name the true line.
            known = "#define, #undef, #include, #if, #ifdef, #ifndef, #elseif, #else and #endif"
            raise DirectiveError(f"#{word} is not a directive: there are {known}")

    def _include(self, rest: str, file: str, depth: int, warn: Callable[[str], None]) -> None:
        if not (found := re.match(r'"([^"]+)"|<([^>]+)>', rest)):
            raise DirectiveError('#include takes a "file" or a <file>', fatal=True)
        self._includes += 1
        if depth == MAX_INCLUDE_DEPTH:
            raise DirectiveError(f"files include each other over {depth} deep", fatal=True)
        if self._includes > MAX_INCLUDES:
            raise DirectiveError(f"over {MAX_INCLUDES:,} files are included", fatal=True)
        label = ""
        try:
            label, text = self._read_header(found[1] or found[2], file)
            if isinstance(text, bytes):
                text = decode_source(text, None, lambda words: warn(f"{label}: {words}"))
            lines = split_lines(text)
        except PsioncribError as error:
            message = f"{label}: {error}" if label else str(error)
            raise DirectiveError(message, fatal=True) from error
        self.read(lines, label, depth + 1)


def _taking(conditions: list[_Condition]) -> bool:
    return not conditions or conditions[-1].taking


def _name(word: str, rest: str) -> str:
    if not (found := NAME.match(rest)):
        raise DirectiveError(f"#{word} takes a name")
    return found[0]


def _joined(lines: list[str]) -> Iterator[tuple[int, str]]:
    """A line that ends in a backslash goes on in the next."""
    parts: list[str] = []
    for number, line in enumerate(lines, 1):
        parts.append(line.removesuffix("\\"))
        if not line.endswith("\\") or number == len(lines):
            yield number + 1 - len(parts), "".join(parts)
            parts.clear()


def _comment_start(line: str, at: int) -> int:
    """Or -1. One can start in a remark, but not in a string."""
    if "/*" in line:
        for part in _CODE.finditer(line, at):
            if part.lastgroup:
                return line.find("/*", part.start())
    return -1
