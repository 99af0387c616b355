"""What a player near the game hole keeps and throws, over every deal of six ranks.

A *holding* is the four ranks that are kept. Odds are whole numbers out of WHOLE (4096).
"""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from psioncrib.cribbage.hands import HOLDINGS, RANK_POINTS, SHOW_SCORES, Ints
from psioncrib.cribbage.strategy.endgame.outlook import Outlook
from psioncrib.cribbage.strategy.endgame.priors import box_means, every_deal, show_odds, unknown_box
from psioncrib.cribbage.strategy.fixed_point import CERTAIN, ODDS_SCALE, POINT, sum_by_bin
from psioncrib.cribbage.strategy.positions import CARD_SCALE
from psioncrib.cribbage.strategy.ranksets import BY_SIZE, COPIES, FULL_DECK, of_size, ways_to_draw
from psioncrib.cribbage.strategy.tables import PEG_SCORES, PEGGING_SCALE, RACE_HOLES, load

_DOUBT = 8  # A throw that seems worse by this many 64ths of a point is never made.
_FLOOR = 4  # No hand has odds below this, out of WHOLE, so none is ever ruled out.
_FLUSH = 4  # The points for four cards of one suit
_USUAL_PEGGING = 3, 2  # The points that the dealer and pone usually peg in a deal


class ThrowHabits(NamedTuple):
    """How often one player keeps or throws given cards when dealt them, out of WHOLE."""

    keeps: Ints  # [flush, holding]
    throws: Ints  # [set of two ranks]


@lru_cache(maxsize=8)
def endgame_habits(player: Outlook) -> ThrowHabits:
    """Return what a player keeps and throws when it plays to win from its present scores."""
    kept, thrown, deals = every_deal()
    by_count, starters = _before_play(player), FULL_DECK - COPIES[of_size(4)]

    def chances(more: int) -> Ints:
        counts = np.minimum(RANK_POINTS + more, SHOW_SCORES - 1)
        means: Ints = (np.take_along_axis(by_count, counts, 1) * starters).sum(axis=1) // 48
        return means

    plain = chances(0)
    # Where the game is as good as over, points alone decide.
    points = (RANK_POINTS * starters).sum(axis=1) * POINT // 48
    box = box_means(player.rules, int(player.dealer)) * _box_point(player) // 64
    worth = (plain + points).take(kept) + box.take(thrown)
    best = worth.max(axis=0)
    # `_DOUBT` is in points, so find a point's worth in chance: what one more point in the hand
    # adds or, if larger, a third of the mean deviation among holdings (when pegging matters more).
    point = int((chances(1) - plain).sum()) // len(plain)
    spread = int(np.abs(plain - plain.sum() // len(plain)).sum()) // len(plain)
    liking = np.maximum(worth - best + max(max(point, 0) + POINT, spread // 3) * _DOUBT // 64, 0)
    made = liking * (deals * ODDS_SCALE) // liking.sum(axis=0)
    suited = worth + (chances(_FLUSH) - plain + _FLUSH * POINT).take(kept) >= best
    dealt = ways_to_draw(4, FULL_DECK) * comb(48, 2)
    keeps = sum_by_bin(kept, made, len(HOLDINGS)) // dealt
    flushes = sum_by_bin(kept, np.where(suited, deals, 0), len(HOLDINGS)) * ODDS_SCALE // dealt
    throws = sum_by_bin(thrown, made, len(BY_SIZE[2])) // (ways_to_draw(2, FULL_DECK) * comb(50, 4))
    return ThrowHabits(np.maximum([keeps, flushes], _FLOOR), np.maximum(throws, _FLOOR))


def _box_point(player: Outlook) -> int:
    """Return what one more point in the box does to the player's chance."""
    rules, (dealer, pone) = player.rules, _USUAL_PEGGING
    reach = player.after_show[dealer : dealer + 2 * SHOW_SCORES, pone : pone + SHOW_SCORES]
    dealers = np.convolve(show_odds(rules, 1), unknown_box(rules)) // ODDS_SCALE
    gain = int(dealers @ np.diff(reach, axis=0) @ show_odds(rules, 0)) // ODDS_SCALE**2
    return (gain + POINT) * (1 if player.dealer else -1)


def _before_play(player: Outlook) -> Ints:
    """Return [holding, the hand's points in the show]: the player's chance before the play."""
    pegging, seat = load(player.rules).pegging, int(player.dealer)
    outcomes, ended = pegging.outcomes[seat], player.after_play[:PEG_SCORES, :PEG_SCORES]
    dealer, pone = player.needs if seat else player.needs[::-1]
    ended = (ended if seat else ended.swapaxes(0, 1)).reshape(-1, SHOW_SCORES)
    # Floats multiply matrices far faster, and these whole numbers stay within their 53 bits.
    chances = (outcomes.reshape(len(outcomes), -1) @ ended.astype(np.float64)).astype(np.int64)
    first = pegging.races[seat, :, min(dealer, RACE_HOLES) - 1, min(pone, RACE_HOLES) - 1].astype(
        np.int64
    )
    both = outcomes[:, dealer:, pone:].sum(axis=(1, 2), dtype=np.int64)
    beaten = both * (CARD_SCALE - first if seat else first) * (CERTAIN // CARD_SCALE)
    mean: Ints = (chances - beaten[:, None]) // PEGGING_SCALE
    return mean
