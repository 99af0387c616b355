"""Turns pygame's key events into the handheld's keys."""

from string import ascii_lowercase

import pygame

from psioncrib.displays.key_pairing import character_key, named_key
from psioncrib.keys import Key, Modifier

_NAMES = {
    **{pygame.K_RETURN: "enter", pygame.K_KP_ENTER: "enter", pygame.K_ESCAPE: "esc"},
    **{pygame.K_TAB: "tab", pygame.K_BACKSPACE: "backspace", pygame.K_DELETE: "delete"},
    **{pygame.K_UP: "up", pygame.K_DOWN: "down", pygame.K_LEFT: "left", pygame.K_RIGHT: "right"},
    **{pygame.K_HOME: "home", pygame.K_END: "end", pygame.K_MENU: "menu"},
    **{pygame.K_PAGEUP: "pageup", pygame.K_PAGEDOWN: "pagedown"},
    **{pygame.K_LSHIFT: "shift", pygame.K_RSHIFT: "shift", pygame.K_LALT: "alt"},
    **{pygame.K_LCTRL: "ctrl", pygame.K_RCTRL: "ctrl"},
    **{pygame.K_F1 + number: f"f{number + 1}" for number in range(12)},
}
# What the key with each scan code types on a US keyboard.
_US_CHARACTERS = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\#;'`,./", pygame.KSCAN_MINUS)),
}
# Only the left Alt is the Psion key. The right one may be AltGr, which types characters.
_MODIFIERS = {
    pygame.KMOD_SHIFT: Modifier.SHIFT,
    pygame.KMOD_CTRL: Modifier.CONTROL,
    pygame.KMOD_LALT: Modifier.PSION,
}


def key_of(event: pygame.event.Event) -> Key:
    modifiers = Modifier.from_bits(event.mod, _MODIFIERS)
    if event.key in _NAMES:
        return named_key(_NAMES[event.key], modifiers)
    base_code_point = ord(_US_CHARACTERS.get(getattr(event, "scancode", 0), "\0"))
    char = getattr(event, "unicode", "")[:1]
    if not (char and char.isprintable()):
        return character_key(event.key, modifiers, base_code_point)
    if event.mod & pygame.KMOD_RALT:
        modifiers &= ~Modifier.CONTROL  # Windows reports AltGr as right Alt with Ctrl.
    return character_key(ord(char), modifiers, base_code_point)
