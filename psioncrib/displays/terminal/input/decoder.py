"""Splits a terminal's input into keys, mouse presses and replies to our queries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from psioncrib.displays.monitor import InputEvent, Redraw
from psioncrib.displays.terminal.input.port import Signal
from psioncrib.displays.terminal.input.releases import Releases
from psioncrib.keys import Code, Key, Modifier

ESC = "\x1b"


@dataclass(frozen=True)
class Press:
    """The left button, counted from 0 in the window's cells, or its pixels if we asked for them."""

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
# Where releases are reported, the terminal's driver does not know these keys for what they are.
_CHORDS: dict[Key, Token] = {
    Key.named("ctrl+c"): Signal.INTERRUPT,
    Key.named("ctrl+l"): Redraw(),
    Key.named("ctrl+z"): Signal.SUSPEND,
}
# CSI or SS3, any modifiers, then a letter.
_LETTERS = {
    **{"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"},
    **{"P": "f1", "Q": "f2", "R": "f3", "S": "f4", "M": "enter", "Z": "shift+tab"},
}
# CSI, a number, any modifiers, then a tilde.
_FUNCTION_NUMBERS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
_NUMBERS = {
    **{1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"},
    **{number: f"f{place}" for place, number in enumerate(_FUNCTION_NUMBERS, 1)},
}
_WHEEL = {64: Code.UP, 65: Code.DOWN}
_MOUSE_MODIFIERS = 0b11100

# Only the strings that terminals send count as strings, so that Alt-P is still a key.
_STRING = r"(?:P[>!01][|+$]|_G|\]\d+;)[^\x1b\x07]*"
# Parameters are not held to the standard's order: a mouse outside the window sends a minus sign.
# A sequence that something else cuts short still ends there, lest its digits pass for keys.
_CSI = r"\[(?![M\[])(?:[ -?]*[@-~]|[ -?]+(?=[^ -~]))"
_SEQUENCE = re.compile(
    rf"\x1b(\[M...|\[\[[A-E]|{_CSI}|O\d?[@-~]|{_STRING}(?:\x1b\\|\x07))", re.DOTALL
)
_UNFINISHED = re.compile(
    rf"\x1b(?:\[M.?.?|\[\[|\[[ -?]*|O\d?|P[>!01]?|_|\]\d*|{_STRING}\x1b?)?", re.DOTALL
)


class Decoder:
    def __init__(self) -> None:
        self._held = ""
        self.releases = Releases()

    @property
    def patience(self) -> float | None:
        """How long to wait for the rest of a sequence before `give_up`; None if none is begun."""
        if not self._held:
            return None
        # The longer it is, the less likely that a person typed it.
        return {1: 0.025, 2: 0.25}.get(len(self._held), 1.0)

    def feed(self, text: str) -> list[Token]:
        text, self._held = self._held + text, ""
        tokens: list[Token | None] = []
        at = 0
        while at < len(text):
            if sequence := _SEQUENCE.match(text, at):
                tokens += self._sequence(sequence[1])
                at = sequence.end()
            elif _UNFINISHED.fullmatch(text, at):
                self._held = text[at:]
                break
            elif text[at] == ESC and (key := _with_alt(text[at + 1])):
                tokens.append(key)
                at += 2
            else:
                tokens.append(_character(text[at]))
                at += 2 if text.startswith("\r\n", at) else 1
        return [token for token in tokens if token]

    def give_up(self) -> list[Token]:
        """Nothing more came: a short start was typed, and a long one is a broken sequence."""
        held, self._held = self._held, ""
        key = Key(Code.ESC) if held == ESC else len(held) == 2 and _with_alt(held[1])
        return [key] if key else []

    def _sequence(self, text: str) -> Sequence[Token | None]:
        if match := re.fullmatch(r"\[<(\d{1,5});(-?\d{1,5});(-?\d{1,5})([Mm])", text):
            return _mouse(*map(int, match.groups()[:3])) if match[4] == "M" else []
        if text.startswith("[M"):  # The old form, a byte for each number.
            return _mouse(*((ord(char) & 0xFF) - 32 for char in text[2:]))
        if text.startswith("[["):  # The Linux console's F1 to F5.
            return [Key.named(f"f{'ABCDE'.index(text[2]) + 1}")]
        if text == "[O":  # The window has lost the focus.
            return self.releases.all_up()
        if match := re.fullmatch(r"(?:\[(?:1;(\d{1,3})(?::(\d))?)?|O(\d)?)([A-Z])", text):
            name = _LETTERS.get(match[4])
            return self.releases.marked(name, match[1] or match[3], match[2]) if name else []
        if match := re.fullmatch(r"\[(\d{1,3})(?:;(\d{1,3})(?::(\d))?)?~", text):
            name = _NUMBERS.get(int(match[1]))
            return self.releases.marked(name, match[2], match[3]) if name else []
        for protocol in (self.releases.kitty, self.releases.win32):
            if (keys := protocol(text)) is not None:
                return [_CHORDS.get(key, key) for key in keys]
        return [Reply(text)]


def _character(char: str) -> Token | None:
    if char in _CONTROLS:
        return _CONTROLS[char]
    if "\x01" <= char <= "\x1a":
        return Key(ord(char) + 0x60, Modifier.CONTROL)
    return Key.typed(char) if char.isprintable() else None


def _with_alt(char: str) -> Key | None:
    """Alt sends Esc before its key, and too soon for a person to have pressed the two."""
    return Key.typed(char, Modifier.PSION) if char.isprintable() else None


def _mouse(button: int, x: int, y: int) -> list[Token]:
    button &= ~_MOUSE_MODIFIERS
    if button in _WHEEL:
        return [Key(_WHEEL[button]), Key(_WHEEL[button], down=False)]
    return [Press(x - 1, y - 1)] if button == 0 else []
