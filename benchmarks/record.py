"""The game and its commands, for a player with 10,000 finished games."""

import json
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.game import first_frame, game, status
from benchmarks.measure import PSIONCRIB, Figure, cost, seconds
from psioncrib.game.storage.costs import analyse_file
from psioncrib.game.storage.folder import DataFolder
from tests.game.test_storage import FORMAT_1

GAMES = 10_000
TERMINAL = "xterm", (80, 24)


def fill(home):
    """Fill the record with copies of a game of format 1."""
    (sample,) = (FORMAT_1 / "games").iterdir()
    document = json.loads(sample.read_text())
    (home / "games").mkdir()
    for number in range(GAMES):
        document["id"] = f"{number:032x}"
        document["result"]["finished"] = f"2026-01-01T00:00:00.{number:06}+00:00"
        (home / "games" / f"{number:032x}.json").write_text(json.dumps(document, indent=1))
    return sample


def store_costs(home, costs):
    """The games are all alike, so one analysis does for them all."""
    with closing(DataFolder(home)) as folder:
        for finished in folder.finished():
            folder.games.set_costs(finished, costs)


def stats(home):
    return cost("env", f"PSIONCRIB_HOME={home}", *PSIONCRIB, "stats")


def until(home, words, keys, *flags):
    """Return the seconds from the last of `keys` until `words` are on the screen."""
    with game(*TERMINAL, *flags, home=home) as pty:
        pty.settle(0.2)
        for key in keys[:-1]:
            pty.press(key)
            pty.settle(0.1)
        return seconds(lambda: (pty.press(keys[-1]), pty.wait_for(words)))


def to_result(home):
    """Return the seconds that the last key of a game takes, in a run that was never idle."""
    with game(*TERMINAL, "--seed", 3, "--speed", "instant", home=home) as pty:
        while True:
            pty.press("z")  # So that Enter is not held back
            since, start = len(pty.raw), time.perf_counter()
            pty.press("enter")
            pty.wait_update(since)
            taken = time.perf_counter() - start
            if "Series: you" in pty.text():
                return taken


def figures():
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        sample = fill(home)
        taken = statistics.median(first_frame("xterm", name) for _ in range(7))
        yield Figure("first frame", taken, "s", at_most=0.5)
        yield Figure("making the index, once", seconds(DataFolder(home).finished), "s", at_most=3)
        with game(*TERMINAL, "--seed", 3, "--speed", "instant", home=name) as pty:
            pty.settle(1)
            waits = []
            for key in ("left", "right") * 15:
                time.sleep(0.35)  # For the analysis to begin again
                since = len(pty.raw)
                waits.append(1000 * seconds(lambda: (pty.press(key), pty.wait_update(since))))  # noqa: B023
            yield Figure(
                "a key while analysing, median", statistics.median(waits), "ms", at_most=30
            )
            # A key may have to wait for one of the expert's moves.
            yield Figure("a key while analysing, longest", max(waits), "ms", at_most=250)
        yield Figure("stats, few analysed", stats(home).seconds, "s", at_most=1)
        store_costs(home, analyse_file(sample))
        yield Figure("stats, all analysed", stats(home).seconds, "s", at_most=1)
        yield Figure("the progress plot", until(name, "Cost per", ["p"]), "s", at_most=0.5)
        drill = ["d", "left", "enter"]
        yield Figure("the first of your errors", until(name, "min left", drill), "s", at_most=0.5)
        with game(*TERMINAL, "--seed", 3, home=name) as pty:
            pty.settle(1)
            pty.press("p")
            pty.wait_for("Cost per")
            yield Figure("most resident memory", status(pty, "VmHWM") / 1024, "MB", at_most=100)
        yield Figure("the result dialog", to_result(name), "s", at_most=0.5)
