"""Which card a player near the game hole chooses: by its points, the likely reply, and habit.

Arrays have a row for each position. A *slot* is one of the different ranks in a hand.
"""

import numpy as np

from psioncrib.cribbage.hands import Flags, Ints
from psioncrib.cribbage.strategy import ranksets
from psioncrib.cribbage.strategy.endgame.outlook import Outlook
from psioncrib.cribbage.strategy.endgame.priors import REPLIES, reply_odds
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, ODDS_SCALE, POINT, apportion
from psioncrib.cribbage.strategy.positions import CARD_SCALE
from psioncrib.cribbage.strategy.ranksets import RANK, SIZE
from psioncrib.cribbage.strategy.tables import load

# These two are in 64ths of a point, and were fitted to the expert's own endgames.
_HABIT = 32  # The bonus for the card that would be played for points alone
_DOUBT = 32  # A card that seems worse by this much is never played.
_NEVER = -1 << 40  # The worth of a card that would take the count over 31


def card_odds(
    player: Outlook,
    pile: Ints,
    hands: Ints,
    other_cards: Ints,
    pegged: tuple[Ints, Ints],
    shows: Ints,
) -> Ints:
    """Return [row, slot]: how likely `player` is to play each card, out of ODDS.

    `pegged` has the player's own points first, and `shows` is what its hand counts.
    """
    tables = load(player.rules)
    odds = tables.policy.odds(pile, hands, other_cards).astype(np.int64)
    fits = ranksets.VALUE.take(hands, axis=0) <= tables.piles.room.take(pile)[:, None]
    rows = np.flatnonzero(fits[:, 1])  # These rows have a choice of cards.
    if len(rows):
        columns = (each[rows, None] for each in (other_cards, *pegged, shows))
        worth = _worth(player, pile[rows], hands[rows], fits[rows], *columns)
        liking = np.where(fits[rows], worth + _HABIT * odds[rows] // CARD_SCALE, _NEVER)
        liking = np.maximum(liking - liking.max(axis=1, keepdims=True) + _DOUBT, 0)
        odds[rows] = apportion(liking, CARD_SCALE)
    return odds


def _worth(
    player: Outlook,
    pile: Ints,
    hands: Ints,
    fits: Flags,
    other_cards: Ints,
    its: Ints,
    others: Ints,
    show: Ints,
) -> Ints:
    """Return [row, slot]: the player's chance after each card, in 64ths of a point's worth."""
    piles = load(player.rules).piles
    step = 13 * pile[:, None] + RANK.take(hands, axis=0) * fits
    after, made = piles.following.take(step) * fits, its + piles.points.take(step) * fits
    cards = SIZE.take(hands)[:, None] + other_cards - 1
    replies = reply_odds(player.rules, int(not player.dealer), after, other_cards)
    go = piles.room.take(after) > 0
    chance = replies[..., -1] * player.in_play(cards, False, made + go, others, show)
    for number, points in enumerate(REPLIES):
        answered = player.in_play(np.maximum(cards - 1, 0), True, made, others + points, show)
        chance += replies[..., number] * answered
    chance = np.where(made >= player.needs[0], 2 * CERTAIN, chance // ODDS_SCALE)
    swings = [
        player.in_play(cards, False, its + points, others, show)
        - player.in_play(cards, False, its, others + points, show)
        for points in (1, 2)
    ]
    worth: Ints = 64 * chance // (np.maximum(np.maximum(swings[0] // 2, swings[1] // 4), 0) + POINT)
    return worth
