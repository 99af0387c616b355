import json
import os
import random
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from psioncrib.cribbage.game import Game
from psioncrib.cribbage.match import play_game
from psioncrib.cribbage.players import make_player
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.game.paint.bars import bar_rows
from psioncrib.game.storage.costs import CostTotal, analyse_file, in_stretches
from psioncrib.game.storage.finished_games import unanalysed
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.record import result_of
from psioncrib.game.storage.saved_game import SavedGame, move_text
from psioncrib.storage import json_files
from tests.game.support import SCREENS, Player
from tests.game.test_storage import FORMAT_1, files, stats


def old_games(home, count):
    """As version 1.0 stored them."""
    shutil.copytree(FORMAT_1, home)
    (first,) = (home / "games").iterdir()
    for name in (f"{number:032x}" for number in range(1, count)):
        first.with_stem(name).write_text(first.read_text().replace(first.stem, name))
    return first


def test_costs_are_those_of_the_review_less_the_hinted_decisions(home, run):
    player = Player(3, home, counting="manual").press("h esc").until(lambda p: p.table.claim)
    player.press("0 enter").finish()
    decisions = json.loads(run("review", "--json").stdout)["decisions"][1:]
    progress = stats(run)["progress"]
    for skill, kind in (("throwing", "throw"), ("pegging", "play"), ("counting", "count")):
        costs = [one["cost"] for one in decisions if one["kind"] == kind]
        assert progress[skill]["decisions"] == len(costs)
        assert progress[skill]["cost"] == pytest.approx(sum(costs) / len(costs), abs=1e-5)
        assert f"{progress[skill]['cost']:.2%}" in run("stats").stdout
        assert f"{progress[skill]['cost']:.2%}" in player.press("p").text()


def test_old_games_are_analysed_a_few_at_once_and_never_rewritten(home, run):
    old_games(home, 5)
    before = files(home)
    assert "Still to be analysed: 2 games" in run("stats").stdout
    assert json.loads(run("stats", "--price", "--json").stdout)["progress"]["priced"] == 5
    assert files(home) == before


def test_spare_time_analyses_the_rest_under_an_open_plot(home):
    old_games(home, 5)
    player = Player(home=home).press("p")
    assert "2 still to be analysed" in player.text()
    steps = list(player.state.background_work)
    assert sum(steps) == 2 and len(steps) > 40
    assert "oldest first" in player.text() and not unanalysed(DataFolder(home).finished())


def test_a_sample_of_the_whole_record_is_analysed_early(home):
    old_games(home, 200)
    games = DataFolder(home).finished()
    order = [games.index(game) for game in unanalysed(games)]
    assert order[:20] == list(range(199, 179, -1))
    assert {place // 20 for place in order[:32]} == set(range(10))


def test_a_long_record_is_plotted_on_every_screen_without_reading_it(home, monkeypatch):
    first, folder = old_games(home, 320), DataFolder(home)
    costs = analyse_file(first)
    for game in folder.finished():
        folder.games.set_costs(game, costs)
    folder.close()
    read, real = set(), json_files.load
    monkeypatch.setattr(json_files, "load", lambda path, *rest: read.add(path) or real(path, *rest))
    player = Player(home=home).press("p")
    for span in ("320 games", "last 300", "last 30"):
        for screen in SCREENS:
            player.paint(screen)
        assert f": {span}, oldest first" in player.text()
        player.press("down")
    assert {path.parent.name for path in read} == {"home", "saves"}


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:99],
    "a figure changed": lambda data: data.replace(b"scores\x92\x50", b"scores\x92\x5a"),
    "not text": lambda data: b"\xff" * 50,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_made_again(home, run, damage):
    old_games(home, 1)
    found, path = stats(run), home / "index.sqlite3"
    data = path.read_bytes()
    path.write_bytes(DAMAGE[damage](data))
    assert path.read_bytes() != data
    assert stats(run) == found and not unanalysed(DataFolder(home).finished())


def test_no_changed_byte_of_the_index_changes_the_record(home, run):
    old_games(home, 2)
    stats(run)
    path, chooser = home / "index.sqlite3", random.Random(1)
    data, games = path.read_bytes(), DataFolder(home).finished()
    for place in chooser.sample([n for n, byte in enumerate(data) if byte], 100):
        path.write_bytes(data[:place] + chooser.randbytes(1) + data[place + 1 :])
        for game, read in zip(games, DataFolder(home).finished(), strict=True):
            assert read.result == game.result and read.costs in (game.costs, None)


def test_a_locked_index_is_done_without_and_keeps_its_analysis(home, run):
    old_games(home, 4)
    run("stats", "--price")
    with closing(sqlite3.connect(home / "index.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert stats(run)["games"] == 4 and not run("stats").stderr
    assert not unanalysed(DataFolder(home).finished())


def test_a_read_only_index_is_read_and_left_as_it_is(home, run, monkeypatch):
    old_games(home, 5)
    stats(run)
    before, connect = (home / "index.sqlite3").read_bytes(), sqlite3.connect
    # File modes alone would not stop root.
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, _: connect(f"{path.as_uri()}?mode=ro", uri=True)
    )
    assert len(unanalysed(DataFolder(home).finished())) == 2
    assert json.loads(run("stats", "--price", "--json").stdout)["progress"]["priced"] == 5
    assert (home / "index.sqlite3").read_bytes() == before


def test_the_index_follows_the_games(home, run):
    first = old_games(home, 2)
    stats(run)
    os.utime(first, (0, 0))
    assert all(game.costs for game in DataFolder(home).finished())
    first.write_text(first.read_text()[:200])
    assert stats(run)["games"] == 1 and "cut short" in run("stats").stderr


def test_damage_found_in_spare_time_does_not_interrupt_play(home):
    old_games(home, 1).write_text("{")
    player = Player(3, home)
    list(player.state.background_work)
    assert not player.folder.problems
    assert player.press("s").folder.problems


def test_two_games_at_once_keep_each_others_analysis(home):
    costs, folders = analyse_file(old_games(home, 2)), (DataFolder(home), DataFolder(home))
    for folder, game in [(each, each.finished()[n]) for n, each in enumerate(folders)]:
        folder.games.set_costs(game, costs)
        folder.close()
    assert not unanalysed(DataFolder(home).finished())


def test_bars():
    games = [CostTotal(number, number / 10, 0) for number in range(100)]
    bars = in_stretches(games)
    assert len(bars) == 30 and sum(bar.decisions for bar in bars) == 4950
    assert bar_rows([0, None, 0.25, 0.75, 1], 2) == ["   ▄█", "▁ ▄██"]


@pytest.mark.parametrize("level", [Level.CLUB, Level.EXPERT])
def test_a_player_who_copies_a_level_costs_what_is_shown_for_that_level(home, run, level):
    game = play_game(Game(Rules.STANDARD, 2, scores=(80, 80)), [make_player(level, 0)] * 2)
    moves = tuple(map(move_text, game.moves))
    save = SavedGame("0" * 32, game.rules, 2, Level.CLUB, False, moves, start=game.start)
    DataFolder(home).finish(save, result_of(save, datetime.now(), 1))
    pegging = stats(run)["progress"]["pegging"]
    assert pegging["cost"] == pytest.approx(pegging[level]) and pegging["club"] > 0
    assert f"Club loses {pegging['club']:.2%} and Expert" in run("stats").stdout
    assert f"Club {pegging['club']:.2%}" in Player(home=home).press("p").text()
