"""The two rule sets, and the numbers that they share."""

from enum import StrEnum

GAME_HOLE = 121
SKUNK_HOLE = 91  # A loser with a lower score than this is skunked.
DOUBLE_SKUNK_HOLE = 61
COUNT_LIMIT = 31
HEELS = 2  # The dealer's points when the starter is a jack


class Rules(StrEnum):
    """A rule set: that of the 1994 Psion game, or standard cribbage."""

    PSION = "psion"
    STANDARD = "standard"

    @property
    def box_name(self) -> str:
        return "box" if self is Rules.PSION else "crib"

    @property
    def dealer_leads(self) -> bool:
        """Whether the dealer, who owns the box (the crib), plays the first card."""
        return self is Rules.PSION

    @property
    def four_flush_in_box(self) -> bool:
        return self is Rules.PSION


class Level(StrEnum):
    """How well the computer plays."""

    BEGINNER = "beginner"
    CLUB = "club"
    EXPERT = "expert"


def skunks(losing_score: int) -> int:
    """Return 0 for a plain loss, 1 for a skunk and 2 for a double skunk."""
    if losing_score < DOUBLE_SKUNK_HOLE:
        return 2
    return 1 if losing_score < SKUNK_HOLE else 0
