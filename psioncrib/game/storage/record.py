"""The results of finished games, and what they add up to."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cached_property
from operator import attrgetter, itemgetter
from typing import NamedTuple

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import Card, names, parse_card
from psioncrib.cribbage.deals import whole_deals
from psioncrib.cribbage.rules import skunks
from psioncrib.cribbage.scoring import total
from psioncrib.game.scene import PSION, YOU
from psioncrib.game.storage.saved_game import SavedGame
from psioncrib.storage import documents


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


class GameResult(NamedTuple):
    """It is kept small, since ten thousand may be read at once."""

    finished: str  # ISO time, in UTC
    series: int
    level: str
    practice: bool
    scores: Sequence[int]  # By seat
    best_hand: BestHand
    points: Sequence[int]  # By part and then by seat, as is the next
    deals: Sequence[int]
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
        by_part = {
            name: {part: [figures[_place(part, seat)] for seat in (YOU, PSION)] for part in PARTS}
            for name, figures in (("points", self.points), ("deals", self.deals))
        }
        return self._asdict() | by_part | {"best_hand": {"points": points, "cards": names(cards)}}


def _place(part: str, seat: int) -> int:
    return 2 * list(PARTS).index(part) + seat


def result_of(save: SavedGame, ended: datetime, series: int) -> GameResult:
    game = save.game()
    points, deals = [0, 0] * len(PARTS), [0, 0] * len(PARTS)
    for dealer, pegging, hands, box in whole_deals(game):
        leader = dealer if game.rules.dealer_leads else 1 - dealer
        for part, seat, made in (
            ("pegging_leading", leader, pegging[leader]),
            ("pegging_replying", 1 - leader, pegging[1 - leader]),
            *(("hand", seat, made) for seat, made in enumerate(hands)),
            ("box", dealer, box),
        ):
            points[_place(part, seat)] += made
            deals[_place(part, seat)] += 1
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
    cards = tuple(map(parse_card, documents.items(best, "cards", str)))
    return GameResult(
        finished=documents.field(result, "finished", str),
        series=documents.field(result, "series", int),
        level=documents.field(result, "level", str),
        practice=documents.field(result, "practice", bool),
        scores=documents.by_seat(result, "scores"),
        best_hand=BestHand(documents.field(best, "points", int), cards),
        points=_by_part(documents.field(result, "points", dict)),
        deals=_by_part(documents.field(result, "deals", dict)),
        hinted=documents.field(result, "hinted", bool, False),
        exercise=documents.field(result, "exercise", bool, False),
        match_winner=documents.seat(result, "match_winner"),
    )


def _by_part(document: documents.Document) -> list[int]:
    return [figure for part in PARTS for figure in documents.by_seat(document, part)]


class Record:
    """Some games, oldest first. Practice games count for nothing."""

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
        """The practice games that began as real ones, finished or not."""
        return len(self.practice) - self.exercises + self._undone_unfinished

    @property
    def exercises(self) -> int:
        """The finished games that were practice from the first."""
        return sum(result.exercise for result in self.practice)

    def matches(self, seat: int) -> int:
        return sum(result.match_winner == seat for result in self.results)

    def skunks(self, seat: int, *, double: bool = False) -> int:
        """Those that `seat` gave. A double skunk is not also a single one."""
        return self._outcomes[seat, 1 + double]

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
        figure = itemgetter(_place(part, seat))
        points, deals = (
            sum(map(figure, map(attrgetter(name), self.results))) for name in ("points", "deals")
        )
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
