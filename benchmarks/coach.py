"""The coach's reasons against deals that are played out. It takes several minutes.

Many positions are each played out once, with the cards that were really dealt, and their stated
chances are checked in bands. A few are played out many times, with the hidden cards dealt afresh,
so that each figure is checked by itself.
"""

import random
import statistics
import time
from collections import defaultdict

from benchmarks.measure import Figure
from psioncrib.cribbage.rules import Level
from tests.cribbage.playouts import (
    MEANS,
    Evidence,
    advice_for,
    mean_and_error,
    random_position,
    redealt,
)

FIRST_SEED = 1_000_000
POSITIONS = 2000
DEEP_POSITIONS, DEALS_EACH = 30, 150
# A figure disagrees if it is off by three standard errors, and by more than this.
TOLERANCE = {"chance": 0.03, "points": 0.15}


def tolerance(topic):
    return TOLERANCE["points" if topic in MEANS else "chance"]


def broad(positions=POSITIONS):
    evidence, times = Evidence(), []
    for seed in range(FIRST_SEED, FIRST_SEED + positions):
        game, level = random_position(seed)
        start = time.process_time()
        advice = advice_for(game, level)
        times.append(1000 * (time.process_time() - start))
        evidence.add(game, level, advice)
    bands = defaultdict(list)
    for topic, figure, outcome in evidence.pairs():
        bands[topic, 0 if topic in MEANS else min(int(4 * figure), 3)].append(outcome - figure)
    errors = {band: mean_and_error(gaps) for band, gaps in bands.items() if len(gaps) >= 30}
    off = [band for band, (gap, e) in errors.items() if abs(gap) > max(3 * e, tolerance(band[0]))]
    yield Figure(f"figures stated in {positions:,} positions", sum(map(len, bands.values())), "")
    yield Figure(f"of {len(errors)} bands of them, those that disagree", len(off), "", at_most=0)
    for band in off:
        yield Figure(f"  {band[0].name}, band {band[1]}: played less stated", errors[band][0], "")
    wrong = [
        key
        for key, gains in evidence.reasons.items()
        if len(gains) >= 30 and (statistics.fmean(gains) > 0) == key[1]
    ]
    yield Figure("kinds of reason or price that favour the wrong move", len(wrong), "", at_most=0)
    yield Figure("a whole hint, median CPU time", statistics.median(times), "ms")
    yield Figure("a whole hint, 99th percentile", statistics.quantiles(times, n=100)[-1], "ms")


def deep(positions=DEEP_POSITIONS):
    """The expert is left out, as dealing it cards that fit its play would take too long."""
    facts = off = reasons = wrong = 0
    for seed in range(2 * FIRST_SEED, 2 * FIRST_SEED + positions):
        game, level = random_position(seed, (Level.CLUB, Level.CLUB, Level.BEGINNER))
        evidence, advice, chooser = Evidence(), advice_for(game, level), random.Random(seed)
        for _ in range(DEALS_EACH):
            evidence.add(redealt(game, level, chooser), level, advice)
        for (_, topic, figure), outcomes in evidence.facts.items():
            mean, error = mean_and_error(outcomes)
            if topic not in MEANS:
                error = (max(figure * (1 - figure), 0) / len(outcomes)) ** 0.5
            facts += 1
            if abs(mean - figure) > max(3 * error, tolerance(topic)):
                off += 1
                yield Figure(f"  seed {seed}, {topic.name}: stated {figure:.2f}, played", mean, "")
        for (_, price), gains in evidence.reasons.items():
            mean, error = mean_and_error(gains)
            reasons += 1
            wrong += (mean if price else -mean) > 3 * error
    yield Figure(
        f"of {facts} single figures, those that disagree", 100 * off / facts, "%", at_most=3
    )
    yield Figure(
        f"of {reasons} single reasons, those that favour the wrong move", wrong, "", at_most=0
    )


def figures():
    yield from broad()
    yield from deep()
