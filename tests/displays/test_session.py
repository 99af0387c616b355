import os
import re
import shlex
import signal
import sys

import pytest

from tests.displays.pty_driver import LIMIT, Pty

DEMO = [sys.executable, "-m", "tests.displays.demo"]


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
        pty.wait_for("ready help left click:10,5")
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


@pytest.mark.parametrize("by_signal", [False, True])
def test_ctrl_z_and_fg_under_a_parent_that_stops_at_once(by_signal):
    """As under make: the shell takes the terminal back as soon as the parent has stopped."""
    with Pty(["bash", "--norc", "-i"], env={"PS1": "shell> ", "HISTFILE": "/dev/null"}) as pty:
        pty.send(f"sh -c '{shlex.join(DEMO)}; exit'\r")
        pty.wait_for("ready")
        for letter in "abcdef":
            since = len(pty.raw)
            if by_signal:
                os.killpg(os.tcgetpgrp(pty.master), signal.SIGTSTP)
            else:
                pty.press("ctrl-z")
            pty.wait_until(lambda since=since: b"shell> " in pty.raw[since:])
            pty.settle(0.05)
            since = len(pty.raw)
            pty.send("fg\r")
            pty.wait_update(since)
            pty.press(letter)
            pty.wait_for(" ".join(["ready", *"abcdef"[: ord(letter) - 96]]))
        pty.press("q")


def test_the_sixel_limit_is_asked_for_again_after_a_resize():
    def widths():
        return [int(width) for width in re.findall(rb'q"1;1;(\d+)', pty.raw)]

    with Pty(DEMO, terminal="xterm-sixel") as pty:
        pty.answers = pty.answers | {LIMIT: "\x1b[?2;0;640;408S"}
        pty.wait_until(widths)
        pty.answers = pty.answers | {LIMIT: "\x1b[?2;0;1600;850S"}
        pty.resize(200, 50)
        pty.wait_until(lambda: widths()[-1] >= 6 * 240)
