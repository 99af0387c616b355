"""The menu, and the forms and actions that keys lead to, by name.

A *form* is a popup, with what accepting or cancelling it does. An *action* happens at once, with no
popup. Saved games store the names of open forms, so a name must not change.
"""

from collections.abc import Callable
from functools import partial

from psioncrib.game.forms import (
    coach,
    games,
    help,
    options,
    record,
    saved,
    starts,
    train,
    walk,
)
from psioncrib.game.forms.form import Form
from psioncrib.game.forms.widgets import GameMenu
from psioncrib.game.state import AppState
from psioncrib.ui.menu import MenuCard, Option

# Each option is its text, its hot-key, and the form or action that it leads to.
MENU = {
    "Game": (
        ("New game", "n", "new"),
        ("Match", "m", "match"),
        ("Saved games", "g", "saved"),
        ("This game", "i", "info"),
        ("Undo", "u", "undo"),
        ("Exit", "x", "exit"),
    ),
    "Coach": (
        ("Hint", "h", "hint"),
        ("Review", "r", "review"),
        ("Walk through", "w", "walk"),
        ("Train", "d", "train"),
        ("From scores", "f", "position"),
        ("Your record", "s", "stats"),
    ),
    "Options": (("Play", "o", "options"), ("Screen", "v", "screen")),
    "Help": (("Rules", "?", "help"), ("Keys", "l", "keys"), ("About", "b", "about")),
}
# These hot-keys go straight to a page or line of one of the menu's forms.
_SHORT_CUTS = {"e": "series", "p": "progress", "c": "table"}
HOT_KEYS = {key: name for card in MENU.values() for _, key, name in card} | _SHORT_CUTS


def _menu(state: AppState) -> Form:
    menu = GameMenu(
        [
            MenuCard(title, tuple(Option(text, key) for text, key, _ in card))
            for title, card in MENU.items()
        ]
    )
    return Form(menu, lambda _: HOT_KEYS[menu.chosen.key], hot_keys=_SHORT_CUTS)


def _result(state: AppState) -> Form:
    return games.result(state)._replace(hot_keys=HOT_KEYS)


# A save may name any of these, to be reopened. So making one must never make a move or lose a
# game. Reopening a hint does record that the player has had one.
FORMS: dict[str, Callable[[AppState], Form]] = {
    "menu": _menu,
    "new": games.new,
    "saved": saved.choose,
    "forget": saved.forget,
    "info": games.info,
    "result": _result,
    "problem": help.problem,
    "hint": coach.hint,
    "review": coach.review,
    "feedback": coach.feedback,
    "walk": walk.walk,
    "train": train.choose,
    "verdict": train.verdict,
    "trained": train.training_summary,
    "position": starts.position,
    "match": starts.match,
    "table": partial(options.play, first="feedback"),
    "stats": partial(record.record, "Statistics"),
    "averages": partial(record.record, "Averages"),
    "series": partial(record.record, "Series"),
    "progress": partial(record.record, "Progress"),
    "new series": record.new_series,
    "options": options.play,
    "screen": options.screen,
    "keep display": options.keep_display,
    "help": help.index,
    **{f"help {number}": partial(help.topic, number) for number in range(help.TOPICS)},
    "keys": help.keys,
    "about": help.about,
}
ACTIONS: dict[str, Callable[[AppState], None]] = {
    "undo": AppState.undo,
    "exit": AppState.exit,
}
