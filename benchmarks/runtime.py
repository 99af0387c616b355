"""`run --plain` on the programs in `programs/`.

With OPOLUA naming a copy of OpoLua, and `lua5.4` on the path, that is timed beside it.
"""

import os
import resource
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import PSIONCRIB, Figure, cost, run

PROGRAMS = Path(__file__).parent / "programs"
ANSWERS = {"SIEVE": 10070, "CALLS": 75024, "SORT": 4905990, "FLOAT": 3162663, "STRINGS": 1482229}
ANSWERS |= {"DRAW": 972048}
COMPARED = ("SIEVE", "CALLS", "SORT", "FLOAT")  # OpoLua gets STRINGS wrong.


def cpu_seconds(answer: int, *command: object) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    words = [str(word) for word in command]
    printed = subprocess.check_output(words, stdin=subprocess.DEVNULL, text=True)
    assert printed.split()[-1] == str(answer), (words, printed)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def figures() -> Iterator[Figure]:
    peer = os.environ.get("OPOLUA")
    ours = theirs = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for name, answer in ANSWERS.items():
            built = Path(folder, f"{name}.OPO")
            run(*PSIONCRIB, "translate", PROGRAMS / f"{name}.OPL", "-o", built)
            command = (*PSIONCRIB, "run", "--plain", built)
            seconds = statistics.median(cpu_seconds(answer, *command) for _ in range(3))
            yield Figure(f"{name}, CPU time with start-up", seconds, "s")
            if peer and name in COMPARED:
                ours += seconds
                theirs += cpu_seconds(answer, "lua5.4", Path(peer, "bin/runopo.lua"), built)
        yield Figure("DRAW, resident memory", cost(*command).megabytes, "MB", at_most=100)
    if peer:
        yield Figure("OpoLua on the first four", theirs, "s")
        yield Figure("The same, against ours", theirs / ours, "times", at_least=20)
