import json
import re
from functools import cache

import pytest

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import labels
from psioncrib.cribbage.coach import on_or_off
from psioncrib.cribbage.game import Start
from psioncrib.cribbage.review import review
from psioncrib.cribbage.strategy.throwing import rank_throws
from psioncrib.cribbage.walk import walk_steps
from psioncrib.game.figures import signed
from psioncrib.game.scene import PSION, YOU
from tests.game.support import SCREENS, Player
from tests.game.test_storage import leave

SOLID = str.maketrans("♡♢", "♥♦")


def pages(player, screens=SCREENS):
    """The text of each page of a hint, which must fit every screen."""
    found = []
    for _ in range(player.app.form.popup.count):
        for screen in screens:
            player.paint(screen)
        found.append(player.text().translate(SOLID))
        player.press("right")
    return found


def test_a_hint_has_the_board_and_all_15_throws():
    player = Player(3).press("h")
    view, (_, board, *rest) = player.game.view(YOU), pages(player)
    assert all(line in board for line in on_or_off(view))
    rows = re.findall(r"\d+\. (\S+ \S+) .* ([\d.]+%)", "\n".join(rest))
    assert rows == [(labels(throw.cards), f"{throw.chance:.1%}") for throw in rank_throws(view)]
    assert "You 0, Psion 0" in player.click("More").text()
    assert player.press("enter").table.cursor == 3


def test_a_hint_lights_its_cards_and_the_border_goes_to_both():
    player = Player(3).press("h")
    assert labels(sorted(player.table.lit)) == "6♦ Q♥"
    assert labels(player.press("enter enter enter").game.view(YOU).discarded) == "6♦ Q♥"


def test_where_only_the_skunk_is_at_stake_a_hint_lists_that():
    player = Player(4, start={"position": Start(PSION, (81, 117))}).press("h")
    _, _, *lists = pages(player)
    skunks = [f"{throw.skunks:+.0%}" for throw in rank_throws(player.game.view(YOU))]
    assert "Skunk" in lists[0] and re.findall(r"-\d+%", "".join(lists)) == skunks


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
    assert told == [one.number for one in review(player.game).decisions if getattr(one, test)]


@cache
def whole_game():
    return Player(3).finish().game


def test_the_walk_has_every_move_and_ends_where_the_review_does():
    game = whole_game()
    found, summary = list(walk_steps(game)), review(game)
    assert [moment.move for moment in found] == game.moves
    ends = {moment.deal: moment.chance for moment in found}
    assert list(ends.values()) == [deal.after for deal in summary.deals]
    for shown, moment in zip(
        (event for event in game.events if isinstance(event, ev.Shown)),
        (moment for moment in found if isinstance(moment.move, ev.Count)),
        strict=True,
    ):
        assert shown.cards == (moment.box if shown.box else moment.hands[shown.seat])


def test_every_step_of_the_walk_fits_every_screen():
    player = Player(3).finish().press("w")
    for number in range(len(player.game.moves)):
        assert player.table.at == number
        player.paint("s3"), player.paint(SCREENS[1 + number % 2])
        player.press("right")


def test_the_one_column_that_the_series_3_shows_tells_an_error_from_the_best():
    player, titles = Player(3).finish().press("w"), set()
    for _ in range(25):
        table = player.press("e").table
        titles.add(table.heading[-1])
        assert table.options[table.chosen][-1] not in ("0.0%", "0.0", table.options[0][-1])
    assert titles == {"Win", "Skunk", "Points"}


def test_the_walk_goes_to_errors_deals_and_clicks():
    player = Player(3).finish().press("r w")
    errors = [one.number for one in review(player.game).decisions if one.error]
    assert [player.press("e").table.at for _ in errors] == [*errors[1:], errors[0]]
    assert "Deal 3," in player.press("pagedown pagedown").text()
    assert "Deal 2," in player.press("pageup").text()
    canvas = player.paint("text").canvas
    assert player.press(canvas.keys_at(50, 16)).table.at == len(player.game.moves) - 1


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
    moves, (_, held) = player.game.moves[: player.table.at], player.table.rows[1]
    player.click("R: retry")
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
