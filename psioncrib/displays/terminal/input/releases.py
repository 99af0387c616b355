"""The two protocols in which a terminal says when keys come up: kitty's, and win32-input-mode."""

import re

from psioncrib.displays.strokes import LONE, Strokes, named, typed
from psioncrib.keys import Key, Modifier

ASK_KITTY = "\x1b[?u"
# Each switches the protocol on, and off. With kitty's goes the report of a lost focus, since the
# releases then go to another window.
KITTY = "\x1b[>31u\x1b[?1004h", "\x1b[?1004l\x1b[<u"
WIN32 = "\x1b[?9001h\x1b[?1004h", "\x1b[?1004l\x1b[?9001l"

_KITTY_NAMES = {
    **{8: "backspace", 9: "tab", 13: "enter", 27: "esc", 127: "backspace", 57363: "menu"},
    **dict(enumerate("0123456789./*-+", 57399)),
    **dict(enumerate(("enter", "=", ",", "left", "right", "up", "down"), 57414)),
    **dict(enumerate(("pageup", "pagedown", "home", "end"), 57421)),
    **{57426: "delete", **dict(enumerate(LONE, 57441)), **dict(enumerate(LONE, 57447))},
}
_VIRTUAL_KEYS = {
    **{8: "backspace", 9: "tab", 13: "enter", 27: "esc", 46: "delete", 93: "menu"},
    **dict(enumerate(LONE, 16)),
    **dict(enumerate(("pageup", "pagedown", "end", "home", "left", "up", "right", "down"), 33)),
    **{111 + number: f"f{number}" for number in range(1, 13)},
}
# The bits of a sequence's modifier, less one. Alt and Meta are both the Psion key.
_MODIFIERS = (Modifier.SHIFT, Modifier.PSION, Modifier.CONTROL, Modifier.PSION)
_WIN32_MODIFIERS = {0x03: Modifier.PSION, 0x0C: Modifier.CONTROL, 0x10: Modifier.SHIFT}
_ALT_GR = 0x09
_RELEASE = "3"


def modifiers_in(number: str | None) -> Modifier:
    bits, found = max(int(number or 1) - 1, 0), Modifier.NONE
    for bit, modifier in enumerate(_MODIFIERS):
        if bits >> bit & 1:
            found |= modifier
    return found


class Releases(Strokes):
    def kitty(self, text: str) -> list[Key] | None:
        """None if the sequence is not of this protocol."""
        digits = r"(\d{0,7})"
        pattern = rf"\[{digits}(?::[\d:]*)?(?:;{digits}(?::(\d))?(?:;{digits}[\d:]*)?)?u"
        if not (match := re.fullmatch(pattern, text)) or not match[1]:
            return None
        number, modifiers, char = int(match[1]), modifiers_in(match[2]), int(match[4] or 0)
        if number in _KITTY_NAMES:
            key = named(_KITTY_NAMES[number], modifiers)
        else:
            key = typed(char or number, modifiers)
        return self.stroke(number, key, down=match[3] != _RELEASE)

    def marked(self, name: str, number: str | None, event: str | None) -> list[Key]:
        """An arrow or function key, which in kitty's protocol is the usual sequence with a mark."""
        return self.stroke(name, named(name, modifiers_in(number)), down=event != _RELEASE)

    def win32(self, text: str) -> list[Key] | None:
        if not re.fullmatch(r"\[\d{0,5}(;\d{0,5}){0,5}_", text):
            return None
        virtual, _, char, down, state, *_ = (int(n or 0) for n in (text[1:-1] + ";;;;").split(";"))
        state &= ~_ALT_GR if char and state & _ALT_GR == _ALT_GR else -1
        modifiers = Modifier(sum(each for bits, each in _WIN32_MODIFIERS.items() if state & bits))
        if virtual in _VIRTUAL_KEYS:
            key = named(_VIRTUAL_KEYS[virtual], modifiers)
        elif char < 32 and chr(virtual).isalnum() and virtual <= ord("Z"):
            key = Key.typed(chr(virtual).lower(), modifiers)
        else:
            key = typed(char, modifiers)
        return self.stroke(virtual, key, down=bool(down))
