"""What is on the screen, as data. The painters turn it into pixels or characters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.events import Played
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.popup import Popup

YOU, PSION = 0, 1
NAMES = ("You", "Psion")
OWNERS = ("your", "Psion's")


class Pegs(NamedTuple):
    back: int = 0
    front: int = 0


class Announcement(NamedTuple):
    """An announcement, and a short form for when several must share the screen."""

    words: str
    brief: str


class Spread(NamedTuple):
    """The pack, face down, to be cut."""

    size: int
    place: int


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
    calls: tuple[Announcement, ...] = ()
    prompt: str = ""
    waiting: bool = False  # For Enter
    cursor: int | None = None
    thrown: Card | None = None  # The first of two, which can still be taken back
    claim: str | None = None  # While the player counts a hand
    caption: str = ""  # Shown if the calls leave room
    spread: Spread | None = None


class TableChanges(TypedDict, total=False):
    """The parts of a `Table` that events change."""

    pegs: tuple[Pegs, ...]
    dealer: int | None
    cut: tuple[Card | None, ...]
    hand: tuple[Card, ...]
    psion_holds: int
    starter: Card | None
    pile: tuple[Played, ...]
    total: int | None
    tally: tuple[tuple[str, int], ...]
    lit: frozenset[Card]
    calls: tuple[Announcement, ...]
    prompt: str
    waiting: bool


@dataclass(frozen=True)
class Opening:
    choices: Dialog
    note: str


@dataclass(frozen=True)
class OpenTable:
    """One move of a finished deal, with every card face up."""

    title: str
    boards: Sequence[str]  # The deal and the scores, in full and then in brief
    note: str  # After the pile, if there is room
    rows: Sequence[tuple[str, Sequence[Card]]]  # Each hand, the box and the pile, by name
    starter: Card
    lit: frozenset[Card]
    heading: Sequence[str]  # Of the list. The middle column is left out on a narrow screen.
    options: Sequence[Sequence[str]]
    chosen: int | None
    scrolled: int  # Rows
    chances: Sequence[float]  # After each move
    errors: frozenset[int]
    at: int


class Trend(NamedTuple):
    name: str
    mean: str
    bars: Sequence[float | None]  # The oldest first


@dataclass(frozen=True)
class Trends:
    span: str
    others: bool  # There are other spans to turn to.
    trends: Sequence[Trend]
    note: str


Backdrop = Table | Opening | OpenTable | Trends


@dataclass(frozen=True)
class Scene:
    base: Backdrop
    popup: Popup | None
    notice: str
    deck: str
    lowered: bool = False  # The cards are at the foot of the screen, clear of the popup.
