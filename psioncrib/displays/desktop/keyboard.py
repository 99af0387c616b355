"""pygame's key events as the handheld's keys."""

import pygame

from psioncrib.displays.strokes import Strokes, named, typed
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
# The right Alt is left for AltGr, which types characters.
_MODIFIERS = {
    pygame.KMOD_SHIFT: Modifier.SHIFT,
    pygame.KMOD_CTRL: Modifier.CONTROL,
    pygame.KMOD_LALT: Modifier.PSION,
}


def keys_of(event: pygame.event.Event, strokes: Strokes) -> list[Key]:
    modifiers = Modifier(sum(each for bits, each in _MODIFIERS.items() if event.mod & bits))
    char = getattr(event, "unicode", "")[:1]
    if event.key in _NAMES:
        key = named(_NAMES[event.key], modifiers)
    elif char and char.isprintable():
        key = typed(ord(char), modifiers & ~(Modifier.CONTROL * bool(event.mod & pygame.KMOD_RALT)))
    else:
        key = typed(event.key, modifiers)
    return strokes.stroke(event.key, key, down=event.type == pygame.KEYDOWN)
