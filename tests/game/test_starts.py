import json
import shutil

import pytest

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.best_of import MatchScore
from psioncrib.cribbage.cards import shuffled
from psioncrib.cribbage.game import Start
from psioncrib.game.scene import PSION, YOU
from psioncrib.game.storage.folder import DataFolder
from psioncrib.game.storage.saved_game import load_game
from tests.game.support import SCREENS, Player
from tests.game.test_storage import FORMAT_1, Disk, files, leave, stats

FORMAT_2 = FORMAT_1.with_name("format-2")


def test_a_skunk_counts_double():
    standing, seen = MatchScore(7), []
    for scores in ((121, 91), (90, 121), (121, 60), (121, 120)):
        standing = standing.after(scores)
        seen.append((standing.won, standing.winner))
    assert seen == [((1, 0), None), ((1, 2), None), ((3, 2), None), ((4, 2), 0)]


def test_a_whole_match_with_a_break_after_each_game(home, run):
    player, won = Player(home=home).press("m right enter"), [0, 0]
    while True:
        game = player.finish().game
        won[game.winner] += 1 + (min(game.scores) < 91)
        for screen in SCREENS:
            player.paint(screen)
        if max(won) >= 3:
            break
        assert "Match: you {}, Psion {}, first to 3".format(*won) in leave(player).text()
        player = Player(home=home)
        assert "Continue match at 0 to 0" in player.text()
        assert player.press("enter").game.dealer == 1 - game.winner
    assert f"the match, {max(won)} to {min(won)}" in player.text()
    assert sum(stats(run)["matches"].values()) == 1 and not DataFolder(home).saves()


def test_enter_goes_on_to_the_same_next_game_and_it_is_played_once(home):
    player = Player(3, home, start={"best_of": 9}).finish()
    (waiting,), (over,) = DataFolder(home).unfinished(), (home / "games").iterdir()
    assert player.press("enter").state.in_play.save().id == waiting.id
    second = Player(home=home)
    second.state.resume(load_game(over))
    assert "open in another window" in second.press("z enter").text()
    player.finish()
    assert "has been played" in second.press("enter enter").text()


def test_a_match_outlives_a_full_disk(home, monkeypatch):
    disk, player = Disk(home, monkeypatch), Player(3, home, start={"best_of": 5})
    disk.size = disk.used()
    leave(player.finish())
    assert [save.match.won for save in DataFolder(home).unfinished()] == [(0, 2)]


def test_a_match_with_an_undo_in_it_is_not_counted(home, run):
    player = Player(3, home, start={"best_of": 3}).press("enter enter u").finish()
    assert "Psion takes the match" in player.text()
    assert stats(run)["matches"] == {"you": 0, "psion": 0}


def test_practice_from_any_scores(home, run):
    player = Player(home=home).press("f 1 1 5 down 1 1 9 down right enter")
    assert (player.game.scores, player.game.dealer) == ([115, 119], YOU)
    assert [pegs.front for pegs in player.table.pegs] == [115, 119]
    assert "Practice: not recorded" in player.finish().text()
    found = json.loads(run("review", "--json").stdout)
    (deal,) = found["deals"]
    assert deal["before"] < 0.3 and found["luck"] == pytest.approx(deal["luck"])
    assert stats(run)["games"] == 0


def test_the_first_box_and_the_starter_are_cut_where_you_choose():
    player = Player(3, cutting="manual").press("home up right")
    for screen in SCREENS:
        player.paint(screen)
    assert player.press("enter").table.cut[YOU] == shuffled(3, "cut 1")[6]
    player.until(lambda player: player.table.spread and player.game.deals)
    assert player.game.dealer == PSION and player.table.starter is None
    starter = shuffled(3, f"deal {player.game.deals}")[-1]
    assert f"You cut {starter.label}" == player.press("end enter").table.calls[0].words
    assert player.press("u").table.cursor is not None and len(player.table.hand) == 6
    game = player.finish().game
    pones = sum(isinstance(event, ev.Dealt) and event.dealer == PSION for event in game.events)
    ties = sum(isinstance(event, ev.Cut) for event in game.events)
    assert sum(isinstance(move, ev.CutAt) for move in game.moves) == pones + ties
    assert "You throw" in player.press("w").text()


