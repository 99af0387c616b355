import json
import re
from dataclasses import replace
from functools import cache

import pytest

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import labels, parse_cards
from psioncrib.cribbage.coach.advice import analysis_of, ranked
from psioncrib.cribbage.coach.board import board_advice
from psioncrib.cribbage.game import Start
from psioncrib.cribbage.review import review
from psioncrib.cribbage.rules import Level
from psioncrib.cribbage.walk import walk_steps
from psioncrib.game.figures import signed
from psioncrib.game.scene import PSION, YOU, BoardScene, Scene
from tests.game.support import SCREENS, Player, painter_for
from tests.game.test_storage import leave

SOLID = str.maketrans("♡♢", "♥♦")


def pages(player):
    """The text of each page of a hint, which must fit every screen."""
    return [[page.translate(SOLID) for page in player.pages(screen)] for screen in SCREENS][-1]


def test_a_hint_has_the_board_all_15_throws_and_each_starter():
    player = Player(3).press("h")
    view, (first, board, *rest) = player.game.view(YOU, Level.CLUB), pages(player)
    assert "against Club" in first
    assert all(reason.text in board for reason in board_advice(analysis_of(view)))
    rows = re.findall(r"\d+\. (\S+ \S+) .* ([\d.]+%)", "\n".join(rest))
    assert rows == [(labels(throw.cards), f"{throw.chance:.1%}") for throw in ranked(view)]
    # The kept A 2 2 J, with a 2 turned up, is three of a kind and 2 + 2 + A + J three ways.
    assert re.search(r"6♦ Q♥: hand +\d+ +12 ", "".join(rest))
    assert "The board" in player.click("More").text()
    assert player.press("enter").table.cursor == 3


@pytest.mark.parametrize("screen", SCREENS)
def test_advice_about_the_board_leaves_the_board_in_sight(screen):
    player = Player(4, screen=screen, start={"position": Start(PSION, (112, 110))}).press("h")
    while not isinstance(player.table, BoardScene):
        player.press("right")
    window = player.dialog.window(painter_for(screen).canvas)
    assert window.y >= {"s3": 23, "s3a": 46, "text": 7}[screen]  # The foot of the board
    assert "You need 9" in player.text()


@pytest.mark.parametrize("level", Level)
def test_the_coach_assumes_the_level_at_the_table_and_names_it(level):
    player = Player(3, level=level.value).press("h")
    chance = ranked(player.game.view(YOU, level))[0].chance
    assert f"Wins {chance:.1%} against {level.capitalize()}" in player.text()


def test_feedback_one_hole_from_home_says_what_you_need():
    start = {"position": Start(YOU, (120, 107))}
    text = Player(8, start=start, feedback="all").press("enter enter").text()
    assert re.search(r"You need 1: you peg out \d+% of the time", text)


def test_a_hint_lights_its_cards_and_the_border_goes_to_both():
    player = Player(3).press("h")
    assert labels(sorted(player.table.lit)) == "6♦ Q♥"
    assert labels(player.press("enter enter enter").game.view(YOU).discarded) == "6♦ Q♥"


def test_where_only_the_skunk_is_at_stake_a_hint_lists_that_in_order():
    player = Player(4, start={"position": Start(PSION, (81, 117))}).press("h")
    lists = "".join(page for page in pages(player) if "Skunk" in page)
    skunks = [int(figure) for figure in re.findall(r"0\.0% +(-\d+)%", lists)]
    assert len(skunks) == 15 and skunks == sorted(skunks, reverse=True) != sorted(skunks)


@pytest.mark.parametrize(
    ("figure", "text"), [(-0.0004, "0.0%"), (0.0004, "0.0%"), (-0.001, "-0.1%"), (1, "+100.0%")]
)
def test_nothing_has_no_sign(figure, text):
    assert signed(figure) == text


def test_feedback_comes_before_psion_moves_and_is_no_hint():
    player = Player(3, feedback="costly", speed="instant").press("enter enter")
    assert "Better: 6♦ Q♥, not A♠ 2♦" in pages(player)[0]
    assert len(player.game.moves) == 1 and player.table.starter is None
    assert labels(sorted(player.table.lit)) == "6♦ Q♥" and len(player.table.hand) == 6
    assert len(player.press("enter").table.hand) == 4
    assert not player.state.in_play.save().hinted


def test_feedback_is_silent_on_a_good_move_and_offers_undo_on_a_bad_one():
    assert not Player(3, feedback="all").press("6 enter q enter").app.form
    player = Player(3, feedback="all").press("enter enter u")
    assert not player.game.moves and player.state.in_play.save().practice


@pytest.mark.parametrize(("setting", "test"), [("all", "error"), ("costly", "costly")])
def test_feedback_is_given_on_just_the_errors_that_review_finds(setting, test):
    player, told = Player(3, feedback=setting), []
    while not player.state.in_play.over:
        if player.press("enter").app.form and not player.state.in_play.over:
            told.append(len(player.game.moves) - 1)
            player.paint("s3")
    assert told == [
        one.number for one in review(player.game, YOU, Level.CLUB).decisions if getattr(one, test)
    ]


@cache
def whole_game():
    return Player(3).finish().game


def test_the_walk_has_every_move_and_ends_where_the_review_does():
    game = whole_game()
    found, summary = list(walk_steps(game, Level.CLUB)), review(game, YOU, Level.CLUB)
    assert [moment.move for moment in found] == game.moves
    ends = {moment.deal: moment.chance for moment in found}
    assert list(ends.values()) == [deal.after for deal in summary.deals]
    for shown, moment in zip(
        (event for event in game.events if isinstance(event, ev.Shown)),
        (moment for moment in found if isinstance(moment.move, ev.Count)),
        strict=True,
    ):
        assert shown.cards == (moment.box if shown.box else moment.hands[shown.seat])


