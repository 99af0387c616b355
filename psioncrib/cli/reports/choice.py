"""Asks which of several programs to run."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError
from psioncrib.printable import printable

_MOST_LISTED = 12


def choose_program(argument: str, programs: list[Member], *, may_ask: bool) -> Member:
    """Ask the user at a terminal. Otherwise raise an error that lists the programs."""
    names = [
        each.label.removeprefix(str(Path(argument))).lstrip("/\\") or each.label
        for each in programs
    ]
    if may_ask and sys.stdin.isatty() and sys.stderr.isatty():
        return programs[_ask(argument, names)]
    listed = ", ".join(names[:_MOST_LISTED])
    if len(names) > _MOST_LISTED:
        listed += f" and {len(names) - _MOST_LISTED:,} more"
    example = shlex.quote(f"{argument.rstrip('/' + os.sep)}/{names[0]}")
    raise PsioncribError(
        f"{argument}: {len(names):,} programs are in it: {listed}."
        f" Name one, as in: psioncrib run {example}"
    )


def _ask(argument: str, names: Sequence[str]) -> int:
    click.echo(f"{printable(argument)} has {len(names):,} programs:", err=True)
    for number, name in enumerate(names, 1):
        click.echo(f"{number:>4}  {printable(name)}", err=True)
    try:
        answer: int = click.prompt("Run", 1, type=click.IntRange(1, len(names)), err=True)
    except click.Abort:
        click.echo(err=True)
        raise click.exceptions.Exit(130) from None
    return answer - 1
