"""What the screen says is true, whole, and enough to go on."""

import json

import pytest

from psioncrib.cribbage.game import Start
from psioncrib.game.scene import PSION
from psioncrib.graphics.rect import Rect
from tests.game.support import SCREENS, Player, painter_for


def written(player, screen):
    """Each piece of text that is drawn, with its place."""
    painter, found = painter_for(screen), {}
    canvas, write = painter.canvas, painter.canvas.write

    def note(row, text, *, bold=False, lit=False):
        found[text] = row._replace(width=canvas.measure(text, bold=bold))
        write(row, text, bold=bold, lit=lit)

    canvas.write = note
    painter.paint(player.app.scene())
    assert not canvas.shortened
    return found


def covered(player, screen):
    """The words that were drawn behind the dialog, and that it hides any of."""
    window = player.dialog.window(painter_for(screen).canvas)
    player.app.form.popup.draw = lambda canvas: None
    return [text for text, place in written(player, screen).items() if place.overlap(window)]


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("keys", ["n", "m", "f", "d", "o"])
def test_a_dialog_cuts_through_no_words_of_the_opening_screen(screen, keys):
    assert covered(Player(screen=screen).press(keys), screen) == []


@pytest.mark.parametrize("screen", SCREENS)
def test_the_result_says_whose_hand_won(screen):
    player = Player(3, screen=screen).finish()
    assert covered(player, screen) == []
    assert "Psion's hand scores 8" in " ".join(written(player, screen))


@pytest.mark.parametrize("screen", ["s3a", "text"])
def test_where_there_is_room_a_hint_leaves_the_scores_in_sight(screen):
    player = Player(4, screen=screen, start={"position": Start(PSION, (50, 117))}).press("h")
    assert covered(player, screen) == []
    assert {"50", "117", "BOX"} <= set(written(player, screen))


@pytest.mark.parametrize("screen", SCREENS)
def test_a_score_does_not_run_into_its_name(screen):
    words = written(Player(4, start={"position": Start(PSION, (50, 108))}), screen)
    assert words["108"].x - words["Psion"].right >= painter_for(screen).canvas.measure(" ")


@pytest.mark.parametrize(
    ("keys", "hints"),
    [
        ("i", "Enter go on, Esc back"),
        ("n", "↑↓←→ move, Enter go on, Esc back"),
        ("s", "←→ page, Esc back"),
        ("e n", "Y start it, Esc cancel"),
        ("l", "Enter go on, ←→ more, Esc back"),
        ("h", "Enter choose it, ←→ more, Esc back"),
        ("enter " * 9, "0-9 your count, Enter claim it, Tab menu, X exit, F1 help"),
    ],
)
def test_the_key_hints_are_those_that_work(keys, hints):
    player = Player(3, counting="manual").press(keys)
    assert ", ".join(map(" ".join, player.app.hints())) == hints


@pytest.mark.parametrize("key", ["delete", "backspace"])
def test_saved_games_are_mentioned_with_no_notice_and_either_delete_key_forgets(home, key):
    for seed in (3, 4):
        Player(seed, home).press("enter enter").folder.close()
    player = Player(home=home)
    assert "G lists your 2 saved games" in player.text() and not player.state.notice
    assert "Delete" in player.press("g").text() and "Forget the game" in player.press(key).text()


def test_practice_offers_the_same_start_again():
    player = Player().press("f 1 1 5 down 1 1 8 down left enter").finish()
    assert player.press("f enter").game.start == Start(PSION, (115, 118))


def test_a_throw_that_has_been_marked_asks_for_no_more_cards():
    assert "one more" not in Player().press("d enter enter enter esc").text()


def test_a_save_of_1_0_opens_at_the_same_page_of_keys(run, tmp_path):
    save = tmp_path / "game.json"
    run("play", "--seed", 3, "--keys", "", "--save", save)
    document = json.loads(save.read_text())
    document["screen"]["windows"] = [["keys", [78]]]
    save.write_text(json.dumps(document))
    assert "This game's seed" in run("play", "--load", save, "--keys", "").stdout


@pytest.mark.parametrize(
    ("window", "keys"),
    [
        (["options", [1, 0, 2]], "o,left,down,left"),
        (["table", [1, 1, 1, 0]], "c,right,down,right"),
        (["progress", [0]], "p"),
        (["averages", []], "s,right"),
        (["series", []], "e"),
    ],
)
def test_a_save_made_in_a_form_that_has_been_merged_opens_there(run, tmp_path, window, keys):
    save = tmp_path / "game.json"
    run("play", "--seed", 3, "--keys", "", "--save", save)
    document = json.loads(save.read_text())
    document["screen"]["windows"] = [window]
    save.write_text(json.dumps(document))
    expected = run("play", "--seed", 3, "--keys", keys).stdout
    assert run("play", "--load", save, "--keys", "").stdout == expected


def test_psions_cards_stand_clear_of_its_score_on_the_series_3():
    plane = Player(3).paint("s3").picture.black
    assert not any(plane.part(Rect(201, 0, 4, 12)).rows)
    assert any(plane.part(Rect(205, 0, 9, 12)).rows)
