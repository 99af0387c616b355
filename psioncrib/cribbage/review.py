"""Analyses each decision of a game against the best, and separates luck from skill.

A decision's *cost* is the chance of winning that it gave up, compared with the best move. From
level scores a player's chance starts at a half, and decisions can only lower it for whoever makes
them. Whatever else moved it was luck.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from psioncrib.cribbage.cards import Card, labels
from psioncrib.cribbage.coach.advice import CLOSE, ranked, stake, value_of
from psioncrib.cribbage.events import Count, Move, Play, Throw
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.players import make_player
from psioncrib.cribbage.rules import Level
from psioncrib.cribbage.scoring import total
from psioncrib.cribbage.strategy.tables import load
from psioncrib.cribbage.strategy.values import MoveValue
from psioncrib.cribbage.view import View

Choice = tuple[Card, ...] | int  # Cards, or the count of a hand

# These are the least losses that make a move an error, and a costly error. Each is (chance of
# winning lost, chance of giving or avoiding a skunk lost). Reaching either number is enough.
_AN_ERROR = CLOSE, 0.03
_COSTLY = 0.01, 0.1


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
    def skunk_error(self) -> bool:
        """Whether it is an error only because of a skunk."""
        return self.skunks >= _AN_ERROR[1] and self.cost < _AN_ERROR[0]

    @property
    def costly(self) -> bool:
        return self._reaches(_COSTLY)

    def _reaches(self, least: tuple[float, float]) -> bool:
        miscounted = self.kind == "count" and self.points > 0
        return miscounted or self.cost >= least[0] or self.skunks >= least[1]


@dataclass(frozen=True)
class Deal:
    """How one deal changed the reviewed player's chance of winning, from `before` to `after`."""

    number: int
    dealer: bool
    scores: tuple[int, int]  # The scores at its end, with the reviewed player's first
    before: float
    after: float
    errors: float  # The chance lost by the reviewed player's decisions
    gifts: float  # The chance gained from the other player's errors

    @property
    def luck(self) -> float:
        return self.after - self.before + self.errors - self.gifts


@dataclass(frozen=True)
class Review:
    """One player's finished deals and decisions. Values are chances of winning, 0 to 1."""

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


def decisions_of(game: Game, seat: int, opponent: Level) -> Iterator[tuple[Decision, View]]:
    """Yield one player's decisions and positions, analysing each only when it is asked for."""
    replay = game.replayed()
    for move in game.moves:
        if replay.turn == seat and (decision := analyse_move(replay, move, opponent)):
            yield decision, replay.view(seat, opponent)
        replay.apply(move)


def cost_of(level: Level, view: View) -> float:
    """Return the chance of winning that the computer, at `level`, would give up here."""
    if level is Level.EXPERT:
        cards = ranked(replace(view, opponent=level))[0].cards  # Expert expects an expert.
    else:
        player = make_player(level, 0)
        cards = player.throw(view) if view.starter is None else (player.play(view),)
    return _compared(view, cards)[2]


def _compared(view: View, cards: Sequence[Card]) -> tuple[MoveValue, MoveValue, float]:
    """Return a move's value, the best move's value, and the chance of winning given up."""
    chosen, first = value_of(view, cards), ranked(view)[0]
    best = chosen if stake(view, first, chosen) is None else first
    return chosen, best, max(best.chance - chosen.chance, 0.0)


def facing(seat: int, level: Level) -> Level:
    """Return the opponent assumed for a seat. Seat 1 plays at `level`, and seat 0 is a person."""
    return level if seat == 0 else Level.EXPERT


def review(game: Game, seat: int = 0, level: Level = Level.EXPERT) -> Review:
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
            decisions.extend(filter(None, [analyse_move(replay, move, facing(replay.turn, level))]))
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


def analyse_move(game: Game, move: Move, opponent: Level) -> Decision | None:
    """Analyse a move that is about to be made. Return None if the player has no choice."""
    view = game.view(game.turn, opponent)
    match move:
        case Throw(cards):
            return _analyse_cards(game, view, "throw", cards)
        case Play(card) if not view.forced:
            return _analyse_cards(game, view, "play", (card,))
        case Count(claim) if claim is not None:
            return _analyse_count(game, move)
    return None


def _analyse_cards(game: Game, view: View, kind: str, cards: Sequence[Card]) -> Decision:
    chosen, best, cost = _compared(view, cards)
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
        cost=cost,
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
