"""Runs a program from a list of keys, on a clock that takes no real time."""

import re
from collections import deque
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.keys import MODIFIER_NAMES, Code, Key, Modifier
from psioncrib.ui.program import HostClosed, Screen

# Seconds
_KEY = 0.5
_STROKE = 0.1  # From down to up
_HOLD = 0.05
_REPEAT_AFTER, _REPEAT = 24 / 32, 2 / 32
_SHIFTED = dict(zip("1234567890,./*-+", '!"£$%^&?()<>;:_=', strict=True))  # On the machine's keys


class ScriptError(PsioncribError):
    """A word of a script is not a key."""


class Script(NamedTuple):
    keys: tuple[tuple[float, Key], ...] = ()  # Each with its time
    end: float = 0.0


def parse_script(text: str) -> Script:
    """From words such as `a,psion+x,down*3,wait:1.5,hold:left,release:left`."""
    keys: list[tuple[float, Key]] = []
    now = 0.0
    held = Modifier.NONE
    for word in _words(text):
        verb, _, rest = word.lower().partition(":")
        if verb == "wait" and re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?|\.[0-9]+", rest):
            now += float(rest)
        elif verb in ("hold", "release") and rest:
            # A modifier can be held by itself, and is then a key with no code.
            if modifier := MODIFIER_NAMES.get(rest):
                held = held | modifier if verb == "hold" else held & ~modifier
            key = Key(Code.FOREIGN, modifier) if modifier else _key(rest)
            keys.append((now, key._replace(down=verb == "hold")))
            now += _HOLD
        else:
            names = (name for name, each in MODIFIER_NAMES.items() if each in held)
            key = _key("+".join([*names, word]))
            keys += [(now, key), (now + _STROKE, key.released())]
            now += _KEY
    return Script(tuple(keys), now)


def _words(text: str) -> Iterator[str]:
    for word in re.findall(r"[^\s,]+", text):
        repeated = re.fullmatch(r"(.+)\*([0-9]{1,4})", word)
        yield from [repeated[1]] * int(repeated[2]) if repeated else [word]


def _key(word: str) -> Key:
    try:
        key = Key.named(word)
    except KeyError:
        raise ScriptError(
            f"{word!r} is not a key: give a character, or left, right, enter, esc, f1 and so on"
        ) from None
    shifted = Modifier.SHIFT in key.modifiers and _SHIFTED.get(key.char)
    return Key.typed(shifted, key.modifiers) if shifted else key


class ScriptHost:
    """The run ends with the script, and `screen` is then the last that was shown.

    A `patient` host ignores the script's times: each key waits until only a key will do.
    """

    display = None

    def __init__(self, script: Script, start: datetime, *, patient: bool = False) -> None:
        self.screen: Screen | None = None
        self.closed = False
        self._keys = deque(script.keys)
        self._end = script.end
        self._start = start
        self._patient = patient
        self._now = 0.0
        self._repeat: tuple[float, Key] | None = None  # Of the last key to go down, while it is

    def now(self) -> float:
        return self._now

    def date(self) -> datetime:
        return self._start + timedelta(seconds=self._now % 2**32)  # As the machine's wraps

    def show(self, screen: Screen) -> None:
        self.screen = screen

    def wait(self, timeout: float | None) -> Key | None:
        due = self._keys[0][0] if self._keys else self._end
        repeat = self._repeat if self._repeat and self._repeat[0] < due else None
        due = repeat[0] if repeat else due
        if timeout is not None and (self._patient or self._now + timeout < due):
            self._now += timeout
            return None
        self._now = max(self._now, due)
        if not (repeat or self._keys):
            self.closed = True
            raise HostClosed
        key = (repeat or self._keys.popleft())[1]
        if key.down and key.code and not self._patient:
            self._repeat = due + (_REPEAT if repeat else _REPEAT_AFTER), key
        elif self._repeat and self._repeat[1].code == key.code:
            self._repeat = None
        return key

    def spend(self, seconds: float) -> None:
        self._now += seconds
        if self._now > self._end and not self._patient:
            self.closed = True
            raise HostClosed
