"""The example game, tested through the public API as any OPL program can be."""

import re
from pathlib import Path

import psioncrib

SKUNK = (Path(__file__).parents[1] / "examples" / "SKUNK.OPL").read_text()
START = "wait:8,enter"


def place(keys):
    """Of the skunk, which is all that is black just above the ground."""
    picture = psioncrib.run(SKUNK, f"{START},{keys}").picture
    return min(x for x in range(480) if picture.getpixel((x, 147)) == 0)


def test_the_skunk_runs_only_while_a_key_is_held():
    still = place("wait:1")
    left, later = (place(f"hold:left,wait:0.3,release:left,wait:{n}") for n in (0.2, 0.6))
    assert left == later < still < place("hold:right,wait:0.3,release:right")


def test_the_menu_opens_and_exits():
    assert "High scores" in psioncrib.run(SKUNK, f"{START},menu").text
    assert psioncrib.run(SKUNK, f"{START},menu,psion+x").ended


def test_the_high_scores_last_and_are_in_order():
    first = psioncrib.run(SKUNK, f"{START},wait:200")
    assert "Skunked, with" in first.text
    second = psioncrib.run(SKUNK, f"{START},wait:200,enter,wait:200,h", files=first.files)
    scores = [int(points) for points in re.findall(r"Jun 1994 +(\d+)", second.text)]
    assert len(scores) > 1 and scores == sorted(scores, reverse=True)
