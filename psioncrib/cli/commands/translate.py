"""`translate`: OPL source as an OPO or OPA."""

import math
import os
import sys
from functools import partial
from pathlib import Path, PurePath
from typing import Any

import click

from psioncrib.cli import rebuilt
from psioncrib.cli.batch import ToolResult, run_jobs
from psioncrib.cli.destination import (
    STDOUT,
    Destination,
    content_of,
    refuse_replacing,
    write_output,
)
from psioncrib.cli.inputs import STDIN_FD, Input, WrongKindError, find_among, is_batch, on_disk
from psioncrib.cli.options import encoding_option
from psioncrib.cli.translating import (
    Attempt,
    Built,
    Choices,
    attempt,
    in_containers,
    report_or_raise,
)
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import FormatError, counted
from psioncrib.formats.objectfile import MAX_SOURCE_NAME, ObjectFile, read_object_file
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator.neighbours import Tree
from psioncrib.opl.words import CHARACTERS

_VERDICTS = {
    None: "",
    True: ", identical to the file that it was decompiled from",
    False: ", not the same as the file that it was decompiled from",
}


def _source_name(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name and (len(name) > MAX_SOURCE_NAME or not set(name) <= set(CHARACTERS)):
        raise click.BadParameter(f"give up to {MAX_SOURCE_NAME} characters of code page 850")
    return name


def _defines(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> tuple[tuple[str, str], ...]:
    defines = tuple((name, body) for name, _, body in (each.partition("=") for each in given))
    for name, _ in defines:
        if not (name.isascii() and name.isidentifier()):
            raise click.BadParameter(f"{name!r} is not a name of letters, digits and _")
    return defines


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="SOURCE...")
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="A file, a folder, or - for standard output.  [default: beside the source]",
)
@click.option(
    "--target",
    type=click.Choice(Target, case_sensitive=False),
    help="Whose translator to match.  [default: as decompile's first line says; else s3a]",
)
@click.option(
    "--source-name",
    metavar="NAME",
    callback=_source_name,
    help="The name to store in the file.  [default: that of SOURCE, in capitals]",
)
@encoding_option
@click.option(
    "--icon",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="A PIC or PNG to use, whatever the source's ICON line says.",
)
@click.option(
    "-D",
    "--define",
    "defines",
    multiple=True,
    callback=_defines,
    metavar="NAME[=TEXT]",
    help="As if the source began with #define NAME TEXT.",
)
@click.option(
    "-I",
    "--include",
    "include_folders",
    multiple=True,
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    metavar="FOLDER",
    help="Look here too for the files that #include names.",
)
def translate(files: tuple[str, ...], output: str | None, **chosen: Any) -> None:
    """Turn OPL source into an OPO, or an OPA if it has APP...ENDA.

    A SOURCE is a file; a folder or zip, whose .OPL files are taken; or - for standard input.
    """
    inputs, around = find_among(files)
    many = is_batch(inputs)
    if output == STDOUT and many:
        raise click.UsageError("Only one program can go to standard output.")
    if output == STDOUT and sys.stdout.isatty():
        raise click.UsageError("An object file cannot be shown on a terminal.")
    destination = Destination(None if output == STDOUT else output, inputs, force=False)
    written: dict[str, str] = {}

    def deliver(given: Input, attempted: Attempt) -> str | None:
        built = report_or_raise(given.label, attempted, "nothing was written")
        if output == STDOUT:
            click.echo(built.data, nl=False)
            return None
        name = _output_name(given, built.module)
        if destination.name:
            path = destination.folder / destination.name
        elif output is None and given.path:
            path = given.path.with_name(name)
        else:
            path = destination.path_for(given.place.with_name(name) if many else PurePath(name))
        refuse_replacing(path, on_disk(given) or STDIN_FD, *built.read)
        if (first := written.setdefault(str(path).casefold(), given.label)) != given.label:
            raise PsioncribError(f"{path}: just made from {first}")
        ours = not os.path.lexists(path) or rebuilt.forget(path)
        if not (ours or destination.name) and (doubt := _not_a_build(path, built)):
            raise PsioncribError(f"{path}: {doubt}; name it with -o to replace it")
        write_output(path, built.data)
        if ours and built.is_original:
            rebuilt.remember(path)
        size = f"{counted(len(built.module.procedures), 'procedure')}, {len(built.data):,} bytes"
        return f"wrote {path}: {size}{_VERDICTS[built.is_original]}"

    members = in_containers(around)
    job = partial(_translate, Choices(**chosen), members)
    # Every worker would be sent all the members, again and again.
    run_jobs(inputs, job, deliver, parallel_from=math.inf if members.files else None)


def _translate(choices: Choices, members: Tree, given: Input) -> ToolResult[Attempt]:
    # A header or a read-me can hold procedures too, so the content does not tell.
    if given.in_folder and given.place.suffix.lower() != ".opl" and not given.refusal:
        raise WrongKindError("not named .OPL")
    return ToolResult(attempt(given, choices, members))


def _not_a_build(path: Path, built: Built) -> str | None:
    """Why the file is not shown to be an earlier build, and no more, of the same source.

    The program that a source was decompiled from often lies beside it, under this very name.
    """
    module = built.module
    if (content := content_of(path)) == built.data:
        return None
    try:
        other = read_object_file(content)
    except FormatError:
        return "not a program that could have been made from this source"
    # A rebuilt original has its old source name, which a later version of it may have too.
    if other.source_name != built.own_name:
        return f"made from another source, {other.source_name}"
    if other.damage:
        return other.damage[0]
    if not other.zero_after_name:
        return "made by another translator"
    if other.appended not in (b"", module.appended):
        return f"has {counted(len(other.appended), 'byte')} appended, which would be lost"
    return None


def _output_name(given: Input, module: ObjectFile) -> str:
    suffix = ".OPA" if module.app else ".OPO"
    return given.place.stem + (suffix.lower() if given.place.suffix.islower() else suffix)
