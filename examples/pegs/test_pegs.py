from pathlib import Path

import psioncrib

PEGS = Path(__file__).with_name("PEGS.OPL")


def test_a_new_game_starts_level():
    assert "Us 0" in psioncrib.run(PEGS, "wait:2").text


def test_the_score_is_kept_in_the_document():
    first = psioncrib.run(PEGS, "wait:2,enter,type:12,enter,quit", document="CLUB")
    second = psioncrib.run(PEGS, "wait:2", document="CLUB", files=first.files)
    assert "Us 12" in second.text


def test_help_opens():
    assert "Scoring" in psioncrib.run(PEGS, "wait:2,help").text
