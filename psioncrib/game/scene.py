"""What is on the screen, as data. The painters turn it into pixels or characters."""

from dataclasses import dataclass
from typing import NamedTuple

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.events import Played
from psioncrib.lcd.dialog import Dialog
from psioncrib.lcd.window import Window

YOU, PSION = 0, 1
NAMES = ("You", "Psion")
OWNERS = ("your", "Psion's")


class Pegs(NamedTuple):
    back: int = 0
    front: int = 0


class Call(NamedTuple):
    """An announcement, and a short form for when several must share the screen."""

    words: str
    brief: str


@dataclass(frozen=True)
class Table:
    box_name: str
    pegs: tuple[Pegs, ...] = (Pegs(), Pegs())  # By seat
    dealer: int | None = None
    cut: tuple[Card | None, ...] = ()  # By seat; None is face down
    hand: tuple[Card, ...] = ()  # The player's, or whichever hand is being shown
    psion_holds: int = 0
    starter: Card | None = None
    pile: tuple[Played, ...] = ()
    total: int | None = None  # Of the pile, or of the hand being shown
    tally: tuple[tuple[str, int], ...] = ()
    lit: frozenset[Card] = frozenset()
    calls: tuple[Call, ...] = ()
    prompt: str = ""
    waiting: bool = False  # For Enter
    cursor: int | None = None
    thrown: Card | None = None  # The first of two, which can still be taken back
    claim: str | None = None  # While the player counts a hand
    caption: str = ""  # Shown if the calls leave room


@dataclass(frozen=True)
class Opening:
    choices: Dialog
    note: str


@dataclass(frozen=True)
class Scene:
    base: Table | Opening
    window: Window | None
    notice: str
    deck: str
