"""Positions to practise on. Each is a game in which seat 0 is about to decide."""

from collections.abc import Iterator
from itertools import count

from psioncrib.cribbage.events import Count, Play
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.players import choose_move, make_player
from psioncrib.cribbage.review import price
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.scoring import total
from psioncrib.cribbage.seeds import derived_number

_FURTHEST = 100  # Up the board
_WIDEST_LEAD = 10  # So that the game is close enough for a choice to matter
_WORTH_COUNTING = 5  # Smaller hands are asked too, but less often.


def position(phase: Phase, rules: Rules, seed: int) -> Game:
    """The same for the same seed, on any machine."""
    for attempt in count():
        own = derived_number(seed, f"drill {attempt}", 10**8)
        if found := [game.moves[:] for game in _deal(rules, own, phase) if _tests(game, attempt)]:
            return _set_up(rules, own).replayed(found[own % len(found)])
    raise AssertionError


def _set_up(rules: Rules, seed: int) -> Game:
    mine = derived_number(seed, "score", _FURTHEST + 1)
    lead = derived_number(seed, "lead", 2 * _WIDEST_LEAD + 1) - _WIDEST_LEAD
    return Game(rules, seed, dealer=derived_number(seed, "box", 2), scores=(mine, abs(mine - lead)))


def _deal(rules: Rules, seed: int, phase: Phase) -> Iterator[Game]:
    """One deal between two club players, at each of seat 0's turns in `phase`."""
    game, player = _set_up(rules, seed), make_player(Level.CLUB, seed)
    while game.deals == 1 and game.phase.value <= phase.value:
        if game.phase is phase and game.turn == 0:
            yield game
        showing = game.phase is Phase.SHOW
        game.apply(Count() if showing else choose_move(player, game.view(game.turn)))


def _tests(game: Game, attempt: int) -> bool:
    """Whether there is something to get wrong."""
    if game.phase is Phase.SHOW:
        return attempt > 1 or total(game.next_count()) >= _WORTH_COUNTING
    if game.phase is Phase.PLAY:
        prices = (price(game, Play(card)) for card in game.view(0).playable)
        return any(decision and decision.costly for decision in prices)
    return True
