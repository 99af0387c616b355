"""Keeps an Enter that was meant to hurry things on from making a decision."""

from collections.abc import Callable
from math import inf

# Seconds
_QUIET = 0.8  # After a key that hurried things on
_SLOWEST_BEAT = 1.2  # Keys further apart are not one run of them.
_REACTION = 0.3  # Nobody has seen a choice, and made it, in less.
_MISSED_BEAT = 1.5  # Times the gap between the last two keys


class EnterGuard:
    """It is up until a run of such keys has missed a beat, or some other key is pressed."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last = self._until = -inf

    @property
    def up(self) -> bool:
        return self._clock() < self._until

    def hurried(self) -> None:
        """A key has skipped, or gone on, or been held back."""
        now = self._clock()
        gap, self._last = now - self._last, now
        self._until = now + max(_QUIET, _MISSED_BEAT * gap if gap < _SLOWEST_BEAT else 0)

    def moved_on(self) -> None:
        """The screen has changed by itself, so a key for the last one may be on its way."""
        self._until = max(self._until, self._clock() + _REACTION)

    def lower(self) -> None:
        self._last = self._until = -inf
