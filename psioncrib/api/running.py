"""The body of `psioncrib.run`."""

from collections.abc import Callable, Mapping
from datetime import datetime

from psioncrib.api.results import RunError, RunResult
from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.graphics.png import to_image
from psioncrib.host.script import parse_script
from psioncrib.launch.scripted import START, CapturedOutput, ScriptedRun, memory_drives, usual_path
from psioncrib.machines import Machine
from psioncrib.opl.translator import ParsedLines
from psioncrib.printable import printable
from psioncrib.runtime.calendar import EPOCH, from_seconds
from psioncrib.runtime.call_chain import call_chain
from psioncrib.runtime.errors import OplError
from psioncrib.runtime.failure import ProgramSource
from psioncrib.runtime.files.drives import Drives, MemoryVolume
from psioncrib.runtime.files.names import LOCAL, parse_name
from psioncrib.runtime.files.system import HOME

_NAME = "PROGRAM"
# Whatever draws, and not writes: blocks, and the lines of boxes
_DRAWING = dict.fromkeys(range(0x2500, 0x25A0), " ")


def run_module(
    module: ObjectFile,
    listing: ParsedLines | None,
    keys: str,
    machine: Machine | None,
    files: Mapping[str, str | bytes],
    *,
    plain: bool,
    clock: datetime | None,
    warn: Callable[[str], object],
) -> RunResult:
    start = (clock or START).replace(tzinfo=None)
    if not EPOCH <= start <= from_seconds(-1):
        raise PsioncribError("clock must be from 1970 to 2106")
    volumes = memory_drives("ABM")
    for name, content in files.items():
        _put(volumes, name, content)
    notes, paper = list(module.damage), CapturedOutput() if plain else None
    scripted = ScriptedRun(
        module,
        usual_path(module, _NAME),
        Drives(dict(volumes)),
        parse_script(keys),
        machine,
        start,
        note=notes.append,
        teletype=paper,
        error_screen=False,
    )
    failure = scripted.process.run()
    for note in notes:
        warn(printable(note))
    result = RunResult(
        picture=to_image(scripted.picture()),
        text=paper.text if paper else _words(scripted),
        files={
            "\\".join((f"{letter}:", *place)): data
            for letter, volume in volumes.items()
            for place, data in sorted(volume.files.items())
        },
        ended=not scripted.host.closed,
    )
    if failure:
        error = RunError(printable(failure.summary), failure.code, result)
        for line in call_chain(failure, listing and ProgramSource("source", *listing, module)):
            error.add_note(printable(line))
        raise error
    return result


def _put(volumes: Mapping[str, MemoryVolume], name: str, content: str | bytes) -> None:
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
    folders = {path.place[:end] for end in range(len(path.place))}
    if volume.entries(path.place) is not None or not folders.isdisjoint(volume.files):
        raise PsioncribError(f"{name} would make one name both a file and a folder")
    volume.write(path.place, content)


def _words(scripted: ScriptedRun) -> str:
    screen = scripted.host.screen
    rows = screen.cells().text().translate(_DRAWING).split("\n") if screen else []
    return "".join(f"{' '.join(words)}\n" for row in rows if (words := row.split()))
