"""`translate`: OPL source as an OPO or OPA."""

import codecs
import os
import sys
from pathlib import Path

import click

from psioncrib.cli.destination import (
    STDOUT,
    Destination,
    content_of,
    refuse_replacing,
    write_output,
)
from psioncrib.cli.inputs import STDIN, STDIN_FD, Input, named_input
from psioncrib.cli.output import tell
from psioncrib.cli.translating import translate_input
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING, FormatError, counted
from psioncrib.formats.objectfile import MAX_SOURCE_NAME, ObjectFile, read_object_file
from psioncrib.opl.opcodes import Target
from psioncrib.opl.words import CHARACTERS


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        b"OPL ".decode(name or ENCODING, "replace")
    except (LookupError, ValueError):
        raise click.BadParameter(f"{name!r} is not an encoding: try cp850 or utf-8") from None
    return name and codecs.lookup(name).name


def _source_name(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name and (len(name) > MAX_SOURCE_NAME or not set(name) <= set(CHARACTERS)):
        raise click.BadParameter(f"give up to {MAX_SOURCE_NAME} characters of code page 850")
    return name


@click.command()
@click.argument("file", metavar="SOURCE")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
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
@click.option(
    "--encoding",
    metavar="NAME",
    callback=_encoding,
    help="Of the source.  [default: by byte-order mark; else UTF-8 if valid; else cp850 or cp1252]",
)
def translate(
    file: str,
    output: str | None,
    target: Target | None,
    source_name: str | None,
    encoding: str | None,
) -> None:
    """Turn OPL source into an OPO, or an OPA if it has APP...ENDA.

    SOURCE may be - for standard input.
    """
    given = named_input(file)
    if output == STDOUT and sys.stdout.isatty():
        raise click.UsageError("An object file cannot be shown on a terminal.")
    try:
        module, data, _, icons = translate_input(
            given, target, source_name, encoding, outcome="nothing was written"
        )
    except PsioncribError as error:
        raise PsioncribError(f"{given.label}: {error}") from error
    if output == STDOUT:
        click.echo(data, nl=False)
        return
    folder = Path() if file == STDIN else Path(file).parent
    destination = Destination(output or f"{folder}/", [given], force=False)
    path = destination.folder / (destination.name or _output_name(given, module))
    refuse_replacing(path, given.path or STDIN_FD, *icons)
    if not destination.name and os.path.lexists(path) and (doubt := _not_a_build(path, module)):
        raise PsioncribError(f"{path}: {doubt}; name it with -o to replace it")
    write_output(path, data)
    tell(f"wrote {path}: {counted(len(module.procedures), 'procedure')}, {len(data):,} bytes")


def _not_a_build(path: Path, module: ObjectFile) -> str | None:
    """Why the file is not shown to be an earlier build, and no more, of the same source.

    The program that a source was decompiled from often lies beside it, under this very name.
    """
    try:
        other = read_object_file(content_of(path))
    except FormatError:
        return "not a program that could have been made from this source"
    if other.source_name != module.source_name:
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
