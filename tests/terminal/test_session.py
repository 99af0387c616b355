import re
import signal
import sys

import pytest

from tests.terminal.pty_driver import Pty

DEMO = [sys.executable, "-m", "tests.terminal.demo"]


@pytest.mark.parametrize("ending", ["q", "ctrl-c", "!", signal.SIGTERM])
def test_the_terminal_is_left_as_it_was(ending):
    with Pty(DEMO) as pty:
        pty.wait_for("ready")
        assert not pty.restored()
        if isinstance(ending, str):
            pty.press(ending)
        else:
            pty.process.send_signal(ending)
        assert (pty.wait_exit() == 0) == (ending == "q")
        assert pty.restored()


def test_a_hang_up_ends_the_program():
    with Pty(DEMO) as pty:
        pty.wait_for("ready")
        pty.hang_up()
        assert pty.wait_exit() != 0


def test_a_terminal_that_never_answers_gets_keys_and_clicks():
    with Pty(DEMO, terminal="silent") as pty:
        pty.wait_for("ready")
        pty.press("f1", "left")
        pty.click(10, 6)
        pty.wait_for("ready f1 left click:10,5")
        assert pty.settle() == 0


def test_kitty_images_are_deleted_on_leaving():
    with Pty(DEMO, terminal="kitty") as pty:
        pty.wait_for("kitty")
        pty.press("q")
        pty.wait_exit()
        drawn, deleted = (set(re.findall(a + rb",i=(\d+)", pty.raw)) for a in (b"f=100", b"d=I"))
        assert drawn == deleted != set()


@pytest.mark.parametrize(
    ("env", "absent"),
    [
        ({"NO_COLOR": "1"}, rb"\x1b\[[\d;]*[349]\d[;m]"),
        ({"TERM": "xterm"}, rb"[34]8;[25];"),
        ({"LC_ALL": "C"}, rb"[\x80-\xff]"),
    ],
    ids=["no colour", "16 colours", "ASCII"],
)
def test_poorer_terminals(env, absent):
    with Pty(DEMO, env=env) as pty:
        pty.wait_for("Test card")
        assert not re.search(absent, pty.raw)


def test_the_windows_port_reads_keys():
    with Pty([*DEMO, "blessed"]) as pty:
        pty.wait_for("ready")
        pty.press("up", "a")
        pty.wait_for("ready up a")
        pty.press("q")
        assert pty.wait_exit() == 0 and pty.restored()
