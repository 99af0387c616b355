import pytest

from psioncrib.formats.objectfile import build_object_file
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator import translate_text
from psioncrib.opl.translator.diagnostics import MAX_ERRORS, TranslationError
from psioncrib.opl.translator.source import decode_source
from tests.formats.support import OBJECT_FILES, SAMPLES, read, short_name
from tests.opl.support import proc, translated


@pytest.mark.parametrize("path", OBJECT_FILES[1:], ids=short_name)
def test_the_same_bytes_as_the_handheld(path):
    source = decode_source((SAMPLES / "opl" / f"{path.stem}.OPL").read_bytes())
    module, warnings, *_ = translate_text(
        source,
        Target(path.parent.name),
        read(path).source_name,
        lambda name: (SAMPLES / "opl" / name).read_bytes(),
    )
    assert build_object_file(module) == path.read_bytes()
    assert not warnings


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("RETURN 1", "4F 01 7C C0"),
        ("RETURN 1 REM x", "4F 01 7C C0"),
        ("RETURN 1\n", "4F 01 7C C0 76"),
        ("RETURN 1 :", "4F 01 7C C0 76"),
        ("RETURN 1 :REM x", "4F 01 7C C0 76"),
        ("RETURN 1\nl::", "4F 01 7C C0 76"),
        ("PAUSE --1", "4F 01 68 68 B5 76"),
        ("PAUSE -32768", "29 00 80 00 00 69 78 B5 76"),
        ("PAUSE $FFFF", "4F FF B5 76"),
        ('PAUSE %"', "4F 22 B5 76"),
        ("PAUSE % :CLS", "4F 20 B5 A2 76"),
        ("PAUSE -2**2", "4F 02 4F 02 58 68 B5 76"),
        ("PAUSE NOT 1=2", "4F 01 64 4F 02 40 B5 76"),
        ("PAUSE 1+2*3%*4", "4F 01 7C 4F 02 7C 4F 03 7C 70 4F 04 7C 52 4A 79 B5 76"),
        ("POKEB &1,&1", "5F 01 7E 5F 01 78 9C 76"),
        ("IF &1 :ENDIF", "5F 01 29 00 00 00 00 45 5B 03 00 76"),
        ("IF 1 :ELSE CLS :ENDIF", "4F 01 5B 06 00 BF 04 00 A2 76"),
        ("l:: ONERR l", "B1 00 00 76"),
        ("gPRINT", "76"),
        ("PRINT 1,", "4F 01 88 90 76"),
        ("CLS:", "53 12 00 82 76"),
        ("rem:", "53 12 00 82 76"),
        ("remark=M9", "0E 12 00 F6 09 86 76"),
        ("TRAP CACHE ON", "BC FF 0E 01 76"),
    ],
)
def test_code(source, code):
    assert translated(proc(source)).procedures[0].code == bytes.fromhex(code)


@pytest.mark.parametrize(
    ("source", "max_stack"),
    [
        ("PAUSE 1+2.0", 16),
        ("f:", 6),
        ("x%=f:", 14),
        ("f$:(1,2,3)", 12),
        ("KEYA(a%,b%)", 12),
        ("KEYA(#ADDR(a%),b%)", 8),
        ("IF x :ENDIF", 8),
        ("IF x<>0.0 :ENDIF", 16),
        ("PRINT 1.0,2.0", 8),
    ],
)
def test_max_stack(source, max_stack):
    assert translated(proc(source)).procedures[0].max_stack == max_stack


def test_names_are_entered_in_the_order_of_the_handheld():
    procedure = translated(proc("LOCAL a$(5)\nx%(y%)=z\nf:(g:)\nPRINT a$(1)")).procedures[0]
    assert [each.name for each in procedure.externals] == ["X%", "Y%", "Z", "A$"]
    assert [each.name for each in procedure.calls] == ["G", "F"]


