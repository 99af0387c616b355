"""Keeps an Enter that was meant to hurry things on from making a decision."""

from collections.abc import Callable
from math import inf

_QUIET = 0.8  # Enter is held back for this many seconds after a key that hurried things on.
_SLOWEST_BEAT = 1.2  # Keys that are more than this many seconds apart are not one burst.
_REACTION = 0.3  # Nobody sees a choice and makes it in fewer seconds than this.
_MISSED_BEAT = 1.5  # A burst has ended after a pause this many times as long as its last gap.


class EnterGuard:
    """While `active`, the app ignores an Enter that would make a decision.

    It is active from a key that skips an animation or dismisses a message, until the player pauses
    or presses some other key.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last = self._until = -inf

    @property
    def active(self) -> bool:
        return self._clock() < self._until

    def hurried(self) -> None:
        """Note a key that skipped an animation, dismissed a message, or was itself ignored."""
        now = self._clock()
        gap, self._last = now - self._last, now
        pause = _QUIET
        if gap < _SLOWEST_BEAT:
            pause = max(pause, _MISSED_BEAT * gap)
        self._until = now + pause

    def moved_on(self) -> None:
        """Note that the screen changed by itself, so a key meant for the old one may follow."""
        self._until = max(self._until, self._clock() + _REACTION)

    def reset(self) -> None:
        self._last = self._until = -inf
