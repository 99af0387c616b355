"""The source that the debugger shows: the user's own, or else a module's decompilation.

A *module* is one translated OPL file.
"""

from functools import cache
from pathlib import PureWindowsPath
from typing import NamedTuple

from psioncrib.formats.objectfile import ObjectFile
from psioncrib.opl import syntax as ast
from psioncrib.opl.decompiler import decompile_module
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator.debug_info import DebugInfo, debug_info, parse_procedures
from psioncrib.opl.translator.scope import Scope
from psioncrib.opl.translator.source import split_lines
from psioncrib.runtime.failure import ProgramSource


class SourceLine(NamedTuple):
    """A line as the user typed it, or as `decompile` writes it."""

    file: str
    number: int
    text: str


class Listing:
    """One module's source. A "row" is a line's number after preprocessing, counted from 1."""

    def __init__(self, label: str, module: ObjectFile, source: ProgramSource | None) -> None:
        self._preprocessor = None
        if source and source.module is module:
            self.label, texts = source.label, source.lines
            origins, self._preprocessor = source.origins, source.preprocessor
        else:
            # The line numbers are those of `psioncrib decompile`'s output.
            self.label, texts = label, split_lines(decompile_module(module).source())
            origins = ()
        origins = origins or [("", number) for number in range(1, len(texts) + 1)]
        typed: dict[tuple[str, int], str] = dict(zip(origins, texts, strict=True))
        if self._preprocessor:
            typed.update(self._preprocessor.typed_lines.items())
        self._typed = {
            (file, number): SourceLine(file or self.label, number, text)
            for (file, number), text in sorted(typed.items())
        }
        self._rows = [self._typed[origin] for origin in origins]
        self._module = module
        self._target = Target.S3A if module.series_3a else Target.S3
        self._procs: dict[str, ast.Proc] = {}
        for procedure, proc in zip(
            module.procedures, parse_procedures(texts, self._target), strict=False
        ):
            self._procs.setdefault(procedure.name, proc)
        self.info = cache(self._info)

    def line(self, row: int) -> SourceLine:
        return self._rows[row - 1]

    def lines_of(self, file: str) -> list[SourceLine]:
        return [line for line in self._typed.values() if line.file == file]

    def file_named(self, name: str) -> str | None:
        """Return the displayed name of the source or included file `name`, ignoring case."""
        wanted = PureWindowsPath(name).name.casefold()
        files = (line.file for line in self._typed.values())
        return next(
            (each for each in files if PureWindowsPath(each).name.casefold() == wanted), None
        )

    def as_opl(self, expression: str, procedure: str) -> str:
        """Expand any of the source's macros, arrays and STRUCTs in an expression."""
        if self._preprocessor is None:
            return expression
        return self._preprocessor.expand_expression(expression, procedure)

    def heading_row(self, name: str) -> int | None:
        """Return the row of a procedure's PROC line."""
        return self._procs[name].at.line if name in self._procs else None

    def row_of(self, file: str, number: int) -> int | None:
        """Return the first row that is at or after a line of a file."""
        rows = enumerate(self._rows, 1)
        return next(
            (row for row, line in rows if line.file == file and line.number >= number), None
        )

    def statement_from(self, row: int) -> int | None:
        """Return the first row from this one on that has code, if it is inside a procedure."""
        for procedure in self._module.procedures:
            proc = self._procs.get(procedure.name)
            if proc and proc.at.line <= row <= proc.end.line:
                rows = self.info(procedure.name).lines.values()
                return min((each for each in rows if each >= row), default=None)
        return None

    def _info(self, name: str) -> DebugInfo:
        procedure = next(each for each in self._module.procedures if each.name == name)
        if name not in self._procs:
            return DebugInfo({}, Scope())
        return debug_info(self._procs[name], procedure, self._target)
