"""The results of finished games, and what they add up to."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import Card, names, parse_cards
from psioncrib.cribbage.deals import whole_deals
from psioncrib.cribbage.rules import skunks
from psioncrib.cribbage.scoring import total
from psioncrib.game.scene import PSION, YOU
from psioncrib.game.storage import documents
from psioncrib.game.storage.saved_game import SavedGame


class Part(NamedTuple):
    title: str
    published: float


# Points a deal, from Chambers. His pegging is by dealer and pone under standard rules; we go by
# who leads, which is what matters and means the same under both rule sets.
PARTS = {
    "pegging_leading": Part("Pegging, on lead", 2.0),
    "pegging_replying": Part("Pegging, in reply", 3.5),
    "hand": Part("Hand", 8.05),
    "box": Part("Box", 4.7),
}


class BestHand(NamedTuple):
    points: int
    cards: tuple[Card, ...]  # The starter is last


@dataclass(frozen=True)
class GameResult:
    finished: str  # ISO time, in UTC
    series: int
    level: str
    practice: bool
    scores: list[int]  # By seat, as are the lists in `points` and `deals`
    best_hand: BestHand
    points: dict[str, list[int]]
    deals: dict[str, list[int]]
    hinted: bool = False
    exercise: bool = False
    match_winner: int | None = None  # If it ended a match that counts

    @property
    def winner(self) -> int:
        return YOU if self.scores[YOU] > self.scores[PSION] else PSION

    @property
    def skunks(self) -> int:
        return skunks(min(self.scores))

    def document(self) -> documents.Document:
        points, cards = self.best_hand
        return asdict(self) | {"best_hand": {"points": points, "cards": names(cards)}}


def result_of(save: SavedGame, ended: datetime, series: int) -> GameResult:
    game = save.game()
    points = {part: [0, 0] for part in PARTS}
    deals = {part: [0, 0] for part in PARTS}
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
            hand = BestHand(total(event.combinations), (*event.cards, starter))
            best = hand if hand.points > best.points else best
    finished, scores = ended.astimezone(UTC).isoformat(timespec="microseconds"), list(game.scores)
    standing = save.standing_after()
    return GameResult(
        *(finished, series, save.level.value, save.practice, scores, best, points, deals),
        hinted=bool(save.hinted),
        exercise=save.exercise,
        match_winner=standing.winner if standing and not standing.practice else None,
    )


def read_result(document: documents.Document) -> GameResult:
    result = documents.field(document, "result", dict)
    best = documents.field(result, "best_hand", dict)
    return GameResult(
        finished=documents.field(result, "finished", str),
        series=documents.field(result, "series", int),
        level=documents.field(result, "level", str),
        practice=documents.field(result, "practice", bool),
        scores=_by_seat(result, "scores"),
        best_hand=BestHand(
            documents.field(best, "points", int), parse_cards(documents.items(best, "cards", str))
        ),
        points={part: _by_seat(documents.field(result, "points", dict), part) for part in PARTS},
        deals={part: _by_seat(documents.field(result, "deals", dict), part) for part in PARTS},
        hinted=documents.field(result, "hinted", bool, False),
        exercise=documents.field(result, "exercise", bool, False),
        match_winner=documents.seat(result, "match_winner"),
    )


def _by_seat(document: documents.Document, name: str) -> list[int]:
    return list(documents.by_seat(document, name))


class Record:
    """Some games, oldest first. Practice games count for nothing."""

    def __init__(self, results: Sequence[GameResult]) -> None:
        self.results = [result for result in results if not result.practice]
        self.practice = [result for result in results if result.practice]

    def series(self, number: int) -> "Record":
        return Record([result for result in self.results if result.series == number])

    def against(self, level: str) -> "Record":
        return Record([result for result in self.results if result.level == level])

    def wins(self, seat: int) -> int:
        return sum(result.winner == seat for result in self.results)

    def hinted(self) -> "Record":
        return Record([result for result in self.results if result.hinted])

    @property
    def undone(self) -> int:
        """The practice games that began as real ones."""
        return sum(not result.exercise for result in self.practice)

    def matches(self, seat: int) -> int:
        return sum(result.match_winner == seat for result in self.results)

    def skunks(self, seat: int, *, double: bool = False) -> int:
        """Those that `seat` gave. A double skunk is not also a single one."""
        return sum(r.winner == seat and r.skunks == 1 + double for r in self.results)

    def rows(self) -> dict[str, list[int]]:
        """By seat."""
        return {
            "Games won": [self.wins(seat) for seat in (YOU, PSION)],
            "Skunks": [self.skunks(seat) for seat in (YOU, PSION)],
            "Double skunks": [self.skunks(seat, double=True) for seat in (YOU, PSION)],
        }

    def average_texts(self, part: str) -> list[str]:
        means = (self.average(part, seat) for seat in (YOU, PSION))
        return ["-" if mean is None else f"{mean:.2f}" for mean in means]

    def average(self, part: str, seat: int) -> float | None:
        deals = sum(result.deals[part][seat] for result in self.results)
        return sum(result.points[part][seat] for result in self.results) / deals if deals else None

    @property
    def difference(self) -> int:
        """The player's points less Psion's."""
        return sum(result.scores[YOU] - result.scores[PSION] for result in self.results)

    @property
    def skunk_holder(self) -> int | None:
        """Whoever was skunked last."""
        return next((1 - result.winner for result in reversed(self.results) if result.skunks), None)

    @property
    def skunk_words(self) -> str:
        holder = {YOU: "You hold", PSION: "Psion holds", None: "Nobody holds"}[self.skunk_holder]
        return f"{holder} the skunk"

    @property
    def best_hand(self) -> BestHand | None:
        hands = [result.best_hand for result in self.results if result.best_hand.points]
        return max(hands, key=lambda hand: hand.points, default=None)
