"""The results of finished games, and what they add up to.

A *seat* is a player's number: 0 for the person, and 1 for the computer. The computer is called
Psion. A *practice* game is one that the statistics leave out. A *series* is the games since the
player last reset the tally.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Annotated, NamedTuple

import msgspec

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import Card, names, parse_card
from psioncrib.cribbage.deals import whole_deals
from psioncrib.cribbage.rules import skunks
from psioncrib.cribbage.scoring import total
from psioncrib.game.scene import PSION, YOU
from psioncrib.game.storage.saved_game import SavedGame

_Figure = Annotated[int, msgspec.Meta(ge=0, lt=1000)]
_Seat = Annotated[int, msgspec.Meta(ge=0, le=1)]
_BySeat = tuple[_Figure, _Figure]


class Part(NamedTuple):
    """A part of a deal in which points are made, and its published mean."""

    title: str
    published: float


# The means are from Chambers's cribbage statistics. He splits pegging by dealer and pone under
# standard rules. We split it by who leads, which means the same under both rule sets.
PARTS = {
    "pegging_leading": Part("Pegging, on lead", 2.0),
    "pegging_replying": Part("Pegging, in reply", 3.5),
    "hand": Part("Hand", 8.05),
    "box": Part("Box", 4.7),
}


class BestHand(msgspec.Struct, frozen=True, gc=False):
    """The player's highest hand or box."""

    points: int
    card_names: tuple[str, ...] = msgspec.field(name="cards")  # The starter is last.

    @property
    def cards(self) -> list[Card]:
        return [parse_card(name) for name in self.card_names]

    def __post_init__(self) -> None:
        if self.points and len(self.cards) != 5:
            raise ValueError("the best hand is not of five cards")


class ByPart(msgspec.Struct, gc=False):
    """A number for each seat, for each of PARTS."""

    pegging_leading: _BySeat
    pegging_replying: _BySeat
    hand: _BySeat
    box: _BySeat


class GameResult(msgspec.Struct, frozen=True, gc=False):
    """The summary of a finished game that is stored with it."""

    finished: str  # ISO time, in UTC
    series: int
    level: str
    practice: bool
    scores: _BySeat
    best_hand: BestHand
    points: ByPart
    deals: ByPart  # The number of deals in which those points were made
    hinted: bool = False
    exercise: bool = False
    match_winner: _Seat | None = None  # Set if the game ended a match that was not practice

    @property
    def winner(self) -> int:
        return YOU if self.scores[YOU] > self.scores[PSION] else PSION

    @property
    def skunks(self) -> int:
        return skunks(min(self.scores))


def result_of(save: SavedGame, ended: datetime, series: int) -> GameResult:
    game, match = save.game(), save.match_after()
    points, deals = ({part: [0, 0] for part in PARTS} for _ in range(2))
    for dealer, pegging, hands, box in whole_deals(game):
        leader = dealer if game.rules.dealer_leads else 1 - dealer
        for part, seat, made in (
            ("pegging_leading", leader, pegging[leader]),
            ("pegging_replying", 1 - leader, pegging[1 - leader]),
            *(("hand", seat, made) for seat, made in enumerate(hands)),
            ("box", dealer, box),
        ):
            points[part][seat] += made
            deals[part][seat] += 1
    best = BestHand(0, ())
    for event in game.events:
        if isinstance(event, ev.Turned):
            starter = event.starter
        elif isinstance(event, ev.Shown) and event.seat == YOU:
            hand = BestHand(total(event.combinations), tuple(names([*event.cards, starter])))
            best = hand if hand.points > best.points else best
    return GameResult(
        finished=ended.astimezone(UTC).isoformat(timespec="microseconds"),
        series=series,
        level=save.level.value,
        practice=save.practice,
        scores=game.view(YOU).scores,
        best_hand=best,
        points=msgspec.convert(points, ByPart),
        deals=msgspec.convert(deals, ByPart),
        hinted=bool(save.hinted),
        exercise=save.exercise,
        match_winner=match.winner if match and not match.practice else None,
    )


class Record:
    """Statistics over some results, given oldest first. Practice games stay out of them.

    `undone_unfinished` is the number of unfinished games that an undo turned into practice.
    """

    def __init__(self, results: Sequence[GameResult], undone_unfinished: int = 0) -> None:
        self._undone_unfinished = undone_unfinished
        self.results = [result for result in results if not result.practice]
        self.practice = [result for result in results if result.practice]

    def series(self, number: int) -> "Record":
        return Record([result for result in self.results if result.series == number])

    def against(self, level: str) -> "Record":
        return Record([result for result in self.results if result.level == level])

    def wins(self, seat: int) -> int:
        return sum(games for (winner, _), games in self._outcomes.items() if winner == seat)

    def hinted(self) -> "Record":
        return Record([result for result in self.results if result.hinted])

    @property
    def undone(self) -> int:
        """The number of games, finished or not, that an undo turned into practice."""
        return len(self.practice) - self.exercises + self._undone_unfinished

    @property
    def exercises(self) -> int:
        """The number of finished games that began as practice."""
        return sum(result.exercise for result in self.practice)

    def matches(self, seat: int) -> int:
        """Return how many matches `seat` has won."""
        return sum(result.match_winner == seat for result in self.results)

    def skunks(self, seat: int, *, double: bool = False) -> int:
        """Return how many skunks `seat` gave. A double skunk is not also a single one."""
        return self._outcomes[seat, 2 if double else 1]

    def rows(self) -> dict[str, list[int]]:
        """Return each seat's wins and skunks, under their titles."""
        return {
            "Games won": [self.wins(seat) for seat in (YOU, PSION)],
            "Skunks": [self.skunks(seat) for seat in (YOU, PSION)],
            "Double skunks": [self.skunks(seat, double=True) for seat in (YOU, PSION)],
        }

    def average_texts(self, part: str) -> list[str]:
        means = (self.average(part, seat) for seat in (YOU, PSION))
        return ["-" if mean is None else f"{mean:.2f}" for mean in means]

    def average(self, part: str, seat: int) -> float | None:
        """Return a seat's mean points a deal in one of PARTS, or None if there were no deals."""
        points: int = sum(getattr(result.points, part)[seat] for result in self.results)
        deals: int = sum(getattr(result.deals, part)[seat] for result in self.results)
        return points / deals if deals else None

    @cached_property
    def _outcomes(self) -> Counter[tuple[int, int]]:
        """The number of games, by winner and skunks."""
        return Counter((result.winner, result.skunks) for result in self.results)

    @property
    def difference(self) -> int:
        """The player's points less Psion's."""
        return sum(result.scores[YOU] - result.scores[PSION] for result in self.results)

    @property
    def skunk_holder(self) -> int | None:
        """The seat that was skunked last."""
        return next((1 - result.winner for result in reversed(self.results) if result.skunks), None)

    @property
    def skunk_words(self) -> str:
        holder = {YOU: "You hold", PSION: "Psion holds", None: "Nobody holds"}[self.skunk_holder]
        return f"{holder} the skunk"

    @property
    def best_hand(self) -> BestHand | None:
        hands = [result.best_hand for result in self.results if result.best_hand.points]
        return max(hands, key=lambda hand: hand.points, default=None)
