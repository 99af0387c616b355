"""Pairs each key's release with its press, on keyboards that report both."""

from psioncrib.keys import Code, Key, Modifier

LONE = {"shift": Modifier.SHIFT, "ctrl": Modifier.CONTROL, "alt": Modifier.PSION}


def named(name: str, modifiers: Modifier) -> Key:
    if name in LONE:
        return Key(Code.FOREIGN, LONE[name])
    code, implied, _ = Key.named(name)
    return Key.chord(code, modifiers | implied)


def typed(number: int, modifiers: Modifier) -> Key:
    key = Key.typed(chr(number), modifiers) if 32 <= number < 0x110000 else Key(Code.FOREIGN)
    return key if key.code else Key(Code.FOREIGN)


class Strokes:
    """A key comes up as whatever it went down as, though Shift was let go in between."""

    def __init__(self) -> None:
        self.seen = False  # A release
        self._down: dict[object, Key] = {}

    def stroke(self, which: object, key: Key, *, down: bool) -> list[Key]:
        old = self._down.pop(which, None)
        if not down:
            self.seen = True
            return [old.released()] if old else []
        if key == Key(Code.FOREIGN):
            return []
        self._down[which] = key
        return [old.released(), key] if self.seen and old and old != key else [key]

    def all_up(self) -> list[Key]:
        down, self._down = self._down, {}
        return [key.released() for key in down.values() if self.seen]
