"""The debugger with no terminal: commands on standard input, and answers on standard output."""

from pathlib import Path

import pytest
from PIL import Image

import psioncrib

SUMS = """\
PROC main:
  GLOBAL total%,a%(3)
  LOCAL i%,n$(10),w$(2,5)
  n$="Psion" :w$(2)="a""x"
  CREATE "T",A,name$,age%
  A.name$="Ann" :A.age%=7 :APPEND
  i%=1
  WHILE i%<=4
    add:(i%,n$)
    i%=i%+1
  ENDWH
ENDP

PROC add:(k%,who$)
  LOCAL x
  REM There is no code on this line.
  x=k%*1.5
  total%=total%+k%
  a%(k%)=total%
ENDP
"""


@pytest.fixture
def debug(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def debug(commands, source=SUMS, *flags):
        if isinstance(source, str):
            Path("SUMS.OPL").write_text(source)
        program = "SUMS.OPL" if isinstance(source, str) else source
        result = run("debug", program, *flags, input=commands.replace(";", "\n") + "\n")
        result.lines = result.stdout.splitlines()
        result.stops = [line[2:] for line in result.lines if line.startswith("> ")]
        return result

    return debug


def line_numbers(result):
    return [int(stop.split(",")[0].split(":")[1]) for stop in result.stops]


def test_it_stops_before_the_first_statement_and_the_end_of_input_quits(debug):
    result = debug("p n$")
    assert result.lines == ["> SUMS.OPL:4, in main:", '-> n$="Psion" :w$(2)="a""x"', '""']
    assert result.exit_code == 0


def test_a_command_may_be_in_capitals_as_opl_is(debug):
    assert debug("N;PRINT N$").lines[-1] == '"Psion"'


def test_a_file_with_no_current_record_is_said_to_be_at_its_end(debug):
    assert any(line.endswith("at its end, after 0 records") for line in debug("n;n;p").lines)


def test_step_enters_a_call_next_passes_it_and_return_leaves_it(debug):
    assert line_numbers(debug("b 9;c;cl;s;s;r;n;n;n")) == [4, 9, 17, 18, 10, 8, 9, 10]


def test_a_breakpoint_on_a_remark_moves_to_the_next_statement(debug):
    assert "Breakpoint 1 at SUMS.OPL:17" in debug("b 16").lines


def test_a_breakpoint_stops_each_call_and_can_be_cleared(debug):
    result = debug("break ADD:;c;c;clear 1;b;c")
    assert [stop.partition("in ")[2] for stop in result.stops[1:]] == [
        'add:(1,"Psion")',
        'add:(2,"Psion")',
        'add:(4,"Psion")',  # The error stops it here.
    ]
    assert "There are no breakpoints or watches." in result.lines


def test_print_knows_every_kind_of_name_in_each_call(debug):
    result = debug("b 19;c;c;p k%*x+total%;p a%;p LEN(who$);p A.age%+1;p n$;up;p n$;p w$;p x")
    answers = [line for line in result.lines if not line.startswith((">", "->", "Break"))]
    assert answers == [
        *["9", "[1, 0, 0]", "5", "8", "*** there is no n$ here"],
        *['"Psion"', '["", "a""x"]', "*** there is no x here"],
    ]


def test_print_by_itself_lists_variables_and_fields(debug):
    assert debug("b 19;c;p").lines[-8:] == [
        *["k% = 1", 'who$ = "Psion"', "x = 1.5", "total% = 1", "a%() = [0, 0, 0]"],
        *[r"A is LOC::M:\OPD\T.ODB, at record 1 of 1", 'A.name$ = "Ann"', "A.age% = 7"],
    ]


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("p 1/0", "error -8: Divide by zero"),
        ("p a%(9)", "error -111"),
        ("p 1+", ""),
        ('p "Ж"', "the Series 3 has no character 'Ж'"),
        ("b OTHER.OPL:3", "OTHER.OPL is not part of this module"),
        ("p B.age%", "error -102"),
        ("b 99", "line 99 of SUMS.OPL is not in a procedure"),
        ("b 13", "line 13 of SUMS.OPL is not in a procedure"),
        ("b nowhere", "there is no procedure nowhere"),
        ("watch", ""),
        ("clear 4", "there is no breakpoint or watch 4"),
        ("up", "this is the first procedure"),
        ("down", "this is the innermost procedure"),
        ("screen SUMS.OPL", "SUMS.OPL"),
        ("jump 3", "there is no command jump"),
    ],
)
def test_a_bad_command_gets_one_line_and_the_session_goes_on(debug, command, answer):
    result = debug(f"{command};p 1+1")
    assert len(result.lines) == 4 and result.lines[2].startswith(f"*** {answer}")
    assert result.lines[3] == "2" and Path("SUMS.OPL").read_text() == SUMS


def test_a_watch_names_the_change_and_the_line_that_made_it(debug):
    lines = debug("watch a%;c;c").lines
    assert 'Watch 1: a%(1) changed from 0 to 1, after SUMS.OPL:19, in add:(1,"Psion")' in lines
    assert 'Watch 1: a%(2) changed from 0 to 3, after SUMS.OPL:19, in add:(2,"Psion")' in lines


def test_a_watch_on_a_local_ends_with_its_procedure(debug):
    lines = debug("b add;c;watch x;cl 1;c;c").lines
    assert any(line.startswith("Watch 2: x changed from 0 to 1.5") for line in lines)
    assert "Watch 2 has ended, as its procedure has." in lines


