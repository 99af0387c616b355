"""What each player made in each whole deal of a game."""

from collections.abc import Iterator
from typing import NamedTuple

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.game import Game
from psioncrib.cribbage.scoring import total


class DealPoints(NamedTuple):
    """The points of one deal. `box` is the points in the dealer's crib."""

    dealer: int
    pegging: list[int]  # By player (0 or 1), like `hands`. It includes the 2 for turning a jack.
    hands: list[int]
    box: int


def whole_deals(game: Game) -> Iterator[DealPoints]:
    """Yield each deal's points. Like published averages, this omits a deal that is cut short."""
    for event in game.events:
        match event:
            case ev.Dealt():
                pegging, hands = [0, 0], [0, 0]
            case ev.Pegged(seat, ev.Source.PLAY | ev.Source.HEELS, points):
                pegging[seat] += points
            case ev.Shown(seat, box=False, combinations=found):
                hands[seat] = total(found)
            case ev.Shown(seat, combinations=found):
                yield DealPoints(seat, pegging, hands, total(found))
