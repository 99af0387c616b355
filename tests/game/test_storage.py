import errno
import json
import os
import shutil
import threading
from pathlib import Path

import pytest

from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.named_file import NamedFile
from psioncrib.storage import json_files
from tests.game.support import Player

FORMAT_1 = Path(__file__).parents[1] / "samples" / "format-1"


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.json")}


def leave(player):
    player.folder.close()
    return player


def stats(run):
    return json.loads(run("stats", "--json").stdout)


def test_play_resumes_where_it_was_left(home):
    for presses in range(3, 16, 3):
        first = leave(Player(3, home).press("enter " * presses + "right"))
        second = Player(home=home)
        assert "Continue at {} to {}".format(*first.game.scores) in second.text()
        assert leave(second.press("enter")).text() == first.text()
        shutil.rmtree(home)


def test_settings_persist_but_flags_do_not(home):
    Player(home=home, deck="bold").press("o right enter v up right enter")
    settings = DataFolder(home).settings()
    assert (settings.speed, settings.background, settings.deck) == ("instant", "amber", "classic")


def test_a_new_game_leaves_the_old_one_to_be_continued(home):
    player = Player(3, home).press("enter enter enter")
    table = player.table
    assert "G has the game that you left" in player.press("n enter").text()
    player.until(lambda player: player.game.moves)
    assert player.press("g enter").table == table
    assert "G lists your 2 saved games" in Player(home=home).text()
    assert len(player.press("g delete enter").folder.saves()) == 2
    assert len(player.press("g delete y").folder.saves()) == 1


def test_two_games_at_once(home, run):
    first = Player(3, home).press("enter enter")
    second = Player(home=home).press("enter")
    assert second.state.notice == "That game is open in another window"
    assert second.press("g delete y").state.notice == "That game is open in another window"
    second.press("down enter")
    for _ in range(20):
        first.press("enter"), second.press("enter")
    first.finish(), second.finish()
    assert stats(run)["games"] == 2
    assert not DataFolder(home).saves()


class Killed(BaseException):
    pass


@pytest.mark.parametrize("from_the_end", [False, True])
def test_a_kill_at_any_point_loses_at_most_a_move(home, monkeypatch, tmp_path, from_the_end):
    whole = Player(3).finish().game
    start = Player(3, home, speed="instant")
    least = len(whole.moves) - 3 if from_the_end else 1
    leave(start.until(lambda player: len(player.game.moves) >= least))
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
        after = DataFolder(home)
        saves = [save for save in after.unfinished() if save.seed == 3]
        if saves:
            assert saves[0].game().moves == list(whole.moves[: len(saves[0].moves)])
            assert len(saves[0].moves) >= len(start.game.moves)
            if from_the_end:
                leave(Player(home=home).press("enter").finish())
        results = [[*result.scores] for result in after.record().results]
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
    player = Player(3, home).press("enter enter")
    assert "not saved" in player.text() and "permission denied" in player.text()
    assert "not saved" not in player.press("esc enter enter enter").text()
    assert player.finish().game.winner is not None


