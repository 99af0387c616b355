"""Shows a fault in OPL source, with a caret under its place."""

import os
from functools import partial

import click
from rich.cells import cell_len

from psioncrib.opl.translator.diagnostics import Diagnostic
from psioncrib.printable import printable

_SHOWN = 100  # Characters of a long line, around the caret


def show_diagnostic(label: str, diagnostic: Diagnostic, severity: str) -> None:
    line, column, message, text = diagnostic
    start = max(column - 1 - _SHOWN * 3 // 4, 0) if len(text) > _SHOWN else 0
    before = "..." * bool(start) + printable(text[start : column - 1].replace("\t", " "))
    after = printable(text[column - 1 : start + _SHOWN].replace("\t", " "))
    mark = partial(click.style, fg="red" if severity == "error" else "yellow", bold=True)
    colour = False if os.environ.get("NO_COLOR") else None
    label = diagnostic.file or label
    lines = (
        f"{printable(label)}:{line}:{column}: {mark(severity)}: {printable(message)}",
        f"{line:>5} | {before}{after}{'...' * (len(text) > start + _SHOWN)}",
        f"{'':>5} | {' ' * cell_len(before)}{mark('^')}",
    )
    click.echo("\n".join(lines), err=True, color=colour)
