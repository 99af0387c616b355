"""Which card a player near the game hole chooses: by its points, the likely reply, and habit.

Arrays have a row for each position. A *slot* is one of the different ranks in a hand. A comment
such as [row, slot] names an array's axes. A player's *show* is what its hand will count after the
play. *Habit* is the leaning towards the card that would be played earlier in the game, for points
alone.
"""

import numpy as np

from psioncrib.cribbage.hands import Ints
from psioncrib.cribbage.strategy.endgame.outlook import Outlook
from psioncrib.cribbage.strategy.endgame.priors import REPLIES, reply_odds
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, ODDS_SCALE, POINT, apportion
from psioncrib.cribbage.strategy.positions import CARD_SCALE, Positions
from psioncrib.cribbage.strategy.ranksets import RANK, SIZE
from psioncrib.cribbage.strategy.tables import load

# These two are in 64ths of a point, and were fitted to the expert's own endgames.
_HABIT = 32  # The bonus for the card that would be played for points alone
_MARGIN = 32  # A card that seems worse by this much is never played.
_NEVER = -1 << 40  # The worth of a card that would take the count over 31


def card_odds(player: Outlook, turn: Positions, pegged: tuple[Ints, Ints], shows: Ints) -> Ints:
    """Return [row, slot]: how likely `player`, on turn, is to play each card, out of CARD_SCALE.

    `pegged` has the player's own points first, and `shows` is what its hand counts.
    """
    tables = load(player.rules)
    odds = turn.odds(tables.policy).astype(np.int64)
    fits = turn.fits(tables.piles)
    rows = np.flatnonzero(fits[:, 1])  # These rows have a choice of cards.
    if len(rows):
        own, others, show = (each[rows, None] for each in (*pegged, shows))
        worth = _worth(player, turn.take(rows), own, others, show)
        worth = np.where(fits[rows], worth + _HABIT * odds[rows] // CARD_SCALE, _NEVER)
        preference = np.maximum(worth - worth.max(axis=1, keepdims=True) + _MARGIN, 0)
        odds[rows] = apportion(preference, CARD_SCALE)
    return odds


def _worth(player: Outlook, turn: Positions, own: Ints, others: Ints, show: Ints) -> Ints:
    """Return [row, slot]: the player's chance after each card, in 64ths of a point's worth.

    The last three arguments are [row, 1]: each player's pegging so far, and the player's show.
    """
    piles = load(player.rules).piles
    # Multiplying by `fits` keeps the indices of unplayable cards in range. Their worth is not used.
    fits = turn.fits(piles)
    pile_and_rank = 13 * turn.pile[:, None] + RANK.take(turn.mover, axis=0) * fits
    pile = piles.following.take(pile_and_rank) * fits
    own_after = own + piles.points.take(pile_and_rank) * fits
    other_cards = SIZE.take(turn.waiter)[:, None]
    cards_left = SIZE.take(turn.mover)[:, None] + other_cards - 1

    # Average the chance over the other player's go, and over the points of each reply.
    replies = reply_odds(player.rules, int(not player.dealer), pile, other_cards)
    go = piles.room.take(pile) > 0
    chance = replies[..., -1] * player.in_play(cards_left, False, own_after + go, others, show)
    after_reply = np.maximum(cards_left - 1, 0)
    for number, points in enumerate(REPLIES):
        answered = player.in_play(after_reply, True, own_after, others + points, show)
        chance += replies[..., number] * answered
    chance = np.where(own_after >= player.needs[0], 2 * CERTAIN, chance // ODDS_SCALE)

    def point_worth(points: int) -> Ints:
        """Return a point's worth, judged by giving so many to one player or to the other."""
        gained = player.in_play(cards_left, False, own + points, others, show)
        lost = player.in_play(cards_left, False, own, others + points, show)
        return (gained - lost) // (2 * points)

    one_point = np.maximum(np.maximum(point_worth(1), point_worth(2)), 0) + POINT
    worth: Ints = 64 * chance // one_point
    return worth
