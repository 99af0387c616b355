import random
import re
import subprocess
import sys

import pytest

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import labels, parse_card
from psioncrib.cribbage.game import Phase, Start
from psioncrib.cribbage.rules import Rules
from psioncrib.cribbage.scoring import Combination, Kind
from psioncrib.game import help_module
from psioncrib.game.forms import FORMS, HOT_KEYS
from psioncrib.game.forms.widgets import named_keys
from psioncrib.game.narration import Narrator
from psioncrib.game.paint.board import hole
from psioncrib.game.scene import YOU, Table
from psioncrib.keys import NAMES, Key
from psioncrib.ui.dialog import Dialog
from tests.game.support import SCREENS, Player, painter_for


def current(player):
    return player.table.hand[player.table.cursor].label


def test_choosing_a_card():
    player = Player(3)
    assert labels(player.table.hand) == "A♠ 2♦ 2♥ 6♦ J♥ Q♥"
    keys = ["left", "right right", "2", "2", "J", "home", "end"]
    assert [current(player.press(key)) for key in keys] == [
        "Q♥",
        "2♦",
        "2♥",
        "2♦",
        "J♥",
        "A♠",
        "Q♥",
    ]
    assert player.press("k").state.notice == "You hold no K"


def test_the_mouse_throws_cards_and_works_menus():
    player = Player(3).click("J♡").click("6♢")
    assert labels(player.game.view(YOU).discarded) == "J♥ 6♦"
    player.press("tab").click("Coach").click("Your record").click("Averages")
    assert "Pegging, on lead" in player.text()


def test_taking_back_a_throw_is_not_practice():
    player = Player(3).press("enter esc q enter j enter")
    assert labels(player.game.view(YOU).discarded) == "Q♥ J♥"
    assert not player.state.in_play.save().practice


def test_a_card_that_would_pass_31_is_refused():
    def too_high(player):
        return (
            player.state.in_play.choosing_card
            and player.table.hand[-1] not in player.game.view(YOU).playable
        )

    player = Player(2).until(too_high)
    moves, reached = len(player.game.moves), player.table.total + player.table.hand[-1].value
    assert f"would make {reached}, which is over 31" in player.press("end enter").text()
    assert len(player.game.moves) == moves


def test_undo_goes_back_a_decision_and_keeps_the_game_out_of_the_record(home):
    player = Player(3, home).press("enter enter")
    before = player.table.hand, player.table.pile, player.game.scores[:]
    player.press("enter u")
    assert (player.table.hand, player.table.pile, player.game.scores) == before
    assert "Practice: not recorded" in player.finish().text()
    assert not player.folder.record().results


def test_a_hint_moves_the_border_and_is_not_practice():
    player = Player(3)
    assert "Hint: throw 6♢ Q♡" in player.press("h").text()
    assert current(player.press("enter")) == "6♦"
    assert not player.state.in_play.save().practice


@pytest.mark.parametrize(("counting", "gains"), [("manual", [0, 0]), ("muggins", [0, 2])])
def test_counting_too_little(counting, gains):
    player = Player(3, counting=counting).until(lambda player: player.table.claim)
    before = player.game.scores[:]
    assert "holds 2, not 0" in player.press("0 enter").text()
    assert [now - then for now, then in zip(player.game.scores, before, strict=True)] == gains


def test_the_show_lights_each_combination_and_the_pegs_leapfrog():
    player = Player(3).press("enter " * 8)
    back, front = player.table.pegs[YOU]
    tables = list(player.press("enter", skip=False).beats())
    assert [(labels(sorted(t.lit)), t.calls[0].words) for t in tables if t.lit] == [
        ("2♥ 6♦ 7♣", "Fifteen 2")
    ]
    walk = list(dict.fromkeys(table.pegs[YOU] for table in tables))
    assert walk == [(back, front), (front, front + 1), (front, front + 2)]


