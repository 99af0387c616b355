"""Goes through a game, and compares each decision with the best."""

from dataclasses import dataclass

from psioncrib.cribbage.coach import hint
from psioncrib.cribbage.events import Count, Throw
from psioncrib.cribbage.game import Game


@dataclass(frozen=True)
class Review:
    summary: tuple[tuple[str, str], ...]


def review(game: Game, seat: int = 0) -> Review:
    replay = Game(game.rules, game.seed)
    best = []
    for move in game.moves:
        if replay.turn == seat and not isinstance(move, Count):
            cards = move.cards if isinstance(move, Throw) else (move.card,)
            best.append(set(cards) == set(hint(replay.view(seat)).cards))
        replay.apply(move)
    return Review((("Best moves", f"{sum(best)} of {len(best)}"),))
