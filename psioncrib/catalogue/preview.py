"""Runs a program for a few seconds, on drives that are then thrown away, to see what it shows."""

from psioncrib.catalogue.entries import Outcome, Result
from psioncrib.errors import PsioncribError
from psioncrib.graphics.png import to_png
from psioncrib.host.script import Script
from psioncrib.launch.program import Located, load_program
from psioncrib.launch.scripted import ScriptedRun, memory_drives
from psioncrib.runtime.call_chain import call_chain
from psioncrib.runtime.errors import Err
from psioncrib.runtime.failure import Failure

_MISSING_FILE = "It needs a file that did not come with it."
_PART_OF_ANOTHER = "It is part of a larger program, and cannot run by itself."
_CAUSES: dict[int | None, str] = {
    Err.NO_FILE: _MISSING_FILE,
    Err.NO_FOLDER: _MISSING_FILE,
    Err.NO_MODULE: _MISSING_FILE,
    Err.NO_PROCEDURE: _PART_OF_ANOTHER,
    Err.NO_EXTERNAL: _PART_OF_ANOTHER,
    Err.NOT_SUPPORTED: "It needs something of the real machine that this player lacks.",
    Err.ILLEGAL_OPCODE: "Part of its code is damaged, or is for another kind of Psion.",
    Err.NO_MEMORY: "It ran out of the handheld's memory.",
    None: "It did something for which a real Psion would close it.",
}


def preview(located: Located, script: Script) -> tuple[Outcome, bytes]:
    """Return how the run went, and a PNG of the screen at the end, unless that is blank."""
    notes: list[str] = []
    try:
        program = load_program(located, lambda _: None)  # The site shows any damage by itself.
        volumes = memory_drives("M")
        run = ScriptedRun(program, volumes, script, note=notes.append, error_screen=False)
        failure = run.run()
        picture = run.process.picture()
        calls = tuple(call_chain(failure)) if failure else ()
    except PsioncribError as error:
        return Outcome(Result.STOPS, "It could not be started.", str(error)), b""
    except Exception as error:  # The rest of what is made of the file is still good.
        words = "It was stopped by a fault in psioncrib, not in the file."
        return Outcome(Result.STOPS, words, repr(error)), b""
    if failure:
        outcome = Outcome(Result.STOPS, _cause(failure), failure.summary, calls)
    elif run.host.closed:
        outcome = Outcome(Result.RUNS, f"Still running after {script.end:g} s.")
    else:
        outcome = Outcome(Result.ENDS, f"Ended by itself after {run.host.now():.1f} s.")
    outcome = outcome._replace(notes=tuple(notes))
    if any(map(any, picture.inks())):
        return outcome, to_png(picture)
    return outcome, b""


def _cause(failure: Failure) -> str:
    if failure.code == Err.ARGUMENTS and failure.detail:
        return f"It stopped: {failure.detail}."
    return _CAUSES.get(failure.code, f"It stopped with the message “{failure.message}”.")