def test_a_tie_is_cut_again_and_a_click_cuts():
    pack = shuffled(3, "cut 1")
    tie = next(place for place in range(1, 52) if pack[place].rank == pack[0].rank)
    player = Player(3, cutting="manual").press("home " + "right " * tie + "enter")
    assert "Cut again" in player.text()
    player.press("enter").click("╭╭")
    assert player.game.moves == [ev.CutAt(tie), ev.CutAt(0)]


VERSIONS = {
    "--keys h,enter*3 --feedback all --pace automatic": 1,
    "--keys h --scores 0,0": 1,
    "--keys left --scores 0,1": 2,
    "--keys left --pone": 2,
    "--keys left*3 --cutting manual": 2,
    "--keys enter*99 --best-of 5": 2,
    "--keys enter*99,w,e,down": 1,
    "--keys h,right*3": 1,
    "--keys enter*2,right --feedback costly": 1,
}


@pytest.mark.parametrize("words", VERSIONS)
def test_only_a_save_that_1_0_would_misread_is_of_version_2(run, tmp_path, words):
    save = tmp_path / "game.json"
    frame = run("play", "--seed", 3, "--save", save, *words.split()).stdout
    assert json.loads(save.read_text())["version"] == VERSIONS[words]
    assert run("play", "--load", save, "--keys", "").stdout == frame


def test_the_files_of_format_2_open_whole(home, run):
    shutil.copytree(FORMAT_2, home)
    before = files(home)
    saves = {save.seed: save for save in DataFolder(home).unfinished()}
    assert saves[1994].start == Start(YOU, (95, 102), YOU) and saves[1994].game().scores == [
        105,
        115,
    ]
    assert [save.match for save in saves.values() if save.match] == [MatchScore(5, (0, 2))]
    found = stats(run)
    assert (found["games"], found["hinted"]["games"], found["progress"]["priced"]) == (1, 1, 1)
    assert "Type the count" in Player(home=home).press("d left enter").text()
    assert files(home) == before


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"dealer": 0', '"dealer": 2'),
        (" 102", " 121"),
        ('"cutter": 0', '"cutter": 1'),
        ("cut 2", "cut 9"),
    ],
)
def test_a_bad_start_gets_one_line(run, tmp_path, old, new):
    (text,) = (text for text in map(bytes.decode, files(FORMAT_2).values()) if "1994," in text)
    (tmp_path / "bad.json").write_text(text.replace(old, new))
    result = run("review", tmp_path / "bad.json")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1) and "damaged" in result.stderr


@pytest.mark.parametrize(
    "words", ["--best-of 4", "--best-of 3 --scores 1,1", "--scores 121,0", "--pone --load x"]
)
def test_bad_usage(run, words):
    assert run("play", *words.split()).exit_code == 2


def test_one_game_of_practice_makes_the_whole_match_practice():
    assert MatchScore(5).after((121, 100), practice=True).after((121, 100)).practice


@pytest.mark.parametrize(
    "change",
    [
        {"match": {"best_of": 3, "won": [2, 0], "practice": False}},
        {"match": {"best_of": 4, "won": [0, 0], "practice": False}},
        {"screen": {"looks": {"machine": "zx81"}}},
        {"seed": -1},
    ],
)
def test_an_impossible_save_is_refused(run, tmp_path, change):
    save = tmp_path / "game.json"
    run("play", "--seed", 3, "--keys", "left,enter*2", "--save", save)
    save.write_text(json.dumps(json.loads(save.read_text()) | change))
    assert "damaged" in run("play", "--load", save, "--keys", "").stderr


def test_a_stored_notice_reaches_no_terminal_as_a_command(run, tmp_path):
    save = tmp_path / "game.json"
    run("play", "--seed", 3, "--keys", "enter*2", "--save", save)
    save.write_text(save.read_text().replace('"notice": ""', '"notice": "a\\u001b[2J"'))
    assert load_game(save).screen.notice == "a?[2J"
