"""The player's settings."""

from collections.abc import Mapping
from pathlib import Path

import msgspec

from psioncrib.cribbage.rules import Level, Rules
from psioncrib.game.paint.styles import STYLES
from psioncrib.graphics.palette import PALETTES
from psioncrib.storage import json_files
from psioncrib.ui.program import DISPLAYS

SPEEDS = {"slow": 2.2, "fast": 1.0, "instant": 0.0}  # Each pause is multiplied by one of these.
CHOICES = {
    "rules": tuple(rules.value for rules in Rules),
    "level": tuple(level.value for level in Level),
    "counting": ("automatic", "manual", "muggins"),
    "feedback": ("off", "costly", "all"),
    "pace": ("keys", "automatic"),
    "cutting": ("automatic", "manual"),
    "speed": tuple(SPEEDS),
    "machine": tuple(STYLES),  # The models of handheld for which the game has a layout
    "display": DISPLAYS,
    "deck": ("classic", "bold"),
    "background": tuple(PALETTES),
}
# These settings change what is drawn, so a saved game keeps them.
SAVED_WITH_GAME = ("counting", "machine", "deck", "background")


class Settings(msgspec.Struct, frozen=True):
    """The contents of settings.json. CHOICES lists the values that most of them may have."""

    rules: str = Rules.PSION.value
    level: str = Level.CLUB.value
    counting: str = "automatic"
    feedback: str = "off"
    pace: str = "keys"
    cutting: str = "automatic"
    speed: str = "fast"
    machine: str = CHOICES["machine"][0]
    display: str = "auto"
    deck: str = "classic"
    background: str = "green"
    terminal: str = ""  # The terminal in which `display` was chosen. Another might not draw it.
    series: int = 1  # It goes up by one each time that the player resets the tally of games.
    rom: str = ""  # The path of the ROM image that the fonts come from

    def __post_init__(self) -> None:
        for name, options in CHOICES.items():
            if getattr(self, name) not in options:
                raise ValueError(f'"{name}" is not one of {", ".join(options)}')

    def changed(self, changes: Mapping[str, str | int]) -> "Settings":
        return msgspec.convert(msgspec.structs.asdict(self) | dict(changes), Settings)


def load_settings(path: Path) -> Settings:
    return json_files.load(path, "settings", Settings)
