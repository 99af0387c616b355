"""Runs a program for a few seconds, on drives that are then thrown away, to see what it shows."""

from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.formats.objectfile import ObjectFile
from psioncrib.graphics.png import to_png
from psioncrib.host.script import Script
from psioncrib.launch.program import Located, load_program
from psioncrib.launch.scripted import ScriptedRun, memory_drives


class PreviewRun(NamedTuple):
    """The outcome of a program's trial run, for the catalogue."""

    outcome: str
    failed: bool = False
    png: bytes = b""  # This is empty if the screen was blank.
    notes: tuple[str, ...] = ()


def run_preview(module: ObjectFile, located: Located, script: Script) -> PreviewRun:
    """Run a program through a script, and return how it ended and its last screen."""
    if any(first.parameters for first in module.procedures[:1]):
        return PreviewRun(
            "Not run: its first procedure takes arguments, so it is for another to load."
        )
    notes: list[str] = []
    try:
        program = load_program(located, lambda _: None)  # The page shows damage by itself.
        run = ScriptedRun(
            program, memory_drives("ABM"), script, note=notes.append, error_screen=False
        )
        failure = run.process.run()
        picture = run.picture()
    except PsioncribError as error:
        return PreviewRun(f"Not run: {error}.", failed=True)
    except Exception as error:  # The rest of what is made of the file is still good.
        return PreviewRun(
            f"Stopped by a fault in psioncrib, not in the file: {error!r}", failed=True
        )
    if failure:
        outcome = f"Stopped: {failure.summary}."
    elif run.host.closed:
        outcome = f"Still running after {script.end:g} s."
    else:
        outcome = f"Ended by itself after {run.host.now():.1f} s."
    if not any(map(any, picture.inks())):
        return PreviewRun(f"{outcome} Its screen was blank.", bool(failure), b"", tuple(notes))
    return PreviewRun(outcome, bool(failure), to_png(picture), tuple(notes))
