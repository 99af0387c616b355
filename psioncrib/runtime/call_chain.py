"""A failure's chain of calls, each with its line of source or of decompiled source."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby

from psioncrib.opl.decompiler import decompile_module
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator.debug_info import debug_info, parse_procedures
from psioncrib.opl.translator.source import split_lines
from psioncrib.runtime.codegen.units import CompiledProcedure
from psioncrib.runtime.failure import Failure, ProgramSource, Step

_ENDS = 10  # A long chain shows this many calls at each end.


def call_chain(failure: Failure, source: ProgramSource | None = None) -> Iterator[str]:
    """Yield the chain as lines, with the failing call last. They may hold control characters."""
    runs = [(step, len(list(same))) for step, same in groupby(failure.steps)]
    lines_of = cache(lambda unit: _lines(unit, source))
    for number, (step, times) in enumerate(runs):
        if _ENDS <= number < len(runs) - _ENDS:
            if number == _ENDS:
                yield f"  ({len(runs) - 2 * _ENDS:,} more calls)"
            continue
        line, text = lines_of(step.unit).get(step.offset, (0, ""))
        repeats = f" ({times:,} times)" if times > 1 else ""
        yield f"  {step.unit.title}:{_place(step, line, source)}{repeats}"
        if text:
            yield f"    {text.strip()}"


def _place(step: Step, line: int, source: ProgramSource | None) -> str:
    if step.offset is None:
        return " on entry"
    if line and source and step.unit.module.file is source.module:
        file, line = source.origins[line - 1] if source.origins else ("", line)
        return f" at {file or source.label}:{line}"
    return f" at offset {step.offset:04X}" + (", decompiled" if line else "")


def _lines(
    unit: CompiledProcedure, source: ProgramSource | None
) -> dict[int | None, tuple[int, str]]:
    """Map each Q-code offset to its line's number and text, as far as those are known."""
    file, procedure = unit.module.file, unit.procedure
    target = Target.S3A if file.series_3a else Target.S3
    if source and file is source.module:
        lines = source.lines
        procs = [proc for proc in parse_procedures(lines, target) if proc.name == procedure.name]
    else:
        alone = replace(file, procedures=(procedure,), embedded=())
        lines = split_lines(decompile_module(alone).body)
        procs = parse_procedures(lines, target)
    numbers = debug_info(procs[0], procedure, target).lines if procs else {}
    return {offset: (line, lines[line - 1]) for offset, line in numbers.items()}
