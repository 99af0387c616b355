import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from psioncrib.game.store import Store
from tests.game.support import Player

FORMAT_1 = Path(__file__).parents[1] / "samples" / "format-1"


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


def leave(player):
    player.store.release()
    return player


def stats(run):
    return json.loads(run("stats", "--json").stdout)


def test_play_resumes_where_it_was_left(home):
    for presses in range(0, 16, 3):
        first = leave(Player(3, home).press("enter " * presses + "right"))
        second = Player(home=home)
        assert "Continue at {} to {}".format(*first.game.scores) in second.text()
        assert leave(second.press("enter")).text() == first.text()
        shutil.rmtree(home)


def test_settings_persist_but_flags_do_not(home):
    Player(home=home, deck="bold").press("o right enter v up right enter")
    settings = Store(home).settings()
    assert (settings.speed, settings.background, settings.deck) == ("instant", "amber", "classic")


def test_a_new_game_leaves_the_old_one_to_be_continued(home):
    player = Player(3, home).press("enter enter enter")
    table = player.table
    assert "G has the game that you left" in player.press("n enter").text()
    assert player.press("g enter").table == table
    assert "G lists all 2 saved games" in Player(home=home).text()
    assert len(player.press("g delete enter").store.unfinished()) == 2
    assert len(player.press("g delete y").store.unfinished()) == 1


def test_two_games_at_once(home, run):
    first = Player(3, home).press("enter enter")
    second = Player(home=home).press("enter")
    assert second.desk.notice == "That game is open in another window"
    assert second.press("g delete y").desk.notice == "That game is open in another window"
    second.press("down enter")
    for _ in range(20):
        first.press("enter"), second.press("enter")
    first.finish(), second.finish()
    assert stats(run)["games"] == 2
    assert not Store(home).unfinished()


class Killed(BaseException):
    pass


@pytest.mark.parametrize("from_the_end", [False, True])
def test_a_kill_at_any_point_loses_at_most_a_move(home, monkeypatch, tmp_path, from_the_end):
    whole = Player(3).finish().game
    start = Player(3, home, speed="instant")
    leave(start.until(lambda p: len(p.game.moves) >= (len(whole.moves) - 3) * from_the_end))
    shutil.copytree(home, tmp_path / "start")
    for allowed in range(8):
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "start", home)
        player, steps = Player(home=home, speed="instant"), iter(range(allowed))

        def deadly(real, steps=steps):
            def step(*args, **options):
                if next(steps, None) is None:
                    raise Killed
                return real(*args, **options)

            return step

        with monkeypatch.context() as patch, pytest.raises(Killed):
            for name in ("fsync", "replace", "unlink"):
                patch.setattr(os, name, deadly(getattr(os, name)))
            player.until(lambda _: False)
        leave(player)
        after = Store(home)
        saves = [save for save in after.unfinished() if save.seed == 3]
        if saves:
            assert saves[0].moves == tuple(whole.moves[: len(saves[0].moves)])
            assert len(saves[0].moves) >= len(start.game.moves)
            if from_the_end:
                leave(Player(home=home).press("enter").finish())
        results = [result.scores for result in after.record().results]
        assert (results, after.problems) == ([whole.scores] * from_the_end, [])


def test_a_finished_game_is_recorded_once(home, run):
    player = Player(3, home).finish()
    player.press("esc enter esc u").finish()
    record = stats(run)
    assert (record["games"], record["wins"] + record["losses"]) == (1, 1)


def test_a_read_only_folder_is_reported_once_and_play_goes_on(home, monkeypatch):
    def refuse(path, *args, **options):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(os, "mkdir", refuse)  # Modes alone would not stop root.
    player = Player(3, home)
    assert "not saved" in player.text() and "permission denied" in player.text()
    assert "not saved" not in player.press("esc enter enter enter").text()
    assert player.finish().game.winner is not None