DAMAGE = {
    "empty": (lambda text: "", "empty"),
    "cut short": (lambda text: text[:90], "cut short"),
    "newer": (lambda text: text.replace('"version": 1', '"version": 3'), "newer psioncrib"),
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
    assert words in player.folder.problems[0]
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
    assert Player(home=home).press("esc o right enter").state.settings.speed == "instant"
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
        "v,down,tab,down",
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
    assert (player.state.settings.deck, player.game.seed, player.game.scores) == (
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
    assert not player.folder.problems


def test_the_opening_screen_reads_only_the_latest_save(home, monkeypatch):
    leave(Player(3, home).press("enter enter"))
    (first,) = files(home)
    for number in range(300):
        name = f"{number:032x}"
        first.with_stem(name).write_text(first.read_text().replace(first.stem, name))
    read, real = set(), json_files.load
    monkeypatch.setattr(json_files, "load", lambda path, *rest: read.add(path) or real(path, *rest))
    player = Player(home=home)
    assert "G lists your 301 saved" in player.text() and len(read) == 1
    assert "0 to 0, psion, club" in player.press("g right").text() and len(read) == 2


class Disk:
    """Takes no more bytes than it had room for when it filled, or than are deleted afterwards."""

    def __init__(self, home, monkeypatch):
        self.home, self.size = home, None
        real = json_files.write_atomically

        def write(path, data, **options):
            if self.size is not None and self.used() + len(data) > self.size:
                raise OSError(errno.ENOSPC, "No space left on device", str(path))
            real(path, data, **options)

        monkeypatch.setattr(json_files, "write_atomically", write)

    def used(self):
        return sum(path.stat().st_size for path in self.home.rglob("*") if path.is_file())


def test_a_game_won_on_a_full_disk_is_recorded_in_the_room_set_aside(home, run, monkeypatch):
    disk, player = Disk(home, monkeypatch), Player(3, home)
    disk.size = disk.used()
    player.finish()
    assert "no space left" in player.folder.problems[0]
    assert stats(run)["games"] == 1 and not DataFolder(home).saves()


@pytest.mark.parametrize("later", ["a key", "leaving"])
def test_a_result_is_written_once_there_is_room(home, run, monkeypatch, later):
    disk, player = Disk(home, monkeypatch), Player(3, home)
    disk.size = 0
    player.finish()
    assert stats(run)["games"] == 0
    disk.size = None
    player.press("esc") if later == "a key" else leave(player)
    assert stats(run)["games"] == 1


@pytest.mark.parametrize("marked", [True, False])
def test_a_finished_save_that_missed_the_record_is_recorded_later(home, run, marked):
    home.mkdir()
    (home / "games").write_text("in the way")
    leave(Player(3, home).finish())
    (home / "games").unlink()
    if not marked:  # As version 1.0 left it
        (path,) = files(home)
        path.write_text(path.read_text().replace("unrecorded", "x"))
        assert "Continue" not in Player(home=home).text()
    assert stats(run)["games"] == 1 and not list((home / "saves").iterdir())


def test_a_copy_of_a_finished_game_counts_once(home, run):
    shutil.copytree(FORMAT_1, home)
    (game,) = (home / "games").iterdir()
    for name in (f"{game.stem} (conflicted copy 2026-01-02)", "Copy of it"):
        shutil.copy(game, game.with_stem(name))
    assert stats(run)["games"] == 1
    game.unlink()
    assert stats(run)["games"] == 1


def test_a_copy_of_a_save_is_continued_and_the_original_survives(home):
    player = Player(3, home).press("enter enter")
    (path,) = files(home)
    early = path.read_bytes()
    leave(player.press("enter enter"))
    late = json.loads(path.read_text())["moves"]
    copy = path.with_stem(f"{path.stem} (conflicted copy)")
    copy.write_bytes(early)
    os.utime(path, (0, 0))
    moves = Player(home=home).press("enter right enter").folder.last_saved.moves
    assert sorted(json.loads(data)["moves"] for data in files(home).values()) == sorted(
        [late, [*moves]]
    )


@pytest.mark.parametrize("name", ["games/pipe.json", "saves/pipe.json", "settings.json"])
def test_a_pipe_is_reported_and_not_opened(home, name):
    (home / name).parent.mkdir(parents=True)
    os.mkfifo(home / name)
    players = []
    thread = threading.Thread(
        target=lambda: players.append(Player(home=home).press("esc s esc esc o right enter")),
        daemon=True,
    )
    thread.start()
    thread.join(20)
    assert f"{home / name}: not an ordinary file" in players[0].folder.problems[0]


def test_only_open_games_have_lock_files(home):
    (home / "locks").mkdir(parents=True)
    (home / "locks" / ("0" * 32)).touch()
    first, second = Player(3, home), Player(4, home).press("n enter n enter")
    leave(second)
    assert [path.name for path in (home / "locks").iterdir()] == [first.folder.last_saved.id]
    leave(first)
    assert not list((home / "locks").iterdir())


def test_a_script_saves_over_neither_an_open_game_nor_the_record(home, run):
    shutil.copytree(FORMAT_1, home)
    player, before = Player(home=home).press("enter"), files(home)
    for room, words in (("saves", "in use by another game"), ("games", "part of your record")):
        (path,) = (home / room).iterdir()
        assert words in run("play", "--load", path, "--keys", "enter", "--save", path).stderr
    assert files(home) == before and not player.folder.problems


@pytest.mark.parametrize("named", [False, True])
def test_a_move_waits_for_the_disk_and_the_cursor_does_not(home, tmp_path, monkeypatch, named):
    player, synced = Player(3, home).press("enter enter"), []
    if named:
        player.folder.use_named_file(NamedFile(tmp_path / "game.json"))
    monkeypatch.setattr(os, "fsync", synced.append)
    player.press("right")
    assert not synced
    player.press("enter")
    assert synced


@pytest.mark.parametrize("keys", ["", "left enter", "h enter", "n enter enter", "m enter"])
def test_a_game_in_which_no_move_was_made_is_not_kept(home, keys):
    player = leave(Player(3, home).press(keys))
    assert not files(home) and "G has" not in player.text()
    assert "Continue" not in Player(home=home).text()


def test_a_game_that_is_undone_to_its_start_is_kept_as_it_is_then(home):
    leave(Player(3, home).press("enter enter u"))
    (save,) = DataFolder(home).unfinished()
    assert save.practice and not save.moves
