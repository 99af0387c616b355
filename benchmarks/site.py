"""The catalogue of a large archive, and the player, in headless Chromium."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psioncrib
from benchmarks.measure import PSIONCRIB, Figure, run, seconds
from tests.archive.support import zipped
from tests.catalogue.browser import PYODIDE, chromium, page_path, play, served, what_is_missing
from tests.formats.support import CRIBHELP

SKUNK = Path(__file__).parents[1] / "examples" / "SKUNK.OPL"
PROGRAMS = 2000
# The skunk is timed as it runs from one of these columns to the other, by its legs in one row.
START, FINISH, LEGS = 60, 400, 150
# This returns the milliseconds that the skunk takes, by looking at each frame of the page.
TIME_THE_SKUNK = """async ([start, finish, legs]) => {
    const context = document.querySelector("canvas").getContext("2d");
    const edge = () => context.getImageData(0, legs, 480, 1).data
        .findIndex((red, at) => at % 4 === 0 && red < 70) / 4;
    const reaches = async (x) => {
        while (edge() < x) await new Promise(requestAnimationFrame);
        return performance.now();
    };
    const began = await reaches(start);
    return await reaches(finish) - began;
}"""


def figures() -> Iterator[Figure]:
    if missing := what_is_missing():
        print(f"  Not measured: {missing}")
        return
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        yield from player(Path(scratch), browser)
        yield from catalogue(Path(scratch), browser)


def skunk():
    """Return SKUNK with cards that cannot be caught, since a catch is random and takes time."""
    before, after = SKUNK.read_text().split("IF cardy%(i%)>100 AND")
    return psioncrib.translate(f"{before}IF cardy%(i%)>999 AND{after}")


def player(scratch, browser):
    site = scratch / "player"
    (scratch / "SKUNK.OPA").write_bytes(skunk())
    run(*PSIONCRIB, "extract", CRIBHELP, scratch / "SKUNK.OPA", "-o", site, "--pyodide", PYODIDE)
    with served(site) as address:
        times = []
        for _ in range(3):
            with browser.new_context() as first_visit:
                page = first_visit.new_page()
                page.goto(address + page_path(site, "cribhelp"))
                times.append(seconds(lambda page=page: play(page)))
        yield Figure("From Play to the first picture", statistics.median(times), "s", at_most=5)

        page = browser.new_page()
        page.goto(address + page_path(site, "skunk"))
        play(page)
        time.sleep(8)  # SKUNK draws its sprite at the handheld's pace.
        page.keyboard.press("Enter")
        page.keyboard.down("ArrowLeft")
        time.sleep(3)
        page.keyboard.up("ArrowLeft")
        page.keyboard.down("ArrowRight")
        taken = page.evaluate(TIME_THE_SKUNK, [START, FINISH, LEGS]) / 1000
        page.close()
    ratio = taken / skunks_time_on_the_handheld()
    yield Figure("The skunk's run, against the handheld's time", ratio, "times", 1.1, 0.9)


def skunks_time_on_the_handheld():
    step = 0.02
    keys = "wait:8,enter,hold:left,wait:3,release:left,hold:right" + f",wait:{step},shot" * 300
    shots = psioncrib.run(skunk(), keys).shots
    edges = [shot.crop((0, LEGS, 480, LEGS + 1)).tobytes().find(0) for shot in shots]
    start, finish = (next(n for n, edge in enumerate(edges) if edge >= x) for x in (START, FINISH))
    return step * (finish - start)


def catalogue(scratch, browser):
    site = scratch / "catalogue"
    files = {
        f"P{n}/GAME{n}.OPO": psioncrib.translate(f"PROC a:\n PRINT {n}\n GET\nENDP")
        for n in range(PROGRAMS)
    }
    (scratch / "CD.ZIP").write_bytes(zipped(files))
    making = seconds(lambda: run(*PSIONCRIB, "extract", scratch / "CD.ZIP", "-o", site))
    yield Figure(f"extract, {PROGRAMS:,} programs with screenshots", making, "s")
    with served(site) as address:
        page = browser.new_page()
        yield Figure("Loading that index", seconds(lambda: page.goto(address)), "s", at_most=1)

        def search():
            page.fill("[name=q]", "game1")
            page.wait_for_selector("text=1,111 files")

        yield Figure("Its first search", seconds(search), "s", at_most=0.5)
