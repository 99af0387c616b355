"""The player's settings."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from psioncrib.cribbage.rules import Level, Rules
from psioncrib.graphics.palette import PALETTES
from psioncrib.machines import MACHINES
from psioncrib.storage import documents
from psioncrib.ui.program import DISPLAYS

SPEEDS = {"slow": 2.2, "fast": 1.0, "instant": 0.0}  # What each pause is multiplied by
CHOICES = {
    "rules": tuple(rules.value for rules in Rules),
    "level": tuple(level.value for level in Level),
    "counting": ("automatic", "manual", "muggins"),
    "feedback": ("off", "costly", "all"),
    "pace": ("keys", "automatic"),
    "cutting": ("automatic", "manual"),
    "speed": tuple(SPEEDS),
    "machine": tuple(MACHINES),
    "display": DISPLAYS,
    "deck": ("classic", "bold"),
    "background": tuple(PALETTES),
}
# These shape the frame, so a saved game keeps them.
LOOKS = ("counting", "machine", "deck", "background")


@dataclass(frozen=True)
class Settings:
    rules: str = Rules.PSION.value
    level: str = Level.CLUB.value
    counting: str = "automatic"
    feedback: str = "off"
    pace: str = "keys"
    cutting: str = "automatic"
    speed: str = "fast"
    machine: str = "s3"
    display: str = "auto"
    deck: str = "classic"
    background: str = "green"
    terminal: str = ""  # Where `display` was chosen: in another terminal it might draw nothing
    series: int = 1
    rom: str = ""  # The image that the fonts come from

    def changed(self, changes: Mapping[str, str | int]) -> "Settings":
        return read_settings(asdict(self) | dict(changes))


def read_choices(document: documents.Document) -> dict[str, str]:
    return {
        name: documents.choice(document, name, CHOICES[name]) for name in document.keys() & CHOICES
    }


def read_settings(document: documents.Document) -> Settings:
    return Settings(
        **read_choices(document),
        terminal=documents.field(document, "terminal", str, ""),
        series=documents.field(document, "series", int, 1),
        rom=documents.field(document, "rom", str, ""),
    )
