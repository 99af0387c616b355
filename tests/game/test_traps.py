import json

import pytest

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.game import Phase
from psioncrib.game.program import GameScreen
from psioncrib.game.scene import YOU
from tests.game.support import SCREENS, Player, painter_for
from tests.game.test_storage import stats


def wait(player, seconds):
    """Lets the game run as it would at a terminal."""
    end, app = player.time + seconds, player.app
    while (due := app.auto_advance_delay if app.pause is None else app.pause) is not None:
        if player.time + due > end:
            break
        player.time += due
        app.tick()
    player.time = end
    return player


def tap(player, times, gap, keys="enter"):
    for _ in range(times):
        wait(player.press(keys, skip=False), gap)
    return player


def live_from(condition, **settings):
    player = Player(3, live=True, **settings)
    while not condition(player):
        wait(player.press("z enter"), 5)
    return player


def at_the_show(player):
    return player.table.prompt == "Now for the show"


@pytest.mark.parametrize("speed", ["slow", "fast", "instant"])
@pytest.mark.parametrize("gap", [0.03, 0.35, 0.7, 1.1])
def test_enter_through_the_show_throws_nothing(gap, speed):
    player = tap(live_from(at_the_show, speed=speed), 20, gap)
    assert (player.game.deals, len(player.table.hand), player.table.thrown) == (2, 6, None)
    assert "Too soon" in player.text()
    assert wait(player, 2).press("enter enter").game.view(YOU).discarded


def test_choosing_a_card_needs_no_pause():
    player = tap(live_from(at_the_show), 12, 0.35).press("right enter enter")
    assert player.game.view(YOU).discarded


def test_clicks_through_the_show_throw_nothing():
    player = live_from(at_the_show)
    screen = GameScreen(player.app, text=True)
    for _ in range(20):
        screen.cells()
        tap(player, 1, 0.35, screen.keys_at(25, 12))
    assert (player.game.deals, len(player.table.hand), player.table.thrown) == (2, 6, None)


def test_a_key_meant_to_skip_an_animation_that_has_just_ended_plays_no_card():
    player = Player(3, live=True).press("enter enter", skip=False)
    while player.app.pause is not None:
        player.app.tick()
    assert len(wait(player, 0.1).press("enter").table.hand) == 4
    assert len(wait(player, 1).press("enter").table.hand) == 3


def test_enter_through_the_last_show_leaves_the_result_up():
    last = len(Player(3).finish().game.moves)
    player = tap(live_from(lambda player: len(player.game.moves) >= last - 1), 20, 0.35)
    assert "Psion wins, 121 to 80" in player.text()


def counting(**settings):
    return Player(3, **settings).until(lambda player: player.table.claim)


def test_nineteen_means_nothing():
    player = counting(counting="muggins")
    yours, psions = player.game.scores
    assert "Nineteen means nothing" in player.press("1 9").text()
    assert "holds 2, not 0" in player.press("enter").text()
    assert player.game.scores == [yours, psions + 2]


def test_muggins_warns_before_enter_alone_counts_the_hand():
    player = live_from(lambda player: player.table.claim, counting="muggins")
    moves = len(player.game.moves)
    assert "Muggins! Enter again" in player.press("enter").text()
    assert len(player.game.moves) == moves
    assert player.press("enter").game.moves[moves] == ev.Count()
    assert player.state.in_play.save().hinted == (moves,)


def test_a_script_gets_the_same_muggins_warning():
    player = counting(counting="muggins")
    assert "Enter alone is taken as a hint" in player.text()
    assert "Muggins! Enter again" in player.press("enter").text()
    assert player.press("enter").state.in_play.save().hinted
    assert not counting(counting="manual").press("enter").state.in_play.save().hinted


def test_hinted_and_undone_games_are_counted(home, run):
    Player(3, home).press("h esc enter enter x").folder.close()
    assert "(-41), hinted" in Player(home=home).press("enter").finish().text()
    Player(3, home).press("enter enter u").finish()
    player = Player(3, home).finish().press("u").finish()
    found = stats(run)
    assert (found["games"], found["hinted"]["games"]) == (2, 1)
    assert found["practice"] == {"games": 2, "undone": 1}
    assert "Hinted 1, left as practice 1" in player.press("s").text()
    assert "Hinted: 1 game. Not counted: 1 left as practice" in run("stats").stdout


def test_a_game_that_is_undone_and_then_left_is_counted(home, run):
    Player(3, home).finish().press("w r n enter").folder.close()  # A retry is no undo.
    player = Player(4, home).press("enter enter u n enter")
    assert "left as practice 1" in player.press("s").text()
    assert stats(run)["practice"] == {"games": 1, "undone": 1}


@pytest.mark.parametrize("screen", SCREENS)
def test_psions_lead_lies_well_clear_of_the_hand(screen):
    player, painter, places = Player(3).press("enter enter"), painter_for(screen), {}
    painter.card = lambda place, face, deck: places.update({face.card: place})
    painter.paint(player.app.scene())
    last, lead = places[player.table.hand[-1]], places[player.table.pile[0].card]
    assert lead.x - last.right >= last.width


def test_a_counting_error_is_listed_with_its_starter(run, tmp_path):
    save = tmp_path / "game.json"
    run("play", "--seed", 3, "--counting", "manual", "--keys", "enter*9,0,enter*5", "--save", save)
    assert "Count 2♥ 6♦ J♥ Q♥ with 7♣" in run("review", save).stdout
    assert json.loads(run("review", save, "--json").stdout)["decisions"][-1]["starter"] == "7C"


@pytest.mark.parametrize(("key", "words"), [("e", "This series"), ("s", "Statistics")])
def test_hot_keys_work_on_the_result(key, words):
    assert words in Player(3).finish().press(key).text()


@pytest.mark.parametrize("speed", ["fast", "instant"])
def test_at_an_automatic_pace_only_real_choices_take_a_key(speed):
    player, asked = Player(3, pace="automatic", speed=speed), 0
    while not wait(player, 60).state.in_play.over:
        view = player.game.view(YOU)
        assert player.game.phase is Phase.THROW or len({c.rank for c in view.playable}) > 1
        asked += 1
        player.press("enter", skip=False)
    assert player.game.scores == [80, 121] and asked < 45


def test_an_automatic_pace_leaves_each_count_up_to_be_read():
    player = Player(3, speed="instant").until(lambda player: "scores" in player.text())
    player.state.override({"pace": "automatic"})
    shown = player.text()
    assert wait(player, 1).text() == shown != wait(player, 2).text()


def test_undo_goes_back_past_cards_that_played_themselves():
    player = Player(3, pace="automatic").press("enter enter")
    before = player.table.hand
    wait(player.press("enter"), 1)
    assert len(player.table.hand) == 2
    assert player.press("u").table.hand == before


@pytest.mark.parametrize("live", [False, True])
def test_up_from_the_top_of_a_menu_goes_to_its_last_option(live):
    assert "Background" in Player(3, live=live).press("tab left left up enter").text()
