"""The source that the debugger shows: the user's own, or else a module's decompilation."""

from functools import cache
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
    """A line as the user knows it. `text` is after any preprocessing."""

    file: str
    number: int
    text: str


class Listing:
    """One module's lines. A "row" is an index into them from 1, whichever file each came from."""

    def __init__(self, label: str, module: ObjectFile, source: ProgramSource | None) -> None:
        if source and source.module is module:
            self.label, texts = source.label, source.lines
            origins = source.origins
        else:
            # The numbers are those of `psioncrib decompile`.
            self.label, texts = label, split_lines(decompile_module(module).source())
            origins = ()
        origins = origins or [("", number) for number in range(1, len(texts) + 1)]
        self.lines = [
            SourceLine(file or self.label, number, text)
            for (file, number), text in zip(origins, texts, strict=True)
        ]
        self._module = module
        self._target = Target.S3A if module.series_3a else Target.S3
        self._procs: dict[str, ast.Proc] = {}
        for procedure, proc in zip(
            module.procedures, parse_procedures(texts, self._target), strict=False
        ):
            self._procs.setdefault(procedure.name, proc)
        self.info = cache(self._info)

    def line(self, row: int) -> SourceLine:
        return self.lines[row - 1]

    def heading_row(self, name: str) -> int | None:
        """Return the row of a procedure's PROC line."""
        return self._procs[name].at.line if name in self._procs else None

    def row_of(self, number: int) -> int | None:
        """Return the first row that is at or after a line of the main file."""
        rows = enumerate(self.lines, 1)
        return next(
            (row for row, line in rows if line.file == self.label and line.number >= number), None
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
