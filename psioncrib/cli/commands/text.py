"""`text`: what a program says."""

import re
from collections.abc import Iterator
from functools import partial

import click

from psioncrib.cli.batch import ToolResult, run_batch
from psioncrib.cli.inputs import Input, as_module, one_input
from psioncrib.cli.output import tell
from psioncrib.formats.identify import PsionFile
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.opl.inspect.dialogs import FoundDialog, find_all
from psioncrib.opl.instructions import Instruction, decode
from psioncrib.printable import printable


@click.command()
@click.argument("file")
@click.option("--all", "every", is_flag=True, help="List every string, with procedure and offset.")
@click.option("--markdown", is_flag=True, help="Write Markdown.")
def text(file: str, every: bool, markdown: bool) -> None:
    """Print the dialogs, alerts and menus of FILE.

    A part that is worked out when the program runs is shown in {braces}.
    """

    def deliver(given: Input, lines: list[str]) -> None:
        if lines:
            click.echo("\n".join(lines))
        else:
            lack = "no strings" if every else "no dialogs or menus; --all lists every string"
            tell(f"{given.label}: {lack}")

    run_batch([one_input(file)], partial(_lines, every, markdown), deliver, to_stdout=True)


def _lines(every: bool, markdown: bool, file: PsionFile, data: bytes) -> ToolResult[list[str]]:
    module = as_module(file)
    if not every:
        write = _dialog_as_markdown if markdown else _dialog_as_text
        return ToolResult(
            [line for dialog in find_all(module) for line in ("", *write(dialog))][1:]
        )
    rows = [tuple(map(printable, row)) for row in _strings(module)]
    if markdown and rows:
        table = [f"| {' | '.join(map(_escaped, row))} |" for row in rows]
        return ToolResult(["| Procedure | Offset | String |", "|---|---|---|", *table])
    return ToolResult([f"{name:<8}  {offset}  {string}" for name, offset, string in rows])


def _strings(module: ObjectFile) -> Iterator[tuple[str, str, str]]:
    """Offsets are those of `disasm`."""
    for procedure in module.procedures:
        for item in decode(procedure).items:
            if isinstance(item, Instruction) and item.opcode.operands == ("text",):
                yield procedure.name, f"{item.offset:04X}", str(item.constant)


def _dialog_as_text(dialog: FoundDialog) -> Iterator[str]:
    heading = printable(dialog.heading)
    yield heading
    yield "-" * len(heading)
    yield from (printable(line.text) for line in dialog.lines)


def _dialog_as_markdown(dialog: FoundDialog) -> Iterator[str]:
    yield f"## {_escaped(printable(dialog.heading))}"
    yield ""
    for line, following in zip(dialog.lines, [*dialog.lines[1:], None], strict=False):
        words = _escaped(printable(line.text).strip())
        words = f"**{words}**" if line.bold and words else words
        runs_on = following is not None and following.selectable == line.selectable
        # Two spaces keep a line break.
        yield f"- {words}" if line.selectable else words + "  " * runs_on
        if following and not runs_on:
            yield ""


def _escaped(words: str) -> str:
    words = re.sub(r"[\\`*_\[\]<>|~&#]", r"\\\g<0>", words)
    return re.sub(r"^([-+=])|^(\d+)([.)])", r"\2\\\1\3", words)
