"""The game in a pseudo-terminal. For Linux, since it reads /proc."""

import itertools
import os
import re
import shutil
import statistics
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from benchmarks.measure import PSIONCRIB, Figure, seconds
from tests.displays.pty_driver import Pty
from tests.game.test_storage import FORMAT_1

# The terminal that each display is measured in, and its size.
WINDOWS = {
    "text": ("xterm", (80, 24)),
    "half": ("xterm", (240, 44)),
    "sextants": ("vte", (240, 60)),
    "octants": ("vte", (240, 44)),
    "sixel": ("foot", (240, 60)),
    "kitty": ("kitty", (240, 60)),
}
# Moves of the border, moves of the game, and a menu that covers much of the screen
KEYS = ("right", "left", "enter", "enter", "tab", "esc", "enter")


@contextmanager
def game(terminal, size, *flags, home=None):
    with (
        tempfile.TemporaryDirectory() as empty,
        Pty(
            [*PSIONCRIB, "play", *flags],
            size,
            terminal=terminal,
            env={"PSIONCRIB_HOME": home or empty},
        ) as pty,
    ):
        pty.wait_update(0)
        yield pty


def first_frame(terminal, home=None):
    start = time.perf_counter()
    with game(terminal, (80, 24), home=home):
        return time.perf_counter() - start


def first_frame_with_saves(count):
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(FORMAT_1, home, dirs_exist_ok=True)
        (save,) = Path(home, "saves").iterdir()
        for name in (f"{number:032x}" for number in range(1, count)):
            save.with_stem(name).write_text(save.read_text().replace(save.stem, name))
        return statistics.median(first_frame("xterm", home) for _ in range(7))


def latencies(pty):
    """Yield each key's time to change the screen. Esc must wait to be told from an arrow."""
    pty.settle(0.5)
    for key in itertools.islice(itertools.cycle(KEYS), 120):
        since = len(pty.raw)
        taken = seconds(partial(answer, pty, key, since))
        if len(pty.raw) > since and key != "esc":
            yield 1000 * taken


def answer(pty, key, since):
    pty.press(key)
    if pty.pump(0.15):
        pty.wait_update(since)


def status(pty, name):
    text = Path(f"/proc/{pty.process.pid}/status").read_text()
    return int(re.search(rf"(?m)^{name}:\s+(\d+)", text)[1])


def cpu_seconds(pty):
    fields = Path(f"/proc/{pty.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def while_waiting(pty):
    pty.settle(1)
    before = cpu_seconds(pty)
    yield Figure("written in 3 s of waiting", pty.settle(3), "bytes", at_most=0)
    yield Figure("CPU used in that time", cpu_seconds(pty) - before, "s", at_most=0)


def figures():
    for terminal, words, most in (("xterm", "", 0.5), ("silent", ", with no answers", 1)):
        taken = statistics.median(first_frame(terminal) for _ in range(7))
        yield Figure(f"first frame{words}", taken, "s", at_most=most)
    for count in (1, 1000):
        yield Figure(
            f"first frame, {count:,} saved", first_frame_with_saves(count), "s", at_most=0.5
        )
    memory = 0
    for (display, window), machine in itertools.product(WINDOWS.items(), ("s3", "s3a")):
        if machine == "s3a" and display == "text":
            continue
        terminal, size = window
        size = (480, 84) if (display, machine) == ("half", "s3a") else size
        flags = ["--display", display, "--machine", machine, "--level", "expert"]
        with game(terminal, size, *flags, "--seed", 3, "--speed", "instant") as pty:
            median = statistics.median(latencies(pty))
            memory = max(memory, status(pty, "VmHWM"))
        most = 16 if display == "text" else 30
        yield Figure(f"key to last byte, {display}, {machine}", median, "ms", at_most=most)
    yield Figure("most resident memory", memory / 1024, "MB", at_most=100)
    with game(*WINDOWS["text"], "--seed", 3) as pty:
        yield from while_waiting(pty)
