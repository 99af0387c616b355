import signal
import subprocess
import sys

import pytest
from PIL import Image

from tests.formats.support import SAMPLES
from tests.runtime.support import translated

COUNTER = """PROC main:
  IF EXIST("COUNT") :OPEN "COUNT",A,n% :ELSE :CREATE "COUNT",A,n% :APPEND :ENDIF
  A.n%=A.n%+1 :UPDATE :PRINT A.n%
ENDP"""
FAILING = """PROC main:
  LOCAL n%
  PRINT "begun"
  IF n%=1
  ELSEIF share%:(n%)
  ENDIF
ENDP

PROC share%:(n%)
  RETURN 6/n%
ENDP"""


@pytest.fixture
def program(tmp_path):
    def write(source, name="prog.opl", target=None):
        path = tmp_path / "programs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        whole = source if "PROC " in source else f"PROC main:\n{source}\nENDP"
        path.write_bytes(translated(whole, target) if target else whole.encode())
        return path

    return write


def test_plain_reads_and_writes_the_standard_streams(run, program):
    path = program(
        'LOCAL n%,s$(4) :PRINT "n"; :INPUT n% :INPUT s$ :PRINT n%*2,s$,GET :GET :PRINT 0'
    )
    result = run("run", path, "--plain", input="x\n21\ncafés\nq")
    assert (result.exit_code, result.stdout) == (0, "nx\n?21\ncafé\n42 café 113\n")


def test_the_advice_on_an_encoding_and_on_no_terminal_can_be_taken(run, tmp_path):
    path = tmp_path / "wide.opl"
    path.write_bytes('PROC a:\n PRINT "café"\nENDP'.encode("utf-16-le"))
    assert "--encoding utf-16-le" in run("run", path, "--plain").stderr
    assert "try --plain" in run("run", path, "--encoding", "utf-16-le").stderr
    assert run("run", path, "--encoding", "utf-16-le", "--plain").stdout == "café\n"


def test_source_runs_without_its_icon_but_is_not_translated(run, program):
    path = program('APP lost\n ICON "\\OPD\\LOST.PIC"\nENDA\nPROC a:\n PRINT 7\nENDP')
    result = run("run", path, "--plain")
    assert result.stdout == "7\n" and "no LOST.PIC beside the source, so" in result.stderr
    assert run("translate", path).exit_code == 1


def test_edit_keeps_its_text_on_an_empty_line_and_trap_sees_bad_input(run, program):
    path = program(
        'LOCAL x,s$(9) :s$="old" :EDIT s$ :TRAP INPUT x :PRINT s$,ERR :TRAP EDIT s$ :PRINT ERR'
    )
    assert run("run", path, "--plain", input="\n1x\n\x1b").stdout.split("\n")[2:] == [
        *["old -1", "[old] -114", ""]
    ]


def test_a_programs_text_reaches_the_terminal_only_as_text(run, program):
    path = program('PRINT CHR$(27);"[2J";CHR$(7) :LOPEN CHR$(27)+"[2J" :@(CHR$(27)+"c"):')
    result = run("run", path, "--plain", "--trace")
    assert result.stdout == "\\x1b[2J\n"
    assert "\x1b" not in result.stderr and "\\x1bC: Procedure not found" in result.stderr


def test_each_program_keeps_its_own_drive_and_its_folder_is_never_written(run, program, home):
    first, second = program(COUNTER, "long name 1.opl"), program(COUNTER, "long name 2.opl")
    answers = [run("run", path, "--plain").stdout for path in (first, first, second)]
    assert answers == ["1\n", "2\n", "1\n"]
    assert (home / "drives/LONG NAME 1/OPD/COUNT.ODB").exists()
    assert sorted(first.parent.iterdir()) == [first, second]


