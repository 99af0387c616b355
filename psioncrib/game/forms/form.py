"""A popup, and what accepting or cancelling it does."""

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
    enter_decides: bool = False  # The form comes unasked, and Enter does something that matters.
    enter_continues: bool = False  # The form comes unasked, and Enter only goes on.
    hints: Hints = ()  # The key legend, if the one derived from the popup will not do

    def key_hints(self) -> Hints:
        popup = self.popup
        if self.hints or isinstance(popup, Reader):
            return self.hints or PAGING
        moving, named = True, {}
        if isinstance(popup, Dialog):
            moving, named = bool(popup.stops), named_keys(popup)
        named = named or {"Enter": "go on"}
        named.setdefault("Esc", "back")
        return [("↑↓←→", "move"), *named.items()] if moving else [*named.items()]


def title(value: str) -> str:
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
        """Return only the settings that were changed, so that a flag is never stored."""
        chosen = {name: CHOICES[name][line.value] for name, line in self._lines.items()}
        return {
            name: new for name, new in chosen.items() if new != getattr(self._state.settings, name)
        }
