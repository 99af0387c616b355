"""The two keyboard protocols that report releases: kitty's, and Windows' win32-input-mode."""

import re
from string import ascii_uppercase, digits
from typing import NamedTuple

from psioncrib.displays.key_pairing import MODIFIER_KEYS, NO_KEY, character_key, named_key
from psioncrib.keys import Key, Modifier

# Each pair turns a protocol on and off. Focus reports go with it, because a key that is released
# while another window has the focus is never reported.
KITTY_MODE = "\x1b[>31u\x1b[?1004h", "\x1b[?1004l\x1b[<u"
WIN32_MODE = "\x1b[?9001h\x1b[?1004h", "\x1b[?1004l\x1b[?9001l"
KITTY_RELEASE = "3"

_KITTY_SEQUENCE = re.compile(
    r"""\[ (?P<key>\d{1,7}) (?: :(?P<shifted>\d{0,7}) (?: :(?P<base>\d{0,7}) )? )?
    (?: ;(?P<modifiers>\d{0,7}) (?: :(?P<event>\d) )? (?: ;(?P<text>\d{0,7}) [\d:]* )? )? u""",
    re.VERBOSE,
)
_KITTY_NAMES = {
    **{8: "backspace", 9: "tab", 13: "enter", 27: "esc", 127: "backspace", 57363: "menu"},
    # The numeric keypad.
    **dict(enumerate("0123456789./*-+", 57399)),
    **dict(enumerate(("enter", "=", ",", "left", "right", "up", "down"), 57414)),
    **dict(enumerate(("pageup", "pagedown", "home", "end"), 57421)),
    57426: "delete",
    # The left and right modifier keys.
    **dict(enumerate(MODIFIER_KEYS, 57441)),
    **dict(enumerate(MODIFIER_KEYS, 57447)),
}
# Alt and Meta are both the Psion key. Meta is bit 8 in xterm, but in kitty that bit is Super.
_XTERM_MODIFIERS = {1: Modifier.SHIFT, 2: Modifier.PSION, 4: Modifier.CONTROL, 8: Modifier.PSION}
_KITTY_MODIFIERS = {1: Modifier.SHIFT, 2: Modifier.PSION, 4: Modifier.CONTROL, 32: Modifier.PSION}
_KITTY_SUPER_OR_HYPER = 8 | 16

_WIN32_SEQUENCE = re.compile(r"\[\d{0,5}(;\d{0,5}){0,5}_")
_WIN32_NAMES = {
    **{8: "backspace", 9: "tab", 13: "enter", 27: "esc", 46: "delete", 93: "menu"},
    **dict(enumerate(MODIFIER_KEYS, 16)),
    **dict(enumerate(("pageup", "pagedown", "end", "home", "left", "up", "right", "down"), 33)),
    **{111 + number: f"f{number}" for number in range(1, 13)},
}
# What each virtual key types on a US keyboard.
_WIN32_CHARACTERS = {
    **{ord(char): char.lower() for char in ascii_uppercase + digits},
    **dict(enumerate(";=,-./`", 0xBA)),
    **dict(enumerate("[\\]'", 0xDB)),
}
_WIN32_MODIFIERS = {0x03: Modifier.PSION, 0x0C: Modifier.CONTROL, 0x10: Modifier.SHIFT}
_WIN32_ALT_GR = 0x09  # Windows reports AltGr as right Alt with left Ctrl.


class KeyEvent(NamedTuple):
    """A press or release. `physical_key` is the protocol's own number or name for the key."""

    physical_key: int | str
    key: Key
    down: bool


class WrappedCharacter(NamedTuple):
    """A character that win32-input-mode sent with no key: part of a mouse report, or a paste."""

    char: str
    down: bool


def function_key(name: str, modifier_field: str | None, *, kitty: bool) -> Key:
    """Return a key that types nothing, such as an arrow, with the modifiers of its sequence."""
    modifiers = _ansi_modifiers(modifier_field, kitty=kitty)
    return NO_KEY if modifiers is None else named_key(name, modifiers)


def parse_kitty(sequence: str) -> KeyEvent | None:
    """Return the event in a sequence of kitty's protocol, or None for any other sequence."""
    match = _KITTY_SEQUENCE.fullmatch(sequence)
    if not match:
        return None
    number = int(match["key"])
    modifiers = _ansi_modifiers(match["modifiers"], kitty=True)
    if modifiers is None:
        key = NO_KEY
    elif number in _KITTY_NAMES:
        key = named_key(_KITTY_NAMES[number], modifiers)
    else:
        shifted = match["shifted"] if Modifier.SHIFT in modifiers else None
        code_point = int(match["text"] or shifted or number)
        key = character_key(code_point, modifiers, int(match["base"] or 0))
    return KeyEvent(number, key, down=match["event"] != KITTY_RELEASE)


def parse_win32(sequence: str) -> KeyEvent | WrappedCharacter | None:
    """Return what a sequence of win32-input-mode holds, or None for any other sequence."""
    if not _WIN32_SEQUENCE.fullmatch(sequence):
        return None
    numbers = [int(field or 0) for field in sequence[1:-1].split(";")]
    virtual_key, _scan_code, code_point, down, state = [*numbers, 0, 0, 0, 0][:5]
    if virtual_key == 0 and code_point:
        return WrappedCharacter(chr(code_point), bool(down))
    if code_point and state & _WIN32_ALT_GR == _WIN32_ALT_GR:
        state &= ~_WIN32_ALT_GR
    modifiers = Modifier.from_bits(state, _WIN32_MODIFIERS)
    base_code_point = ord(_WIN32_CHARACTERS.get(virtual_key, "\0"))
    if virtual_key in _WIN32_NAMES:
        key = named_key(_WIN32_NAMES[virtual_key], modifiers)
    else:
        key = character_key(code_point, modifiers, base_code_point)
    return KeyEvent(virtual_key, key, bool(down))


def _ansi_modifiers(field: str | None, *, kitty: bool) -> Modifier | None:
    """Decode a sequence's modifiers. Return None for Super and Hyper, which the desktop owns."""
    bits = max(int(field or 1) - 1, 0)
    if not kitty:
        return Modifier.from_bits(bits, _XTERM_MODIFIERS)
    if bits & _KITTY_SUPER_OR_HYPER:
        return None
    return Modifier.from_bits(bits, _KITTY_MODIFIERS)
