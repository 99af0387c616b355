from datetime import datetime

import pytest

from psioncrib.host.script import ScriptError, ScriptHost, parse_script
from psioncrib.keys import Key
from psioncrib.ui.program import HostClosed

START = datetime(1994, 6, 1, 10)


def heard(host, timeout=None):
    found = []
    with pytest.raises(HostClosed):
        while True:
            key = host.wait(timeout)
            found.append((round(host.now(), 2), key))
    return found


def test_keys_come_at_their_times():
    host = ScriptHost(parse_script("wait:2,a*2,hold:left,wait:0.5,release:left"), START)
    a, left = Key.named("a"), Key.named("left")
    assert heard(host) == [
        *[(2, a), (2.1, a.released()), (2.5, a), (2.6, a.released())],
        *[(3, left), (3.55, left.released())],
    ]
    assert host.date() == datetime(1994, 6, 1, 10, 0, 3, 600_000)


def test_a_held_key_repeats_as_on_the_machine():
    host = ScriptHost(parse_script("hold:a,wait:0.85,release:a,wait:1"), START)
    times = [(time, key.down) for time, key in heard(host)]
    assert times == [(0, True), (0.75, True), (0.81, True), (0.88, True), (0.9, False)]


def test_shift_is_the_machines_and_can_be_held():
    keys = [key for _, key in parse_script("shift+3,hold:shift,8,a,release:shift,8").keys]
    assert "".join(key.char for key in keys if key.down) == "£?A8"


def test_a_busy_program_ends_with_the_script():
    host = ScriptHost(parse_script("wait:1"), START)
    host.spend(0.9)
    assert host.wait(0) is None
    with pytest.raises(HostClosed):
        host.spend(0.2)


def test_a_patient_host_lets_every_pause_pass_first():
    host = ScriptHost(parse_script("a"), START, patient=True)
    assert [host.wait(5), host.wait(None)] == [None, Key.named("a")]


@pytest.mark.parametrize("word", ["lfet", "wait:", "wait:-1", "wait:nan", "hold:lfet"])
def test_bad_words(word):
    with pytest.raises(ScriptError):
        parse_script(word)