def test_pegs_go_out_on_the_outer_row_and_back_on_the_inner():
    assert [hole(YOU, score) for score in (1, 30, 31, 60, 61, 90, 91, 120)] == [
        *[(0, 4), (29, 4), (29, 3), (0, 3)] * 2
    ]


@pytest.mark.parametrize("key", ["enter", "space", "esc", "left", "z"])
def test_any_key_skips_an_animation_and_plays_no_card(key):
    player = Player(3).press("enter enter", skip=False)
    assert player.app.pause is not None
    player.press(key, skip=False)
    assert (player.app.pause, len(player.table.hand)) == (None, 4)


def test_speeds():
    def seconds(speed):
        player = Player(3, speed=speed).press("enter enter", skip=False)
        return sum(player.app.pause for _ in player.beats())

    assert seconds("slow") > 2 * seconds("fast") > seconds("instant") == 0


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("number", range(5))
def test_the_help_has_every_word_in_order(screen, number):
    player = Player(screen=screen).press("f1" + " down" * number + " enter")
    written = [[line.body for line in page.lines] for page in help_module.help_topics()[number]]
    shown = player.app.scene().popup.pages(painter_for(screen).canvas)
    pages = [[line.body for line in page] for page in shown]
    if screen == "s3":
        letters = ["".join("".join(map("".join, text)).split()) for text in (pages, written)]
        assert letters[0] == letters[1]
    else:
        assert pages == written
    for _ in pages:
        player.paint()
        player.press("enter")
    assert "Help on Cribbage" in player.text()


@pytest.mark.parametrize("rules", ["psion", "standard"])
def test_every_score_is_announced_and_every_beat_fits(rules):
    player = Player(11, rules=rules, level="expert")
    calls = []
    while not player.state.in_play.over:
        for table in player.press("enter", skip=False).beats():
            calls += table.calls
            player.paint("s3")
        calls += player.table.calls
        for screen in SCREENS:
            player.paint(screen)
    said = " ".join({call.words for call in calls}).lower()
    scored = [one for event in player.game.events for one in getattr(event, "combinations", ())]
    assert len(scored) > 50 and all(one.name in said for one in scored)
    assert ("You win", "Psion wins")[player.game.winner] in player.text()


ROUTES = {
    **{name: key for key, name in HOT_KEYS.items() if name in FORMS},
    **{f"help {number}": "f1" + " down" * number + " enter" for number in range(5)},
    "menu": "tab",
    "forget": "g delete",
    "new series": "e n",
    "keep display": "v down k enter",
    "result": "enter",
    "problem": "g left",
    "feedback": "c right enter enter enter",
    "verdict": "d enter enter enter",
    "trained": "d enter esc",
}


@pytest.mark.parametrize("name", [name for name in FORMS if name != "averages"])
def test_every_form_can_be_reached(name, home):
    Player(4, home).press("enter enter").folder.close()
    player = Player(3, home, speed="instant", live=name == "keep display")
    if name in ("result", "review", "walk", "progress"):
        player.finish().press("esc")
    if name == "problem":
        (home / "saves" / "junk.json").write_text("junk")
    player.press(ROUTES[name])
    assert player.folder.last_saved.screen.windows[-1][0] == name
    for screen in SCREENS:
        player.paint(screen)
    if isinstance(player.dialog, Dialog):  # Each key that it names is one that it takes.
        named = [Key.named(key.lower()).code for key in named_keys(player.dialog)]
        assert named == player.dialog.exits