@pytest.mark.parametrize(("seed", "rules"), [(3, "psion"), (21, "standard")])
def test_every_step_of_the_walk_and_its_reasons_fit_every_screen(seed, rules):
    player = Player(seed, rules=rules, counting="muggins").until(lambda player: player.table.claim)
    player.press("2 9 enter").finish().press("w")
    for number in range(len(player.game.moves)):
        assert player.table.at == number
        player.paint("s3")
        if number % 4 < 2:
            player.paint(SCREENS[1 + number % 2])
        if number % 9 == 0 and "No choice" not in player.text() and "count" not in player.text():
            player.press("h").pages(SCREENS[number // 9 % 3])
            player.press("esc")
        player.press("right")


def test_the_fullest_hands_and_the_longest_pile_fit_the_walk():
    player = Player(3).finish().press("w")
    tens, low = parse_cards("TC TD TH TS QD KH"), parse_cards("TC AD AH 2C 2D 3S 3H")
    pile = [ev.Played(number % 2, card) for number, card in enumerate(low)]
    scene = replace(player.table, hands=[tens, tens], box=tens[:4], starter=tens[0], pile=pile)
    boards = ["Deal 10, Psion's crib: you 100, Psion 100", "Deal 10: 100-100"]
    scene = replace(scene, title="Psion throws 10♣ 10♠: a slip", score_texts=boards)
    player.app.scene = lambda: Scene(scene, None, "", "classic")
    for screen in SCREENS:
        player.paint(screen)


def test_h_in_the_walk_explains_either_players_move_and_goes_back():
    player = Player(3).finish().press("w")
    assert "Better: 6♦ Q♥, not A♠ 2♦" in player.press("h").text().translate(SOLID)
    assert "As Psion:" in player.press("esc right h").text()
    assert player.press("enter").table.at == 1
    assert player.press("end h").state.notice == "There was no card to choose"


def test_the_walk_says_whose_chance_it_is_and_who_laid_each_card():
    player = Player(3).finish().press("w")
    assert player.table.heading[-1] == "You win"
    assert player.press("right").table.heading[-1] == "He wins"
    lines = player.press("right " * 4).text().translate(SOLID).splitlines()
    assert [line.split()[1:3] for line in lines if " laid " in line] == [["Q♦", "Q♣"], ["2♥"]]


def test_the_walks_last_column_is_in_order_and_a_small_difference_is_no_slip():
    player, titles = Player(3).finish().press("w"), set()
    for _ in player.game.moves:
        table = player.table
        if table.chosen is not None:
            titles.add(table.heading[-1])
            figures = [float(row[-1].rstrip("%")) for row in table.options]
            assert figures == sorted(figures, reverse=True)
            if "win" in table.heading[-1] and table.heading[1] != "Skunk":
                gap = figures[0] - figures[table.chosen]
                erred = table.title.endswith(("slip", "costly"))
                assert gap > 0.15 if erred else gap < 0.45
                assert (table.at in table.errors) == (erred and table.title.startswith("You"))
        player.press("right")
    assert titles == {"You win", "He wins", "Skunk", "Points"}


def test_the_walk_goes_to_errors_deals_and_clicks():
    player = Player(3).finish().press("r w")
    errors = [one.number for one in review(player.game, YOU, Level.CLUB).decisions if one.error]
    assert [player.press("e").table.at for _ in errors] == [*errors[1:], errors[0]]
    assert "Deal 3," in player.press("pagedown pagedown").text()
    assert "Deal 2," in player.press("pageup").text()
    canvas = player.paint("text").canvas
    assert player.press(canvas.keys_at(48, 16)).table.at == len(player.game.moves) - 1


def test_the_series_3_scrolls_through_every_choice():
    player, seen = Player(3, screen="s3").finish().press("w"), set()
    for _ in range(15):
        painter = player.paint()
        painter.canvas.label = lambda area, text, *_, **__: seen.add(text) or area
        painter.paint(player.app.scene())
        player.press("down")
    assert {row[0] for row in player.table.options} <= seen
    assert player.press("up").table.scrolled == 9


def test_the_walk_never_shows_the_deal_in_hand():
    assert Player(3).press("enter enter w").state.notice == "Finish a deal first"
    player = Player(3).until(lambda player: player.game.deals == 3).press("enter enter enter w")
    assert "Deal 2," in player.text() and "Deal 2," in player.press("end").text()


def test_retry_starts_a_practice_game_there_and_leaves_the_record(home):
    player = Player(3, home).finish().press("w pagedown pagedown")
    moves, held = player.game.moves[: player.table.at], player.table.hands[YOU]
    player.press("r")
    assert (player.game.moves, player.table.hand) == (moves, held)
    record = player.finish().folder.record()
    assert (len(record.results), len(record.practice), record.undone) == (1, 1, 0)


def test_retry_in_an_unfinished_game_keeps_it_but_marks_it(home):
    player = Player(3, home).until(lambda player: player.game.deals == 2)
    first = player.state.in_play.save()
    kept = json.loads(player.press("w r").folder.save_path(first.id).read_text())
    assert len(kept["moves"]) == len(first.moves) and kept["hinted"]


@pytest.mark.parametrize("seed", [None, 5])
@pytest.mark.parametrize(("key", "words"), [("w", "You throw A♠ 2♢"), ("r", "Deal 1, throw A♠ 2♢")])
def test_with_no_finished_deal_the_last_finished_game_is_taken(home, seed, key, words):
    leave(Player(3, home).finish())
    text = Player(seed, home).press(key).text()
    assert words in text and "Your last finished game" in text
