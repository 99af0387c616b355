import random

from psioncrib.cribbage import events as ev
from psioncrib.cribbage.game import Game, Phase


def random_move(game, chooser):
    view = game.view(game.turn)
    if game.phase is Phase.THROW:
        return ev.Throw(tuple(chooser.sample(view.hand, 2)))
    return ev.Play(chooser.choice(view.playable)) if game.phase is Phase.PLAY else ev.Count()


def decisions(rules, seed):
    """A random game, at each point where a card must be chosen."""
    game, chooser = Game(rules, seed), random.Random(seed)
    while game.phase is not Phase.OVER:
        if game.phase is not Phase.SHOW:
            yield game
        game.apply(random_move(game, chooser))
