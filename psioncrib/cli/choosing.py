"""Finds the program in a folder or an archive, and the files that came with it."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from psioncrib.archive.packages import Packages
from psioncrib.cli.inputs import Input, read_bytes
from psioncrib.errors import PsioncribError
from psioncrib.formats.identify import HEAD_SIZE, is_source
from psioncrib.formats.objectfile import SIGNATURE, ObjectFile, read_object_file
from psioncrib.printable import printable
from psioncrib.runtime.files.companions import Companions

_MOST_LISTED = 12
# The best that there is are offered. Libraries are often OPOs under another extension.
_APPLICATION, _MODULE, _LIBRARY, _SOURCE = range(4)


def choose_program(
    argument: str, inputs: Sequence[Input], *, may_ask: bool
) -> tuple[Input, Companions]:
    """The only one, or else the one that the user picks."""
    programs = _programs(inputs)
    if not programs:
        faults = (f": {each.label}: {each.refusal}" for each in inputs if each.refusal)
        raise PsioncribError(f"{argument}: no Series 3 OPL program is in it{next(faults, '')}")
    # A program is often there both in its zip and unpacked.
    distinct = list({read_bytes(each): each for each in reversed(programs)}.values())[::-1]
    chosen = distinct[0]
    if distinct[1:]:
        names = [_within(argument, each) for each in distinct]
        if not (may_ask and sys.stdin.isatty() and sys.stderr.isatty()):
            raise PsioncribError(_listing(argument, names))
        chosen = distinct[_ask(argument, names)]
    return chosen, companions_of(chosen, inputs, programs)


def companions_of(
    program: Input, inputs: Sequence[Input], programs: Sequence[Input] | None = None
) -> Companions:
    programs = _programs(inputs) if programs is None else programs
    folder = Packages(each.place for each in programs).folder_of(program.place)
    home = program.place.parent.relative_to(folder).parts
    if program.path:
        return Companions.on_disk(program.path.parents[len(home)], home)
    members = (each for each in inputs if not each.path and each.place.is_relative_to(folder))
    return Companions.in_memory({e.place.relative_to(folder).parts: e.data for e in members}, home)


def _programs(inputs: Sequence[Input]) -> list[Input]:
    ranked: dict[int, list[Input]] = {}
    for given in inputs:
        with suppress(PsioncribError):
            ranked.setdefault(_rank(given), []).append(given)
    return ranked[min(ranked)] if ranked else []


def _rank(given: Input) -> int:
    def check(head: bytes) -> None:
        # A read-me may quote a procedure.
        if not (head.startswith(SIGNATURE) or (suffix == ".opl" and is_source(head))):
            raise PsioncribError("not a program")

    suffix = given.place.suffix.lower()
    data = read_bytes(given, check)
    check(data[:HEAD_SIZE])
    if not data.startswith(SIGNATURE):
        return _SOURCE
    module = read_object_file(data)
    return _APPLICATION if module.app else _MODULE if _can_start(module, suffix) else _LIBRARY


def _can_start(module: ObjectFile, suffix: str) -> bool:
    first = module.procedures[:1]
    return suffix == ".opo" and any(not (each.parameters or each.externals) for each in first)


def _within(argument: str, given: Input) -> str:
    return re.sub(r"^[/\\]", "", given.label.removeprefix(str(Path(argument)))) or given.label


def _listing(argument: str, names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED:,} more" * (len(names) > _MOST_LISTED)
    example = shlex.quote(f"{argument.rstrip('/' + os.sep)}/{names[0]}")
    return (
        f"{argument}: {len(names):,} programs are in it: {', '.join(names[:_MOST_LISTED])}{more}."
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
