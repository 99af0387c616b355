import pytest

from psioncrib.ui.cell_canvas import CellCanvas
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Button, Buttons, Choice, TextLine
from tests.game.support import Player
from tests.ui.support import Unlettered, build, drawn, pixels, recorded

both_machines = pytest.mark.parametrize("machine", ["s3", "s3a"])


@both_machines
@pytest.mark.parametrize("kind", ["dialogs", "menus"])
def test_frames_highlights_and_text_are_where_the_machine_puts_them(machine, kind):
    for case, picture in recorded(f"{machine}-{kind}"):
        canvas = drawn(build(case), Unlettered(machine), case["keys"])
        assert canvas.texts == case["texts"], case
        assert pixels(canvas) == picture, case


@both_machines
def test_the_games_help_is_where_the_original_put_it(machine):
    pages = recorded(f"{machine}-help")
    assert len(pages) == {"s3": 1, "s3a": 9}[machine]
    for case, picture in pages:
        popup = Player(screen=machine).press(" ".join(case["keys"])).app.scene().popup
        canvas = drawn(popup, Unlettered(machine))
        assert (canvas.texts, pixels(canvas)) == (case["texts"], picture)


@pytest.mark.parametrize(("machine", "digits", "lines"), [("s3", 36, 6), ("s3a", 56, 8)])
def test_the_limits_are_the_machines(machine, digits, lines):
    canvas, go = Unlettered(machine), Buttons([Button("Go", 13)])
    for more in (0, 1):
        assert Dialog("", [TextLine("0" * (digits + more))]).too_wide(canvas) == more
        assert Dialog("T", [TextLine("a")] * (lines + more)).too_tall(canvas) == more
        assert Dialog("T", [*[TextLine("a")] * (lines - 3 + more), go]).too_tall(canvas) == more


@pytest.mark.parametrize("kind", ["dialogs", "menus"])
def test_in_cells_every_word_shows(kind):
    for case, _ in recorded(f"s3a-{kind}"):
        canvas = drawn(build(case), CellCanvas(), case["keys"])
        words = [text for text, _, _ in case["texts"] if text.isprintable()]
        assert all(text in canvas.cells.text() for text in words), case
        assert not canvas.shortened and not canvas.cells.clipped


def test_a_choice_is_picked_from_its_list_with_the_mouse():
    choice = Choice("Score", ["fifteen", "pair", "flush", "run"])
    dialog = Dialog("List", [Choice("Other", ["a"]), choice])
    for words in ("fifteen", "flush"):
        canvas = drawn(dialog, CellCanvas())
        row, column = divmod(canvas.cells.text().index(words), 81)
        assert not any(dialog.press(key, canvas) for key in canvas.keys_at(column, row))
    assert (choice.value, choice.listed) == (2, None)
