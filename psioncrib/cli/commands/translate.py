"""The `translate` command, which compiles OPL source to an OPO or OPA."""

import math
import sys
from functools import partial
from pathlib import Path, PurePath
from typing import Any, NamedTuple

import click

from psioncrib.archive.member import Member
from psioncrib.archive.walking import find_members, is_batch
from psioncrib.cli.batch import ToolResult, run_jobs
from psioncrib.cli.options import encoding_option, force_option
from psioncrib.cli.output import tell
from psioncrib.cli.reports.diagnostics import show_errors, show_warnings
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import counted
from psioncrib.formats.identify import SOURCE_SUFFIXES, WrongKindError
from psioncrib.formats.objectfile import MAX_SOURCE_NAME, ObjectFile
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator.diagnostics import Diagnostic, TranslationError
from psioncrib.opl.words import CHARACTERS
from psioncrib.toolchain.building import Build, BuildOptions, build_member
from psioncrib.toolchain.neighbours import ContainerIndex
from psioncrib.toolchain.outputs import (
    STDIN_FD,
    STDOUT,
    Destination,
    refuse_replacing,
)
from psioncrib.toolchain.replacing import write_build

_VERDICTS = {
    None: "",
    True: ", identical to the file that it was decompiled from",
    False: ", not the same as the file that it was decompiled from",
}


class _Attempt(NamedTuple):
    """The outcome of translating one source: a build, or else its errors."""

    build: Build | None
    notes: list[str]
    errors: list[Diagnostic]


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
@force_option
def translate(files: tuple[str, ...], output: str | None, force: bool, **chosen: Any) -> None:
    """Turn OPL source into an OPO, or an OPA if it has APP...ENDA.

    A SOURCE is a file; a folder or zip, whose .OPL files are taken; or - for standard input.
    """
    found = find_members(files, tell)
    inputs = found.inputs
    many = is_batch(inputs)
    if output == STDOUT and many:
        raise click.UsageError("Only one program can go to standard output.")
    if output == STDOUT and sys.stdout.isatty():
        raise click.UsageError("An object file cannot be shown on a terminal.")
    destination = Destination(None if output == STDOUT else output, inputs, force=False)
    written: dict[str, str] = {}

    def deliver(member: Member, attempt: _Attempt) -> str | None:
        for note in attempt.notes:
            tell(f"{member.label}: warning: {note}")
        if (built := attempt.build) is None:
            count = show_errors(member.label, attempt.errors)
            raise PsioncribError(f"{count}; nothing was written")
        show_warnings(member.label, built.warnings)
        if output == STDOUT:
            click.echo(built.data, nl=False)
            return None
        name = _output_name(member, built.module)
        if destination.name:
            path = destination.folder / destination.name
        elif output is None and member.path:
            path = member.path.with_name(name)
        else:
            path = destination.path_for(
                member.output_path.with_name(name) if many else PurePath(name)
            )
        refuse_replacing(path, member.disk_file or STDIN_FD, *built.inputs)
        if (first := written.setdefault(str(path).casefold(), member.label)) != member.label:
            raise PsioncribError(f"{path}: just made from {first}")
        write_build(path, built, named=bool(destination.name), force=force)
        size = f"{counted(len(built.module.procedures), 'procedure')}, {len(built.data):,} bytes"
        return f"wrote {path}: {size}{_VERDICTS[built.is_original]}"

    members = ContainerIndex(found.everything)
    job = partial(_translate, BuildOptions(**chosen), members)
    # If any input is in a container, no worker processes are used, since the whole index of the
    # containers' files would be sent to a worker with each task.
    run_jobs(inputs, job, deliver, parallel_from=math.inf if members.files else None)


def _translate(options: BuildOptions, tree: ContainerIndex, member: Member) -> ToolResult[_Attempt]:
    # A header or a read-me can hold procedures too, so a search picks sources by their extension.
    if (
        member.found_by_search
        and member.output_path.suffix.lower() not in SOURCE_SUFFIXES
        and not member.refusal
    ):
        raise WrongKindError("not named .OPL or .OPP")
    if member.names and member.names[-1].startswith("._"):
        raise WrongKindError("a file of macOS metadata")
    notes: list[str] = []
    try:
        build = build_member(member, options, tree, notes.append)
        # The result may come back from a worker process, and a preprocessor cannot be pickled.
        return ToolResult(_Attempt(build._replace(preprocessor=None), notes, []))
    except TranslationError as error:
        return ToolResult(_Attempt(None, notes, error.errors))


def _output_name(member: Member, module: ObjectFile) -> str:
    suffix = ".OPA" if module.app else ".OPO"
    return member.output_path.stem + (
        suffix.lower() if member.output_path.suffix.islower() else suffix
    )
