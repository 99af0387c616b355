"""The popups that are only read: the original help, our keys, the credits, and file problems."""

from math import ceil

from psioncrib import __version__
from psioncrib.cribbage.rules import Rules
from psioncrib.game import help_module
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.widgets import GameDialog
from psioncrib.game.state import AppState
from psioncrib.ui.canvas import Canvas
from psioncrib.ui.fields import RefusalError, TextLine
from psioncrib.ui.reader import Reader, message

TOPICS = 5  # The number of topics in the 1994 help
# By topic title: a note on how standard rules differ, which is shown before that topic's text
_STANDARD = {
    "THE BOX": (
        "This game has standard rules: whoever does NOT",
        "have the box (the crib) plays first, and a flush in",
        "it needs all five cards. The 1994 rules say:",
    ),
}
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
    "Record: totals, series, progress": "S, E, P",
    "Options for play, screen": "O, V",
    "This game's seed": "I",
}


def index(state: AppState) -> Form:
    dialog = GameDialog(*help_module.help_index())
    return Form(dialog, lambda _: f"help {dialog.focus}", stays_open_for="enter")


def topic(number: int, state: AppState) -> Form:
    """Show a topic of the 1994 game's help. In a standard game, a note first says what differs."""
    pages = help_module.help_topics()[number]
    title, lines, paragraphs = (
        pages[0].title,
        [p.lines for p in pages],
        help_module.paragraphs(pages),
    )
    playing = state.session.in_play if state.session else state.in_play
    rules = playing.game.rules if playing else state.settings.rules
    if rules == Rules.STANDARD and title in _STANDARD:
        lines[0] = [*map(TextLine, _STANDARD[title]), *lines[0]]
        paragraphs.insert(0, " ".join(_STANDARD[title]))
    return Form(Reader(title, lines, paragraphs))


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
            "of Zooey's 1994 Series 3a game.",
            "The table, fonts and opponent are new.",
        )
    )
