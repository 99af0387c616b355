"""Reads the Windows console's events on any system, through jinxed's own structures."""

import importlib.util
import sys
from types import SimpleNamespace
from unittest import mock

import jinxed
import pytest

from psioncrib.displays.terminal.input import windows
from psioncrib.displays.terminal.input.decoder import Decoder
from psioncrib.keys import Key

SHIFT, LEFT, F1, LEFT_ALT_PRESSED = 0x10, 0x25, 0x70, 0x02


@pytest.fixture
def win32(monkeypatch):
    """jinxed's module, with its real structures, and a list in place of the console's events."""
    spec = importlib.util.find_spec("jinxed.win32")
    module = importlib.util.module_from_spec(spec)
    if sys.platform == "win32":
        spec.loader.exec_module(module)
    else:
        with (
            mock.patch.dict(sys.modules, msvcrt=mock.Mock()),
            mock.patch("jinxed._util.IS_WINDOWS", True),
            mock.patch("ctypes.WinDLL", create=True),
            mock.patch("platform.version", return_value="10.0.19045"),
        ):
            spec.loader.exec_module(module)
    events = module.events = []
    module.ConsoleInput = lambda _: SimpleNamespace(
        peek=lambda: events[0] if events else None, read=lambda: events.pop(0)
    )
    monkeypatch.setattr(jinxed, "win32", module, raising=False)
    monkeypatch.setattr(windows, "sys", mock.Mock(platform="win32"))
    return module


def press(win32, virtual_key, char="\0", state=0):
    record = win32.INPUT_RECORD(EventType=win32.KEY_EVENT)
    key = record.Event.KeyEvent
    key.bKeyDown, key.wVirtualKeyCode = True, virtual_key
    key.uChar, key.dwControlKeyState = char, state
    win32.events.append(record)


def test_a_key_with_a_character_is_left_for_blessed(win32):
    press(win32, ord("A"), "a")
    assert windows._take_key_without_character() is None
    assert len(win32.events) == 1


def test_other_events_are_left_too(win32):
    assert windows._take_key_without_character() is None
    win32.events.append(win32.INPUT_RECORD(EventType=win32.MOUSE_EVENT))
    assert windows._take_key_without_character() is None
    assert len(win32.events) == 1


@pytest.mark.parametrize(
    ("virtual_key", "state", "names"),
    [(SHIFT, 0, []), (LEFT, 0, ["left"]), (F1, 0, ["help"]), (LEFT, LEFT_ALT_PRESSED, ["home"])],
)
def test_a_key_without_a_character_is_taken(win32, virtual_key, state, names):
    press(win32, virtual_key, state=state)
    sequence = windows._take_key_without_character()
    assert Decoder().feed(sequence) == [Key.named(name) for name in names]
    assert win32.events == []
