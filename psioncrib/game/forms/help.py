"""The original help, our keys, and the credits."""

from psioncrib import __version__
from psioncrib.game import help_module
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.widgets import GameDialog
from psioncrib.game.state import AppState
from psioncrib.ui.fields import TextLine
from psioncrib.ui.reader import Reader, message

TOPICS = 5
# Two pages on every screen, as key scripts expect.
_KEYS = (
    {
        "Choose a card": "Left, Right",
        "Choose by rank": "A 2-9 T J Q K",
        "Throw, play, go on, skip": "Enter",
        "Take back, undo": "Esc, U",
        "Menu, rules": "Tab, F1",
        "Exit (it is saved)": "X",
    },
    {
        "Hint, review, walk through": "H, R, W",
        "Train, play from any scores": "D, F",
        "New game, match, saved games": "N, M, G",
        "Statistics, series, progress": "S, E, P",
        "Play, screen, table options": "O, V, C",
        "This game's seed": "I",
    },
)


def index(state: AppState) -> Form:
    dialog = GameDialog(*help_module.help_index())
    return Form(dialog, lambda _: f"help {dialog.focus}", stays=True)


def topic(number: int, state: AppState) -> Form:
    pages = help_module.help_topics()[number]
    return Form(
        Reader(pages[0].title, [page.lines for page in pages], help_module.paragraphs(pages))
    )


def keys(state: AppState) -> Form:
    pages = [[TextLine(key, prompt=use) for use, key in page.items()] for page in _KEYS]
    paragraphs = [f"{use}: {key}" for page in _KEYS for use, key in page.items()]
    return Form(Reader("Keys", pages, paragraphs, numbered=True))


def about(state: AppState) -> Form:
    return Form(
        message(
            f"psioncrib {__version__}",
            "The help, icon and rules are those",
            "of a 1994 game for the Series 3a.",
            "The table, fonts and opponent are new.",
        )
    )
