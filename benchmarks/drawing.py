"""The window server at full speed, and what it takes to make a frame of its screen."""

import statistics
import time
import timeit
from collections.abc import Callable, Iterator

from benchmarks.measure import PSIONCRIB, Figure, cost
from benchmarks.runtime import PROGRAMS, cpu_seconds
from tests.runtime.support import run_opl, translated

DRAW_ANSWER, DRAW_ON_A_3A = 972048, 140.6  # Seconds
FRAMES = 300


def cpu_time(work: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(work, timer=time.process_time, number=1))


def figures() -> Iterator[Figure]:
    command = (*PSIONCRIB, "run", "--plain", PROGRAMS / "DRAW.OPL")
    yield Figure("DRAW, CPU time with start-up", cpu_seconds(DRAW_ANSWER, *command), "s")
    yield Figure("DRAW, resident memory", cost(*command).megabytes, "MB", at_most=100)
    paced = run_opl((PROGRAMS / "DRAW.OPL").read_text(), "wait:999").host.now() / DRAW_ON_A_3A
    yield Figure("DRAW at the handheld's speed, against a 3a", paced, "times", 2, 0.5)

    walls = translated((PROGRAMS / "WALLS.OPL").read_text())
    seconds = cpu_time(lambda: run_opl(walls, "wait:9999", plain=False))
    yield Figure("WALLS, with no display", FRAMES / seconds, "frames/s", at_least=30)
    text = 'LOCAL n% :DO :PRINT REPT$("word ",11) :n%=n%+1 :UNTIL n%=20'
    run_opl("PRINT 1", plain=False).host.screen.cells()  # For its imports
    for name, program in (("WALLS", walls), ("A full console", text)):
        screen = run_opl(program, "wait:9999", plain=False).host.screen
        yield Figure(f"{name}, as a picture", 1000 * cpu_time(screen.picture), "ms")
        yield Figure(f"{name}, as cells", 1000 * cpu_time(screen.cells), "ms", at_most=33)
