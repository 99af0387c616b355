import sys
from datetime import datetime

from PIL import Image

from psioncrib.host.live import LiveHost
from psioncrib.host.screenshots import write_screenshot
from psioncrib.host.script import ScriptHost, parse_script
from tests.displays.pty_driver import Pty
from tests.host.toy import Toy


def test_a_second_program_runs_in_a_terminal_without_the_game():
    with Pty([sys.executable, "-m", "tests.host.toy"]) as pty:
        pty.wait_for("---> at")
        pty.press("space")
        pty.wait_for("Colour")
        pty.press("enter", "right")
        pty.wait_for("Blue")
        row, column = divmod(pty.text().index("Yes"), 81)
        pty.click(column, row)
        assert pty.wait_exit() == 0 and pty.restored()
        assert b"answer Blue y imported []" in pty.raw


def test_and_from_a_script(tmp_path):
    host = ScriptHost(parse_script("wait:1.05,space,enter,esc"), datetime(1994, 6, 1))
    assert Toy().run(host) == ("Red", "ESC")
    write_screenshot(tmp_path / "toy.png", host.screen, coloured=False)
    top = Image.open(tmp_path / "toy.png").tobytes()[:240]
    assert top == bytes([255] * 10 + [0] + [255] * 229)


class SlowTerminal:
    """On a clock of its own."""

    too_small = False

    def __init__(self, frame_seconds):
        self.now, self.frames, self.frame_seconds = 0.0, [], frame_seconds

    def show(self, screen, **_):
        self.frames.append(screen.x)
        self.now += self.frame_seconds

    def read(self, timeout):
        self.now += timeout


def busy(terminal, *, real_speed):
    """Five seconds of work for the real machine, which take one here."""
    host, toy = LiveHost(terminal, lambda: terminal.now), Toy()
    host.real_speed = real_speed
    for toy.x in range(1000):
        terminal.now += 0.001
        host.show(toy)
        host.spend(0.005)
    took = terminal.now
    host.wait(1)
    assert terminal.frames[-1] == 999
    return took


def test_frames_are_capped_and_dropped():
    quick, slow = SlowTerminal(0), SlowTerminal(0.1)
    assert busy(quick, real_speed=False) < 1.01 and 28 <= len(quick.frames) <= 32
    assert busy(slow, real_speed=False) < 1.5 and len(slow.frames) <= 5


def test_at_real_speed_the_rest_is_slept():
    assert 4.9 < busy(SlowTerminal(0.002), real_speed=True) < 5.1
