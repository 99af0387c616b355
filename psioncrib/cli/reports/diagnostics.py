"""Shows errors and warnings in OPL source, with a caret under the column of each."""

import os
from functools import partial

import click
from rich.cells import cell_len

from psioncrib.formats.common import counted
from psioncrib.opl.translator.diagnostics import MAX_ERRORS, Diagnostic
from psioncrib.printable import printable

_SHOWN = 100  # The number of characters shown of a long line, around the caret.


def show_warnings(label: str, warnings: list[Diagnostic]) -> None:
    for warning in warnings:
        _show(label, warning, "warning")


def show_errors(label: str, errors: list[Diagnostic]) -> str:
    """Show the errors, and return their count in words."""
    for error in errors:
        _show(label, error, "error")
    count = counted(len(errors), "error")
    return f"{count}, and there may be more" if len(errors) >= MAX_ERRORS else count


def _show(label: str, diagnostic: Diagnostic, severity: str) -> None:
    line, column, message, text = diagnostic
    start = max(column - 1 - _SHOWN * 3 // 4, 0) if len(text) > _SHOWN else 0
    before = ("..." if start else "") + printable(text[start : column - 1].replace("\t", " "))
    after = printable(text[column - 1 : start + _SHOWN].replace("\t", " "))
    mark = partial(click.style, fg="red" if severity == "error" else "yellow", bold=True)
    colour = False if os.environ.get("NO_COLOR") else None
    label = diagnostic.file or label
    lines = (
        f"{printable(label)}:{line}:{column}: {mark(severity)}: {printable(message)}",
        f"{line:>5} | {before}{after}{'...' if len(text) > start + _SHOWN else ''}",
        f"{'':>5} | {' ' * cell_len(before)}{mark('^')}",
    )
    click.echo("\n".join(lines), err=True, color=colour)
