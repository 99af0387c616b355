"""A web page as a display, keyboard and speaker. This runs under Pyodide, in a web worker."""

import json
from base64 import b64encode
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, Protocol

from psioncrib.displays.key_pairing import KeyPairing, character_key, named_key
from psioncrib.displays.monitor import Click, Hints, InputEvent, Leave, Showable
from psioncrib.formats import wve
from psioncrib.graphics.palette import PALETTES
from psioncrib.graphics.picture import Picture
from psioncrib.keys import Key, Modifier
from psioncrib.machines import Machine

# These are the browser's names for the keys that type nothing.
_NAMES = {
    **{"Enter": "enter", "Escape": "esc", "Tab": "tab", "Backspace": "backspace"},
    **{"ArrowUp": "up", "ArrowDown": "down", "ArrowLeft": "left", "ArrowRight": "right"},
    **{"Home": "home", "End": "end", "PageUp": "pageup", "PageDown": "pagedown"},
    **{"Delete": "delete", "ContextMenu": "menu", "F1": "f1", "F2": "f2", "F3": "f3"},
    **{"Shift": "shift", "Control": "ctrl", "Alt": "alt"},
}


class Page(Protocol):
    """The worker's link to the page."""

    def send(self, kind: str, details: dict[str, Any]) -> None: ...

    def receive(self, timeout: float | None) -> str | None:
        """Return the page's next message, as JSON, or None after `timeout` seconds."""


class BrowserMonitor:
    """Shows frames on a web page and reads its input. It calls `before_waiting` at each read."""

    name = identity = "browser"
    too_small = False
    tells_releases = True

    def __init__(self, page: Page, before_waiting: Callable[[], None]) -> None:
        self._page = page
        self._before_waiting = before_waiting
        self._pairing = KeyPairing()
        self._pairing.has_seen_release = True
        self._waiting: deque[InputEvent] = deque()

    def set_display(self, name: str) -> str | None:
        return "A page has only one display"

    def set_machine(self, machine: Machine) -> str | None:
        return None

    def post(self, event: InputEvent) -> None:
        self._waiting.append(event)

    def show(self, drawable: Showable, *, palette: str, hints: Hints = ()) -> None:
        self.show_picture(drawable.picture())

    def show_picture(self, picture: Picture) -> None:
        frame = {
            "width": picture.width,
            "height": picture.height,
            "inks": b64encode(b"".join(picture.inks())).decode(),
            "palette": PALETTES["green"],  # The style sheet has this colour round the picture too.
        }
        self._page.send("frame", frame)

    def read(self, timeout: float | None = None) -> InputEvent | None:
        self._before_waiting()
        if not self._waiting and (message := self._page.receive(timeout)):
            self._waiting += self._input_events(json.loads(message))
        return self._waiting.popleft() if self._waiting else None

    def _input_events(self, message: dict[str, Any]) -> Sequence[InputEvent]:
        if message["type"] == "key":
            return self._pairing.report(message["code"], _key(message), down=message["down"])
        if message["type"] == "click":
            return [Click(message["x"], message["y"])]
        if message["type"] == "blur":
            return self._pairing.release_all()
        return [Leave()]


class BrowserSpeaker:
    """Sends a program's sounds to the web page, which plays them."""

    def __init__(self, page: Page) -> None:
        self._page = page

    def play_notes(self, voices: Sequence[Sequence[tuple[float, float]]], volume: float) -> None:
        self._page.send("notes", {"voices": voices, "volume": volume})

    def play_samples(self, alaw: bytes, volume: float) -> None:
        samples = b64encode(wve.linear(alaw)).decode()
        self._page.send("samples", {"samples": samples, "rate": wve.RATE, "volume": volume})

    def stop(self) -> None:
        self._page.send("silence", {})


def _key(message: dict[str, Any]) -> Key:
    """Return the key for the fields of a browser's KeyboardEvent."""
    modifiers = Modifier.NONE
    for field, modifier in (
        ("shift", Modifier.SHIFT),
        ("ctrl", Modifier.CONTROL),
        ("alt", Modifier.PSION),
    ):
        if message[field]:
            modifiers |= modifier
    name, position = message["key"], message["code"]
    if name in _NAMES:
        return named_key(_NAMES[name], modifiers)
    base_code_point = ord(position[-1].lower()) if position.startswith(("Key", "Digit")) else 0
    # On a Mac, Alt makes a letter type something else: Alt-C is ç.
    is_typed = len(name) == 1 and (name.isascii() or not message["alt"])
    return character_key(ord(name) if is_typed else 0, modifiers, base_code_point)
