"""The skunk lines (holes 91 and 61), which decide between moves with equal chances of winning.

A loser who has not reached hole 91 is skunked, and double skunked short of 61. Reaching 91 before
the other player goes out is the same as winning a game with 30 more points, so the ordinary tables
give its chance.
"""

from psioncrib.cribbage.rules import DOUBLE_SKUNK_HOLE, GAME_HOLE, SKUNK_HOLE
from psioncrib.cribbage.strategy.fixed_point import CERTAIN

SHIFT = 8  # In the search, a skunk line is worth 1 / 2**SHIFT of a win.
_LOPSIDED = CERTAIN // 10  # Skunks are considered once a player's chance is this low.
_IN_SIGHT = 35  # The leader must also be within this many holes of winning.


def equivalent_games(scores: tuple[int, int], chance: int) -> list[tuple[tuple[int, int], bool]]:
    """Return, for each skunk line in doubt, the equivalent game's scores and whether we lose.

    In the equivalent game the loser has a head start, so that to win it is to reach the line.

    `chance` is our chance of winning the real game, out of CERTAIN.
    """
    if max(scores) < GAME_HOLE - _IN_SIGHT or _LOPSIDED < chance < CERTAIN - _LOPSIDED:
        return []
    mine, theirs = scores
    losing = chance < CERTAIN // 2
    games = []
    for line in (SKUNK_HOLE, DOUBLE_SKUNK_HOLE):
        head_start = GAME_HOLE - line
        moved = (mine + head_start, theirs) if losing else (mine, theirs + head_start)
        if max(moved) < GAME_HOLE:  # Otherwise the loser has already passed this line.
            games.append((moved, losing))
    return games
