"""The `convert` command, which converts one file to or from a Psion format."""

import os
from pathlib import Path, PurePath

import click

from psioncrib.archive.member import Member
from psioncrib.archive.walking import STDIN, named_member, one_member
from psioncrib.cli.options import encoding_option_with
from psioncrib.cli.output import tell
from psioncrib.errors import PsioncribError
from psioncrib.machines import MACHINES, Feature
from psioncrib.toolchain.by_extension import EXTENSIONS, Converted, Options, convert_to
from psioncrib.toolchain.decompiling import write_source
from psioncrib.toolchain.outputs import (
    STDIN_FD,
    Destination,
    check_unused,
    refuse_replacing,
    write_output,
)

_WITH_HELP = [name for name, machine in MACHINES.items() if Feature.HELP in machine.features]


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="INPUT OUTPUT")
@click.option(
    "--header/--no-header",
    "has_header",
    default=None,
    help="Whether the first row of a CSV file is headings.  [default: as it looks]",
)
@click.option(
    "--machine",
    type=click.Choice(_WITH_HELP, case_sensitive=False),
    default="s3a",
    show_default=True,
    help="Whose screen help is wrapped for.",
)
@encoding_option_with(
    help="INPUT's encoding; cp1251 also makes OUTPUT for a Russian handheld.  "
    "[default: cp850; for CSV and Markdown, Unicode or else cp1252]"
)
@click.option("--force", is_flag=True, help="Replace OUTPUT if it is there.")
def convert(
    files: tuple[str, ...],
    has_header: bool | None,
    machine: str,
    encoding: str | None,
    force: bool,
) -> None:
    """Convert INPUT, which is known by its content, to the kind that OUTPUT's extension names.

    \b
      PNG       to and from  .PIC  (give several PNGs for several bitmaps)
      WAV       to and from  .WVE
      CSV       to and from  .ODB for OPL, or .DBF for the Data application
      Markdown  to and from  .RSC, which is help

    Any other Series 3 file becomes whatever `extract` makes of it: .opl, .txt, .png, .md, .csv or
    .ics.
    """
    if len(files) < 2:
        raise click.UsageError("Missing argument 'OUTPUT'.")
    output = Path(files[-1])
    if output.is_dir() or output.suffix.lower() not in EXTENSIONS:
        raise PsioncribError(
            f"{output}: give a file name that ends in one of {' '.join(EXTENSIONS)}"
        )
    inputs = [_input(argument) for argument in files[:-1]]
    options = Options(encoding, MACHINES[machine], has_header)
    converted = convert_to(output.suffix, inputs, options, tell)
    paths = _write(converted, output, inputs, force)
    names = " and ".join(map(str, paths)) if len(paths) < 3 else f"{paths[0]} to {paths[-1]}"
    tell(f"wrote {names}: {converted.summary}" if converted.summary else f"wrote {names}")
    for member in inputs:
        if member.damage or converted.damage:
            raise PsioncribError(f"{member.label}: {member.damage or converted.damage[0]}")


def _input(argument: str) -> Member:
    """Return the file that is named, or else the one at that path inside a container."""
    if argument == STDIN or (os.path.lexists(argument) and not Path(argument).is_dir()):
        return named_member(argument, tell)
    return one_member(argument, tell)


def _write(converted: Converted, output: Path, inputs: list[Member], force: bool) -> list[Path]:
    """Write all the files, or none if any would replace something."""
    if converted.source:
        destination = Destination(str(output), inputs, force=force)
        return write_source(destination, PurePath(output.name), converted.source)
    files = {output.with_stem(output.stem + tag): data for tag, data in converted.files.items()}
    for path, data in files.items():
        refuse_replacing(path, *(member.disk_file or STDIN_FD for member in inputs))
        check_unused(path, data, force=force)
    return [write_output(path, data) for path, data in files.items()]
