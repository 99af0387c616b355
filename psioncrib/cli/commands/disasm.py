"""The `disasm` command, which lists a program's Q-code (OPL's bytecode)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import click
from rich.segment import Segment, Segments
from rich.style import Style

from psioncrib.archive.member import as_module
from psioncrib.archive.walking import one_member
from psioncrib.cli.batch import ToolResult, run_batch
from psioncrib.cli.options import encoding_option
from psioncrib.cli.output import console, tell
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import counted
from psioncrib.formats.identify import PsionFile
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.formats.procedure import Procedure
from psioncrib.opl.inspect.listing import Listing, Role, Row, plain
from psioncrib.opl.instructions import Data, Instruction, decode
from psioncrib.opl.words import capitals

_STYLES: dict[Role, Style] = {
    "place": Style(dim=True),
    "keyword": Style(color="blue", bold=True),
    "mnemonic": Style(),
    "number": Style(color="magenta"),
    "string": Style(color="green"),
    "name": Style(color="cyan"),
    "label": Style(color="yellow"),
    "note": Style(dim=True, italic=True),
    "fault": Style(color="red", bold=True),
}


@click.command()
@click.argument("file")
@click.argument("proc", required=False)
@encoding_option
def disasm(file: str, proc: str | None, encoding: str | None) -> None:
    """List the Q-code of FILE, or of just its procedure PROC.

    Offsets count from the start of each procedure's code. FILE may be - for standard input.
    """
    run_batch(
        [one_member(file, tell)],
        partial(_list, proc),
        lambda _, rows: _print(rows),
        to_stdout=True,
        encoding=encoding,
    )


def _list(name: str | None, file: PsionFile, data: bytes) -> ToolResult[list[Row]]:
    module = as_module(file)
    taken = module.stored_names()
    rows: list[Row] = []
    warnings = []
    for procedure in module.procedures if name is None else _named(module, name):
        decoded = decode(procedure)
        items = [_recoded(item, module) for item in decoded.items]
        listing = Listing(procedure, decoded._replace(items=items), taken)
        if rows:
            rows.append([])  # A blank line between procedures.
        rows += [*listing.heading(), _facts(procedure), *listing.rows()]
        if decoded.faults and not procedure.missing_bytes:
            warnings.append(f"procedure {procedure.name}: {decoded.faults[0]}")
    return ToolResult(rows, warnings)


def _recoded(item: Instruction | Data, module: ObjectFile) -> Instruction | Data:
    """Return an instruction with any string in the file's own encoding."""
    if isinstance(item, Instruction) and item.opcode.operands == ("text",):
        return replace(item, constant=module.recoded(str(item.constant)))
    return item


def _named(module: ObjectFile, name: str) -> list[Procedure]:
    """Return the procedures of this name. The colon and the type suffix may be left off."""
    wanted = capitals(name.rstrip(":"))
    for ignored in ("", "%&$"):  # An exact match is tried first.
        if found := [p for p in module.procedures if capitals(p.name).rstrip(ignored) == wanted]:
            return found
    names = [procedure.name.lower() for procedure in module.procedures]
    listed = ", ".join(names[:8]) + (" and more (see `dump`)" if names[8:] else "")
    raise PsioncribError(f"no procedure {name}: it has {listed or 'none'}")


def _facts(procedure: Procedure) -> Row:
    return [
        (
            f"; line {procedure.line + 1}, {counted(len(procedure.code), 'byte')} of code at "
            f"{procedure.code_offset:04X}, frame {procedure.frame_size}, "
            f"max stack {procedure.max_stack}",
            "note",
        )
    ]


def _print(rows: list[Row]) -> None:
    out = console()
    if out.is_terminal:
        out.print(Segments(_segments(rows)), soft_wrap=True, end="")
    else:
        click.echo("".join(plain(row) + "\n" for row in rows), nl=False)


def _segments(rows: list[Row]) -> Iterator[Segment]:
    for row in rows:
        yield from (Segment(text, _STYLES[role]) for text, role in row)
        yield Segment.line()
