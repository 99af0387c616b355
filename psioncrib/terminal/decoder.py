"""Splits a terminal's input into keys, mouse presses and replies to our queries."""

import re
from dataclasses import dataclass

from psioncrib.terminal.events import Event, Key, Redraw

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


Token = Event | Press | Reply

_PLAIN = {
    **{"\r": "enter", "\n": "enter", "\t": "tab", " ": "space", ESC: "esc"},
    **{"\x7f": "backspace", "\b": "backspace"},
}
# CSI or SS3, any modifiers, then a letter.
_LETTERS = {
    **{"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"},
    **{"P": "f1", "Q": "f2", "R": "f3", "S": "f4", "M": "enter", "Z": "tab"},
}
# CSI, a number, any modifiers, then a tilde.
_FUNCTION_NUMBERS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
_NUMBERS = {
    **{1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"},
    **{number: f"f{place}" for place, number in enumerate(_FUNCTION_NUMBERS, 1)},
}
_WHEEL = {64: "up", 65: "down"}
_MODIFIER_BITS = 0b11100

# Only the strings that terminals send count as strings, so that Esc then P is still two keys.
_STRING = r"(?:P[>!01][|+$]|_G|\]\d+;)[^\x1b\x07]*"
_SEQUENCE = re.compile(
    rf"\x1b(\[M...|\[\[[A-E]|\[(?![M\[])[0-?]*[ -/]*[@-~]|O\d?[@-~]|{_STRING}(?:\x1b\\|\x07))",
    re.DOTALL,
)
_UNFINISHED = re.compile(
    rf"\x1b(?:\[M.?.?|\[\[|\[[0-?]*[ -/]*|O\d?|P[>!01]?|_|\]\d*|{_STRING}\x1b?)?", re.DOTALL
)


class Decoder:
    def __init__(self) -> None:
        self._held = ""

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
                tokens.append(_sequence(sequence[1]))
                at = sequence.end()
            elif _UNFINISHED.fullmatch(text, at):
                self._held = text[at:]
                break
            else:
                tokens.append(_character(text[at]))
                at += 2 if text.startswith("\r\n", at) else 1
        return [token for token in tokens if token]

    def give_up(self) -> list[Token]:
        """Nothing more came: a short start was typed, and a long one is a broken sequence."""
        held, self._held = self._held, ""
        return [key for key in map(_character, held) if key] if len(held) <= 2 else []


def _character(char: str) -> Event | None:
    if char == "\f":
        return Redraw()
    if char in _PLAIN:
        return Key(_PLAIN[char])
    return Key(char) if char.isprintable() else None


def _sequence(text: str) -> Token | None:
    if match := re.fullmatch(r"\[<(\d{1,5});(\d{1,5});(\d{1,5})([Mm])", text):
        return _mouse(*map(int, match.groups()[:3])) if match[4] == "M" else None
    if text.startswith("[M"):  # The old form, a byte for each number.
        return _mouse(*((ord(char) & 0xFF) - 32 for char in text[2:]))
    if text.startswith("[["):  # The Linux console's F1 to F5.
        return Key(f"f{'ABCDE'.index(text[2]) + 1}")
    if match := re.fullmatch(r"(?:\[(?:1;\d+)?|O\d?)([A-Z])", text):
        return Key(_LETTERS[match[1]]) if match[1] in _LETTERS else None
    if match := re.fullmatch(r"\[(\d{1,3})(?:;\d+)?~", text):
        return Key(_NUMBERS[int(match[1])]) if int(match[1]) in _NUMBERS else None
    return Reply(text)


def _mouse(button: int, x: int, y: int) -> Token | None:
    button &= ~_MODIFIER_BITS
    if button in _WHEEL:
        return Key(_WHEEL[button])
    return Press(x - 1, y - 1) if button == 0 else None
