"""What the benchmarks share. Each module has `figures()`, which yields `Figure`s."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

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
