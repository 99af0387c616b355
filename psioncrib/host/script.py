"""Runs a program from a list of keys, on a clock that takes no real time."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.keys import MODIFIER_NAMES, Code, Key, Modifier
from psioncrib.ui.program import HostClosed, Screen

# A script's timing, in seconds.
_BETWEEN_KEYS = 0.5
_PRESS_TO_RELEASE = 0.1
_AFTER_HOLD = 0.05
_BETWEEN_LETTERS = 0.2
_FIRST_REPEAT, _BETWEEN_REPEATS = 24 / 32, 2 / 32
# What Shift makes of each key on the handheld's own keyboard.
_SHIFTED = dict(zip("1234567890,./*-+", '!"£$%^&?()<>;:_=', strict=True))


class ScriptError(PsioncribError):
    """A word of a script is not a key."""


class Action(NamedTuple):
    """A word of a script that is not a key: shot, quit, open:FILE or new:FILE."""

    verb: str
    argument: str = ""


class Script(NamedTuple):
    """A run's input. `keys` has presses, releases and actions, each after its time in seconds."""

    keys: tuple[tuple[float, Key | Action], ...] = ()
    end: float = 0.0

    @property
    def has_shots(self) -> bool:
        """Whether the script takes any screenshots."""
        return any(key == Action("shot") for _, key in self.keys)


def parse_script(text: str) -> Script:
    """Parse words such as `a,psion+x,down*3,type:Hello,wait:1.5,hold:left,release:left,shot`."""
    keys: list[tuple[float, Key | Action]] = []
    now = 0.0
    held = Modifier.NONE
    for word in _words(text):
        verb, _, rest = word.lower().partition(":")
        if verb == "wait" and re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?|\.[0-9]+", rest):
            now += float(rest)
        elif word.lower() == "shot":
            keys.append((now, Action("shot")))
        elif word.lower() == "quit" or (verb in ("open", "new") and rest):
            keys.append((now, Action(verb, rest)))
            now += _BETWEEN_KEYS
        elif verb == "type" and rest:
            for key in _typed_keys(word.partition(":")[2]):
                keys += [(now, key), (now + _PRESS_TO_RELEASE, key.released())]
                now += _BETWEEN_LETTERS
            now += _BETWEEN_KEYS - _BETWEEN_LETTERS
        elif verb in ("hold", "release") and rest:
            # A modifier can be held by itself, and is then a key with no code.
            if modifier := MODIFIER_NAMES.get(rest):
                held = held | modifier if verb == "hold" else held & ~modifier
            key = Key(Code.FOREIGN, modifier) if modifier else _key(rest)
            keys.append((now, key._replace(down=verb == "hold")))
            now += _AFTER_HOLD
        else:
            names = (name for name, each in MODIFIER_NAMES.items() if each in held)
            key = _key("+".join([*names, word]))
            keys += [(now, key), (now + _PRESS_TO_RELEASE, key.released())]
            now += _BETWEEN_KEYS
    return Script(tuple(keys), now)


def _words(text: str) -> Iterator[str]:
    """Split a script. The text after type: runs to the next comma, or is in quotes."""
    for word in re.findall(r'(?i)type:"(?:[^"]|"")*"|type:[^,\r\n]+|[^\s,]+', text):
        repeated = re.fullmatch(r"(.+)\*([0-9]{1,4})", word)
        if repeated and not word.lower().startswith("type:"):
            yield from [repeated[1]] * int(repeated[2])
        else:
            yield word


def _typed_keys(text: str) -> Iterator[Key]:
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"')
    for char in unicodedata.normalize("NFC", text):
        key = Key.typed(char)
        if not key.char:
            raise ScriptError(f"the Series 3 has no key for {char!r}, in type:{text:.40}")
        yield key


def _key(word: str) -> Key:
    try:
        key = Key.named(word)
    except KeyError:
        raise ScriptError(
            f"{word!r} is not a key: give a character, type:TEXT, or left, enter, esc, f1 and so on"
        ) from None
    if Modifier.SHIFT in key.modifiers and key.char in _SHIFTED:
        return Key.typed(_SHIFTED[key.char], key.modifiers)
    return key


class ScriptHost:
    """A `Host` that plays a script. The run ends with the script. `screen` is the last shown.

    A `patient` host holds each key back until the program waits with no timeout, so animations
    always finish. `on_action` is called for each word that is not a key.
    """

    display = None

    def __init__(
        self,
        script: Script,
        start: datetime,
        *,
        patient: bool = False,
        on_action: Callable[[Action], None] = lambda _: None,
    ) -> None:
        self._on_action = on_action
        self.screen: Screen | None = None
        self.closed = False
        self._keys = deque(script.keys)
        self._end = script.end
        self._start = start
        self._patient = patient
        self._now = 0.0
        self._delay = 0.0  # A patient host is this many seconds behind its script.
        # The key that is being held, with the time of its next repeat.
        self._repeat: tuple[float, Key] | None = None

    def now(self) -> float:
        return self._now

    def date(self) -> datetime:
        return self._start + timedelta(seconds=self._now % 2**32)  # The handheld's clock wraps too.

    def show(self, screen: Screen) -> None:
        self.screen = screen

    def wait(self, timeout: float | None) -> Key | None:
        self._take_due_shots()
        due = self._delay + (self._keys[0][0] if self._keys else self._end)
        repeat = self._repeat if self._repeat and self._repeat[0] < due else None
        due = repeat[0] if repeat else due
        if timeout is not None and (self._patient or self._now + timeout < due):
            self._now += timeout
            if self._patient:
                self._delay += timeout
            return None
        self._now = max(self._now, due)
        if not (repeat or self._keys):
            self.closed = True
            raise HostClosed
        key = (repeat or self._keys.popleft())[1]
        if isinstance(key, Action):
            self._on_action(key)
            return self.wait(None) if self._patient else None
        if key.down and key.code and not self._patient:
            self._repeat = due + (_BETWEEN_REPEATS if repeat else _FIRST_REPEAT), key
        elif self._repeat and self._repeat[1].code == key.code:
            self._repeat = None
        return key

    def _take_due_shots(self) -> None:
        """Take any screenshot whose time has gone by, so that none holds up a later key."""
        while self._keys and self._keys[0][1] == Action("shot"):
            if self._delay + self._keys[0][0] >= self._now:
                return
            self._keys.popleft()
            self._on_action(Action("shot"))

    def take_remaining_shots(self) -> None:
        """Take the shots that were still to come when the program ended."""
        for _, step in self._keys:
            if step == Action("shot"):
                self._on_action(Action("shot"))

    def spend(self, seconds: float) -> None:
        self._now += seconds
        if self._now > self._end and not self._patient:
            self.closed = True
            raise HostClosed
