"""Positions to practise on. Each is a game in which the learner (seat 0) is about to decide."""

from collections.abc import Iterator
from itertools import count

from psioncrib.cribbage.coach.advice import ranked
from psioncrib.cribbage.events import Play
from psioncrib.cribbage.game import Game, Phase
from psioncrib.cribbage.players import make_player, next_move
from psioncrib.cribbage.review import analyse_move
from psioncrib.cribbage.rules import Level, Rules
from psioncrib.cribbage.scoring import total
from psioncrib.cribbage.seeds import derived_number
from psioncrib.cribbage.strategy.club import one_card_ahead

LEVEL = Level.CLUB  # The opponent in every drill
_FURTHEST = 100  # The player's highest starting score
_WIDEST_LEAD = 10  # The scores are at most this many points apart, so that a choice matters.
_WORTH_COUNTING = 5  # A hand with fewer points than this is asked about less often.


def position(phase: Phase, rules: Rules, seed: int) -> Game:
    """Return a position in `phase`. The same seed gives the same one on any machine."""
    for attempt in count():
        deal_seed = derived_number(seed, f"drill {attempt}", 10**8)
        games = _turns(rules, deal_seed, phase)
        found = [game.moves[:] for game in games if _worth_asking(game, attempt)]
        if found:
            return _set_up(rules, deal_seed).replayed(found[deal_seed % len(found)])
    raise AssertionError


def _set_up(rules: Rules, seed: int) -> Game:
    mine = derived_number(seed, "score", _FURTHEST + 1)
    lead = derived_number(seed, "lead", 2 * _WIDEST_LEAD + 1) - _WIDEST_LEAD
    return Game(rules, seed, dealer=derived_number(seed, "box", 2), scores=(mine, abs(mine - lead)))


def _turns(rules: Rules, seed: int, phase: Phase) -> Iterator[Game]:
    """Play one deal at club level, and yield the game at each of seat 0's turns in `phase`."""
    game, player = _set_up(rules, seed), make_player(LEVEL, seed)
    while game.deals == 1 and game.phase.value <= phase.value:
        if game.phase is phase and game.turn == 0:
            yield game
        game.apply(next_move(player, game))


def _worth_asking(game: Game, attempt: int) -> bool:
    """Return whether the player has something to get wrong in this position."""
    if game.phase is Phase.SHOW:
        return attempt > 1 or total(game.next_count()) >= _WORTH_COUNTING
    if game.phase is Phase.PLAY:
        return _has_a_trap(game)
    return True


def _has_a_trap(game: Game) -> bool:
    """Return whether a bad card seems as good as the best to one who looks one reply ahead."""
    view = game.view(0, LEVEL)
    if view.forced:
        return False
    best = one_card_ahead(view, ranked(view)[0].cards[0])
    tempting = [card for card in view.playable if one_card_ahead(view, card) >= best]
    decisions = (analyse_move(game, Play(card), LEVEL) for card in tempting)
    return any(decision and decision.costly for decision in decisions)
