"""The forms that are only read: the original help, our keys, the credits, and file problems."""

from math import ceil

from psioncrib import __version__
from psioncrib.game import help_module
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.widgets import GameDialog
from psioncrib.game.state import AppState
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields import RefusalError, TextLine
from psioncrib.ui.reader import Reader, message

TOPICS = 5
_KEYS = {
    "Choose a card": "Left, Right",
    "Choose by rank": "A 2-9 T J Q K",
    "Throw, play, go on, skip": "Enter",
    "Take back, undo": "Esc, U",
    "Menu, rules": "Tab, F1",
    "Exit (it is saved)": "X",
    "Hint, review, walk through": "H, R, W",
    "Train, play from any scores": "D, F",
    "New game, match, saved games": "N, M, G",
    "Statistics, series, progress": "S, E, P",
    "Play, screen, table options": "O, V, C",
    "This game's seed": "I",
}


def index(state: AppState) -> Form:
    dialog = GameDialog(*help_module.help_index())
    return Form(dialog, lambda _: f"help {dialog.focus}", stays_open=True)


def topic(number: int, state: AppState) -> Form:
    pages = help_module.help_topics()[number]
    return Form(
        Reader(pages[0].title, [page.lines for page in pages], help_module.paragraphs(pages))
    )


class _KeyList(Reader):
    """The keys in two columns, on as many pages as the screen needs."""

    def pages(self, canvas: Canvas) -> list[list[TextLine]]:
        lines = [TextLine(key, prompt=use) for use, key in _KEYS.items()]
        count = ceil(len(lines) / (canvas.metrics.dialog.most_rows - 1))
        size = ceil(len(lines) / count)
        return [lines[start : start + size] for start in range(0, len(lines), size)]


def keys(state: AppState) -> Form:
    return Form(_KeyList("Keys", [], []))


def problem(state: AppState) -> Form:
    problems = state.new_problems()
    if not problems:
        raise RefusalError("Nothing is wrong")
    return Form(message("A problem with a file", *problems))


def about(state: AppState) -> Form:
    return Form(
        message(
            f"psioncrib {__version__}",
            "The help, icon and rules are those",
            "of a 1994 game for the Series 3a.",
            "The table, fonts and opponent are new.",
        )
    )
