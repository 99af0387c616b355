"""Makes up releases for a terminal that sends none. A key is held for as long as it repeats."""

from psioncrib.keys import Key

_RELEASE_AFTER = 0.14  # Seconds after a key's last press.
# A gap between these two, in seconds, is an auto-repeat. Pasting is faster, and typing is slower.
_PASTED_INTERVAL, _TYPED_INTERVAL = 0.008, 0.11
_REPEATS_THAT_MEAN_HELD = 3


class HeldKeys:
    """The keys that count as down, and when each is to be released."""

    def __init__(self) -> None:
        # For each key, the time of its last press and the number of repeats in a row.
        self._heard: dict[Key, tuple[float, int]] = {}

    @property
    def due(self) -> float | None:
        """The time of the next release, or None if no key is down."""
        return min((when + _RELEASE_AFTER for when, _ in self._heard.values()), default=None)

    def press(self, key: Key, now: float) -> list[Key]:
        """Return the events for a press. A key that is typed twice is released in between."""
        was_down = key in self._heard
        when, repeats = self._heard.get(key, (now, 0))
        repeats = repeats + 1 if _PASTED_INTERVAL < now - when < _TYPED_INTERVAL else 0
        self._heard[key] = now, repeats
        if was_down and repeats < _REPEATS_THAT_MEAN_HELD:
            return [key.released(), key]
        return [key]

    def expired(self, now: float) -> list[Key]:
        """Return the releases of the keys that have stopped repeating."""
        keys = [key for key, (when, _) in self._heard.items() if now >= when + _RELEASE_AFTER]
        for key in keys:
            del self._heard[key]
        return [key.released() for key in keys]
