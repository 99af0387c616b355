"""Turns a PC keyboard's keys into the handheld's, and pairs each release with its press."""

import sys

from psioncrib.keys import Code, Key, Modifier

# The modifier keys, which a program can also see pressed by themselves.
MODIFIER_KEYS = {"shift": Modifier.SHIFT, "ctrl": Modifier.CONTROL, "alt": Modifier.PSION}
NO_KEY = Key(Code.FOREIGN)


def named_key(name: str, modifiers: Modifier) -> Key:
    """Return the handheld's key for a name such as "enter", or for a modifier by itself."""
    if name in MODIFIER_KEYS:
        return Key(Code.FOREIGN, MODIFIER_KEYS[name])
    key = Key.named(name)
    return Key.chord(key.code, modifiers | key.modifiers)


def character_key(code_point: int, modifiers: Modifier, base_code_point: int = 0) -> Key:
    """Return the key that types a character, or NO_KEY if the handheld has none.

    `base_code_point` is what the same key types on a US keyboard. With Ctrl or Alt it stands in
    for a character that the handheld lacks, so that Ctrl-C works on a Cyrillic layout.
    """
    candidates = [code_point]
    if modifiers & (Modifier.CONTROL | Modifier.PSION):
        candidates.append(base_code_point)
    for candidate in candidates:
        if ord(" ") <= candidate <= sys.maxunicode:
            key = Key.typed(chr(candidate), modifiers)
            if key.code != Code.FOREIGN:
                return key
    return NO_KEY


class KeyPairing:
    """Releases each key as whatever it was pressed as, even if Shift was let go in between."""

    def __init__(self) -> None:
        self.has_seen_release = False
        self._pressed: dict[object, Key] = {}

    def report(self, physical_key: object, key: Key, *, down: bool) -> list[Key]:
        """Return the presses and releases that a program should get for one keyboard event."""
        earlier = self._pressed.pop(physical_key, None)
        if not down:
            self.has_seen_release = True
            return [earlier.released()] if earlier else []
        if key == NO_KEY:
            return []
        self._pressed[physical_key] = key
        if self.has_seen_release and earlier and earlier != key:
            return [earlier.released(), key]
        return [key]

    def release_all(self) -> list[Key]:
        """Return a release for every key that is down, for when the window loses the focus."""
        pressed, self._pressed = self._pressed, {}
        if not self.has_seen_release:
            return []
        return [key.released() for key in pressed.values()]
