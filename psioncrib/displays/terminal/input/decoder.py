"""Splits a terminal's input into keys, mouse presses and replies to our queries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from psioncrib.displays.key_pairing import KeyPairing
from psioncrib.displays.monitor import InputEvent, Redraw
from psioncrib.displays.terminal.input import protocols
from psioncrib.displays.terminal.input.port import Signal
from psioncrib.keys import Code, Key, Modifier

ESC = "\x1b"


@dataclass(frozen=True)
class Press:
    """A press of the left mouse button, at a cell counted from 0, or a pixel if we asked for it."""

    x: int
    y: int


@dataclass(frozen=True)
class Reply:
    """A whole escape sequence that is neither a key nor the mouse, without its first ESC."""

    text: str


Token = InputEvent | Press | Reply | Signal

_CONTROLS: dict[str, Token] = {
    **dict.fromkeys("\r\n", Key(Code.ENTER)),
    **dict.fromkeys("\x7f\b", Key(Code.BACKSPACE)),
    **{"\t": Key(Code.TAB), ESC: Key(Code.ESC), "\f": Redraw(), "\x1a": Signal.SUSPEND},
}
# Under a keyboard protocol these keys come as sequences, so the terminal's driver ignores them.
_TERMINAL_KEYS: dict[Key, Token] = {
    Key.named("ctrl+c"): Signal.INTERRUPT,
    Key.named("ctrl+l"): Redraw(),
    Key.named("ctrl+z"): Signal.SUSPEND,
}
# These keys are sent as CSI or SS3, any modifiers, then a letter.
_LETTERS = {
    **{"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"},
    **{"P": "f1", "Q": "f2", "R": "f3", "S": "f4", "M": "enter", "Z": "shift+tab"},
}
# These keys are sent as CSI, a number, any modifiers, then a tilde.
_FUNCTION_NUMBERS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
_NUMBERS = {
    **{1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"},
    **{number: f"f{place}" for place, number in enumerate(_FUNCTION_NUMBERS, 1)},
}
_WHEEL = {64: Code.UP, 65: Code.DOWN}
_MOUSE_MODIFIERS = 0b11100

# A control string (DCS, APC or OSC). Only the kinds that terminals send as replies are matched, so
# that Alt-P, which also starts with ESC P, is still a key.
_STRING = r"(?:P[>!01][|+$]|_G|\]\d+;)[^\x1b\x07]*"
# Parameters are not held to the standard's order: a mouse outside the window sends a minus sign.
# A sequence that something else cuts short ends there, so its digits are not read as keys.
_CSI = r"\[(?![M\[])(?:[ -?]*[@-~]|[ -?]+(?=[^ -~]))"
_SEQUENCE = re.compile(
    rf"\x1b(\[M...|\[\[[A-E]|{_CSI}|O\d?[@-~]|{_STRING}(?:\x1b\\|\x07))", re.DOTALL
)
_UNFINISHED = re.compile(
    rf"\x1b(?:\[M.?.?|\[\[|\[[ -?]*|O\d?|P[>!01]?|_|\]\d*|{_STRING}\x1b?)?", re.DOTALL
)


class Decoder:
    """Turns a stream of characters into tokens, keeping any unfinished sequence for later."""

    def __init__(self) -> None:
        self.pairing = KeyPairing()
        self._unfinished = ""
        self._speaks_kitty = False
        # win32-input-mode can wrap each character of another sequence in a sequence of its own.
        self._wrapped: Decoder | None = None

    @property
    def timeout(self) -> float | None:
        """Seconds to wait for the rest of a sequence before `give_up`, or None if none is begun."""
        if not self._unfinished:
            return self._wrapped.timeout if self._wrapped else None
        # The longer a sequence is, the less likely it is that a person typed it.
        return {1: 0.025, 2: 0.25}.get(len(self._unfinished), 1.0)

    def feed(self, text: str) -> list[Token]:
        """Return the tokens that more input completes."""
        text, self._unfinished = self._unfinished + text, ""
        tokens: list[Token | None] = []
        at = 0
        while at < len(text):
            if sequence := _SEQUENCE.match(text, at):
                tokens += self._sequence(sequence[1])
                at = sequence.end()
                continue
            if _UNFINISHED.fullmatch(text, at):
                self._unfinished = text[at:]
                break
            if text[at] == ESC and (key := _with_alt(text[at + 1])):
                tokens.append(key)
                at += 1
            else:
                tokens.append(_character(text[at]))
            at += 2 if text.startswith("\r\n", at) else 1
        return [token for token in tokens if token]

    def give_up(self) -> list[Token]:
        """Stop waiting: take a short unfinished sequence for a key, and drop a long one."""
        text, self._unfinished = self._unfinished, ""
        if text == ESC:
            return [Key(Code.ESC)]
        if len(text) == 2 and (key := _with_alt(text[1])):
            return [key]
        return _with_releases(self._wrapped.give_up()) if self._wrapped else []

    def _sequence(self, text: str) -> Sequence[Token | None]:
        if match := re.fullmatch(r"\[<(\d{1,5});(-?\d{1,5});(-?\d{1,5})([Mm])", text):
            return _mouse(*map(int, match.groups()[:3])) if match[4] == "M" else []
        if text.startswith("[M"):  # The old mouse report has a byte for each number.
            return _mouse(*((ord(char) & 0xFF) - 32 for char in text[2:]))
        if text.startswith("[["):  # The Linux console sends F1 to F5 like this.
            return [Key.named(f"f{'ABCDE'.index(text[2]) + 1}")]
        if text == "[O":  # The window has lost the focus.
            return self.pairing.release_all()
        if match := re.fullmatch(r"(?:\[(?:1;(\d{1,3})(?::(\d))?)?|O(\d)?)([A-Z])", text):
            return self._function_key(_LETTERS.get(match[4]), match[1] or match[3], match[2])
        if match := re.fullmatch(r"\[(\d{1,3})(?:;(\d{1,3})(?::(\d))?)?~", text):
            return self._function_key(_NUMBERS.get(int(match[1])), match[2], match[3])
        if text.startswith("[") and text.endswith("u"):  # A key of kitty's, or its reply to us.
            self._speaks_kitty = True
        event = protocols.parse_kitty(text) or protocols.parse_win32(text)
        if event is None:
            return [Reply(text)]
        if isinstance(event, protocols.WrappedCharacter):
            self._wrapped = self._wrapped or Decoder()
            return _with_releases(self._wrapped.feed(event.char)) if event.down else []
        keys = self.pairing.report(event.physical_key, event.key, down=event.down)
        return [_TERMINAL_KEYS.get(key, key) for key in keys]

    def _function_key(
        self, name: str | None, modifier_field: str | None, event_field: str | None
    ) -> list[Key]:
        """Decode an arrow or the like. kitty uses the usual sequence, and adds the event field."""
        if name is None:
            return []
        kitty = self._speaks_kitty or event_field is not None
        key = protocols.function_key(name, modifier_field, kitty=kitty)
        return self.pairing.report(name, key, down=event_field != protocols.KITTY_RELEASE)


def _character(char: str) -> Token | None:
    if char in _CONTROLS:
        return _CONTROLS[char]
    if "\x01" <= char <= "\x1a":
        return Key(ord(char) + 0x60, Modifier.CONTROL)
    return Key.typed(char) if char.isprintable() else None


def _with_alt(char: str) -> Key | None:
    """Return the key for Esc and then `char`, which is how a plain terminal sends Alt."""
    key = _character(char)
    if not isinstance(key, Key) or key.code == Code.ESC:
        return None
    return key._replace(modifiers=key.modifiers | Modifier.PSION)


def _with_releases(tokens: list[Token]) -> list[Token]:
    """Follow each key press with its release.

    win32-input-mode sends no release for a key that it wrapped, so the key would stay held.
    """
    paired: list[Token] = []
    for token in tokens:
        if not isinstance(token, Key):
            paired.append(token)
        elif token.down:
            paired += token, token.released()
    return paired


def _mouse(button: int, x: int, y: int) -> list[Token]:
    button &= ~_MOUSE_MODIFIERS
    if button in _WHEEL:
        return [Key(_WHEEL[button]), Key(_WHEEL[button], down=False)]
    return [Press(x - 1, y - 1)] if button == 0 else []
