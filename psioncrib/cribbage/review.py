"""Goes through a game, prices each decision against the best, and separates luck from skill.

All prices are in the reviewed player's chance of winning. That chance starts at a half, and
decisions can only lower it for whoever makes them. Whatever else moved it was luck.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from psioncrib.cribbage.cards import Card, labels
from psioncrib.cribbage.events import Count, Move, Play, Throw
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.scoring import total
from psioncrib.cribbage.strategy.search import rank_plays
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.throwing import rank_throws
from psioncrib.cribbage.view import View

Choice = tuple[Card, ...] | int  # Cards, or the count of a hand

EVEN = 0.5  # Before the cut
_SLIGHT = 0.0005, 0.25  # A loss of chance, and of points, too small to call an error


@dataclass(frozen=True)
class Decision:
    deal: int
    seat: int
    kind: str  # "throw", "play" or "count"
    held: tuple[Card, ...]
    pile: tuple[Card, ...]
    chosen: Choice
    best: Choice
    cost: float  # In the chooser's chance of winning
    points: float  # Lost on average; negative if the board called for giving some up

    @property
    def error(self) -> bool:
        return self.cost >= _SLIGHT[0] or self.points >= _SLIGHT[1]


@dataclass(frozen=True)
class Deal:
    number: int
    dealer: bool
    scores: tuple[int, int]  # At its end, the reviewed player's first
    before: float
    after: float
    errors: float
    gifts: float  # The other player's errors

    @property
    def luck(self) -> float:
        return self.after - self.before + self.errors - self.gifts


@dataclass(frozen=True)
class Review:
    deals: tuple[Deal, ...]
    decisions: tuple[Decision, ...]  # The reviewed player's, where there was a choice

    @property
    def errors(self) -> float:
        return sum(deal.errors for deal in self.deals)

    @property
    def gifts(self) -> float:
        return sum(deal.gifts for deal in self.deals)

    @property
    def luck(self) -> float:
        """The cut for first box included."""
        return self.deals[-1].after - EVEN + self.errors - self.gifts if self.deals else 0.0

    @property
    def sound(self) -> int:
        return sum(not decision.error for decision in self.decisions)

    @property
    def worst(self) -> Decision | None:
        errors = [decision for decision in self.decisions if decision.error]
        return max(errors, key=lambda decision: decision.cost, default=None)


def spell(choice: Choice) -> str:
    return str(choice) if isinstance(choice, int) else labels(choice)


def review(game: Game, seat: int = 0) -> Review:
    """A deal that is still being played is left out, since its prices could give cards away."""
    replay = Game(game.rules, game.seed)
    marks = [(_chance(replay, seat), replay.dealer, (0, 0))]
    decisions: list[Decision] = []
    for move in game.moves:
        deal = replay.deals
        decisions.extend(_price(replay, move))
        replay.apply(move)
        if replay.deals > deal or replay.phase is Phase.OVER:
            marks.append((_chance(replay, seat), replay.dealer, replay.view(seat).scores))
    deals = []
    for number, ((before, dealer, _), (after, _, scores)) in enumerate(pairwise(marks), 1):
        mine, theirs = (
            sum(one.cost for one in decisions if (one.deal, one.seat) == (number, chooser))
            for chooser in (seat, 1 - seat)
        )
        deals.append(Deal(number, dealer == seat, scores, before, after, mine, theirs))
    own = tuple(one for one in decisions if one.seat == seat and one.deal <= len(deals))
    return Review(tuple(deals), own)


def _chance(game: Game, seat: int) -> float:
    """At the start of a deal, or the end of the game."""
    if game.winner is not None:
        return float(game.winner == seat)
    return load(game.rules).board.chance(game.view(seat).scores, dealer=game.dealer == seat)


def _price(game: Game, move: Move) -> Iterator[Decision]:
    view = game.view(game.turn)
    match move:
        case Throw(cards):
            yield _price_cards(game, view, "throw", cards)
        case Play(card) if len({playable.rank for playable in view.playable}) > 1:
            yield _price_cards(game, view, "play", (card,))
        case Count(claim) if claim is not None:
            yield _price_count(game, move)


def _price_cards(game: Game, view: View, kind: str, cards: Sequence[Card]) -> Decision:
    values = rank_throws(view) if view.starter is None else rank_plays(view)
    chosen = next(value for value in values if set(value.cards) == set(cards))
    best = chosen if chosen.worth >= values[0].worth else values[0]
    return Decision(
        deal=game.deals,
        seat=game.turn,
        kind=kind,
        held=view.hand,
        pile=view.pile,
        chosen=chosen.cards,
        best=best.cards,
        cost=max(best.chance - chosen.chance, 0.0),
        points=best.points - chosen.points,
    )


def _price_count(game: Game, move: Count) -> Decision:
    """Compares the ends of two shows: with this count, and with the right one."""
    seat, (cards, _) = game.turn, game.to_show()
    made, right = (_after_show(game, count) for count in (move, Count()))
    leads = [ended.scores[seat] - ended.scores[1 - seat] for ended in (made, right)]
    return Decision(
        deal=game.deals,
        seat=seat,
        kind="count",
        held=cards,
        pile=(),
        chosen=move.claim or 0,
        best=total(game.next_count()),
        cost=max(_chance(right, seat) - _chance(made, seat), 0.0),
        points=leads[1] - leads[0],
    )


def _after_show(game: Game, count: Count) -> Game:
    ended = Game(game.rules, game.seed, [*game.moves, count])
    while ended.phase is Phase.SHOW:
        ended.apply(Count())
    return ended