def test_an_unhandled_error_stops_with_its_variables_alive(debug):
    result = debug("c;p k%;p a%;where;up;p i%")
    assert "Error -111: Subscript or dimension error. The program cannot go on." in result.lines
    assert result.lines[5:7] == ["4", "[1, 3, 6]"] and result.lines[-1] == "4"
    assert "  SUMS.OPL:9, in main:" in result.lines and result.exit_code == 1


def test_an_error_that_is_handled_does_not_stop_it(debug):
    source = (
        "PROC a:\n ONERR no::\n b:\nno::\n ONERR OFF\n TRAP CLOSE\nENDP\nPROC b:\n RAISE -2\nENDP"
    )
    result = debug("c", source)
    assert result.lines[-1] == "The program has ended." and len(result.stops) == 1


def test_a_built_program_is_shown_as_decompile_numbers_it(debug, run):
    Path("SUMS.OPO").write_bytes(psioncrib.translate(SUMS))
    decompiled = run("decompile", "SUMS.OPO").stdout.splitlines()
    result = debug("c;p p1%;list", Path("SUMS.OPO"))
    number = line_numbers(result)[-1]
    assert decompiled[number - 1].strip() == "a%(p1%)=total%" and "4" in result.lines
    assert f"{number:4}  -> {decompiled[number - 1]}" in result.lines


def test_a_breakpoint_waits_for_a_module_that_is_loaded_later(debug):
    Path("LIB.OPO").write_bytes(psioncrib.translate("PROC twice%:(n%)\n RETURN 2*n%\nENDP"))
    result = debug("b twice%;c;p p1%", 'PROC a:\n LOADM "LIB"\n PRINT twice%:(21)\nENDP')
    assert result.stops[-1].startswith("LIB.OPO:") and result.lines[-1] == "21"


def test_windows_and_the_screen(debug):
    source = 'PROC a:\n PRINT "Hello"\n gCREATE(100,40,50,20,1)\n gFILL 5,5,0\n GET\nENDP'
    lines = debug("b 5;c;windows;screen;screen now.png", source).lines
    assert "2: window 50x20 at 100,40, visible, pen at 0,0, current" in lines
    assert "1: window 480x160 at 0,0, visible, pen at 0,0" in lines
    assert any(line.strip() == "Hello" for line in lines)
    with Image.open("now.png") as picture:
        assert (picture.getpixel((104, 44)), picture.getpixel((105, 44))) == (0, 255)


def test_keys_reach_the_program_and_their_end_is_a_last_stop(debug):
    source = "PROC a:\n LOCAL k%\n k%=GET\n GET\nENDP"
    assert debug("c;p k%", source, "--keys", "z").lines[-1] == "122"


def test_under_plain_the_program_and_the_debugger_share_standard_input(debug):
    source = "PROC a:\n LOCAL n%\n INPUT n%\n PRINT n%\nENDP"
    assert debug("n;41;p n%+1;c", source, "--plain").lines[-3:] == [
        *["42", "41", "The program has ended."]
    ]


def test_looking_at_the_clock_takes_none_of_the_programs_time(debug):
    source = "PROC a:\n PAUSE 20\n PRINT MINUTE,SECOND\nENDP"
    flags = "--plain", "--keys", "wait:9", "--clock", "1994-06-01T10:00"
    assert "0 1" in debug("p SECOND;n;p SECOND;c", source, *flags).lines


def test_a_programs_text_reaches_the_terminal_only_as_text(debug):
    result = debug('p CHR$(27)+"[2J"')
    assert "\x1b" not in result.stdout and "[2J" in result.stdout


def test_an_expression_cannot_wait_or_run_for_ever(debug):
    lines = debug(
        "p GET;p spin:;p 1;n", "PROC a:\n CLS\n CLS\nENDP\nPROC spin:\n DO :UNTIL 0\nENDP"
    ).lines
    assert lines[2:6] == [
        "*** that would wait, which an expression cannot do here",
        "*** that would take the handheld over a minute",
        *["1", "> SUMS.OPL:3, in a:"],
    ]


def test_included_source_is_listed_as_typed_and_takes_breakpoints(debug):
    Path("lib.opl").write_text("PROC twice%:(n%)\n\n RETURN TWO*n% /* double */\nENDP\n")
    source = '#define TWO 2\nPROC a:\n twice%:(TWO)\nENDP\n#include "lib.opl"\n'
    lines = debug("list;b LIB.OPL:2;c;p n%*TWO;list", source).lines
    assert lines[2:8] == [
        *["   1     #define TWO 2", "   2     PROC a:", "   3  ->  twice%:(TWO)", "   4     ENDP"],
        *['   5     #include "lib.opl"', "[end of SUMS.OPL]"],
    ]
    assert "   3 B->  RETURN TWO*n% /* double */" in lines and "4" in lines


def test_opps_arrays_and_structs_are_known_by_their_names(debug):
    Path("A.OPP").write_text(
        "#define N 3\nSTRUCT pt\n x%\n y%\nENDS\n"
        "PROC main:\n LOCAL m%(N,2),<pt*>p%\n"
        " p%=ALLOC(SIZEOF(pt)) :p%->y%=7 :m%(2,1)=5\n b:\nENDP\n"
        "PROC b:\n LOCAL m%(2,4)\n m%(2,1)=6\n RAISE -2\nENDP\n"
    )
    lines = debug("c;p m%(2,1);up;p m%(2,1)+N;p p%->y%;p q%->y%", Path("A.OPP")).lines
    assert [line for line in lines if line.isdigit()] == ["6", "8", "7"]
    assert lines[-1].startswith("*** -> needs a variable")
