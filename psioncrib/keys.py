"""A key of the handheld, whatever keyboard it came from."""

from collections.abc import Mapping
from enum import IntEnum, IntFlag
from typing import NamedTuple

_CHARACTERS = bytes(range(256)).decode("cp850")


class Code(IntEnum):
    """The keys that are not characters, numbered as OPL's GET gives them."""

    FOREIGN = 0  # The code for any character that the handheld lacks.
    BACKSPACE = 8  # The handheld labels this key Delete.
    TAB = 9
    ENTER = 13
    ESC = 27
    SPACE = 32
    DELETE = 127
    UP = 256
    DOWN = 257
    RIGHT = 258
    LEFT = 259
    PAGEUP = 260
    PAGEDOWN = 261
    HOME = 262
    END = 263
    MENU = 290
    HELP = 291
    DIAMOND = 292
    # The handheld has no function keys, so psioncrib is free to use these codes for its own
    # commands.
    F4, F5, F6, F7, F8, F9, F10, F11, F12 = range(404, 413)


class Modifier(IntFlag):
    """The modifier keys, with the bits that OPL's KMOD gives them."""

    NONE = 0
    SHIFT = 2
    CONTROL = 4
    PSION = 8
    CAPS_LOCK = 16

    @classmethod
    def from_bits(cls, bits: int, meanings: Mapping[int, "Modifier"]) -> "Modifier":
        """Translate another keyboard's modifier bits, given what each mask means."""
        modifiers = cls.NONE
        for mask, modifier in meanings.items():
            if bits & mask:
                modifiers |= modifier
        return modifiers


# The handheld reports each of these pairs as one other key.
_CHORDS: dict[tuple[int, Modifier], int] = {
    (Code.UP, Modifier.PSION): Code.PAGEUP,
    (Code.DOWN, Modifier.PSION): Code.PAGEDOWN,
    (Code.LEFT, Modifier.PSION): Code.HOME,
    (Code.RIGHT, Modifier.PSION): Code.END,
    (Code.BACKSPACE, Modifier.SHIFT): Code.DELETE,
}
_IMPLIED = {code: modifier for (_, modifier), code in _CHORDS.items()}
MODIFIER_NAMES = {"shift": Modifier.SHIFT, "ctrl": Modifier.CONTROL, "psion": Modifier.PSION}
NAMES: dict[str, int] = {
    **{code.name.lower(): code for code in Code if code},
    **{"f1": Code.HELP, "f2": Code.MENU, "f3": Code.DIAMOND},
    **{"return": Code.ENTER, "escape": Code.ESC, "comma": ord(",")},
}


class Key(NamedTuple):
    """A press or release of one key.

    `code` is a `Code`, or a character of code page 850 with Shift applied but not Control or
    Psion. A key that is held is pressed repeatedly, and released once.
    """

    code: int
    modifiers: Modifier = Modifier.NONE
    down: bool = True  # True for a press, and False for a release.

    @classmethod
    def chord(cls, code: int, modifiers: Modifier = Modifier.NONE) -> "Key":
        """Return a key as the handheld reports it: Psion+Left is Home, and Home implies Psion."""
        for (plain, modifier), combined in _CHORDS.items():
            if code == plain and modifier in modifiers:
                code = combined
        return cls(code, modifiers | _IMPLIED.get(code, Modifier.NONE))

    @classmethod
    def typed(cls, char: str, modifiers: Modifier = Modifier.NONE) -> "Key":
        """Return the key that types a character. A capital letter implies Shift."""
        if Modifier.SHIFT in modifiers and char.upper() in _CHARACTERS and len(char.upper()) == 1:
            char = char.upper()
        code = max(_CHARACTERS.find(char), Code.FOREIGN)
        return cls(code, modifiers | Modifier.SHIFT if char.isupper() else modifiers)

    @classmethod
    def named(cls, name: str) -> "Key":
        """Parse a name such as "a", "enter" or "psion+x". Raises KeyError if it is unknown."""
        modifiers = Modifier.NONE
        while (plus := name.find("+", 1)) > 0:
            modifiers |= MODIFIER_NAMES[name[:plus].lower()]
            name = name[plus + 1 :]
        if len(name) == 1 and name.isprintable():
            return cls.typed(name, modifiers)
        return cls.chord(NAMES[name.lower()], modifiers)

    @property
    def char(self) -> str:
        """The character that the key types, whatever the modifiers, or "" if it types none."""
        return _CHARACTERS[self.code] if 32 <= self.code < 256 and self.code != Code.DELETE else ""

    @property
    def folded(self) -> int:
        """The key's code, or that of the lower-case letter if it is a letter."""
        return _CHARACTERS.find(self.char.lower()) if self.char.isalpha() else self.code

    def released(self) -> "Key":
        return self._replace(down=False)
