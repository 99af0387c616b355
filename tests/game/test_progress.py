import json
import os
import shutil

import pytest

from psioncrib.game.paint.bars import bar_rows
from psioncrib.game.storage import pricing
from psioncrib.game.storage.costs import Spent, in_stretches
from psioncrib.game.storage.folder import DataFolder
from psioncrib.storage import documents
from tests.game.support import SCREENS, Player
from tests.game.test_storage import FORMAT_1, Disk, files, stats


def old_games(home, count):
    """As version 1.0 stored them."""
    shutil.copytree(FORMAT_1, home)
    (first,) = (home / "games").iterdir()
    for name in (f"{number:032x}" for number in range(1, count)):
        first.with_stem(name).write_text(first.read_text().replace(first.stem, name))
    return first


def index_of(home):
    return {path: path.read_bytes() for path in (home / "index").iterdir()}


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


def test_old_games_are_priced_a_few_at_once_and_never_rewritten(home, run):
    old_games(home, 5)
    before = files(home)
    assert "Still to be priced: 2 games" in run("stats").stdout
    assert json.loads(run("stats", "--price", "--json").stdout)["progress"]["priced"] == 5
    assert files(home) == before


def test_spare_time_prices_the_rest_under_an_open_plot(home):
    old_games(home, 5)
    player = Player(home=home).press("p")
    assert "2 still to be priced" in player.text()
    steps = list(player.state.chores)
    assert sum(steps) == 2 and len(steps) > 40
    assert "Oldest first" in player.text() and not pricing.unpriced(DataFolder(home).finished())


def test_a_sample_of_the_whole_record_is_priced_early(home):
    old_games(home, 200)
    games = DataFolder(home).finished()
    order = [games.index(game) for game in pricing.unpriced(games)]
    assert order[:20] == list(range(199, 179, -1))
    assert {place // 20 for place in order[:32]} == set(range(10))


def test_a_long_record_is_plotted_on_every_screen_without_reading_it(home, monkeypatch):
    first, folder = old_games(home, 320), DataFolder(home)
    costs = pricing.costs_in(first)
    for game in folder.finished():
        folder.results.set_costs(game, costs)
    folder.close()
    read, real = set(), documents.read
    monkeypatch.setattr(documents, "read", lambda path, *rest: read.add(path) or real(path, *rest))
    player = Player(home=home).press("p")
    for span in ("320 games", "Last 300", "Last 30"):
        for screen in SCREENS:
            player.paint(screen)
        assert f"◄ {span} ►" in player.text()
        player.click("►")
    assert {path.parent.name for path in read} == {"home", "index", "saves"}


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[:99],
    "a figure changed": lambda data: data.replace(b"[80,121]", b"[90,121]"),
    "not text": lambda data: b"\xff" * 50,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_made_again(home, run, damage):
    old_games(home, 1)
    found, ((path, data),) = stats(run), index_of(home).items()
    path.write_bytes(DAMAGE[damage](data))
    assert path.read_bytes() != data
    assert stats(run) == found and path.read_bytes() == data


def test_a_newer_index_is_left_and_a_full_disk_done_without(home, run, monkeypatch):
    old_games(home, 1)
    found, ((path, data),) = stats(run), index_of(home).items()
    path.write_bytes(newer := data.replace(b'"version": 1', b'"version": 2'))
    assert stats(run) == found and path.read_bytes() == newer
    path.unlink()
    Disk(home, monkeypatch).size = 0
    assert stats(run) == found and not run("stats").stderr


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
    list(player.state.chores)
    assert not player.folder.problems
    assert player.press("s").folder.problems


def test_two_games_at_once_keep_each_others_prices(home, monkeypatch):
    monkeypatch.setattr("psioncrib.game.storage.index._PARTS", 1)
    costs, folders = pricing.costs_in(old_games(home, 2)), (DataFolder(home), DataFolder(home))
    for folder, game in [(each, each.finished()[n]) for n, each in enumerate(folders)]:
        folder.results.set_costs(game, costs)
        folder.close()
    assert not pricing.unpriced(DataFolder(home).finished())


def test_bars():
    games = [Spent(number, number / 10, 0) for number in range(100)]
    bars = in_stretches(games)
    assert len(bars) == 30 and sum(bar.decisions for bar in bars) == 4950
    assert bar_rows([0, None, 0.25, 0.75, 1], 2) == ["   ▄█", "▁ ▄██"]
