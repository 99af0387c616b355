"""The `extract` command, which turns an archive into ordinary files and a website."""

import tempfile
from functools import partial
from pathlib import Path

import click

from psioncrib.archive.member import Member
from psioncrib.archive.walking import find_members, is_batch
from psioncrib.catalogue.describing import Description, Settings, describe
from psioncrib.catalogue.entries import Entry
from psioncrib.catalogue.player import check_pyodide
from psioncrib.catalogue.site import Site, title_for, without_earlier_output
from psioncrib.cli.batch import ToolResult, is_failure, run_jobs
from psioncrib.cli.options import encoding_option, parse_keys
from psioncrib.cli.output import tell
from psioncrib.cli.progress import progress
from psioncrib.cli.reports.summary import FAILED, UNPACKED
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import counted
from psioncrib.host.script import Script

# With this many bytes of input, several processes are used. It is low because each program is run,
# which is slow.
_PARALLEL_FROM = 20_000


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "-o",
    "--output",
    metavar="FOLDER",
    default="extracted",
    show_default=True,
    help="Where it goes.",
)
@click.option(
    "--keys",
    callback=parse_keys,
    default="wait:10",
    show_default=True,
    metavar="KEY,...",
    help="What each program is given before its screenshot, as for `run`.",
)
@click.option("--no-run", is_flag=True, help="Run no program, and so take no screenshots.")
@click.option(
    "--pyodide",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Copy this Pyodide into the site, so that its player needs no network.",
)
@encoding_option
def extract(
    files: tuple[str, ...],
    output: str,
    keys: Script,
    no_run: bool,
    pyodide: Path | None,
    encoding: str | None,
) -> None:
    """Unpack each FILE, turn all that it holds into ordinary files, and make a website of them.

    Programs become source and text, pictures and fonts PNG, sounds WAV, data files and
    spreadsheets CSV, Word files Markdown, and agendas iCalendar. FOLDER/index.html is the
    catalogue. On any web server, its OPL programs can be played.

    A FILE is a zip, tar or SIS file, a CD, ROM or pack image, a folder, any one file, or - for
    standard input.
    """
    if pyodide:
        check_pyodide(pyodide)
    folder = Path(output)
    members = _inputs(files, folder)
    with tempfile.TemporaryFile() as spool:
        site = Site(folder, members, spool)
        with progress(len(members), "unpacked", wanted=len(members) > 1) as (_, advance):
            for member in members:
                site.publish(member)
                advance()
        copies, entries = zip(*site.copies(), strict=True)
        job = partial(_describe, Settings(folder, None if no_run else keys, encoding))
        pending_exit = None  # If a file fails, the exit is put off until the pages are written.
        try:
            run_jobs(copies, job, site.add, extras=entries, parallel_from=_PARALLEL_FROM)
        except click.exceptions.Exit as failure:
            pending_exit = failure
        site.write_pages(title_for(files), pyodide)
        tell(f"wrote {site.index}: {site.census()}")
    if pending_exit:
        raise pending_exit


def _inputs(files: tuple[str, ...], folder: Path) -> list[Member]:
    """Return the files to publish. Raises, before anything is written, if none is of use."""
    found = without_earlier_output(find_members(files, tell).named, folder, files)
    members = [member for member in found if not member.chain[0].private]
    if left_out := sum(member.private and not member.parent for member in found):
        tell(f"left out {counted(left_out, 'file')}: links and hidden files are never published")
    if all(member.container_kind and not member.damage for member in members):
        raise PsioncribError("found no file that this command can use")
    if not is_batch(members):
        try:
            members[0].parse()
        except PsioncribError as error:
            raise PsioncribError(f"{members[0].label}: {error}") from error
    return members


def _describe(settings: Settings, copy: Member, entry: Entry) -> ToolResult[Description]:
    entry.problems = [copy.damage] if copy.damage else []
    described = describe(copy, entry, settings)
    error, described.error = described.error, None
    if copy.container_kind or (error and not is_failure(copy, error)):
        return ToolResult(described, verdict=UNPACKED)
    if error:
        entry.problems = [copy.damage or str(error)]
        return ToolResult(described, damage=entry.problems, verdict=FAILED)
    return ToolResult(described, described.warnings, entry.problems)
