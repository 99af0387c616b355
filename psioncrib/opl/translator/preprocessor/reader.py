"""What both preprocessors do: join lines, drop comments, and follow #if and #include."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from psioncrib.errors import PsioncribError
from psioncrib.formats.common import MAX_FILE_SIZE
from psioncrib.opl.syntax import NOWHERE, SourcePosition
from psioncrib.opl.translator.diagnostics import Origin, Report
from psioncrib.opl.translator.source import (
    LITERAL,
    OPL_NAME,
    REMARK,
    decode_source,
    split_lines,
    without_remark,
)
from psioncrib.opl.words import MAX_LINES

# A function that reads a header. It is given the name in an #include line, and the path of the file
# that has the line. It returns the header's path and content, or raises PsioncribError.
ReadHeader = Callable[[str, str], tuple[str, str | bytes]]

MAX_INCLUDE_DEPTH, MAX_INCLUDES = 16, 1000
MAX_EXPANDED_LINE = 4096
_DIRECTIVE = re.compile(r"\s*#\s*(\w*)\s*(.*?)\s*", re.DOTALL)
_CODE = re.compile(rf"(?P<remark>(?={REMARK}))|{OPL_NAME}|{LITERAL}|(?P<comment>/\*)")


class DirectiveError(Exception):
    """An error in one line. If it is `fatal`, reading stops, since more would follow from it."""

    def __init__(self, message: str, *, fatal: bool = False) -> None:
        super().__init__(message)
        self.fatal = fatal


@dataclass
class _Condition:
    """An #if that has not reached its #endif yet."""

    at: SourcePosition
    taking: bool  # Whether the lines of the present branch are wanted.
    skip_rest: bool  # Whether all later branches are to be skipped.
    had_else: bool = False


