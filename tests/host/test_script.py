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
    host = ScriptHost(parse_script("wait:2,a*2,hold:left,wait:1,release:left"), START)
    a, left = Key.named("a"), Key.named("left")
    assert heard(host) == [
        *[(2, a), (2.1, a.released()), (2.5, a), (2.6, a.released())],
        *[(3, left), (4.05, left.released())],
    ]
    assert host.date() == datetime(1994, 6, 1, 10, 0, 4, 100_000)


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
