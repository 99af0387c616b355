"""A window, and what accepting or cancelling it does."""

from collections.abc import Callable
from typing import NamedTuple

from psioncrib.game.desk import Desk
from psioncrib.game.settings import CHOICES
from psioncrib.lcd.lines import Choice
from psioncrib.lcd.machine import MACHINES
from psioncrib.lcd.window import Window

_TITLES = {name: machine.title for name, machine in MACHINES.items()} | {
    "half": "Half blocks",
    "manual": "By you",
    "muggins": "By you, with muggins",
}


class Form(NamedTuple):
    window: Window
    accept: Callable[[], str | None] = lambda: None  # May name the form or action that follows
    cancel: Callable[[], object] = lambda: None
    stays: bool = False  # Open, under the form that follows


def title(value: str) -> str:
    return _TITLES.get(value, value.capitalize())


class SettingLines:
    """A choice line for each of some settings."""

    def __init__(self, desk: Desk, *names: str) -> None:
        self._desk = desk
        self._lines = {
            name: Choice(
                name.capitalize(),
                tuple(map(title, CHOICES[name])),
                CHOICES[name].index(getattr(desk.settings, name)),
            )
            for name in names
        }
        self.lines = list(self._lines.values())

    def changes(self) -> dict[str, str]:
        """Only these are stored, so that a flag given for one run does not become a setting."""
        chosen = {name: CHOICES[name][line.value] for name, line in self._lines.items()}
        return {
            name: new for name, new in chosen.items() if new != getattr(self._desk.settings, name)
        }
