"""What a player near the game hole keeps and throws, over every deal of six ranks.

A *holding* is the four ranks that are kept, and a *pair* is the two that are thrown. The *show* is
the counting of hands after the play. A comment such as [throw, deal] names an array's axes.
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
from psioncrib.cribbage.strategy.tables import PEG_SCORES, PEGGING_SCALE, load

_MARGIN = 8  # A throw that seems worse by this many 64ths of a point is never made.
_LEAST_ODDS = 4  # No hand has odds below this, out of ODDS_SCALE, so none is ever ruled out.
_FLUSH = 4  # The points for four cards of one suit
_USUAL_PEGGING = 3, 2  # The points that the dealer and pone usually peg in a deal


class ThrowHabits(NamedTuple):
    """How often one player keeps or throws given cards when dealt them, out of ODDS_SCALE."""

    keeps: Ints  # [1 if they are a flush, holding]
    throws: Ints  # [pair]


@lru_cache(maxsize=8)
def endgame_habits(player: Outlook) -> ThrowHabits:
    """Return what a player keeps and throws when it plays to win from its present scores."""
    kept, thrown, frequency = every_deal()
    by_show = _before_play(player)
    starters = FULL_DECK - COPIES[of_size(4)]  # [holding, rank]: the 48 cards that are left

    def mean_chances(extra: int) -> Ints:
        """Return [holding]: the chance over all starters, with extra points in the hand."""
        shows = np.minimum(RANK_POINTS + extra, SHOW_SCORES - 1)
        means: Ints = (np.take_along_axis(by_show, shows, 1) * starters).sum(axis=1) // 48
        return means

    # Value every throw from every deal. A tiny bonus for each point decides between throws if the
    # game is as good as over.
    chances = mean_chances(0)
    points_bonus = (RANK_POINTS * starters).sum(axis=1) * POINT // 48
    box_worth = box_means(player.rules, int(player.dealer)) * _box_point(player) // 64  # [pair]
    worth = (chances + points_bonus).take(kept) + box_worth.take(thrown)  # [throw, deal]
    best = worth.max(axis=0)

    # `_MARGIN` is in points, so find a point's worth in chance: what one more point in the hand
    # adds or, if larger, a third of the mean deviation among holdings (when pegging matters more).
    hand_point = int((mean_chances(1) - chances).sum()) // len(chances)
    deviation = int(np.abs(chances - chances.sum() // len(chances)).sum()) // len(chances)
    margin = max(max(hand_point, 0) + POINT, deviation // 3) * _MARGIN // 64

    # Share each deal among its throws that are within the margin of the best.
    preference = np.maximum(worth - best + margin, 0)
    times_made = preference * (frequency * ODDS_SCALE) // preference.sum(axis=0)
    flush_is_best = worth + (mean_chances(_FLUSH) - chances + _FLUSH * POINT).take(kept) >= best
    times_suited = np.where(flush_is_best, frequency, 0)

    # Divide by the number of deals that have each holding or pair in them.
    holdings_dealt = ways_to_draw(4, FULL_DECK) * comb(48, 2)
    pairs_dealt = ways_to_draw(2, FULL_DECK) * comb(50, 4)
    keeps = sum_by_bin(kept, times_made, len(HOLDINGS)) // holdings_dealt
    flushes = sum_by_bin(kept, times_suited, len(HOLDINGS)) * ODDS_SCALE // holdings_dealt
    throws = sum_by_bin(thrown, times_made, len(BY_SIZE[2])) // pairs_dealt
    return ThrowHabits(np.maximum([keeps, flushes], _LEAST_ODDS), np.maximum(throws, _LEAST_ODDS))


def _box_point(player: Outlook) -> int:
    """Return what one more point in the box does to the player's chance."""
    rules, (dealer, pone) = player.rules, _USUAL_PEGGING
    # [dealer's hand and box, pone's hand]: the dealer's chance
    by_shows = player.after_show[dealer : dealer + 2 * SHOW_SCORES, pone : pone + SHOW_SCORES]
    dealer_odds = np.convolve(show_odds(rules, 1), unknown_box(rules)) // ODDS_SCALE
    gain = int(dealer_odds @ np.diff(by_shows, axis=0) @ show_odds(rules, 0)) // ODDS_SCALE**2
    return gain + POINT if player.dealer else -(gain + POINT)


def _before_play(player: Outlook) -> Ints:
    """Return [holding, the hand's points in the show]: the player's chance before the play."""
    pegging = load(player.rules).pegging.of(int(player.dealer), slice(None))
    odds = pegging.outcomes  # [holding, dealer's pegging, pone's pegging]
    after_play = player.after_play[:PEG_SCORES, :PEG_SCORES]
    dealer_needs, pone_needs = player.needs
    if not player.dealer:
        after_play = after_play.swapaxes(0, 1)
        pone_needs, dealer_needs = player.needs
    # Floats multiply matrices far faster, and these whole numbers stay within their 53 bits.
    by_pegging = after_play.reshape(-1, SHOW_SCORES).astype(np.float64)
    wins = (odds.reshape(len(odds), -1) @ by_pegging).astype(np.int64)

    # `after_play` gives a win when both players peg out. Take off those where the other is first.
    both_out = odds[:, dealer_needs:, pone_needs:].sum(axis=(1, 2), dtype=np.int64)
    dealer_first = pegging.dealer_first(dealer_needs, pone_needs).astype(np.int64)
    other_first = CARD_SCALE - dealer_first if player.dealer else dealer_first
    beaten = both_out * other_first * (CERTAIN // CARD_SCALE)
    chances: Ints = (wins - beaten[:, None]) // PEGGING_SCALE
    return chances