def test_files_that_came_with_a_program_are_found_by_name_and_copied_when_changed(run, program):
    library = program("PROC lib:\nPRINT 7\nENDP", "Lib.opo", "s3a")
    scores = program("", "game/scores.txt")
    scores.write_text("old")
    source = r"""LOCAL h%,s$(9)
        LOADM "A:\APP\GAME\LIB" :lib:
        PRINT DIR$("\APP\GAME\*.TXT")
        IOOPEN(h%,"\APP\GAME\SCORES.TXT",$100) :POKEB ADDR(s$),IOREAD(h%,ADDR(s$)+1,9) :PRINT s$
        IOWRITE(h%,ADDR(s$)+1,1) :IOCLOSE(h%)
        UNLOADM "A:\APP\GAME\LIB" :DELETE "LIB.OPO" :PRINT EXIST("LIB.OPO")"""
    for text in ("old", "oldo"):
        result = run("run", program(source), "--plain")
        assert result.stdout == f"7\nLOC::M:\\APP\\GAME\\SCORES.TXT\n{text}\n0\n"
    assert library.exists() and scores.read_text() == "old"


def test_inside_a_drive_a_program_has_that_drives_path(run, program, tmp_path):
    path = program(r'PRINT CMD$(1) :LOPEN "B:\X" :LPRINT 1', "opo/Prog.opo", "s3a")
    result = run("run", path, "--plain", "--drive", f"b={tmp_path / 'programs'}")
    assert result.stdout == "LOC::B:\\OPO\\PROG.OPO\n"
    assert (tmp_path / "programs/X").read_bytes() == b"1\r\n"


def test_an_error_shows_the_calls_with_their_lines(run, program):
    result = run("run", path := program(FAILING), "--plain")
    assert (result.exit_code, result.stdout) == (1, "begun\n")
    assert result.stderr.splitlines() == [
        f"  PROG\\MAIN: at {path}:5",
        "    ELSEIF share%:(n%)",
        f"  PROG\\SHARE%: at {path}:10",
        "    RETURN 6/n%",
        f"psioncrib: {path}: error -8 in PROG\\SHARE%: Divide by zero",
    ]


def test_without_source_the_lines_are_decompiled(run, program):
    lines = run("run", program(FAILING, "P.OPO", "s3"), "--plain").stderr.splitlines()
    assert lines[1:4] == [
        "    ELSEIF share%:(i1%)",
        "  P\\SHARE%: at offset 0005, decompiled",
        "    RETURN 6/p1%",
    ]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("PROC a:\na:\nENDP", "(1,021 times)"),
        ("PROC a:\nb:\nENDP\nPROC b:\na:\nENDP", "more calls"),
    ],
)
def test_endless_recursion_is_told_briefly(run, program, source, words):
    result = run("run", program(source), "--plain")
    assert words in result.stderr and "No system memory" in result.stderr
    assert len(result.stderr.splitlines()) < 50


def test_only_the_first_procedures_externals_start_as_zero(run, program):
    source = (
        "PROC a:\nn%=n%+1 :t$(2)=s$+GEN$(v(3),3) :PRINT n%,t$(2) :b:\nENDP\nPROC b:\nPRINT z%\nENDP"
    )
    result = run("run", program(source, "PROG.OPO", "s3a"), "--plain")
    assert result.stdout == "1 0\n"
    assert "no caller supplies N%, T$(), S$, V()" in result.stderr
    assert "error -98 in PROG\\B,Z%" in result.stderr


@pytest.mark.parametrize(
    ("target", "flags", "screen_type"),
    [
        ("s3", [], 5),
        ("s3", ["--machine", "s3a"], 11),
        (None, [], 11),
        (None, ["--machine", "s3"], 5),
    ],
)
def test_the_machine_follows_from_the_file(run, program, target, flags, screen_type):
    path = program("PRINT CALL($018B) AND 255", "P", target)
    assert run("run", path, "--plain", *flags).stdout == f"{screen_type}\n"


def test_keys_and_a_clock_make_a_run_exact(run, program, tmp_path):
    path, shot = program("DO :PRINT GET$,DATIM$ :UNTIL 0"), tmp_path / "shot.png"
    flags = ["--keys", "a,wait:3600,B", "--clock", "1999-12-31T23:59", "--screenshot", shot]
    result = run("run", path, "--plain", *flags)
    assert result.stdout == "a Fri 31 Dec 1999 23:59:00\nB Sat 01 Jan 2000 00:59:00\n"
    assert result.exit_code == 0 and Image.open(shot).size == (480, 160)


