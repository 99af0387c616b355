"""`extract`: all of an archive as ordinary files, with a catalogue."""

import os
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path, PurePath

import click

from psioncrib.archive.member import Member
from psioncrib.archive.packages import Package, Packages
from psioncrib.archive.walking import find_members
from psioncrib.catalogue import page
from psioncrib.catalogue.converting import CatalogueEntry, Conversion, convert
from psioncrib.catalogue.preview import run_preview
from psioncrib.catalogue.unpacking import separate_containers, write_member
from psioncrib.cli.batch import FAILED, UNPACKED, ToolResult, run_jobs
from psioncrib.cli.options import parse_keys
from psioncrib.cli.output import tell
from psioncrib.cli.progress import progress
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import sha256
from psioncrib.formats.identify import ForeignFileError, WrongKindError
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.host.script import Script
from psioncrib.launch.program import Located
from psioncrib.toolchain.decompiling import write_source
from psioncrib.toolchain.outputs import Destination, content_of, write_output

_INDEX = PurePath("index.html")
_PARALLEL_FROM = 20_000  # Running a program is far more work than reading it.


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
def extract(files: tuple[str, ...], output: str, keys: Script, no_run: bool) -> None:
    """Unpack each FILE, and turn all that it holds into ordinary files.

    Programs become source and text, pictures and fonts PNG, sounds WAV, and data files CSV.
    FOLDER/index.html shows it all, with a screenshot of each program.

    A FILE is a zip, a ROM or pack image, a folder, any one file, or - for standard input.
    """
    inputs = _without_earlier_output(find_members(files, tell).named, Path(output), files)
    separate_containers(inputs, Path(output), has_catalogue=_is_catalogue(Path(output) / _INDEX))
    destination = Destination(output, inputs, force=False, in_folder=True)
    index = destination.reserve(_INDEX, _is_catalogue)  # Before any file in the archive takes it
    _unpack(inputs, destination)
    stems = Counter(_stem(member.place) for member in inputs)
    listed: list[CatalogueEntry] = []

    def deliver(member: Member, made: Conversion) -> None:
        # A refusal may name the output folder, which the page must not show.
        prefix = f"{destination.folder}{os.sep}"
        made.listed.problems = [each.replace(prefix, "") for each in made.listed.problems]
        listed.append(made.listed)
        # GAME.opl would be taken for the author's own GAME.OPL, and GAME.png could be of either.
        base = member.place.name if stems[_stem(member.place)] > 1 else member.place.stem
        paths = []
        if made.source:
            place = member.place.with_name(f"{base}.opl")
            paths = write_source(destination, place, made.source, member.place)[:1]
        for ending, data in made.files.items():
            paths.append(destination.write_like(member.place.with_name(base + ending), data))
        made.listed.made = [path.relative_to(destination.folder) for path in paths]

    packages = Packages([] if no_run else inputs)
    to_run = [
        None if no_run or not packages.is_built(each) else packages.package_of(each)
        for each in inputs
    ]
    job = partial(_convert, keys)
    ending = None
    try:
        run_jobs(inputs, job, deliver, extras=to_run, parallel_from=_PARALLEL_FROM)
    except click.exceptions.Exit as failure:
        ending = failure
    if any(each.sha256 for each in listed):
        names = [Path(os.path.abspath(name)).name for name in files]  # noqa: PTH100
        title = ", ".join(names[:3]) + (" and more" if len(names) > 3 else "")
        path = write_output(index, page.page(title, listed))
        tell(f"wrote {path}: {page.census(listed)}")
    if ending:
        raise ending


def _is_catalogue(path: Path) -> bool:
    return content_of(path).startswith(page.OPENING.encode())


def _without_earlier_output(
    inputs: list[Member], folder: Path, named: Sequence[str]
) -> list[Member]:
    """Drop the inputs that are in the output folder, or each `extract .` would take in the last."""
    inside = os.path.join(os.path.abspath(folder), "")  # noqa: PTH100, PTH118

    def is_inside(name: str) -> bool:
        return f"{os.path.abspath(name)}{os.sep}".startswith(inside)  # noqa: PTH100

    if not _is_catalogue(folder / _INDEX) or any(map(is_inside, named)):
        return inputs
    return [given for given in inputs if not is_inside(given.label)]


def _unpack(inputs: list[Member], destination: Destination) -> None:
    with progress(len(inputs), "unpacked", wanted=len(inputs) > 1) as (_, advance):
        for member in inputs:
            if member.parent and not member.refusal and not member.chain[0].private:
                write_member(member, destination)
            advance()


def _public_name(member: Member) -> str:
    """Return its label from the last part of the argument, so that the page shows no local path."""
    outer = member.chain[0]
    argument = Path(os.path.abspath(outer.root or outer.label))  # noqa: PTH100
    return "/".join((argument.name, *(name for each in member.chain for name in each.names)))


def _stem(place: PurePath) -> str:
    return str(place.parent / place.stem).casefold()


def _convert(keys: Script, member: Member, package: Package | None) -> ToolResult[Conversion]:
    """Convert one file. A program is also run for a screenshot, if it is given a package."""
    if member.chain[0].private:
        raise WrongKindError("a link or hidden file")
    data = b""
    if member.parent and member.entry:
        data = member.entry.read(member.parent.read_container()).data
    elif member.container_kind:
        data = member.read_container()
    listed = CatalogueEntry(
        _public_name(member), member.place, len(data), sha256(data) if data else ""
    )
    listed.problems += filter(None, [member.refusal or member.damage])
    if member.container_kind:
        listed.kind = member.container_kind
        return ToolResult(Conversion(listed), verdict=UNPACKED)
    try:
        file, data = member.parse()
    except PsioncribError as error:
        if isinstance(error, ForeignFileError) and member.parent:
            return ToolResult(Conversion(listed), verdict=UNPACKED)
        if isinstance(error, ForeignFileError) or not member.in_folder:
            raise
        listed.problems = [str(error)]
        return ToolResult(Conversion(listed), damage=listed.problems, verdict=FAILED)
    listed.size, listed.sha256 = len(data), sha256(data)
    made = convert(file, listed)
    listed.problems += file.damage
    if isinstance(file, ObjectFile) and package is not None:
        listed.trial = run_preview(file, Located(member, package), keys)
        made.files |= {"-screen.png": listed.trial.png} if listed.trial.png else {}
    warnings = [*file.warnings, *(made.source.warnings if made.source else ())]
    return ToolResult(made, warnings, file.damage)
