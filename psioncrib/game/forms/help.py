"""The original help, our keys, and the credits."""

from psioncrib import __version__
from psioncrib.game import original
from psioncrib.game.desk import Desk
from psioncrib.game.forms.form import Form
from psioncrib.lcd.dialog import Dialog
from psioncrib.lcd.lines import Text
from psioncrib.lcd.reader import Reader, message

TOPICS = 5
_KEYS = (
    {
        "Choose a card": "Left, Right",
        "Choose by rank": "A 2-9 T J Q K",
        "Throw, play, go on": "Enter",
        "Take back, back out": "Esc",
        "Menu": "F2 or Tab",
        "Rules": "F1 or ?",
        "Skip an animation": "Any key",
    },
    {
        "Hint, review": "H, R",
        "Undo": "U",
        "New game, saved games": "N, G",
        "Statistics, series": "S, E",
        "Play and screen options": "O, V",
        "This game's seed": "I",
        "Exit (the game is saved)": "X",
    },
)


def index(desk: Desk) -> Form:
    dialog = Dialog(*original.help_index())
    return Form(dialog, lambda: f"help {dialog.focus}", stays=True)


def topic(number: int, desk: Desk) -> Form:
    pages = original.help_topics()[number]
    return Form(Reader(pages[0].title, [page.lines for page in pages], original.paragraphs(pages)))


def keys(desk: Desk) -> Form:
    pages = [[Text(use, (key,)) for use, key in page.items()] for page in _KEYS]
    paragraphs = [f"{use}: {key}" for page in _KEYS for use, key in page.items()]
    return Form(Reader("Keys", pages, paragraphs, numbered=True))


def about(desk: Desk) -> Form:
    return Form(
        message(
            f"psioncrib {__version__}",
            "The help, icon and rules are those",
            "of a 1994 game for the Series 3a.",
            "The table, fonts and opponent are new.",
        )
    )
