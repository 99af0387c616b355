"""The `dump` command, which reports all that is known about a file."""

import io
import json

import click

from psioncrib.archive.member import Member
from psioncrib.archive.walking import find_members, is_batch
from psioncrib.cli.batch import ToolResult, run_batch
from psioncrib.cli.options import encoding_option, force_option
from psioncrib.cli.output import console, json_option, print_json, tell
from psioncrib.cli.reports.dump_json import Description, describe, document
from psioncrib.cli.reports.dump_text import print_report
from psioncrib.formats.identify import PsionFile
from psioncrib.toolchain.outputs import (
    STDOUT,
    Destination,
)


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
@click.option("-o", "--output", metavar="PATH", help="Write to a file, or into a folder.")
@force_option
@encoding_option
def dump(
    files: tuple[str, ...], as_json: bool, output: str | None, force: bool, encoding: str | None
) -> None:
    """Describe each FILE: its header, icon, procedures and dialogs.

    A FILE is a program, picture, font, sound, document, data file or resource file; a folder,
    archive or image that holds them; or - for standard input.
    """
    inputs = find_members(files, tell).inputs
    destination = None if output in (None, STDOUT) else Destination(output, inputs, force=force)

    def deliver(member: Member, found: Description) -> str | None:
        if destination is None:
            if as_json:
                print_json(document(member, found))
            else:
                print_report(console(), member, found, spaced=is_batch(inputs))
            return None
        text = io.StringIO()
        if as_json:
            text.write(json.dumps(document(member, found)) + "\n")
        else:
            print_report(console(file=text), member, found)
        data = text.getvalue().encode(errors="replace")
        if destination.name:
            return f"wrote {destination.write_named(data)}"
        name = member.output_path.name + (".json" if as_json else ".txt")
        return f"wrote {destination.write_numbered(member.output_path.with_name(name), data)}"

    run_batch(
        inputs,
        _describe,
        deliver,
        to_stdout=destination is None,
        any_kind=True,
        encoding=encoding,
        needs_result=False,
    )


def _describe(file: PsionFile, data: bytes) -> ToolResult[Description]:
    found = describe(file, data)
    return ToolResult(found, found.faults)
