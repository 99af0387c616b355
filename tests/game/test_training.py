import json

import pytest

from psioncrib.cribbage.coach.advice import ranked, value_of
from psioncrib.cribbage.drills import position
from psioncrib.cribbage.game import Phase
from psioncrib.cribbage.review import review
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.scoring import score_play, total
from psioncrib.game.scene import YOU
from psioncrib.game.storage.training_log import position_name
from psioncrib.game.training import FRESH, DrillOptions
from tests.game.support import SCREENS, Player
from tests.game.test_storage import Disk, files, leave


def train(drill, home=None, seed=1, **settings):
    player = Player(home=home, **settings)
    player.state.train(DrillOptions(drill, seed=seed))
    return player


def asked(player):
    return position_name(player.state.session.in_play.save())


def answer(player, *, right):
    in_play = player.state.session.in_play
    if not in_play.choosing_card:
        claim = total(in_play.game.next_count()) if right else 27
        return player.press(" ".join([*str(claim), "enter"]))
    view = in_play.game.view(YOU, in_play.level)
    for card in ranked(view)[0 if right else -1].cards:
        while in_play.table().hand[in_play.picker.cursor] != card:
            player.press("right")
        player.press("enter")
    return player


@pytest.mark.parametrize("rules", ["psion", "standard"])
@pytest.mark.parametrize("drill", FRESH)
def test_each_answer_is_marked_and_fits(drill, rules):
    player = train(drill, rules=rules)
    for number in range(6):
        assert player.state.session.in_play.game.phase is FRESH[drill]
        player.paint("s3")
        assert ("Right" in answer(player, right=number % 2).text()) == number % 2
        player.pages("s3")
        player.paint("s3a")
        player.press("enter")
    assert "3 of 6" in player.press("esc").text()
    for screen in SCREENS:
        player.paint(screen)


def test_it_ends_after_five_minutes_but_never_in_the_middle_of_a_position():
    player = train("counting")
    player.time = 299
    assert "1 min left" in answer(player, right=True).press("enter").text()
    player.time = 301
    assert "Time is up" in player.text()
    assert "2 of 2" in answer(player, right=True).press("enter").text()
    assert "New game" in player.press("esc").text()


def test_a_miss_comes_back_until_it_is_right():
    player, order = train("counting"), []
    for number in range(13):
        order.append(asked(player))
        answer(player, right=number not in (0, 4)).press("enter")
    assert [number for number, name in enumerate(order) if name == order[0]] == [0, 4, 8]
    assert len(set(order)) == 11


def test_misses_of_two_sessions_at_once_come_back_on_another_day(home):
    first, second = train("throws", home), train("pegging", home)
    missed = {asked(first), asked(second)}
    answer(first, right=False), answer(second, right=False)
    player, seen = train("errors", home), set()
    for _ in missed:
        seen.add(asked(player))
        answer(player, right=True).press("enter")
    assert seen == missed and "2 of 2" in player.text()
    assert "no errors to put right" in Player(home=home).press("d left enter").text()


def test_a_miss_comes_back_in_the_next_session_of_the_same_run():
    player = train("throws")
    missed = asked(player)
    assert asked(answer(player, right=False).press("esc enter left enter")) == missed


def test_your_own_errors_are_asked_worst_first_and_then_no_more(home):
    game = leave(Player(3, home).finish()).game
    errors = sorted(
        (one for one in review(game, YOU, Level.CLUB).decisions if one.costly),
        key=lambda e: -e.cost,
    )
    player = train("errors", home)
    assert player.table.hand == errors[0].held
    answer(player, right=True).press("enter")
    missed = asked(player)
    answer(player, right=False)
    player, names = train("errors", home), []
    while not player.state.session.ended:
        names.append(asked(player))
        answer(player, right=True).press("enter")
    assert names[0] == missed
    assert sorted(int(name[33:]) for name in names) == sorted(one.number for one in errors[1:])


def test_training_leaves_the_game_in_hand_as_it_was(home):
    player = Player(3, home).press("enter enter")
    table = player.table
    assert "Not while training" in player.press("d enter h").text()
    assert "Not while training" in player.press("u").text()
    assert answer(player, right=False).press("esc esc").table == table


def test_a_damaged_session_is_reported_and_the_rest_still_count(home):
    for seed in (1, 2, 3):
        answer(train("counting", home, seed), right=False)
    first, _, second = sorted(files(home), key=lambda path: json.loads(path.read_text())["began"])
    first.write_text(first.read_text()[:50])
    second.write_text(second.read_text().replace('"throw ', '"toss '))
    before, player = files(home), train("errors", home)
    assert files(home) == before
    assert len(player.folder.problems) == 2
    assert "1 of 1" in answer(player.press("z esc"), right=True).press("enter").text()


def test_a_full_disk_does_not_stop_it(home, monkeypatch):
    Disk(home, monkeypatch).size = 0
    player = answer(train("counting", home), right=False)
    assert "no space left" in player.text()
    assert "0 of 1 right" in player.press("esc enter").text()


def test_the_command(run, home):
    first, again, other = (run("train", "throws", "--seed", n, "--keys", "").stdout for n in "556")
    assert "5 min left" in first and first == again != other
    keys = "enter,enter,wait:61,enter"
    assert "Again" in run("train", "throws", "--minutes", 1, "--keys", keys).stdout
    assert "Practise" in run("train", "--keys", "").stdout
    result = run("train", "errors", "--keys", "")
    assert (result.exit_code, result.stderr) == (1, "psioncrib: you have no errors to put right\n")
    assert not home.exists()


def test_a_session_file_says_what_it_is(home):
    answer(train("counting", home), right=False)
    (document,) = map(json.loads, files(home).values())
    assert (document["format"], document["version"]) == ("psioncrib training", 1)


def test_the_pegging_drill_is_never_answered_by_just_taking_the_points():
    for seed in range(6):
        view = position(Phase.PLAY, Rules.STANDARD, seed).view(YOU, Level.CLUB)
        best = ranked(view)[0]
        costly = [
            card for card in view.playable if value_of(view, [card]).chance < best.chance - 0.01
        ]
        points = {card: total(score_play((*view.pile, card))) for card in view.playable}
        assert max(points[card] for card in costly) >= points[best.cards[0]] - 1
