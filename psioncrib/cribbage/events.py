"""The moves that go into a game, and the events that come out.

A *seat* is a player's number, 0 or 1. The *box* is the crib, and the *show* is the counting of the
hands after the play. Under *muggins*, a player who miscounts gives the difference to the other.
"""

from dataclasses import dataclass
from enum import StrEnum

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.scoring import Combination


@dataclass(frozen=True)
class Throw:
    """The move that puts two cards into the box."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Play:
    """The move that plays one card."""

    card: Card


@dataclass(frozen=True)
class Count:
    """The move that counts the next hand of the show.

    `claim` is the points that the player says it holds. With None, it is counted correctly.
    """

    claim: int | None = None
    muggins: bool = False


@dataclass(frozen=True)
class CutAt:
    """The move that cuts by hand, for the first box or the starter. The top card is at 0."""

    place: int


Move = Throw | Play | Count | CutAt


class Source(StrEnum):
    """What a player pegged for. Heels is a jack as starter; muggins is the other's miscount."""

    HEELS = "heels"
    PLAY = "play"
    HAND = "hand"
    BOX = "box"
    MUGGINS = "muggins"


@dataclass(frozen=True)
class Cut:
    """Each seat cut a card for the first box. The lower card deals."""

    cards: tuple[Card, Card]
    dealer: int | None  # None after a tie


@dataclass(frozen=True)
class Dealt:
    """Six cards were dealt to each player. `hands` is by seat."""

    dealer: int
    hands: tuple[tuple[Card, ...], ...]


@dataclass(frozen=True)
class Thrown:
    """A player put two cards into the box."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Turned:
    """The starter was turned up."""

    starter: Card


@dataclass(frozen=True)
class Played:
    """A player put a card on the pile."""

    seat: int
    card: Card


@dataclass(frozen=True)
class Go:
    """The player in `seat` holds cards, but cannot play one."""

    seat: int


@dataclass(frozen=True)
class Cleared:
    """The count starts again at zero."""


@dataclass(frozen=True)
class Shown:
    """A hand or the box was counted. `claim` is what the player said, or None if not asked."""

    seat: int
    cards: tuple[Card, ...]
    box: bool
    combinations: tuple[Combination, ...]
    claim: int | None


@dataclass(frozen=True)
class Pegged:
    """A player scored."""

    seat: int
    source: Source
    points: int  # The full score, even past the game hole. An empty hand pegs 0.
    combinations: tuple[Combination, ...] = ()


@dataclass(frozen=True)
class Won:
    """A player reached the game hole."""

    seat: int


Event = Cut | Dealt | Thrown | Turned | Played | Go | Cleared | Shown | Pegged | Won
