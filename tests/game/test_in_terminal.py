import json
import shutil
import signal
import sys

import pytest

from psioncrib.game.storage.folder import DataFolder
from tests.displays.pty_driver import Pty
from tests.formats.support import font
from tests.game.test_storage import FORMAT_1
from tests.graphics.support import series_3_rom

PLAY = [sys.executable, "-m", "psioncrib", "play"]


def test_a_whole_game_at_80x24(run):
    with Pty([*PLAY, "--speed", "instant"]) as pty:
        pty.wait_for("New game, Psion rules")
        for _ in range(400):
            since = len(pty.raw)
            pty.press("z", "enter")  # Any other key shows that Enter is meant.
            pty.wait_update(since)
            if any(words in pty.text() for words in ("You win", "Psion wins")):
                break
        pty.wait_for("Series: you")
        pty.press("x")
        assert pty.wait_exit() == 0 and pty.restored()
    assert json.loads(run("stats", "--json").stdout)["games"] == 1


def test_a_killed_game_is_resumed():
    with Pty([*PLAY, "--seed", 3]) as pty:
        pty.wait_for("Throw two cards")
        pty.press("enter", "enter")
        pty.wait_for("Play a card")
        table = pty.text()
        pty.process.send_signal(signal.SIGKILL)
    with Pty(PLAY) as pty:
        pty.wait_for("Continue at 0 to 0")
        pty.press("enter")
        pty.wait_until(lambda: pty.text() == table)
        pty.press("ctrl-c")
        assert pty.wait_exit() != 0 and pty.restored() and b"Traceback" not in pty.raw


def test_a_named_game_is_saved_back_and_cannot_be_opened_twice(run, tmp_path):
    save = tmp_path / "game.json"
    run("play", "--seed", 3, "--keys", "", "--save", save)
    with Pty([*PLAY, "--load", save]) as pty:
        pty.wait_for("Throw two cards")
        pty.press("enter", "enter")
        pty.wait_for("Play a card")
        with Pty([*PLAY, "--load", save]) as second:
            assert second.wait_exit() == 1 and b"in use by another game" in second.raw
    assert json.loads(save.read_text())["moves"][0] == "throw AS 2D"
    assert len(list(tmp_path.glob("*.json"))) == 1


def test_resizing_and_the_menu_change_the_display_and_keep_the_game():
    with Pty([*PLAY, "--seed", 3], terminal="xterm") as pty:
        pty.wait_for("Throw two cards")
        pty.press("enter")
        pty.wait_for("Throw one more")
        pty.resize(240, 44)
        pty.wait_until(lambda: "▀" * 100 in pty.text() and "Throw one more" not in pty.text())
        pty.press("v", "down", "t", "enter")
        pty.wait_for("Throw one more")
        pty.resize(60, 20)
        pty.wait_for("too small")
        pty.resize(80, 24)
        pty.wait_for("Throw one more")


def test_a_doubtful_display_is_kept_only_if_confirmed_and_only_for_that_terminal(home):
    def blocks(pty):
        return any(char >= "\U0001fb00" for char in pty.text())

    with Pty(PLAY, (125, 32)) as pty:
        for answer in ("enter", "y"):
            pty.wait_for("New game")
            assert not (home / "settings.json").exists()
            pty.press("v", "down", "k", "enter")
            pty.wait_for("No kitty graphics here")
            pty.press("v", "down", "s", "s", "enter")
            pty.wait_until(lambda: blocks(pty))
            pty.press(answer)
        pty.press("x")
        assert pty.wait_exit() == 0
    with Pty(PLAY, (125, 32)) as pty:
        pty.wait_until(lambda: blocks(pty))
    with Pty(PLAY, (125, 32), env={"TERM": "vt220"}) as pty:
        pty.wait_for("New game")


def test_with_no_terminal(run):
    result = run("play")
    assert result.exit_code == 1 and "needs a terminal" in result.stderr


def test_too_small_a_terminal(home):
    with Pty([*PLAY, "--seed", 3], (60, 15)) as pty:
        assert pty.wait_exit() == 1 and pty.restored()
        assert b"it is 60x15, and the text display needs 80x20" in pty.raw
    assert not list(home.rglob("*.json"))


