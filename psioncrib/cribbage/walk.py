"""The finished deals of a game, a move at a time, with every card face up.

A *seat* is a player's number, 0 or 1. The *box* is the crib.
"""

from collections.abc import Iterator
from typing import NamedTuple

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.coach.advice import ranked, value_of
from psioncrib.cribbage.game import Game
from psioncrib.cribbage.review import Decision, analyse_move, chance_between_deals, facing
from psioncrib.cribbage.rules import Level
from psioncrib.cribbage.scoring import Combination
from psioncrib.cribbage.strategy.values import MoveValue
from psioncrib.cribbage.view import View


class WalkStep(NamedTuple):
    """A move, and how things stood just before it. Pairs are by seat."""

    number: int
    deal: int
    dealer: int
    scores: tuple[int, int]
    hands: tuple[tuple[Card, ...], ...]
    box: tuple[Card, ...]  # All four cards. Like `starter`, it is set even before it is shown.
    starter: Card
    pile: tuple[ev.Played, ...]
    seat: int
    move: ev.Move
    cards: tuple[Card, ...]  # The cards that the move threw, played or showed
    decision: Decision | None
    view: View  # What the mover knew
    options: tuple[MoveValue, ...]  # Every choice, with the best first
    combinations: tuple[Combination, ...]  # What a hand that is shown scores
    chance: float  # Seat 0's chance of winning after the move, from what it then knew


def pile_of(view: View, seat: int) -> tuple[ev.Played, ...]:
    """Return the pile in the view of `seat`, with the seat that played each card."""
    plays = view.plays[len(view.plays) - len(view.pile) :]
    return tuple(ev.Played(seat if mine else 1 - seat, card) for mine, card in plays)


def finished_deals(game: Game) -> int:
    """Return how many deals have been played to their end, or to the end of the game."""
    if game.winner is not None:
        return game.deals
    return max(game.deals - 1, 0)


def walk_steps(game: Game, level: Level) -> Iterator[WalkStep]:
    """Yield a step for each move of the finished deals. Seat 1 played at `level`."""
    throws = [event.cards for event in game.events if isinstance(event, ev.Thrown)]
    starters = [event.starter for event in game.events if isinstance(event, ev.Turned)]
    replay, chance = game.replayed(), 0.0
    for number, move in enumerate(game.moves):
        deal, seat, dealer = replay.deals, replay.turn, replay.dealer
        if deal > finished_deals(game):
            return
        views = replay.view(0, facing(0, level)), replay.view(1, facing(1, level))
        view, decision = views[seat], analyse_move(replay, move, facing(seat, level))
        hands = tuple(each.hand for each in views)
        options: tuple[MoveValue, ...] = ()
        found: tuple[Combination, ...] = ()
        match move:
            case ev.CutAt():
                replay.apply(move)
                continue
            case ev.Count():
                cards, found = replay.to_show()[0], replay.next_count()
                hands = tuple(tuple(sorted(each.kept)) for each in views)
            case _:
                cards = move.cards if isinstance(move, ev.Throw) else (move.card,)
                options = tuple(ranked(view)) if decision else ()
                if seat == 0:
                    chance = value_of(view, cards).chance
        replay.apply(move)
        if replay.deals > deal or replay.winner is not None:
            chance = chance_between_deals(replay, 0)
        yield WalkStep(
            number=number,
            deal=deal,
            dealer=dealer,
            scores=views[0].scores,
            hands=hands,
            box=tuple(sorted(throws[2 * deal - 2] + throws[2 * deal - 1])),
            starter=starters[deal - 1],
            pile=() if isinstance(move, ev.Count) else pile_of(view, seat),
            view=view,
            seat=seat,
            move=move,
            cards=cards,
            decision=decision,
            options=options,
            combinations=found,
            chance=chance,
        )
