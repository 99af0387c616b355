"""The expert's time over a move, in 30 games against itself. Forced moves are left out."""

import statistics
import subprocess
import sys
import time

from benchmarks.measure import Figure
from psioncrib.cribbage.game import Game
from psioncrib.cribbage.match import play_game
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.strategy.expert import Expert
from psioncrib.cribbage.strategy.tables import load

# Loading is timed in a new process, since an earlier benchmark may have loaded the tables here.
_TIME_LOADING = """
from benchmarks.measure import seconds
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.strategy.tables import load
print(1000 * seconds(lambda: load(Rules.STANDARD)))
"""


class Timed(Expert):
    def __init__(self):
        self.throws, self.plays = [], []

    def throw(self, view):
        return self._timed(super().throw, view, self.throws)

    def play(self, view):
        free = len({card.rank for card in view.playable}) > 1
        return self._timed(super().play, view, self.plays if free else [])

    def _timed(self, choose, view, times):
        start = time.process_time()
        chosen = choose(view)
        times.append(1000 * (time.process_time() - start))
        return chosen


def figures():
    loading = float(subprocess.check_output([sys.executable, "-c", _TIME_LOADING]))
    yield Figure("loading the tables, once", loading, "ms")
    load(Rules.STANDARD)  # This keeps the loading out of the first move's time.
    expert = Timed()
    for seed in range(30):
        play_game(Game(Rules.STANDARD, seed), [expert, expert])
    moves = expert.throws + expert.plays
    yield Figure("expert move, median", statistics.median(moves), "ms", at_most=10)
    slow = statistics.quantiles(moves, n=100)[-1]
    yield Figure("expert move, 99th percentile", slow, "ms", at_most=250)
    yield Figure(
        "analysis of six cards, median", statistics.median(expert.throws), "ms", at_most=10
    )
