"""Standard input under --plain, as people really type and save it."""

import subprocess
import sys

import pytest

ECHO = 'PROC a:\nLOCAL s$(50)\nDO\nINPUT s$\nPRINT "[";s$;"]",LEN(s$)\nUNTIL 0\nENDP\n'
NUMBER = 'PROC a:\nLOCAL n\nINPUT n\nPRINT "got",n\nENDP\n'


@pytest.fixture
def feed(run, tmp_path):
    def feed(source, data):
        (tmp_path / "A.OPL").write_text(source)
        return run("run", tmp_path / "A.OPL", "--plain", input=data)

    return feed


@pytest.mark.parametrize("minus", "-−–")
def test_any_minus_sign_makes_a_number_negative(feed, minus):
    assert "got -5\n" in feed(NUMBER, f"{minus}5\n".encode()).stdout


@pytest.mark.parametrize(
    "typed", ["café\nit's\n", "cafe\u0301\nit’s\n", "\ufeffcafé\r\nit's\r\n", "café\rit's\r"]
)
def test_each_way_of_saving_lines_reads_the_same(feed, typed):
    printed = [line for line in feed(ECHO, typed.encode()).stdout.splitlines() if "[" in line]
    assert printed == ["[café] 4", "[it's] 4"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("5€".encode(), "U+20AC EURO SIGN"),
        (b"caf\xe9", "0xE9"),
        (b"5\0", "U+0000"),
    ],
)
def test_a_character_that_cannot_be_read_stops_the_run_when_it_is_reached(feed, data, cause):
    result = feed(ECHO, b"one\n" + data + b"\n")
    assert result.exit_code == 1
    assert result.stdout.count("[") == 1 and "[one] 3" in result.stdout
    assert cause in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reads ahead")
def test_later_lines_are_left_for_the_next_command(tmp_path):
    (tmp_path / "A.OPL").write_text(NUMBER)
    (tmp_path / "lines").write_text("1\n2\n")
    command = [sys.executable, "-m", "psioncrib", "run", tmp_path / "A.OPL", "--plain"]
    with (tmp_path / "lines").open("rb") as lines:
        outputs = [subprocess.check_output(command, stdin=lines) for _ in range(2)]
    assert [output.split()[-1] for output in outputs] == [b"1", b"2"]