DAMAGE = {
    "empty": (lambda text: "", "empty"),
    "cut short": (lambda text: text[:90], "cut short"),
    "newer": (lambda text: text.replace('"version": 1', '"version": 2'), "newer psioncrib"),
    "foreign": (lambda text: "[1]", "not a psioncrib"),
    "bad move": (lambda text: text.replace("throw AS", "throw AC"), "move 1"),
    "bad id": (lambda text: text.replace('"id": "', '"id": "../'), '"id"'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_save_is_kept_and_reported(home, run, damage):
    leave(Player(3, home).press("enter enter"))
    (path,) = files(home)
    spoil, words = DAMAGE[damage]
    path.write_text(spoil(path.read_text()))
    spoilt = path.read_bytes()
    player = Player(home=home)
    assert "A problem with a file" in player.text()
    assert words in player.store.problems[0]
    player.press("esc enter enter enter enter")
    # An empty file holds nothing to lose, so it may be saved to.
    for option in ["--load"] + ["--save"] * (damage != "empty"):
        result = run("play", "--keys", "enter", option, path)
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
        assert str(path) in result.stderr and words in result.stderr
    assert path.read_bytes() == spoilt


def test_newer_settings_are_not_overwritten(home):
    home.mkdir()
    (home / "settings.json").write_text('{"format": "psioncrib settings", "version": 9}')
    before = files(home)
    assert Player(home=home).press("esc o right enter").desk.settings.speed == "instant"
    assert files(home) == before


def test_keys_leave_the_players_own_files_alone(home, run):
    leave(Player(3, home).press("o right enter enter"))
    before = files(home)
    assert run("play", "--seed", 4, "--keys", "v,up,right,enter,enter*200").exit_code == 0
    assert files(home) == before


@pytest.mark.parametrize(
    "keys",
    [
        "left",
        "enter,k",
        "enter*4",
        "enter*9,2",
        "enter*2,u",
        "tab,right,down",
        "?,enter*2",
        "h,x",
        "v,right,down*2,right,enter",
        "enter*99",
        "enter*99,esc",
    ],
)
def test_a_loaded_game_shows_the_very_frame_that_was_saved(run, tmp_path, keys):
    save, before, after = (tmp_path / name for name in ("game.json", "a.png", "b.png"))
    counting = "manual" if "9" in keys else "automatic"
    flags = ["--seed", 3, "--counting", counting, "--background", "amber"]
    run("play", *flags, "--keys", keys, "--save", save, "--screenshot", before)
    run("play", "--load", save, "--screenshot", after)
    assert before.read_bytes() == after.read_bytes()


def test_a_named_file_never_loses_another_unfinished_game(run, tmp_path):
    save = tmp_path / "game.json"
    run("play", "--seed", 3, "--keys", "enter*3", "--save", save)
    run("play", "--load", save, "--keys", "enter", "--save", save)
    first = save.read_bytes()
    assert "now game.1.json" in run("play", "--seed", 4, "--keys", "", "--save", save).stderr
    assert [path.read_bytes() for path in tmp_path.glob("game.*.json")] == [first]


def test_the_files_of_format_1_open_whole(home, run, monkeypatch):
    shutil.copytree(FORMAT_1, home)
    # Neither the opponent nor Python's own shuffle has any part in opening a save.
    monkeypatch.setattr("psioncrib.cribbage.players.make_player", None)
    monkeypatch.setattr("random.Random.shuffle", None)
    player = Player(home=home).press("enter")
    assert (player.desk.settings.deck, player.game.seed, player.game.scores) == (
        "bold",
        1994,
        [10, 13],
    )
    record = stats(run)
    assert (record["games"], record["points_difference"], record["best_hand"]) == (
        1,
        -41,
        {"points": 12, "cards": ["2H", "5C", "8C", "8H", "2S"]},
    )
    assert json.loads(run("review", "--json").stdout)["finished"]
    assert not player.store.problems
