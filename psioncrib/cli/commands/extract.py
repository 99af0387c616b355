"""`extract`: all of an archive as ordinary files, with a catalogue."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath

import click

from psioncrib.archive.packages import gather
from psioncrib.catalogue import page
from psioncrib.catalogue.converting import Conversion, Listed, convert
from psioncrib.catalogue.preview import try_out
from psioncrib.cli.batch import FAILED, UNPACKED, ToolResult, run_jobs
from psioncrib.cli.decompiled import write_source
from psioncrib.cli.destination import Destination, content_of, write_output
from psioncrib.cli.inputs import Input, find_among, read_input
from psioncrib.cli.options import parse_keys
from psioncrib.cli.output import tell
from psioncrib.cli.progress import progress
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import sha256
from psioncrib.formats.identify import ForeignFileError
from psioncrib.formats.objectfile import SIGNATURE, ObjectFile
from psioncrib.host.script import Script
from psioncrib.runtime.files.companions import Companions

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
    inputs = _without_earlier_output(
        find_among(files, with_containers=True)[0], Path(output), files
    )
    destination = Destination(output, inputs, force=False, in_folder=True)
    index = destination.reserve(_INDEX, _is_catalogue)  # Before any file in the archive takes it
    inputs = _unpack(inputs, destination)
    stems = Counter(_stem(given.place) for given in inputs)
    listed: list[Listed] = []

    def deliver(given: Input, made: Conversion) -> None:
        listed.append(made.listed)
        # GAME.opl would be taken for the author's own GAME.OPL, and GAME.png could be of either.
        base = given.place.name if stems[_stem(given.place)] > 1 else given.place.stem
        paths = []
        if made.source:
            place = given.place.with_name(f"{base}.opl")
            paths = write_source(destination, place, made.source, given.place)[:1]
        for ending, data in made.files.items():
            paths.append(destination.write_like(given.place.with_name(base + ending), data))
        made.listed.made = [path.relative_to(destination.folder) for path in paths]

    job = partial(_convert, None if no_run else keys)
    ending = None
    try:
        run_jobs(inputs, job, deliver, parallel_from=_PARALLEL_FROM)
    except click.exceptions.Exit as failure:
        ending = failure
    if any(each.sha256 for each in listed):
        names = [Path(os.path.abspath(name)).name for name in files]  # noqa: PTH100
        title = ", ".join(names[:3]) + " and more" * (len(names) > 3)
        path = write_output(index, page.page(title, listed))
        tell(f"wrote {path}: {page.census(listed)}")
    if ending:
        raise ending


def _is_catalogue(path: Path) -> bool:
    return content_of(path).startswith(page.OPENING.encode())


def _without_earlier_output(inputs: list[Input], folder: Path, named: Sequence[str]) -> list[Input]:
    """Or each run of `extract .` would take in all that the one before had made."""
    inside = os.path.join(os.path.abspath(folder), "")  # noqa: PTH100, PTH118

    def is_inside(name: str) -> bool:
        return f"{os.path.abspath(name)}{os.sep}".startswith(inside)  # noqa: PTH100

    if not _is_catalogue(folder / _INDEX) or any(map(is_inside, named)):
        return inputs
    return [given for given in inputs if not is_inside(given.label)]


def _unpack(inputs: list[Input], destination: Destination) -> list[Input]:
    """Write what is in containers, and tell each program which files came with it."""
    on_disk: dict[PurePath, Path] = {}
    unpacked, programs = [], []
    with progress(len(inputs), "unpacked", wanted=len(inputs) > 1) as (_, advance):
        for given in inputs:
            path = given.path
            if given.is_member and not given.refusal:
                try:
                    path = _write_member(given, destination)
                    given = given._replace(place=path.relative_to(destination.folder))
                except PsioncribError as error:
                    given = given._replace(refusal=str(error))
            if path:
                on_disk[given.place] = path
            if given.in_folder and _is_program(given):
                programs.append(given.place)
            unpacked.append(given)
            advance()
    packages = gather(programs, on_disk)
    return [given._replace(package=packages.get(given.place)) for given in unpacked]


def _write_member(given: Input, destination: Destination) -> Path:
    path = destination.write_like(given.place, given.data)
    if given.modified:
        with suppress(OSError, OverflowError):
            os.utime(path, (given.modified.timestamp(),) * 2)
    return path


def _is_program(given: Input) -> bool:
    if given.path is None:
        return given.data.startswith(SIGNATURE)
    with suppress(OSError), given.path.open("rb") as stream:
        return stream.read(len(SIGNATURE)) == SIGNATURE
    return False


def _stem(place: PurePath) -> str:
    return str(place.parent / place.stem).casefold()


def _convert(keys: Script | None, given: Input) -> ToolResult[Conversion]:
    data = given.data
    listed = Listed(given.label, given.place, len(data), sha256(data) if data else "")
    listed.problems += filter(None, [given.refusal or given.damage])
    if given.container:
        listed.kind = given.container
        return ToolResult(Conversion(listed), verdict=UNPACKED)
    try:
        file, data = read_input(given)
    except PsioncribError as error:
        if isinstance(error, ForeignFileError) and given.is_member:
            return ToolResult(Conversion(listed), verdict=UNPACKED)
        if isinstance(error, ForeignFileError) or not given.in_folder:
            raise
        listed.problems = [str(error)]
        return ToolResult(Conversion(listed), damage=listed.problems, verdict=FAILED)
    listed.size, listed.sha256 = len(data), sha256(data)
    made = convert(file, listed)
    listed.problems += file.damage
    if isinstance(file, ObjectFile) and keys is not None:
        listed.trial = try_out(file, given.place.name, _companions(given), keys)
        made.files |= {"-screen.png": listed.trial.png} if listed.trial.png else {}
    warnings = [*file.warnings, *(made.source.warnings if made.source else ())]
    return ToolResult(made, warnings, file.damage)


def _companions(given: Input) -> Companions:
    if given.package:
        return Companions.listed(*given.package)
    return Companions.on_disk(given.path.parent) if given.path else Companions.in_memory({})
