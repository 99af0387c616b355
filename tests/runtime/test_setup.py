"""What `Setup` changes: strictness, and keys that come from a stream."""

import pytest

from psioncrib.keys import Key
from psioncrib.ui.program import HostClosed
from tests.runtime.support import printed, run_opl


def stream(text):
    keys = (Key(code, down=down) for code in text for down in (True, False))

    def next_key(timeout):
        for key in keys:
            return key
        raise HostClosed

    return next_key


def test_a_strict_run_has_the_machines_error_for_an_undefined_external():
    run = run_opl("LOCAL total% :PRINT totl%,list(1)", strict=True)
    assert (run.failure.code, run.failure.name) == (-98, "TOTL%,LIST()")
    assert (run.printed, run.notes) == ("", [])


def test_otherwise_it_is_zero_and_the_note_says_that_a_machine_would_stop():
    run = run_opl("PRINT totl%")
    assert run.printed == "0\n"
    assert "real machine would stop" in run.notes[0] and "only built programs" in run.notes[0]


@pytest.mark.parametrize(
    ("source", "typed", "last_line"),
    [
        ("INPUT a$ :PRINT LEN(a$)", b"abc", "3"),
        ("INPUT a$ :PRINT ASC(MID$(a$,2,1))", b"a\tb\r", "9"),
        ("INPUT a$ :PRINT LEN(a$) :PRINT GET", b"ab", "2"),
        ('PRINT "first" :INPUT a$ :PRINT "second"', b"", "first"),
        ('dINIT :dEDIT a$,"Name" :DIALOG :PRINT LEN(a$)', b"Ann", "3"),
        ('dINIT :dXINPUT a$,"Word" :DIALOG :PRINT a$', b"key", "Word: key"),
        ('mINIT :mCARD "File","Open",%o :PRINT MENU', b"o", "111"),
    ],
)
def test_the_end_of_a_stream_ends_a_line_that_has_begun(source, typed, last_line):
    output = printed(f"LOCAL a$(9) :{source}", key_source=stream(typed))
    assert output.split("\n")[-1] == last_line


def test_the_end_of_a_script_does_not():
    assert printed('LOCAL a$(9) :INPUT a$ :PRINT "got"', "a,b") == ""
