"""What the benchmarks share. Each module has `figures()`, which yields `Figure`s."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

PSIONCRIB = (sys.executable, "-m", "psioncrib")


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )

    def __str__(self) -> str:
        line = f"{self.name:<58}{self.value:>9.2f} {self.unit:<6}"
        for words, target in (("at most", self.at_most), ("at least", self.at_least)):
            if target is not None:
                line += f" {words} {target:g}: {'met' if self.met else 'MISSED'}"
        return line


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(work: Callable[[], object], runs: int = 5) -> float:
    return statistics.median(seconds(work) for _ in range(runs))


def run(*command: object) -> None:
    subprocess.run([str(word) for word in command], check=True, capture_output=True)


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # Resident, in the largest process


# A process inherits its parent's peak memory, so a small one must do the starting.
_LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
print(os.waitstatus_to_exitcode(status))
"""


def cost(*command: object, runs: int = 3, status: int = 0) -> Cost:
    """Return the middle of some runs. This is for Linux, which gives memory in kilobytes."""
    words = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    costs = []
    for _ in range(runs):
        *figures, ended_with = subprocess.check_output(words).split()
        if int(ended_with) != status:
            raise RuntimeError(f"{command} ended with status {int(ended_with)}")
        costs.append(Cost(*map(float, figures)))
    return sorted(costs)[runs // 2]