class Preprocessor(ABC):
    """Reads a source and its headers. A subclass gives the meaning of macros and conditions."""

    def __init__(self, read_header: ReadHeader) -> None:
        self.read_header = read_header
        self.lines: list[str] = []
        self.origins: list[Origin] = []
        # This stage's own messages quote the lines as they were read, before any expansion.
        self._raw_lines: list[str] = []
        self._raw_origins: list[Origin] = []
        self.report = Report(self._raw_lines, self._raw_origins)
        self.at = NOWHERE  # The position of the line that is being read.
        self._include_depth = self._include_count = self._size = 0

    @abstractmethod
    def define(self, definition: str) -> None:
        """Follow a #define, given the rest of its line."""

    @abstractmethod
    def undefine(self, name: str) -> None: ...

    @abstractmethod
    def is_defined(self, name: str) -> bool: ...

    @abstractmethod
    def macro_name(self, text: str) -> str | None:
        """Return the macro name with which `text` begins, if it begins with one."""

    @abstractmethod
    def is_true(self, condition: str) -> bool: ...

    @abstractmethod
    def expand(self, line: str) -> str:
        """Return the OPL for a line that is not a directive."""

    @abstractmethod
    def other_directive(self, word: str, rest: str) -> None:
        """Follow a directive that only this preprocessor has, or raise DirectiveError."""

    def find_header(self, name: str, includer: str, *, system: bool) -> tuple[str, str | bytes]:
        """Return a header's path and content. `system` means that its name was in <brackets>."""
        return self.read_header(name, includer)

    def continuation(self, line: str) -> str:
        """Return what is added by a line that follows a final backslash."""
        return line

    def expand_expression(self, text: str, procedure: str) -> str:
        """After `run`, return the OPL for an expression that is typed at the debugger."""
        try:
            return self.expand(text)
        except DirectiveError as error:
            raise PsioncribError(str(error)) from None

    @property
    def typed_lines(self) -> dict[Origin, str]:
        """Every line of every file as it was read, by its file and number."""
        return dict(zip(self._raw_origins, self._raw_lines, strict=True))

    def run(self, lines: list[str], defines: Mapping[str, str]) -> tuple[list[str], Report]:
        """Return the OPL without blank lines, and a report for it. Raises TranslationError."""
        for name, body in defines.items():
            try:
                self.define(f"{name} {body}")
            except DirectiveError as error:
                raise PsioncribError(f"{name} cannot be defined: {error}") from None
        self.read_source(lines)
        self.report.raise_if_errors()
        report = Report(self.lines, self.origins)
        report.warnings = self.report.warnings
        return self.lines, report

    def read_source(self, lines: list[str]) -> None:
        """Read the main source. A subclass may add to what happens before and after."""
        self._read(lines, "")

    def warn(self, message: str) -> None:
        self.report.warn(self.at, message)

    def include(self, label: str, content: str | bytes) -> None:
        """Read an included file. `label` is its name in messages."""
        try:
            if isinstance(content, bytes):
                content = decode_source(content, None, lambda words: self.warn(f"{label}: {words}"))
            lines = split_lines(content)
        except PsioncribError as error:
            raise DirectiveError(f"{label}: {error}", fatal=True) from error
        self._include_depth += 1
        self._read(lines, label)
        self._include_depth -= 1

    def _read(self, lines: list[str], file: str) -> None:
        conditions: list[_Condition] = []
        for at, line in self._without_comments(lines, file):
            self.at = at
            try:
                self._take_line(line, file, conditions)
            except DirectiveError as error:
                self.report.error(self.at, str(error))
                if error.fatal:
                    self.report.raise_if_errors()
        for condition in conditions:
            self.report.error(condition.at, "this has no #endif")

    def _take_line(self, line: str, file: str, conditions: list[_Condition]) -> None:
        if directive := _DIRECTIVE.fullmatch(line):
            word, rest = directive[1], without_remark(directive[2]).rstrip()
            if word in ("if", "ifdef", "ifndef", "else", "elseif", "elif", "endif"):
                self._branch(word, rest, conditions)
            elif _taking(conditions):
                self._run_directive(word, rest, file)
        elif _taking(conditions):
            line = self.expand(line)
            if line.strip():
                # A final space after % is a character constant.
                self.lines.append(line if line.rstrip().endswith("%") else line.rstrip())
                self.origins.append(self.report.origin(self.at))

    def _without_comments(
        self, lines: list[str], file: str
    ) -> Iterator[tuple[SourcePosition, str]]:
        opened: SourcePosition | None = None
        for number, line in self._joined(lines):
            self._raw_lines.append(line)
            self._raw_origins.append(Origin(file, number))
            row = len(self._raw_lines)
            self._size += len(line)
            if row > 4 * MAX_LINES or self._size > MAX_FILE_SIZE:
                raise PsioncribError("too long, with the files that it includes")
            if len(line) > MAX_EXPANDED_LINE:
                self.report.error(SourcePosition(row, 1), f"this line has {len(line):,} characters")
                continue
            kept, at = "", 0
            while opened or (start := _comment_start(line, at)) >= 0:
                if not opened:
                    kept += line[at:start] + " "
                    opened, at = SourcePosition(row, start + 1), start + 2
                end = line.find("*/", at)
                if end < 0:
                    at = len(line)
                    break
                opened, at = None, end + 2
            yield SourcePosition(row, len(line) - len(line.lstrip()) + 1), kept + line[at:]
        if opened:
            self.report.error(opened, "this comment has no */")
            self.report.raise_if_errors()

    def _joined(self, lines: list[str]) -> Iterator[tuple[int, str]]:
        """Yield each line with its number. One that ends in a backslash takes in the next."""
        parts: list[str] = []
        for number, line in enumerate(lines, 1):
            part = line.removesuffix("\\")
            parts.append(self.continuation(part) if parts else part)
            if not line.endswith("\\") or number == len(lines):
                yield number + 1 - len(parts), "".join(parts)
                parts.clear()

    def _branch(self, word: str, rest: str, conditions: list[_Condition]) -> None:
        if word.startswith("if"):
            conditions.append(_Condition(self.at, False, skip_rest=not _taking(conditions)))
        elif not conditions:
            raise DirectiveError(f"this #{word} has no #if")
        elif word == "endif":
            conditions.pop()
            return
        elif conditions[-1].had_else:
            raise DirectiveError(f"this #{word} comes after an #else")
        condition = conditions[-1]
        condition.had_else = word == "else"
        wanted = not condition.skip_rest
        condition.taking, condition.skip_rest = (
            False,
            True,
        )  # If the test raises, no branch is taken.
        if wanted:
            condition.taking = condition.skip_rest = self._test(word, rest)

    def _test(self, word: str, rest: str) -> bool:
        if word == "else":
            return True
        if word == "ifdef":
            return self.is_defined(self._name_after(word, rest))
        if word == "ifndef":
            return not self.is_defined(self._name_after(word, rest))
        return self.is_true(rest)

    def _run_directive(self, word: str, rest: str, file: str) -> None:
        if word == "define":
            self.define(rest)
        elif word == "undef":
            name = self._name_after(word, rest)
            if self.is_defined(name):
                self.undefine(name)
            else:
                self.warn(f"{name} is not defined")
        elif word == "include":
            self._include_directive(rest, file)
        else:
            self.other_directive(word, rest)

    def _include_directive(self, rest: str, file: str) -> None:
        found = re.match(r'"([^"]+)"|<([^>]+)>', rest)
        if not found:
            raise DirectiveError('#include takes a "file" or a <file>', fatal=True)
        self._include_count += 1
        if self._include_depth == MAX_INCLUDE_DEPTH:
            message = f"files include each other over {MAX_INCLUDE_DEPTH} deep"
            raise DirectiveError(message, fatal=True)
        if self._include_count > MAX_INCLUDES:
            raise DirectiveError(f"over {MAX_INCLUDES:,} files are included", fatal=True)
        try:
            label, content = self.find_header(found[1] or found[2], file, system=not found[1])
        except PsioncribError as error:
            raise DirectiveError(str(error), fatal=True) from error
        self.include(label, content)

    def _name_after(self, word: str, rest: str) -> str:
        name = self.macro_name(rest)
        if name is None:
            raise DirectiveError(f"#{word} takes a name")
        return name


def check_length(length: int) -> None:
    """Raise if a line has expanded to too many characters."""
    if length > MAX_EXPANDED_LINE:
        raise DirectiveError(f"this expands to over {MAX_EXPANDED_LINE:,} characters", fatal=True)


def _taking(conditions: list[_Condition]) -> bool:
    return not conditions or conditions[-1].taking


def _comment_start(line: str, at: int) -> int:
    """Return where the next comment starts, or -1. One can start in a remark, but not a string."""
    if "/*" in line:
        for part in _CODE.finditer(line, at):
            if part.lastgroup:
                return line.find("/*", part.start())
    return -1
