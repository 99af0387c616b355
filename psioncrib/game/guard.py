"""Keeps an Enter that was meant to hurry things on from making a decision."""

from collections.abc import Callable
from math import inf

_QUIET = 0.8  # Enter is held back for this many seconds after a key that hurried things on.
_SLOWEST_BEAT = 1.2  # Keys more seconds apart than this are not one run of keys.
_REACTION = 0.3  # Nobody sees a choice and makes it in fewer seconds than this.
_MISSED_BEAT = 1.5  # A run of keys has ended after this many times its last gap.


class EnterGuard:
    """Active from a hurrying key until the player pauses or presses some other key."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._last = self._until = -inf

    @property
    def active(self) -> bool:
        return self._clock() < self._until

    def hurried(self) -> None:
        """Note a key that skipped an animation, went on, or was held back."""
        now = self._clock()
        gap, self._last = now - self._last, now
        self._until = now + max(_QUIET, _MISSED_BEAT * gap if gap < _SLOWEST_BEAT else 0)

    def moved_on(self) -> None:
        """Note that the screen changed by itself, so a key for the last one may be coming."""
        self._until = max(self._until, self._clock() + _REACTION)

    def reset(self) -> None:
        self._last = self._until = -inf
