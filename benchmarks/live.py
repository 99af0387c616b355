"""`run` in a pseudo-terminal. For Linux, since it reads /proc."""

import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from benchmarks.drawing import FRAMES
from benchmarks.game import WINDOWS, status, while_waiting
from benchmarks.measure import PSIONCRIB, Figure, seconds
from benchmarks.runtime import PROGRAMS
from tests.displays.pty_driver import Pty

SKUNK = Path(__file__).parents[1] / "examples" / "SKUNK.OPL"


@contextmanager
def running(display, program, *flags):
    terminal, size = WINDOWS[display]
    command = [*PSIONCRIB, "run", program, "--display", display, *flags]
    with (
        tempfile.TemporaryDirectory() as home,
        Pty(command, size, terminal=terminal, env={"PSIONCRIB_HOME": home}) as pty,
    ):
        yield pty


def watch(pty, duration):
    """`settle` would wait for ever on a sprite."""
    end = time.monotonic() + duration
    pty.wait_until(lambda: time.monotonic() > end)


def first_picture():
    start = time.perf_counter()
    with running("text", "CRIBHELP.OPA") as pty:
        pty.wait_for("Basic Rules")
        return time.perf_counter() - start


def figures():
    taken = statistics.median(first_picture() for _ in range(7))
    yield Figure("CRIBHELP.OPA, from start to its first dialog", taken, "s", at_most=0.5)
    with running("kitty", "CRIBHELP.OPA") as pty:
        yield from while_waiting(pty)
    memory = 0
    for display in ("text", "sixel", "kitty"):
        with running(display, PROGRAMS / "WALLS.OPL", "--speed", "max") as pty:
            pty.wait_update(0)
            rate = FRAMES / seconds(pty.wait_exit)
        yield Figure(f"WALLS at full speed, {display}", rate, "frames/s", at_least=30)
        with running(display, SKUNK, "--speed", "max") as pty:
            watch(pty, 1)
            pty.press("enter")
            watch(pty, 2)
            memory = max(memory, status(pty, "VmHWM"))
    yield Figure("SKUNK, most resident memory", memory / 1024, "MB", at_most=100)
