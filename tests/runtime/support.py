"""Runs OPL as `psioncrib.run` does, but with the process and its host laid open."""

from typing import NamedTuple

import psioncrib
from psioncrib.host.script import ScriptHost, parse_script
from psioncrib.launch.program import Program, usual_path
from psioncrib.launch.scripted import CapturedOutput, ScriptedRun, memory_drives
from psioncrib.machines import MACHINES
from psioncrib.runtime.failure import Failure
from psioncrib.runtime.files.drives import MemoryVolume
from psioncrib.runtime.process import Process


class Run(NamedTuple):
    failure: Failure | None
    printed: str  # Only with `plain`
    notes: list[str]
    files: dict[str, bytes]  # All of drive A, as "OPD/OUT.TXT"
    host: ScriptHost  # With the time, and the last `screen`
    process: Process


def translated(source, target="s3a"):
    """Source with no PROC is the body of one. `target` may name any machine."""
    if "PROC " not in source:
        source = f"PROC main:\n{source}\nENDP"
    dialect = MACHINES[target].opl_target if target in MACHINES else target
    return psioncrib.translate(source, target=dialect)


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
    module = psioncrib.read_object_file(data)
    path, drive = usual_path(module, name, "A"), memory_drives("A")["A"]
    for each, content in {**dict(files), "/".join(path.drive_path): data}.items():
        drive.write(tuple(each.split("/")), content)
    paper, notes = CapturedOutput(), []
    run = ScriptedRun(
        Program(module, MACHINES[machine], path),
        {"A": drive, "M": MemoryVolume(), **dict(volumes)},
        parse_script(keys),
        note=notes.append,
        teletype=paper if plain else None,
        **more,
    )
    started(run.process)
    failure = run.process.run()
    written = {"/".join(place): each for place, each in drive.files.items()}
    return Run(failure, paper.text, notes, written, run.host, run.process)


def printed(program, keys="wait:60", machine="s3a", **more):
    """What a program that must not fail prints, without its last newline."""
    run = run_opl(program, keys, machine, **more)
    assert run.failure is None, run.failure.summary
    return run.printed.removesuffix("\n")