def test_a_psion_font(run, tmp_path):
    (tmp_path / "tiny.fon").write_bytes(font())
    run("play", "--screenshot", tmp_path / "ours.png")
    run("play", "--screenshot", tmp_path / "theirs.png", "--font", tmp_path / "tiny.fon")
    assert (tmp_path / "ours.png").read_bytes() != (tmp_path / "theirs.png").read_bytes()
    assert "not a Series 3" in run("play", "--keys", "", "--font", tmp_path / "ours.png").stderr


@pytest.mark.parametrize("words", ["--keys lfet", "--seed -1", "--seed 1 --load x", "--level hard"])
def test_bad_usage(run, words):
    assert run("play", *words.split()).exit_code == 2


def test_a_game_of_the_data_folder_is_open_only_once_by_any_name(home, tmp_path):
    with Pty([*PLAY, "--seed", 3]) as pty:
        pty.wait_for("Throw two cards")
        pty.press("enter", "enter")
        pty.wait_for("Play a card")
        (save,) = (home / "saves").iterdir()
        (tmp_path / "link.json").symlink_to(save)
        (tmp_path / "copy.json").write_bytes(save.read_bytes())
        for path in (save, tmp_path / "link.json", tmp_path / "copy.json"):
            with Pty([*PLAY, "--load", path]) as second:
                assert second.wait_exit() == 1 and b"in use by another game" in second.raw
    with Pty([*PLAY, "--load", save]) as pty:
        pty.wait_for("Play a card")
        with Pty(PLAY) as second:
            second.wait_for("Continue")
            second.press("enter")
            second.wait_for("open in another window")


def test_loading_a_game_of_the_record_leaves_it_there(home, run):
    shutil.copytree(FORMAT_1, home)
    (game,) = (home / "games").iterdir()
    before = game.read_bytes()
    with Pty([*PLAY, "--load", game]) as pty:
        pty.wait_for("121")
        pty.press("x")
        assert pty.wait_exit() == 0
    assert game.read_bytes() == before


def test_a_rom_gives_the_fonts_and_a_wrong_file_one_line(run, tmp_path):
    rom, shots = tmp_path / "my.rom", [tmp_path / "ours.png", tmp_path / "theirs.png"]
    rom.write_bytes(series_3_rom())
    run("play", "--screenshot", shots[0])
    run("play", "--screenshot", shots[1], "--rom", rom)
    assert shots[0].read_bytes() != shots[1].read_bytes()
    for words in (["--rom", shots[0], "--keys", ""], ["--rom", rom, "--screenshot", rom]):
        result = run("play", *words)
        assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
        assert str(words[1]) in result.stderr


@pytest.mark.parametrize("by_flag", [True, False])
def test_a_rom_is_kept_only_when_asked_and_may_go_missing(home, tmp_path, by_flag):
    rom = tmp_path / "my.rom"
    rom.write_bytes(series_3_rom())
    with Pty([*PLAY, "--rom", rom, *["--keep"] * by_flag]) as pty:
        pty.wait_for("New game")
        assert (home / "settings.json").exists() == by_flag
        if not by_flag:
            pty.press("v", "up", "right", "enter")
        pty.press("x")
        assert pty.wait_exit() == 0
    with Pty(PLAY) as pty:
        pty.press("v")
        pty.wait_for("The ROM's, always")
    rom.unlink()
    with Pty(PLAY) as pty:
        pty.wait_for("Our own fonts are used")


def test_an_old_game_is_walked_through_and_analysed_while_the_screen_waits(home):
    shutil.copytree(FORMAT_1, home)
    with Pty([*PLAY[:-1], "review", "--table"]) as pty:
        pty.wait_for("You win")
        pty.wait_until(lambda: DataFolder(home).finished()[0].costs)
        pty.press("r")
        pty.wait_for("Throw two cards")
        pty.press("x")
        assert pty.wait_exit() == 0 and pty.restored()


def test_a_hurried_enter_is_held_back_and_an_automatic_pace_goes_on():
    with Pty([*PLAY, "--seed", 3, "--pace", "automatic"]) as pty:
        pty.wait_for("Throw two cards")
        pty.press("enter", "enter", "enter", "enter")
        pty.wait_for("Too soon")
        pty.press("z", "enter")
        pty.wait_for("Psion says go")
        pty.wait_until(lambda: "Psion says go" not in pty.text())
