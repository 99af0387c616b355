"""A popup, and what accepting or cancelling it does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from psioncrib.game.state import AppState
from psioncrib.game.storage.settings import CHOICES
from psioncrib.keys import Code, Key
from psioncrib.machines import MACHINES
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.fields import Buttons, Choice, Field
from psioncrib.ui.popup import Popup

_TITLES = {name: machine.title for name, machine in MACHINES.items()} | {
    "half": "Half blocks",
    "manual": "By you",
    "muggins": "By you, with muggins",
}


class Form(NamedTuple):
    popup: Popup
    # Is given the key that closed it, and may name the form or action that follows.
    accept: Callable[[Key], str | None] = lambda _: None
    cancel: Callable[[], object] = lambda: None
    stays: bool = False  # Open, under the form that follows


def asking(title: str, fields: Sequence[Field], *buttons: tuple[str, str]) -> Dialog:
    """Enter closes every dialog of the game's, even where it is no button."""
    return Dialog(title, [*fields, Buttons(buttons)], exits=[Code.ENTER])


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
        """Only these are stored, so that a flag given for one run does not become a setting."""
        chosen = {name: CHOICES[name][line.value] for name, line in self._lines.items()}
        return {
            name: new for name, new in chosen.items() if new != getattr(self._state.settings, name)
        }
