"""`dump`: all that is known about a file."""

import io
import json

import click

from psioncrib.cli.batch import Result, run_batch
from psioncrib.cli.describe import Description, describe, document
from psioncrib.cli.destination import STDOUT, Destination, force_option
from psioncrib.cli.output import console, json_option, print_json
from psioncrib.cli.report import print_report
from psioncrib.cli.sources import Source, find_sources, is_batch
from psioncrib.formats.identify import PsionFile


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
@click.option("-o", "--output", metavar="PATH", help="Write to a file, or into a folder.")
@force_option
def dump(files: tuple[str, ...], as_json: bool, output: str | None, force: bool) -> None:
    """Describe each FILE: its header, icon, procedures and dialogs.

    A FILE is a program, picture or font; a folder of them; or - for standard input.
    """
    sources = find_sources(files, output)
    destination = None if output in (None, STDOUT) else Destination(output, sources, force=force)

    def deliver(source: Source, found: Description) -> str | None:
        if destination is None:
            if as_json:
                print_json(document(source.label, found))
            else:
                print_report(console(), source.label, found, spaced=is_batch(sources))
            return None
        text = io.StringIO()
        if as_json:
            text.write(json.dumps(document(source.label, found)) + "\n")
        else:
            print_report(console(file=text), source.label, found)
        data = text.getvalue().encode(errors="replace")
        if destination.name:
            return f"wrote {destination.write_named(data)}"
        name = source.place.name + (".json" if as_json else ".txt")
        return f"wrote {destination.write_like(source.place.with_name(name), data)}"

    run_batch(sources, _describe, deliver, to_stdout=destination is None)


def _describe(file: PsionFile, size: int) -> Result[Description]:
    found = describe(file, size)
    return Result(found, found.faults)