@pytest.mark.parametrize("seed", range(9))
def test_random_keys_never_crash_stick_or_draw_outside(seed, home):
    chooser = random.Random(seed)
    counting = ("automatic", "manual", "muggins")[seed // 3]
    extras = {"feedback": "all", "pace": "automatic", "cutting": "manual"} if seed % 2 else {}
    player = Player(home=home, screen=SCREENS[seed % 3], counting=counting, **extras)
    keys = [*NAMES, "psion+h", "ctrl+x", *HOT_KEYS, *"a25tjqk0y/é", *["enter"] * 25, "esc", "esc"]
    for _ in range(200):
        key = chooser.choice(keys)
        if chooser.random() < 0.1:
            canvas = player.paint().canvas
            spot = chooser.randrange(canvas.screen.width), chooser.randrange(canvas.screen.height)
            key = canvas.keys_at(*spot)
        player.press(key, skip=chooser.random() < 0.5)
        if player.app.pause is not None:
            player.app.tick()
        player.state.running = True
        player.paint()
    player.press("esc esc esc esc").until(lambda player: isinstance(player.table, Table))
    player.state.override({"feedback": "off"})  # Its lessons would take most of the test's time.
    # The border may have been left on a card that does not fit.
    assert player.press("home").finish().game.phase is Phase.OVER
    assert not player.folder.problems


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize(
    "keys",
    [
        "h",
        "h left",
        "enter enter h",
        "enter enter enter h",
        "result",
        "c right enter enter enter",
        "d right enter 4 enter",
        "d right right enter enter",
    ],
)
def test_a_dialog_leaves_in_sight_the_cards_that_it_is_about(screen, keys):
    player = Player(3, screen=screen)
    player.finish() if keys == "result" else player.press(keys)
    scene, painter, places = player.app.scene(), painter_for(screen), {}
    painter.card = lambda place, face, deck: places.update({face.card: place})
    painter.paint(scene)
    table, window = scene.base, player.dialog.window(painter.canvas)
    wanted = {*table.hand, *(play.card for play in table.pile), table.starter}
    corner = {"s3": 19, "s3a": 15, "text": 2}[screen]  # The height of a card's rank and suit
    assert len(wanted) > 4 and wanted == set(places)
    for place in places.values():
        assert window.bottom <= place.y <= painter.canvas.screen.bottom - corner


@pytest.mark.parametrize(
    "keys", ["psion+s", "tab s", "tab e s", "tab psion+p s", "tab psion+s", "f2 S"]
)
def test_a_hot_key_works_with_or_without_the_psion_key(keys):
    assert "All games" in Player(3).press(keys).text()


def test_the_game_offers_only_the_machines_that_it_has_a_layout_for():
    script = (
        "from psioncrib.machines import MACHINES; MACHINES['other'] = MACHINES['s3a'];"
        "from psioncrib.game.storage.settings import CHOICES; print(*CHOICES['machine'])"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"s3", b"s3a"]


def test_fifteen_and_last_card_are_one_call():
    card = parse_card("5H")
    fifteen, last = Combination(Kind.FIFTEEN, (card,), 2), Combination(Kind.LAST_CARD, (card,), 1)
    narrator = Narrator(Rules.STANDARD, Start())
    narrator.animate(
        [ev.Pegged(YOU, ev.Source.PLAY, each.points, (each,)) for each in (fifteen, last)]
    )
    assert [call.words for call in narrator.table.calls] == ["You: fifteen and last card for 3"]
    assert narrator.table.pegs[YOU] == (0, 3)


@pytest.mark.parametrize("screen", SCREENS)
def test_help_on_the_box_first_says_what_standard_rules_change(screen):
    def words(rules):
        player = Player(3, screen=screen, rules=rules).press("f1 up enter")
        pages = player.app.form.popup.pages(player.paint().canvas)
        return " ".join(line.body for page in pages for line in page)

    assert words("standard").startswith("This game has standard rules: whoever does NOT")
    assert words("standard").endswith(words("psion")) and "standard" not in words("psion")


def test_the_screen_repeats_no_key_of_the_legend_and_no_seed():
    for player in (Player(), Player(3), Player(3).finish().press("w")):
        assert not re.search("F1|F2|Seed|E: ", player.text())
    assert {"Tab", "F1"} <= dict(Player(3).app.hints()).keys()
