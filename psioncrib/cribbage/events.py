"""The moves that go into a game, and the events that come out. Seats are 0 and 1."""

from dataclasses import dataclass
from enum import StrEnum

from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.scoring import Combination


@dataclass(frozen=True)
class Throw:
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Play:
    card: Card


@dataclass(frozen=True)
class Count:
    """The move that counts the next hand of the show. With no `claim`, the count is right."""

    claim: int | None = None
    muggins: bool = False


@dataclass(frozen=True)
class CutAt:
    """The move that cuts by hand, for the first box or the starter. The top card is at 0."""

    place: int


Move = Throw | Play | Count | CutAt


class Source(StrEnum):
    HEELS = "heels"
    PLAY = "play"
    HAND = "hand"
    BOX = "box"
    MUGGINS = "muggins"


@dataclass(frozen=True)
class Cut:
    cards: tuple[Card, Card]
    dealer: int | None  # It is None after a tie.


@dataclass(frozen=True)
class Dealt:
    dealer: int
    hands: tuple[tuple[Card, ...], ...]


@dataclass(frozen=True)
class Thrown:
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Turned:
    starter: Card


@dataclass(frozen=True)
class Played:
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
    seat: int
    cards: tuple[Card, ...]
    box: bool
    combinations: tuple[Combination, ...]
    claim: int | None


@dataclass(frozen=True)
class Pegged:
    seat: int
    source: Source
    points: int  # All of them, even past the game hole. A hand with nothing pegs 0.
    combinations: tuple[Combination, ...] = ()


@dataclass(frozen=True)
class Won:
    seat: int


Event = Cut | Dealt | Thrown | Turned | Played | Go | Cleared | Shown | Pegged | Won
