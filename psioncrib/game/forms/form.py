"""A form: a popup of the game, with what accepting or cancelling it does."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from psioncrib.game.forms.widgets import named_keys
from psioncrib.game.scene import Backdrop
from psioncrib.game.state import AppState
from psioncrib.game.storage.settings import CHOICES
from psioncrib.keys import Key
from psioncrib.machines import MACHINES
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Choice
from psioncrib.ui.popup import Popup
from psioncrib.ui.program import Hints
from psioncrib.ui.reader import Reader

_TITLES = {name: machine.title for name, machine in MACHINES.items()} | {
    "half": "Half blocks",
    "manual": "By you",
    "muggins": "By you, with muggins",
    "costly": "On costly errors",
    "all": "On every error",
    "keys": "Wait for Enter",
}
# The key legend of a popup with pages
PAGING = (("Enter", "go on"), ("←→", "more"), ("Esc", "back"))


class Form(NamedTuple):
    """A popup, what accepting or cancelling it does, and how the app treats it meanwhile."""

    popup: Popup
    # `accept` is given the key that closed the popup. It may return a form to follow, or the
    # name of a form or action.
    accept: Callable[[Key], "Form | str | None"] = lambda _: None
    cancel: Callable[[], object] = lambda: None
    stays_open_for: str = ""  # The key after which it stays open, under the form that follows
    shows_cards: bool = False  # The cards move down, to stay in sight under the popup.
    backdrop: Callable[[], Backdrop] | None = None  # Returns what to show in place of the table
    hot_keys: Collection[str] = ()  # The menu's hot-keys that close the form and then act
    # True if it opens unasked and Enter makes a choice, so a hasty Enter must be ignored
    enter_decides: bool = False
    enter_continues: bool = False  # True if it opens unasked and Enter only dismisses it
    hints: Hints = ()  # The key legend, if the one derived from the popup will not do

    def key_hints(self) -> Hints:
        popup = self.popup
        if self.hints or isinstance(popup, Reader):
            return self.hints or PAGING
        moving, named = True, {}
        if isinstance(popup, Dialog):
            moving, named = bool(popup.focusable_lines), named_keys(popup)
        named = named or {"Enter": "go on"}
        named.setdefault("Esc", "back")
        return [("↑↓←→", "move"), *named.items()] if moving else [*named.items()]


def title(value: str) -> str:
    """Return a setting's value as the player reads it."""
    return _TITLES.get(value, value.capitalize())


class SettingLines:
    """A choice line for each of some settings."""

    def __init__(self, state: AppState, *names: str) -> None:
        self._state = state
        self._lines = {
            name: Choice(
                name.capitalize(),
                tuple(map(title, CHOICES[name])),
                CHOICES[name].index(getattr(state.settings, name)),
            )
            for name in names
        }
        self.lines = list(self._lines.values())

    def changes(self) -> dict[str, str]:
        """Return only the settings that the player changed.

        The others may show values from this run's command line, which must not be stored.
        """
        chosen = {name: CHOICES[name][line.value] for name, line in self._lines.items()}
        return {
            name: new for name, new in chosen.items() if new != getattr(self._state.settings, name)
        }
