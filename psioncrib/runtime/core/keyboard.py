"""The queue of keys and other events, and the keys that are held down."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from psioncrib.keys import Code, Key, Modifier
from psioncrib.runtime.characters import LOWER, UPPER
from psioncrib.runtime.core.clock import Clock, KeySource
from psioncrib.runtime.errors import Err, OplError, Stop

FOREGROUND, BACKGROUND, SWITCHED_ON, COMMAND = range(0x401, 0x405)  # GETEVENT's codes
PSION_BIT = 0x200  # This is added to a key's code if the Psion key is held.
# With the Psion key, a digit gives the sign printed on its key.
_PSION_DIGITS = dict(zip(b"234567890 ", b"#\\~'@{}[] ", strict=True))


class Event(NamedTuple):
    """An entry in the queue: a key press, or a message such as "come to the foreground"."""

    code: int  # The code that GET or GETEVENT gives.
    key: Key | None = None  # The key as dialogs and menus take it, or None for a message.
    repeats: int = 1

    @property
    def words(self) -> tuple[int, int]:
        """The two words that GETEVENT gives: the code, then the repeats and modifiers."""
        return self.code, self.repeats << 8 | self.key.modifiers if self.key else 0


class Keyboard:
    """Turns the host's keys into the machine's events, and queues them."""

    def __init__(self, clock: Clock, queue_length: int, source: KeySource | None) -> None:
        """Keys come from `source` if there is one, and otherwise from the clock's host."""
        self._clock = clock
        self._queue_length = queue_length
        self._source = source
        self.reads_stream = source is not None  # Whether the keys are standard input's characters.
        self.on_psion_menu: Callable[[], None] = lambda: None
        # This runs before a wait that no alarm can interrupt.
        self.before_blocking: Callable[[], None] = lambda: None
        self.events = deque([Event(FOREGROUND)])
        self.held: dict[int, Key] = {}
        self.modifiers = 0  # The value of KMOD. KEY, TESTEVENT and GETEVENT clear it.
        self.last_popup_key = Event(0)  # The last key that a dialog or menu took.
        self.escape = True  # Whether Psion-Esc ends the program.
        self.command = b""  # The message that GETCMD$ will give.
        self.reader: Callable[[], None] | None = None  # An I/O request that waits for an event.
        self.before_waiting: Callable[[], None] | None = None  # Shows drawing that was held back.
        self._in_front = True
        self._captured: set[tuple[int, int]] = set()  # Each has a key's code and its modifiers.
        self._caps_lock = False
        self._repeating = False  # Whether the last event was a repeat, to which more can be added.
        self._digits = ""
        # This is the clock's `io_count` when the first queued event came, until that is noticed.
        self._unnoticed_since: int | None = None

    def press(self, key: Key) -> None:
        """Take a key from the host."""
        name = key.folded or -key.modifiers
        if not key.down:
            self.held.pop(name, None)
            return
        repeat = name in self.held
        self.held[name] = key
        if Modifier.PSION in key.modifiers and key.code == Code.DIAMOND:
            if not repeat:
                self._caps_lock = not self._caps_lock
        elif Modifier.PSION in key.modifiers and key.code == Code.ESC and self.escape:
            raise Stop
        elif Modifier.PSION in key.modifiers and key.code == Code.MENU:
            self.on_psion_menu()
        elif event := self._event(key):
            self._queue(event, repeat)

    def post(self, code: int) -> None:
        """Queue an event that is not a key."""
        self._queue(Event(code), False)

    def set_in_front(self, *, in_front: bool) -> None:
        """Tell the program if it has moved. It stays visible, as nothing can take its place."""
        if self._in_front != in_front:
            self._in_front = in_front
            self.post(FOREGROUND if in_front else BACKGROUND)

    def capture(self, code: int, modifiers: int) -> None:
        """Note that a key is the program's wherever it is. It gets every key already."""
        if (code, modifiers) in self._captured:
            raise OplError(Err.EXISTS)
        self._captured.add((code, modifiers))

    def cancel_capture(self, code: int, modifiers: int) -> None:
        if (code, modifiers) not in self._captured:
            raise OplError(Err.NO_FILE)
        self._captured.remove((code, modifiers))

    def wait(self, until: Callable[[], object], timeout: float | None = None) -> bool:
        """Wait as `Clock.wait` does, for a condition that a key may make true."""
        clock, source = self._clock, self._source
        if self.before_waiting:
            self.before_waiting()
        if source and timeout is None and not self.reader:
            # Only a key will do, so the end of the input must end this, whatever alarms are set.
            self.before_blocking()
            return clock.wait(until, None, lambda _: source(None))
        found = clock.wait(until, timeout, source)
        if timeout != 0:
            clock.io_count += 1
        return found

    def poll(self, found: Callable[[], object]) -> bool:
        """Look without waiting, as KEY and TESTEVENT do, and return whether `found()` is true.

        The machine misses an event that has come since its last I/O, until the next look.
        """
        result = self.wait(found, 0)
        missed = self._unnoticed_since == self._clock.io_count and not self.reads_stream
        self._unnoticed_since = None
        return result and not missed

    def has_key(self) -> bool:
        """Return whether a key is queued. Earlier messages are dropped, as GET drops them."""
        while self.events and not self.events[0].key:
            self.events.popleft()
        return bool(self.events)

    def next_key(self, timeout: float | None = None) -> Event | None:
        """Wait for a key's event while alarms run. Return None after `timeout` seconds."""
        return self.take() if self.wait(self.has_key, timeout) else None

    def key(self) -> Key:
        """Wait for a key, for a dialog, menu or editor."""
        event = self.next_key()
        assert event and event.key
        return event.key

    def switch_off(self, seconds: int | None) -> None:
        """Wait as OFF does, until a key or for `seconds`. Any key stands for the On key."""
        self.next_key(seconds)
        self.post(SWITCHED_ON)

    def take(self) -> Event:
        self._unnoticed_since = None
        return self.events.popleft()

    def take_code(self) -> int:
        """Remove the key that is first in the queue, set KMOD, and return its code."""
        self.note_modifiers()
        return self.take().code

    def note_modifiers(self) -> None:
        """Set KMOD from the event that is first in the queue."""
        key = self.events[0].key
        self.modifiers = int(key.modifiers) if key else 0

    def _queue(self, event: Event, repeat: bool) -> None:
        events = self.events
        if not events:
            self._unnoticed_since = self._clock.io_count
        if repeat and self._repeating and events and events[-1][:2] == event[:2]:
            events[-1] = event._replace(repeats=min(events[-1].repeats + 1, 0xFF))
        elif len(events) < self._queue_length:
            events.append(event)
        self._repeating = repeat
        if self.reader:
            self.reader()

    def _event(self, key: Key) -> Event | None:
        code, modifiers, _ = key
        digits, self._digits = self._digits, ""
        if not code or code > Code.DIAMOND:
            self._digits = digits
            return None
        if self._caps_lock:
            modifiers |= Modifier.CAPS_LOCK
            if key.char:
                code = LOWER[code] if Modifier.SHIFT in modifiers else UPPER[code]
        typed = code
        if Modifier.PSION in modifiers and code in _PSION_DIGITS:
            code = typed = _PSION_DIGITS[code]
        elif Modifier.PSION in modifiers and key.char:
            code = PSION_BIT | LOWER[code]
        elif Modifier.CONTROL in modifiers and key.char.isascii() and key.char.isdigit():
            # Three digits with Control give the character of that code.
            if len(digits) < 2:
                self._digits = digits + key.char
                return None
            code = typed = int(digits + key.char) & 0xFF
        elif Modifier.CONTROL in modifiers and (code == Code.SPACE or key.char.encode().isalpha()):
            code &= 0x1F
        return Event(code, Key(typed, modifiers))
