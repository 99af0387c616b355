"""Scoring every hand, in a fresh process."""

import sys

from benchmarks.measure import Figure, median_seconds, run

SCRIPT = "from psioncrib.cribbage.hands import *; assert sum(distribution()) == 12_994_800"


def figures():
    taken = median_seconds(lambda: run(sys.executable, "-c", SCRIPT))
    yield Figure("all 12,994,800 hands, with start-up", taken, "s", at_most=3)
