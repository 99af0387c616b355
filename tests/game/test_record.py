import json

import pytest

from psioncrib.cribbage import events as ev
from psioncrib.game.scene import PSION, YOU
from psioncrib.game.storage.record import BestHand, GameResult, Record
from tests.game.support import Player


def record(*scores):
    return Record(
        [GameResult("", 1, "club", False, pair, BestHand(0, ()), {}, {}) for pair in scores]
    )


def test_a_series():
    series = record((121, 90), (60, 121), (121, 91), (121, 61))
    assert series.rows() == {"Games won": [3, 1], "Skunks": [2, 0], "Double skunks": [0, 1]}
    assert series.difference == 31 - 61 + 30 + 60


def test_the_loser_holds_the_skunk_until_the_other_is_skunked():
    games = [(121, 100), (121, 90), (100, 121), (90, 121), (121, 120)]
    holders = [record(*games[:n]).skunk_holder for n in range(1, 6)]
    assert holders == [None, PSION, PSION, YOU, YOU]


def test_stats_add_up_to_the_game(home, run):
    game = Player(3, home).finish().game
    last_box = max(n for n, event in enumerate(game.events) if getattr(event, "box", False))
    pegged = [event for event in game.events[: last_box + 2] if isinstance(event, ev.Pegged)]
    hands = [event.points for event in pegged if (event.seat, event.source) == (YOU, "hand")]
    found = json.loads(run("stats", "--json").stdout)
    assert found["averages"]["hand"]["you"] == pytest.approx(sum(hands) / len(hands))
    assert found["best_hand"]["points"] >= max(hands)
    assert found["points_difference"] == game.scores[YOU] - game.scores[PSION]
    assert "Published" in run("stats").stdout
    assert "decisions were best" in run("review").stdout


def test_a_new_series_keeps_the_statistics(home, run):
    Player(3, home).finish().press("esc e n y")
    found = json.loads(run("stats", "--json").stdout)
    assert (found["games"], found["series"]["games"]) == (1, 0)


@pytest.mark.parametrize("rules", ["psion", "standard"])
def test_pegging_is_recorded_by_who_led_and_includes_his_heels(rules):
    player = Player(262, rules=rules).finish()  # Its first two starters are jacks.
    expected, heels = {True: 0, False: 0}, 0
    for event in player.game.events:
        if isinstance(event, ev.Dealt):
            pegged, leader, jacks = 0, None, 0
        elif isinstance(event, ev.Played) and leader is None:
            leader = event.seat
        elif isinstance(event, ev.Pegged) and event.seat == YOU:
            pegged += event.points if event.source in ("play", "heels") else 0
            jacks += event.source == "heels"
        elif isinstance(event, ev.Shown) and event.box:
            expected[leader == YOU] += pegged
            heels += jacks
    points = player.folder.record().results[0].points
    assert heels and [points.pegging_replying[YOU], points.pegging_leading[YOU]] == [
        expected[False],
        expected[True],
    ]
