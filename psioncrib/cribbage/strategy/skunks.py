"""The skunk lines, which decide between moves whose chances of winning are level.

To reach a line before the other player goes out is to win a game that starts so much further on.
"""

from psioncrib.cribbage.rules import DOUBLE_SKUNK_HOLE, GAME_HOLE, SKUNK_HOLE
from psioncrib.cribbage.strategy.fixed_point import CERTAIN

SHIFT = 8  # In looking ahead, a line is worth one part in 2**8 of a game.
_LOPSIDED = CERTAIN // 10
_IN_SIGHT = 35  # Skunks are considered once the leader is this many holes from home.


def races(scores: tuple[int, int], best: int) -> list[tuple[tuple[int, int], bool]]:
    """Return each skunk line in doubt: the scores of that game, and whether we are the loser.

    `best` is our chance of winning the real game, out of CERTAIN.
    """
    if max(scores) < GAME_HOLE - _IN_SIGHT or _LOPSIDED < best < CERTAIN - _LOPSIDED:
        return []
    (mine, theirs), losing = scores, best < CERTAIN // 2
    starts = (GAME_HOLE - hole for hole in (SKUNK_HOLE, DOUBLE_SKUNK_HOLE))
    moved = [(mine + start, theirs) if losing else (mine, theirs + start) for start in starts]
    return [(each, losing) for each in moved if max(each) < GAME_HOLE]
