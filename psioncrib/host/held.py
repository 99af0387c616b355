"""Makes up releases for a terminal that sends none. A key is held for as long as it repeats."""

from psioncrib.keys import Key

# Seconds
_HELD = 0.14  # After it was last heard
_PASTED, _TYPED = (
    0.008,
    0.11,
)  # A keyboard repeats more slowly than the one, and faster than the other.


class HeldKeys:
    def __init__(self) -> None:
        self._heard: dict[Key, tuple[float, int]] = {}  # When, and how many repeats in a row

    @property
    def due(self) -> float | None:
        return min((when + _HELD for when, _ in self._heard.values()), default=None)

    def press(self, key: Key, now: float) -> list[Key]:
        """A key that is typed twice comes up in between, so that neither passes for a repeat."""
        again = key in self._heard
        when, repeats = self._heard.get(key, (now, 0))
        repeats = repeats + 1 if _PASTED < now - when < _TYPED else 0
        self._heard[key] = now, repeats
        return [key.released(), key] if again and repeats < 3 else [key]

    def expired(self, now: float) -> list[Key]:
        keys = [key for key, (when, _) in self._heard.items() if now >= when + _HELD]
        for key in keys:
            del self._heard[key]
        return [key.released() for key in keys]