def test_only_the_series_3a_puts_an_application_in_capitals():
    source = 'APP Mine :TYPE $9003 :EXT "abc" :PATH "\\my" :ENDA\n' + proc("")
    assert translated(source, "s3").app == ("Mine.abc", "\\my\\", 0x9003)
    assert translated(source, "s3a").app == ("Mine.ABC", "\\MY\\", 0x9003)


def errors(source, target="s3a"):
    with pytest.raises(TranslationError) as caught:
        translated(source, target)
    return caught.value.errors


@pytest.mark.parametrize(
    ("source", "column", "words"),
    [
        ("x=", 3, "expected a value"),
        ('x="a"', 3, "needs a number"),
        ('x$="a"+1', 7, "cannot mix"),
        ('x$="a"-"b"', 7, "needs numbers"),
        ('x$="abc', 4, "no closing quote"),
        ("x=(1", 5, "expected ')'"),
        ("x=+1", 3, "expected a value"),
        ("x=2**3%", 7, "'%' must follow"),
        ("x=$10000", 3, "too large"),
        ("x=1E999", 3, "too large"),
        ("x=a()", 3, "needs an index"),
        ("x=a(1,2)", 6, "one index"),
        ("x=E.f", 3, "A, B, C or D"),
        ("x=A.len", 3, "keyword"),
        ("x=CLS", 3, "gives none"),
        ("x=PI()", 6, "empty brackets"),
        ("f:()", 4, "empty brackets"),
        ("f: :f:(1)", 5, "must agree"),
        ("abcdefgh%=1", 1, "too long"),
        ("my_x=1", 3, "underscore"),
        ("PRNT 1", 1, "did you mean PRINT"),
        ("CLS:PRINT 1", 1, "space before the colon"),
        ("len=1", 1, "a function"),
        ("AT 1", 1, "takes 2 arguments, not 1"),
        ("AT 1;2", 5, "end of the statement"),
        ("ESCAPE 1", 8, "ON or OFF"),
        ("TRAP RAISE 1", 6, "TRAP cannot"),
        ("INPUT a%()", 7, "needs an index"),
        ("INPUT (a%)", 7, "variable"),
        ('dLONG a%,"",1,2', 7, "long integer variable"),
        ('dCHOICE A.f%,"",""', 9, "integer variable"),
        ("gINFO a%", 7, "integer array"),
        ("APPENDSPRITE 1,a$(1)", 16, "whole array"),
        ('OPEN "x",E,a', 10, "A to D"),
        ("BREAK", 1, "outside any"),
        ("GOTO nowhere", 6, "no label"),
        ("l:: l::", 5, "twice"),
        ("IF 1", 1, "no ENDIF"),
        ("ENDWH", 1, "no WHILE"),
        ("IF 1 :ELSE ELSE :ENDIF", 12, "after ELSE"),
        ("IF x$ :ENDIF", 4, "not a string"),
        ("IF 1 :" * 9 + "ENDIF :" * 9, 49, "8 deep"),
        ("VECTOR 1 :ENDV", 1, "1 to 255"),
        ("CLS :LOCAL a", 6, "before"),
        ("LOCAL a,a", 9, "already declared"),
        ("LOCAL a$", 7, "length"),
        ("LOCAL a$(256)", 10, "1 to 255"),
        ("LOCAL a(0)", 9, "1 to 32767"),
        ("LOCAL a(1,2)", 11, "one dimension"),
        ("LOCAL m1", 7, "memory"),
        ("LOCAL day", 7, "keyword"),
        ("LOCAL b,a(5000)", 9, "limit is 32,767"),
        ('PRINT "€"', 8, "U+20AC EURO SIGN"),
        ("x=1 “", 5, 'U+201C LEFT DOUBLE QUOTATION MARK): type "'),
        ('PRINT "REM €"', 12, "EURO"),
        ('PRINT %";"REM €"', 15, "EURO"),
        ('rem$="€"', 7, "EURO"),
        ("REM @append 0G", 13, "hex digits"),
        ("REM " + "x" * 252, 256, "limit is 255"),
        ("x=" + "-" * 200 + "1", 132, "nested"),
        ("x=" + "(" * 200, 133, "nested"),
    ],
)
def test_one_fault_gives_one_error(source, column, words):
    (error,) = errors(proc(source))
    assert (error.line, error.column, error.text) == (2, column, source)
    assert words in error.message


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "no procedure"),
        ("CLS", "outside any procedure"),
        ("PROC a:", "no ENDP"),
        ("PROC a\nENDP", "ends in a colon"),
        ("PROC a:\nENDP :CLS", "must end its line"),
        ("PROC a:\nENDP\nPROC A:\nENDP", "already defined"),
        ("PROC a:(p)\np=1\nENDP", "parameter"),
        ("PROC a:(p)\nx=ADDR(p)\nENDP", "parameter"),
        ("PROC a$:\nRETURN 1\nENDP", "needs a string"),
        ("PROC a:\nENDP\nAPP x\nENDA", "before the first"),
        ("APP x\nPROC a:\nENDP", "no ENDA"),
        ('APP x\nEXT "LONG"\nENDA\nPROC a:\nENDP', "at most 3"),
        (f'APP x\nPATH "{"p" * 19}"\nENDA\nPROC a:\nENDP', "at most 19"),
        ("APP x\nTYPE 1\nTYPE 2\nENDA\nPROC a:\nENDP", "twice"),
        (proc("DO\n" + f'PRINT "{"x" * 240}"\n' * 140 + "UNTIL 1"), "jump"),
        (proc(f'PRINT "{"x" * 240}"\n' * 280), "limit is 65,535"),
    ],
    ids=lambda text: text[:20],
)
def test_faults_of_a_whole_program(source, words):
    assert words in errors(source)[0].message


