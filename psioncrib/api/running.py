"""The body of `psioncrib.run`, which is imported only when that is called."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path, PurePath

from psioncrib.api.paths import read_path
from psioncrib.api.results import RunError, RunResult
from psioncrib.archive.member import Member
from psioncrib.errors import PsioncribError, Warn
from psioncrib.formats.common import ENCODING
from psioncrib.graphics.png import to_image
from psioncrib.host.script import parse_script
from psioncrib.launch.documents import document_name
from psioncrib.launch.program import Located, Program, load_program, locate_program, usual_path
from psioncrib.launch.scripted import START, CapturedOutput, ScriptedRun, memory_drives
from psioncrib.machines import Machine
from psioncrib.opl.translator.diagnostics import TranslationError
from psioncrib.printable import printable
from psioncrib.runtime.calendar import EPOCH, from_seconds
from psioncrib.runtime.call_chain import call_chain
from psioncrib.runtime.errors import OplError
from psioncrib.runtime.files.drives import MemoryVolume
from psioncrib.runtime.files.names import LOCAL, parse_name, short_name
from psioncrib.runtime.files.system import HOME

_NAME = "PROGRAM"


def run_program(
    content: str | bytes | Path,
    keys: str,
    machine: Machine | None,
    files: Mapping[str, str | bytes],
    *,
    document: str | Path | None,
    plain: bool,
    clock: datetime | None,
    warn: Warn,
) -> RunResult:
    """Do what `psioncrib.run` says, with arguments whose types have been checked."""
    start = (clock or START).replace(tzinfo=None)
    latest = from_seconds(-1)  # The clock counts seconds in 32 unsigned bits, so -1 is its last.
    if not EPOCH <= start <= latest:
        raise PsioncribError("clock must be from 1970 to 2106")
    notes: list[str] = []
    program = _load(content, machine, notes.append)
    notes += map(str, program.warnings)
    volumes = memory_drives("ABM")
    for name, file in files.items():
        _put(volumes, name, file)
    if isinstance(document, Path):
        program = program._replace(document=document_name(program, short_name(document.name)))
        _put(volumes, str(program.document), read_path(document))
    elif document is not None:
        program = program._replace(document=document_name(program, document))
    output = CapturedOutput() if plain else None
    run = ScriptedRun(
        program,
        volumes,
        parse_script(keys),
        start,
        note=notes.append,
        teletype=output,
        error_screen=False,
    )
    failure = run.run()
    for note in notes:
        warn(printable(note))
    lines = run.process.screen.text().split("\n") if run.host.screen and not output else []
    result = RunResult(
        picture=to_image(run.process.picture()),
        shots=[to_image(shot) for shot in run.shots],
        text=output.text if output else "".join(f"{line}\n" for line in lines if line),
        files={
            "\\".join((f"{letter}:", *place)): data
            for letter, volume in volumes.items()
            for place, data in sorted(volume.files.items())
        },
        ended=not run.host.closed,
    )
    if failure:
        error = RunError(printable(failure.summary), failure.code, result)
        for line in call_chain(failure, program.source):
            error.add_note(printable(line))
        raise error
    return result


def _load(content: str | bytes | Path, machine: Machine | None, warn: Warn) -> Program:
    if isinstance(content, Path):
        located = locate_program(str(content.absolute()), _refuse_to_choose, warn)
        try:
            return load_program(located, warn, machine)
        except TranslationError:
            raise
        except PsioncribError as error:
            raise PsioncribError(f"{content}: {error}") from error
    encoding = None
    if isinstance(content, str):
        content, encoding = content.encode(errors="surrogatepass"), "utf-8"
    located = Located(Member("source", PurePath(_NAME), data=content))
    program = load_program(located, warn, machine, encoding)
    return program._replace(path=usual_path(program.module, _NAME))


def _refuse_to_choose(programs: list[Member]) -> Member:
    raise PsioncribError(
        f"it holds {len(programs)} programs: name one, such as {programs[0].label}"
    )


def _put(volumes: Mapping[str, MemoryVolume], name: str, content: str | bytes) -> None:
    """Store one item of `files` on its drive, or raise if no drive could hold it."""
    try:
        path = parse_name(name.replace("/", "\\").encode(ENCODING), HOME)
    except (OplError, UnicodeError):
        path = HOME
    volume = volumes.get(path.drive[:1])
    if not (volume and path.name and path.node == LOCAL) or path.wildcards:
        raise PsioncribError(rf"{name!r:.60} is not an 8.3 name on A, B or M, such as A:\OPD\X.ODB")
    if isinstance(content, str):
        try:
            content = content.replace("\r\n", "\n").replace("\n", "\r\n").encode(ENCODING)
        except UnicodeError:
            raise PsioncribError(f"the text of {name} is not all in code page 850") from None
    folders = {path.drive_path[:end] for end in range(len(path.drive_path))}
    if volume.entries(path.drive_path) is not None or not folders.isdisjoint(volume.files):
        raise PsioncribError(f"{name} would make one name both a file and a folder")
    volume.write(path.drive_path, content)
