"""Runs OPL in this process, on drives in memory and a scripted clock."""

from datetime import datetime
from typing import NamedTuple

from psioncrib.formats.objectfile import build_object_file, read_object_file
from psioncrib.host.script import ScriptHost, parse_script
from psioncrib.machines import MACHINES
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator import translate_text
from psioncrib.runtime.failure import Failure
from psioncrib.runtime.files.drives import Drives, MemoryVolume
from psioncrib.runtime.files.names import LOCAL, FileName
from psioncrib.runtime.process import Process, Setup

START = datetime(1994, 6, 1, 10)


class Paper:
    echoes = False
    text = ""

    def write(self, text):
        self.text += text


class Run(NamedTuple):
    failure: Failure | None
    printed: str  # Only with `plain`
    notes: list[str]
    files: dict[str, bytes]  # All of drive A, as "OPD/OUT.TXT"
    host: ScriptHost  # With the time, and the last `screen`
    process: Process


def translated(source, target="s3a"):
    """Source with no PROC is the body of one."""
    if "PROC " not in source:
        source = f"PROC main:\n{source}\nENDP"
    return build_object_file(translate_text(source, Target(target), "", None).module)


def run_opl(
    program,
    keys="wait:60",
    machine="s3a",
    *,
    name="TEST",
    files=(),
    plain=True,
    volumes=(),
    started=id,
    **more,
):
    """`program` is source or an object file. It goes in A:\\OPO or A:\\APP, as on the machine.

    `started` is given the process before it runs, and `more` goes to its `Setup`.
    """
    data = translated(program, machine) if isinstance(program, str) else program
    module = read_object_file(data)
    folder, extension = ("APP", ".OPA") if module.app else ("OPO", ".OPO")
    contents = {**dict(files), f"{folder}/{name}{extension}": data}
    drive = MemoryVolume({tuple(path.split("/")): each for path, each in contents.items()})
    drive.make_folder(("OPD",))
    host, paper, notes = ScriptHost(parse_script(keys), START), Paper(), []
    setup = Setup(
        module=module,
        path=FileName(LOCAL, "A:", f"\\{folder}\\", name, extension),
        machine=MACHINES[machine],
        host=host,
        drives=Drives({"A": drive, "M": MemoryVolume(), **dict(volumes)}),
        note=notes.append,
        teletype=paper if plain else None,
        **more,
    )
    process = Process(setup)
    started(process)
    failure = process.run()
    written = {"/".join(place): each for place, each in drive.files.items()}
    return Run(failure, paper.text, notes, written, host, process)


def printed(program, keys="wait:60", machine="s3a", **more):
    """What a program that must not fail prints, without its last newline."""
    run = run_opl(program, keys, machine, **more)
    assert run.failure is None, run.failure.summary
    return run.printed.removesuffix("\n")
