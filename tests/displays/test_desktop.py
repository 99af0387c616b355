import os
import subprocess
import sys

import numpy as np
import pytest

from psioncrib.displays.desktop import open_window
from psioncrib.displays.monitor import Click, Leave, Redraw
from psioncrib.formats import wve
from psioncrib.graphics.palette import PALETTES
from psioncrib.keys import Key
from psioncrib.machines import S3, S3A
from tests.displays.demo import HINTS, Card

pygame = pytest.importorskip("pygame")


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


def after(window, *events):
    for kind, fields in events:
        pygame.event.post(pygame.event.Event(kind, **fields))
    return [each for each in iter(lambda: window.read(0), None) if each != Redraw()]


@pytest.mark.parametrize("machine", [S3, S3A])
def test_the_window_shows_true_pixels_and_takes_clicks(machine):
    scale, card = 960 // machine.width, Card(machine)
    with open_window(machine, "Test") as window:
        window.show(card, palette="amber", hints=HINTS)
        surface = pygame.display.get_surface()
        for y, row in enumerate(card.picture().inks()):
            seen = [surface.get_at((24 + x * scale, 44 + y * scale))[:3] for x in range(len(row))]
            assert seen == [PALETTES["amber"][ink] for ink in row]
        click = {"pos": (24 + 7 * scale, 44 + 9 * scale), "button": 1}
        assert after(window, (pygame.MOUSEBUTTONDOWN, click), (pygame.QUIT, {})) == [
            Click(7, 9),
            Leave(),
        ]


@pytest.mark.parametrize("typed", ["", "c", "\x03"])
def test_ctrl_c_leaves_as_in_a_terminal(typed):
    press = {"key": pygame.K_c, "mod": pygame.KMOD_LCTRL, "unicode": typed}
    with open_window(S3, "Test") as window:
        assert after(window, (pygame.KEYDOWN, press)) == [Leave()]


def test_ctrl_and_alt_use_the_base_layout_on_a_cyrillic_keyboard():
    def press(char, scancode, mod):
        return pygame.KEYDOWN, {"key": ord(char), "scancode": scancode, "mod": mod, "unicode": char}

    with open_window(S3, "Test") as window:
        found = after(
            window,
            press("ч", pygame.KSCAN_X, 0),
            press("ч", pygame.KSCAN_X, pygame.KMOD_LALT),
            press("б", pygame.KSCAN_COMMA, pygame.KMOD_LALT),
            press("с", pygame.KSCAN_C, pygame.KMOD_LCTRL),
        )
    assert found == [Key.named("psion+x"), Key.named("psion+comma"), Leave()]


def test_keys_go_down_and_come_up():
    with open_window(S3, "Test") as window:
        found = after(
            window,
            (pygame.KEYDOWN, {"key": pygame.K_LEFT, "mod": 0}),
            (pygame.KEYDOWN, {"key": pygame.K_x, "mod": pygame.KMOD_LALT, "unicode": ""}),
            (pygame.KEYUP, {"key": pygame.K_LEFT, "mod": 0}),
            (pygame.KEYDOWN, {"key": pygame.K_3, "mod": pygame.KMOD_LSHIFT, "unicode": "£"}),
        )
    left = Key.named("left")
    assert found == [left, Key.named("psion+x"), left.released(), Key.named("shift+£")]


def test_two_voices_sound_together_and_in_turn():
    from psioncrib.displays.desktop.speaker import mixed

    halves = mixed([[(440, 0.5), (0, 0.5)], [(660, 0.5), (1000, 0.5)]]).reshape(2, -1)
    spectra = abs(np.fft.rfft(halves))
    assert [list(2 * np.flatnonzero(each > spectra.max() / 4)) for each in spectra] == [
        [440, 660],
        [1000],
    ]


def test_a_law_is_g711s():
    levels = np.frombuffer(wve.linear(bytes([0xD5, 0x55, 0xAA, 0x2A, 0xC5, 0x80])), "<i2")
    assert list(levels) == [8, -8, 32256, -32256, 264, 5504]


@pytest.mark.parametrize("audio", ["dummy", "no such device"])
def test_a_program_runs_in_the_window_with_or_without_sound(tmp_path, audio):
    (tmp_path / "B.OPL").write_text('PROC b:\n BEEP 2,300 :BEEP 1,200 :LOPEN "A:\\DONE"\nENDP\n')
    words = ["run", "B.OPL", "--display", "window", "--drive", "A=."]
    env = os.environ | {"SDL_AUDIODRIVER": audio}
    subprocess.run([sys.executable, "-m", "psioncrib", *words], cwd=tmp_path, env=env, check=True)
    assert (tmp_path / "DONE").exists()


def test_without_the_extra_one_line_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    result = run("play", "--display", "window")
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert "pip install pygame-ce" in result.stderr
