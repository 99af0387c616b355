"""`translate`: OPL source as an OPO or OPA."""

import codecs
import sys
from functools import partial
from pathlib import Path

import click

from psioncrib.cli.destination import STDOUT, Destination
from psioncrib.cli.diagnostics import show_diagnostic
from psioncrib.cli.inputs import STDIN, Input, named_input
from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError, os_reason
from psioncrib.formats.common import ENCODING, MAX_FILE_SIZE, counted
from psioncrib.formats.objectfile import ObjectFile, build_object_file, read_object_file
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator import translate_text
from psioncrib.opl.translator.diagnostics import MAX_ERRORS, TranslationError
from psioncrib.opl.translator.icons import read_icon
from psioncrib.opl.translator.source import decode_source
from psioncrib.opl.words import CHARACTERS, capitals

_MAX_SOURCE_NAME = 254  # Its length byte counts the final zero too.


def _encoding(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    try:
        b"OPL ".decode(name or ENCODING, "replace")
    except (LookupError, ValueError):
        raise click.BadParameter(f"{name!r} is not an encoding: try cp850 or utf-8") from None
    return name and codecs.lookup(name).name


def _source_name(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name and (len(name) > _MAX_SOURCE_NAME or not set(name) <= set(CHARACTERS)):
        raise click.BadParameter(f"give up to {_MAX_SOURCE_NAME} characters of code page 850")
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
    default="s3a",
    show_default=True,
    help="Whose translator to match.",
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
    help="Of the source.  [default: by byte-order mark; else UTF-8 if valid; else cp850]",
)
def translate(
    file: str, output: str | None, target: Target, source_name: str | None, encoding: str | None
) -> None:
    """Turn OPL source into an OPO, or an OPA if it has APP...ENDA.

    SOURCE may be - for standard input.
    """
    given = named_input(file)
    folder = Path() if file == STDIN else Path(file).parent
    if output == STDOUT and sys.stdout.isatty():
        raise click.UsageError("An object file cannot be shown on a terminal.")
    if source_name is None:
        name = capitals(given.place.name)[:_MAX_SOURCE_NAME]
        source_name = name.encode(ENCODING, "replace").decode(ENCODING)
    icons = partial(read_icon, folder=folder, grey=target is not Target.S3)
    try:
        text = decode_source(_read(given), encoding)
        module, warnings = translate_text(text, target, source_name, icons)
        data = build_object_file(module)
    except TranslationError as error:
        for each in error.errors:
            show_diagnostic(given.label, each, "error")
        more = ", and there may be more" if len(error.errors) >= MAX_ERRORS else ""
        found = counted(len(error.errors), "error")
        raise PsioncribError(f"{given.label}: {found}{more}; nothing was written") from error
    except PsioncribError as error:
        raise PsioncribError(f"{given.label}: {error}") from error
    for each in warnings:
        show_diagnostic(given.label, each, "warning")
    if output == STDOUT:
        click.echo(data, nl=False)
        return
    destination = Destination(output or f"{folder}/", [given], force=True)
    if not destination.name:
        named = destination.folder / _output_name(given, module)
        _refuse_replacing_an_original(named, source_name)
        destination = Destination(str(named), [given], force=True)
    path = destination.write_named(data)
    tell(f"wrote {path}: {counted(len(module.procedures), 'procedure')}, {len(data):,} bytes")


def _read(given: Input) -> bytes:
    if given.path is None:
        return given.data
    try:
        with given.path.open("rb") as stream:
            return stream.read(MAX_FILE_SIZE + 1)
    except OSError as error:
        raise PsioncribError(os_reason(error)) from error


def _refuse_replacing_an_original(path: Path, source_name: str) -> None:
    """The program that a source was decompiled from often lies beside it, under this very name."""
    try:
        other = read_object_file(path.read_bytes() if path.is_file() else b"").source_name
    except (OSError, PsioncribError):
        return
    if other != source_name:
        raise PsioncribError(
            f"{path}: made from another source, {other}; name it with -o to replace it"
        )


def _output_name(given: Input, module: ObjectFile) -> str:
    suffix = ".OPA" if module.app else ".OPO"
    return given.place.stem + (suffix.lower() if given.place.suffix.islower() else suffix)