@pytest.mark.parametrize(
    "source",
    [
        "gGREY 1",
        "CACHETIDY",
        "x%=gCREATE(1,2,3,4,5,6)",
        "STATUSWIN ON,1",
        "x%=MENU(y%)",
        "x=CREATESPRITE",
    ],
)
def test_the_series_3_rejects_what_came_with_the_3a(source):
    assert "--target s3a" in errors(proc(source), "s3")[0].message


def test_to_the_series_3_a_3a_keyword_is_a_name():
    source = proc("LOCAL font\nfont=ALLOC(2)")
    module, (warning,), *_ = translate_text(source, Target.S3, "", lambda _: b"")
    assert [each.name for each in module.procedures[0].externals] == ["ALLOC"]
    assert "ALLOC is a Series 3a keyword" in warning.message


def test_several_errors_in_one_run_and_no_echoes():
    source = proc('IF x= :y$=1 :ENDIF\nWHILE 1\n  GOTO far\nENDIF\nENDWH\nAT "a",1')
    assert [(error.line, error.column) for error in errors(source)] == [
        (2, 7),
        (2, 11),
        (4, 8),
        (5, 1),
        (7, 4),
    ]


def test_absurd_sources_are_refused_early():
    assert len(errors(proc("?\n" * 5000))) == MAX_ERRORS
    assert len(errors(proc("IF 1\n" * 5000))) == 1


@pytest.mark.parametrize(
    "line", ["x=" + "+".join("1" * 120), "CLS :" * 50, "LOCAL " + "a," * 99 + "a"]
)
def test_a_huge_procedure_is_refused_before_the_rest_is_read(line):
    (error,) = errors(proc(f"{line}\n" * 1400 + "?"))
    assert error.line == 1 and "the limit is" in error.message


@pytest.mark.parametrize(("line", "size"), [("CLS", 1), ("PAUSE -(1)", 4)])
def test_the_largest_procedure_is_not(line, size):
    lines = f"{line} :".join([""] * 11) + "\n"
    code = translated(proc(lines * (6553 // size))).procedures[0].code
    assert len(code) == 6553 // size * size * 10 + 1


def test_a_no_break_space_in_a_string_is_kept():
    assert b"a\xffb" in translated(proc('PRINT\xa0"a\xa0b"')).procedures[0].code


def test_the_longest_sum_that_a_line_holds():
    code = translated(proc("x=" + "+".join("1" * 127))).procedures[0].code
    assert code.count(0x48) == 126
