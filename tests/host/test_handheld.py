"""`run` in a terminal."""

import sys

import pytest

from psioncrib.host.held import HeldKeys
from psioncrib.keys import Key
from tests.displays.pty_driver import Pty

SAVER = """
APP saver
  TYPE 2
ENDA
PROC main:
  LOCAL e%(6)
  LOPEN "A:\\READY" :LCLOSE
  DO :GETEVENT e%() :UNTIL e%(1)=$404
  LOPEN "A:\\SAVED" :LPRINT GETCMD$ :LCLOSE
ENDP
"""
LOOP = 'APP deaf\nENDA\nPROC main:\n ESCAPE OFF :LOPEN "A:\\READY" :LCLOSE\n DO :UNTIL 0\nENDP\n'
HOLDER = """
PROC main:
  LOCAL k%(10)
  LOPEN "A:\\READY" :LCLOSE
  DO :CALL($288E,ADDR(k%())) :UNTIL k%(1) AND 16
  LOPEN "A:\\DOWN" :LCLOSE
  DO :CALL($288E,ADDR(k%())) :UNTIL (k%(1) AND 16)=0
ENDP
"""


def started(folder, source, *flags, **options):
    (folder / "P.OPL").write_text(source)
    words = ["run", folder / "P.OPL", "--drive", f"A={folder}", *flags]
    pty = Pty([sys.executable, "-m", "psioncrib", *words], **options)
    pty.wait_until((folder / "READY").exists)
    return pty


def test_leaving_lets_an_application_save(tmp_path):
    with started(tmp_path, SAVER) as pty:
        pty.press("ctrl-c")
        assert pty.wait_exit() == 0 and pty.restored()
    assert (tmp_path / "SAVED").read_bytes() == b"X\r\n"


@pytest.mark.parametrize("speed", ["real", "max"])
def test_ctrl_c_gets_out_of_an_endless_loop(tmp_path, speed):
    with started(tmp_path, LOOP, "--speed", speed) as pty:
        pty.press("ctrl-c")
        assert pty.wait_exit() == 0 and pty.restored() and b"Traceback" not in pty.raw


def test_a_key_is_held_until_kitty_says_that_it_is_up(tmp_path):
    with started(tmp_path, HOLDER, terminal="kitty") as pty:
        pty.wait_until(lambda: b"\x1b[>31u" in pty.raw)
        pty.press("left")
        pty.wait_until((tmp_path / "DOWN").exists)
        pty.settle(0.4)
        assert pty.process.poll() is None
        pty.send("\x1b[1;1:3D")
        assert pty.wait_exit() == 0 and pty.restored() and pty.raw.count(b"\x1b[<u") == 1


def test_elsewhere_a_key_comes_up_when_it_stops_repeating(tmp_path):
    with started(tmp_path, HOLDER) as pty:
        pty.wait_until(lambda: pty.press("left") or (tmp_path / "DOWN").exists())
        assert pty.wait_exit() == 0


@pytest.mark.parametrize(("gap", "ups"), [(0.001, 9), (0.033, 2), (0.12, 9)])
def test_only_a_keyboards_own_repeats_keep_a_key_down(gap, ups):
    held, key = HeldKeys(), Key.typed("0")
    heard = [each for step in range(10) for each in held.press(key, step * gap)]
    assert (heard.count(key), heard.count(key.released())) == (10, ups)
    assert (held.expired(9 * gap + 0.1), held.expired(held.due)) == ([], [key.released()])
