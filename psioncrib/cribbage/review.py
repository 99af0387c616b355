"""Analyses each decision of a game against the best, and separates luck from skill.

All costs are in the reviewed player's chance of winning. From level scores it starts at a half, and
decisions can only lower it for whoever makes them. Whatever else moved it was luck.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from psioncrib.cribbage.cards import Card, labels
from psioncrib.cribbage.coach import Value
from psioncrib.cribbage.events import Count, Move, Play, Throw
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.scoring import total
from psioncrib.cribbage.strategy.search import rank_plays
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.throwing import rank_throws
from psioncrib.cribbage.view import View

Choice = tuple[Card, ...] | int  # Cards, or the count of a hand

# Thresholds for a loss of chance, of points and of skunks. Reaching any one of them is enough.
_AN_ERROR = 0.0005, 0.25, 0.02
_COSTLY = 0.01, 1.0, 0.1


@dataclass(frozen=True)
class Decision:
    """A move that was chosen, compared with the best one."""

    number: int  # The move's index in the game
    deal: int
    seat: int
    kind: str  # "throw", "play" or "count"
    held: tuple[Card, ...]
    pile: tuple[Card, ...]
    starter: Card | None
    chosen: Choice
    best: Choice
    cost: float  # The chance of winning that the chooser gave up
    points: float  # The mean points lost. It is negative if the best move gives up points.
    skunks: float = 0.0  # The chance of saving or giving a skunk that the chooser gave up

    @property
    def error(self) -> bool:
        return self._reaches(_AN_ERROR)

    @property
    def costly(self) -> bool:
        return self._reaches(_COSTLY)

    def _reaches(self, least: tuple[float, float, float]) -> bool:
        return self.cost >= least[0] or self.points >= least[1] or self.skunks >= least[2]


@dataclass(frozen=True)
class Deal:
    """How one deal changed the reviewed player's chance of winning, from `before` to `after`."""

    number: int
    dealer: bool
    scores: tuple[int, int]  # The scores at its end, with the reviewed player's first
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
    decisions: tuple[Decision, ...]  # Only those of the reviewed player
    start: float  # The chance before any cut for first box

    @property
    def errors(self) -> float:
        return sum(deal.errors for deal in self.deals)

    @property
    def gifts(self) -> float:
        return sum(deal.gifts for deal in self.deals)

    @property
    def luck(self) -> float:
        """The change in the chance that no decision caused, including the cut for first box."""
        return self.deals[-1].after - self.start + self.errors - self.gifts if self.deals else 0.0

    @property
    def sound_decisions(self) -> int:
        """The number of decisions that were not errors."""
        return sum(not decision.error for decision in self.decisions)

    @property
    def worst(self) -> Decision | None:
        errors = [decision for decision in self.decisions if decision.error]
        return max(errors, key=lambda decision: decision.cost, default=None)


def choice_text(choice: Choice) -> str:
    return str(choice) if isinstance(choice, int) else labels(choice)


@lru_cache(maxsize=256)  # A hint, feedback and a review may each ask about the same position.
def ranked(view: View) -> Sequence[Value]:
    """Return every throw, or every card that can be played, with the best first."""
    return tuple(rank_throws(view) if view.starter is None else rank_plays(view))


def value_of(view: View, cards: Sequence[Card]) -> Value:
    return next(value for value in ranked(view) if set(value.cards) == set(cards))


def decisions_of(game: Game, seat: int) -> Iterator[Decision]:
    """Yield one player's decisions, analysing each only when it is asked for."""
    replay = game.replayed()
    for move in game.moves:
        if replay.turn == seat and (decision := analyse_move(replay, move)):
            yield decision
        replay.apply(move)


def review(game: Game, seat: int = 0) -> Review:
    """Review the finished deals. The analysis of an unfinished one could give cards away."""
    replay = game.replayed()
    # The chance, the dealer and the scores before each deal, and at the end of the game
    marks: list[tuple[float, int, tuple[int, int]]] = []
    decisions: list[Decision] = []
    for move in [*game.moves, None]:
        if replay.deals > len(marks) or replay.phase is Phase.OVER:
            chance = chance_between_deals(replay, seat)
            marks.append((chance, replay.dealer, replay.view(seat).scores))
        if move:
            decisions.extend(filter(None, [analyse_move(replay, move)]))
            replay.apply(move)
    deals = []
    for number, ((before, dealer, _), (after, _, scores)) in enumerate(pairwise(marks), 1):
        mine, theirs = (
            sum(one.cost for one in decisions if (one.deal, one.seat) == (number, chooser))
            for chooser in (seat, 1 - seat)
        )
        deals.append(Deal(number, dealer == seat, scores, before, after, mine, theirs))
    own = tuple(one for one in decisions if one.seat == seat and one.deal <= len(deals))
    return Review(tuple(deals), own, _chance_at_start(game, seat))


def chance_between_deals(game: Game, seat: int) -> float:
    """Return the chance that `seat` wins, at the start of a deal or the end of the game."""
    if game.winner is not None:
        return float(game.winner == seat)
    return load(game.rules).board.chance(game.view(seat).scores, dealer=game.dealer == seat)


def _chance_at_start(game: Game, seat: int) -> float:
    dealer, scores = game.start.dealer, game.start.scores
    board, own = load(game.rules).board, (scores[seat], scores[1 - seat])
    dealers = (0, 1) if dealer is None else (dealer,)
    return sum(board.chance(own, dealer=each == seat) for each in dealers) / len(dealers)


def analyse_move(game: Game, move: Move) -> Decision | None:
    """Analyse a move that is about to be made. Return None if the player has no choice."""
    view = game.view(game.turn)
    match move:
        case Throw(cards):
            return _analyse_cards(game, view, "throw", cards)
        case Play(card) if not view.forced:
            return _analyse_cards(game, view, "play", (card,))
        case Count(claim) if claim is not None:
            return _analyse_count(game, move)
    return None


def _analyse_cards(game: Game, view: View, kind: str, cards: Sequence[Card]) -> Decision:
    chosen, first = value_of(view, cards), ranked(view)[0]
    best = chosen if chosen.worth >= first.worth else first
    return Decision(
        number=len(game.moves),
        deal=game.deals,
        seat=game.turn,
        kind=kind,
        held=view.hand,
        pile=view.pile,
        starter=view.starter,
        chosen=chosen.cards,
        best=best.cards,
        cost=max(best.chance - chosen.chance, 0.0),
        points=best.points - chosen.points,
        skunks=best.skunks - chosen.skunks,
    )


def _analyse_count(game: Game, move: Count) -> Decision:
    """Compare the ends of two shows: one with this count, and one with the right count."""
    seat, (cards, _) = game.turn, game.to_show()
    made, right = (_after_show(game, count) for count in (move, Count()))
    leads = [ended.scores[seat] - ended.scores[1 - seat] for ended in (made, right)]
    return Decision(
        number=len(game.moves),
        deal=game.deals,
        seat=seat,
        kind="count",
        held=cards,
        pile=(),
        starter=game.view(seat).starter,
        chosen=move.claim or 0,
        best=total(game.next_count()),
        cost=max(chance_between_deals(right, seat) - chance_between_deals(made, seat), 0.0),
        points=leads[1] - leads[0],
    )


def _after_show(game: Game, count: Count) -> Game:
    ended = game.replayed([*game.moves, count])
    while ended.phase is Phase.SHOW:
        ended.apply(Count())
    return ended