def test_trace(run, program):
    source = 'PROC a:\nb:(1,"x")\nENDP\nPROC b:(n%,s$)\nTRAP OPEN s$,A,f :CALL($1B8B)\nENDP'
    assert run("run", program(source), "--plain", "--trace").stderr.splitlines() == [
        "PROG\\A:",
        '  PROG\\B:(1,"x")',
        "    read LOC::M:\\OPD\\X.ODB: error -33",
        "    service $1B8B (language): AL=00 BX=0000 CX=0000 DX=0000 SI=0000 DI=0000",
    ]


def test_a_file_that_cannot_run(run, program):
    cut = program("PRINT 1", "CUT.OPO", "s3a")
    cut.write_bytes(cut.read_bytes()[:25])
    for words, reason in [
        ([cut], "truncated"),
        ([cut.with_name("none")], "no such file"),
        ([SAMPLES / "opl/TINY.PIC"], "a picture, but only OPL"),
        ([program("PRINT (")], "1 error; it was not run"),
        ([program("", "NEW.OPO", "s3a"), "--machine", "s3"], "a Series 3 cannot run it"),
    ]:
        result = run("run", *words, "--plain")
        last = result.stderr.splitlines()[-1]
        assert result.exit_code == 1 and last.startswith(f"psioncrib: {words[0]}: ")
        assert reason in last


@pytest.mark.parametrize(
    "flags",
    [
        "--drive C=.",
        "--drive A",
        "--drive A=none",
        "--drive A=. --drive a=.",
        "--keys lfet",
        "--clock 1066-10-14",
    ],
)
def test_bad_usage(run, program, flags):
    assert run("run", program(""), "--plain", *flags.split()).exit_code == 2


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_ends_an_endless_loop_with_the_files_written(program, home, name):
    number = getattr(signal, name)
    path = program('ESCAPE OFF :LOPEN "LOG" :LPRINT 1 :PRINT 1 :KEY :top:: :ONERR top :GOTO top')
    with subprocess.Popen(
        [sys.executable, "-m", "psioncrib", "run", path, "--plain"],
        stdin=subprocess.DEVNULL,
        stdout=-1,
        stderr=-1,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as child:
        child.stdout.readline()
        child.send_signal(number)
        assert (child.wait(10), child.stderr.read()) == (128 + number, b"")
    assert (home / "drives/PROG/OPD/LOG").read_bytes() == b"1\r\n"


def test_source_gets_the_errors_that_a_built_program_is_spared(run, program):
    """A Series 3a stops the second program with "Directory does not exist"."""
    assert "error -98" in run("run", program("GLOBAL total%\ntotl%=5"), "--plain").stderr
    source = 'APP Petrol\nTYPE $1003\nPATH "\\FUEL"\nENDA\nPROC m:\nCREATE CMD$(2),A,x%\nENDP'
    result = run("run", program(source), "--plain")
    assert result.exit_code == 1 and "error -42" in result.stderr
    result = run("run", program(source, "BUILT.OPA", "s3a"), "--plain")
    assert result.exit_code == 0 and "a handheld would give error -42" in result.stderr


def test_a_built_program_reads_and_writes_the_code_page_that_is_named(run, program):
    word = "Файл".encode("cp1251").decode("cp850")
    path = program(f'LOCAL s$(9) :INPUT s$ :PRINT "{word}",s$,ASC(s$)', "RU.OPO", "s3a")
    result = run("run", path, "--plain", "--encoding", "cp1251", input="да\n".encode())
    assert result.stdout.splitlines()[-1] == "Файл да 228"
    result = run("run", path, "--plain", "--encoding", "cp1251", input="é\n".encode())
    assert result.exit_code == 1 and "no character 'é'" in result.stderr
    result = run("run", path, "--keys", "enter", "--encoding", "cp1251")
    assert "--encoding needs --plain" in result.stderr


@pytest.mark.parametrize(("encoding", "shown"), [("latin-1", r"\x9b"), ("utf-8", "ø")])
def test_no_code_page_makes_a_program_print_a_control_character(run, program, encoding, shown):
    path = program("PRINT CHR$(155)", "CSI.OPO", "s3a")
    assert run("run", path, "--plain", "--encoding", encoding).stdout == f"{shown}\n"
