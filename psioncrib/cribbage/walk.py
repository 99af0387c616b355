"""The finished deals of a game, a move at a time, with every card face up."""

from collections.abc import Iterator
from typing import NamedTuple

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.cards import Card
from psioncrib.cribbage.coach import Value
from psioncrib.cribbage.game import Game
from psioncrib.cribbage.review import Decision, analyse_move, chance_between_deals, ranked, value_of
from psioncrib.cribbage.scoring import Combination


class WalkStep(NamedTuple):
    """A move, and how things stood just before it. Pairs are by seat."""

    number: int
    deal: int
    dealer: int
    scores: tuple[int, int]
    hands: tuple[tuple[Card, ...], ...]
    box: tuple[Card, ...]  # It and the starter are given even before they were known.
    starter: Card
    pile: tuple[Card, ...]
    seat: int
    move: ev.Move
    cards: tuple[Card, ...]  # The cards that the move threw, played or showed
    decision: Decision | None
    options: tuple[Value, ...]  # Every choice, with the best first
    combinations: tuple[Combination, ...]  # What a hand that is shown scores
    chance: float  # Seat 0's chance of winning after the move, from what it then knew


def finished_deals(game: Game) -> int:
    return max(game.deals - (game.winner is None), 0)


def walk_steps(game: Game) -> Iterator[WalkStep]:
    throws = [event.cards for event in game.events if isinstance(event, ev.Thrown)]
    starters = [event.starter for event in game.events if isinstance(event, ev.Turned)]
    replay, chance = game.replayed(), 0.0
    for number, move in enumerate(game.moves):
        deal, seat, dealer = replay.deals, replay.turn, replay.dealer
        if deal > finished_deals(game):
            return
        views = replay.view(0), replay.view(1)
        view, decision = views[seat], analyse_move(replay, move)
        hands = tuple(each.hand for each in views)
        options: tuple[Value, ...] = ()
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
                chance = chance if seat else value_of(view, cards).chance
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
            pile=view.pile,
            seat=seat,
            move=move,
            cards=cards,
            decision=decision,
            options=options,
            combinations=found,
            chance=chance,
        )
