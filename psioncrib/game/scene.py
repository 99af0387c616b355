"""What is on the screen, as data. The painters turn it into pixels or characters.

The *box* is the crib, and to *throw* is to discard two cards into it. A *seat* is a player's
number. The *record* is the player's history of finished games.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.events import Played
from psioncrib.ui.dialog import Dialog
from psioncrib.ui.popup import Popup

YOU, PSION = 0, 1  # The seats of the player and of the computer
NAMES = ("You", "Psion")
OWNERS = ("your", "Psion's")
RECORD_PAGES = ("Statistics", "Averages", "Series", "Progress")


class Pegs(NamedTuple):
    """The holes that one player's two pegs stand in."""

    back: int = 0
    front: int = 0


class Announcement(NamedTuple):
    """An announcement, and a short form for when several must share the screen."""

    words: str
    brief: str


class SpreadPack(NamedTuple):
    """The pack, spread face down to be cut, and the place of the cursor in it."""

    size: int
    place: int


@dataclass(frozen=True)
class Table:
    """The cribbage table at one instant."""

    box_name: str
    pegs: tuple[Pegs, ...] = (Pegs(), Pegs())  # By seat
    dealer: int | None = None
    cut: tuple[Card | None, ...] = ()  # The cards cut, by seat. None is face down.
    hand: tuple[Card, ...] = ()  # The player's, or whichever hand is being shown
    psion_holds: int = 0
    starter: Card | None = None
    pile: tuple[Played, ...] = ()
    total: int | None = None  # The count of the pile, or of the hand being shown
    tally: tuple[tuple[str, int], ...] = ()  # The points of the hand being shown, by heading
    lit: frozenset[Card] = frozenset()  # The cards that are highlighted
    calls: tuple[Announcement, ...] = ()  # Such as "Fifteen 2"
    prompt: str = ""
    waiting: bool = False  # True if Enter goes on
    cursor: int | None = None  # An index into `hand`
    thrown: Card | None = None  # The first card of a throw, which can still be taken back
    claim: str | None = None  # The count that the player is typing
    caption: str = ""  # A remark that is shown if the calls leave room
    spread: SpreadPack | None = None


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
class OpeningScene:
    """The first screen: the icon, a dialog of ways to start, and a note."""

    choices: Dialog
    note: str


@dataclass(frozen=True)
class WalkScene:
    """One move of a finished deal, with every card face up."""

    title: str
    score_texts: Sequence[str]  # Two texts of the deal and the scores: in full, and in brief
    hands: Sequence[Sequence[Card]]  # By seat
    pile: Sequence[Played]
    box_name: str
    owner: str  # Whose box it is, for when the title has no room to say
    box: Sequence[Card]
    starter: Card
    lit: frozenset[Card]
    # The column titles of `options`, the list of possible moves. A narrow screen leaves out the
    # middle column.
    heading: Sequence[str]
    options: Sequence[Sequence[str]]
    chosen: int | None  # The row of the move that was made
    scrolled: int  # The number of rows scrolled
    chances: Sequence[float]  # The player's chance of winning after each move
    errors: frozenset[int]  # The moves that were the player's errors
    at: int  # The move on show


class Trend(NamedTuple):
    """A plot of the player's progress in one kind of decision: throwing, pegging or counting.

    A decision's *cost* is the chance of winning that it gave up, compared with the best move.
    `mean` is the mean cost over all the plotted games, and each bar is the mean over some
    consecutive games.
    """

    name: str
    mean: str
    bars: Sequence[float | None]  # The oldest first
    # The computer players Club and Expert: each one's name, and its mean cost if it had made the
    # player's decisions
    levels: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class RecordScene:
    """One page of the player's record: a table of numbers or some plots, and then some notes."""

    page: int  # An index into RECORD_PAGES
    rows: Sequence[Sequence[str]] = ()
    trends: Sequence[Trend] = ()
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class BoardScene:
    """The cribbage board and the scores, with no cards.

    It is the backdrop for the page of a hint on which the coach says how the scores stand.
    """

    table: Table


Backdrop = Table | OpeningScene | WalkScene | RecordScene | BoardScene


@dataclass(frozen=True)
class Scene:
    """Everything on the screen: a backdrop, any popup over it, and a notice in the corner."""

    base: Backdrop
    popup: Popup | None
    notice: str
    deck: str
    lowered: bool = False  # True if the cards move to the foot of the screen, clear of the popup
