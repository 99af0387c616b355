from itertools import islice

import pytest

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import parse_cards
from psioncrib.cribbage.coach import hint, on_or_off
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.match import play_game
from psioncrib.cribbage.players import choose_move, make_player
from psioncrib.cribbage.review import review
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.view import View
from psioncrib.graphics.assets import SystemAssets
from psioncrib.machines import S3
from psioncrib.ui.dialog import text_room
from psioncrib.ui.pixel_canvas import PixelCanvas
from tests.cribbage.support import decisions

EXPERT, BEGINNER = (make_player(level, 0) for level in (Level.EXPERT, Level.BEGINNER))


def test_a_hint_is_the_experts_move_and_fits_the_screen():
    canvas = PixelCanvas(SystemAssets(S3))
    for game in islice(decisions(Rules.PSION, 2), 80):
        view = game.view(game.turn)
        cards, reasons = hint(view)
        assert choose_move(EXPERT, view) in (ev.Throw(cards), ev.Play(cards[0]))
        assert 0 < max(map(canvas.measure, reasons)) <= text_room(canvas)


def test_advice_on_the_board_and_the_skunk_fits_the_screen():
    canvas, said = PixelCanvas(SystemAssets(S3)), set()
    for scores in [(0, 0), (50, 117), (117, 52), (81, 117), (117, 84), (110, 112), (120, 120)]:
        for dealer in (False, True):
            view = View(Rules.STANDARD, parse_cards("TS TH 5H 5S 3S 3H"), dealer, scores)
            said.update(hint(view).reasons, on_or_off(view))
    assert any("Saves the" in line for line in said) and any("Plays for" in line for line in said)
    assert [line for line in said if canvas.measure(line) > text_room(canvas)] == []


def test_a_review_separates_luck_from_skill():
    game = play_game(Game(Rules.STANDARD, 4), [EXPERT, BEGINNER])
    expert, beginner = review(game, 0), review(game, 1)
    assert (expert.errors, expert.worst, expert.sound_decisions) == (0, None, len(expert.decisions))
    assert beginner.errors == expert.gifts > 0.05
    assert beginner.worst.cost == max(decision.cost for decision in beginner.decisions)
    assert expert.luck == pytest.approx(-beginner.luck)
    by_deal = expert.deals[0].before + sum(deal.luck + deal.gifts for deal in expert.deals)
    assert by_deal == pytest.approx(1 - game.winner)


def test_a_miscount_is_priced_once_its_deal_is_over():
    game = Game(Rules.PSION, 3)
    while game.phase is not Phase.SHOW:
        game.apply(choose_move(EXPERT, game.view(game.turn)))
    worth = sum(found.points for found in game.next_count())
    game.apply(ev.Count(0, muggins=True))
    assert not review(game).decisions
    game.apply(ev.Count())
    game.apply(ev.Count())
    worst = review(game).worst
    assert (worst.kind, worst.chosen, worst.best, worst.points) == ("count", 0, worth, 2 * worth)
    assert worst.cost > 0.02
