"""OPP's source, checked by running it. The expected results follow from its manual."""

import itertools
import re

import pytest

import psioncrib
from psioncrib.errors import PsioncribError
from psioncrib.formats.objectfile import build_object_file
from psioncrib.opl.opcodes import Target
from psioncrib.opl.translator import translate_text
from psioncrib.opl.translator.diagnostics import TranslationError
from tests.formats.support import SAMPLES
from tests.opl.support import proc


def translation(source, headers=None, target=None):
    def read_header(name, _includer):
        if name.upper() not in (headers or {}):
            raise PsioncribError(f"there is no {name}")
        return name, headers[name.upper()]

    return translate_text(
        source, target, "TEST.OPP", lambda _: None, read_header=read_header, opp=True
    )


def printed(source, headers=None):
    program = build_object_file(translation(source, headers).module)
    return " ".join(psioncrib.run(program, plain=True).text.split())


def test_the_steps_sample():
    assert printed((SAMPLES / "preprocessed/STEPS.OPP").read_text()) == "3"


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("n%=10 :n%-=2+3 :PRINT n%", "5"),
        ("n%=2 :n%*=1+2 :n%/=1+1 :PRINT n%", "3"),
        ('s$="a" :s$+="b++" :PRINT s$', "ab++"),
        ("a%(2)++ :a%(a%(2)+1) += 4 :PRINT a%(2)", "5"),
        ("DO n%++ :UNTIL n%=3 :PRINT n%", "3"),
        ("IF n% :n%-- :ELSE n%++: ENDIF :PRINT n%", "1"),
        ("here:: n%++ :PRINT n%", "1"),
        ("n%=1--1 :PRINT --n%,n%--1", "2 3"),
        ("PRINT %+,%|,%:,%( :n%+=%- :PRINT n%", "43 124 58 40 45"),
        ("PRINT 0x10|0x01,0x00010000,10", "17 65536 10"),
        ('PRINT "0x10|1" REM n%->x | y', "0x10|1"),
        ('n%+=@%("two"):(1) :n%++ :PRINT n%', "3"),
        ('PRINT "a, \\\n      b"', "a, b"),
    ],
)
def test_operators(statements, expected):
    two = "\nPROC two%:(n%)\nRETURN 2\nENDP"
    assert printed(proc(f"LOCAL n%,s$(9),a%(3)\n{statements}") + two) == expected


@pytest.mark.parametrize(
    ("definitions", "statements", "expected"),
    [
        ("#define N 1", 'LOCAL N% :PRINT N,N%,"N"', "1 0 N"),
        ("#define B (A*2)\n#define A 3", "PRINT B", "6"),
        ("#define PRINT PRINT 0 :PRINT", "PRINT 1", "0 1"),
        ("#define LESS?(a,b) (a<b)", "PRINT LESS?(MAX(1,2), 3)", "-1"),
        ("#define TWICE(x) (2*x)", "PRINT TWICE(TWICE(3))", "12"),
        ("#define SHOW(e) PRINT !e,e", 'SHOW( LEN("a,b")+1 )', 'LEN("a,b")+1 4'),
        ("#define V(n) v!!n!!%\n#define a b", "LOCAL va% :V(a)=7 :PRINT va%", "7"),
        ("#define x1% 5\n#define X(n) x!!n!!%", "PRINT X(1)", "5"),
        ("#define F() 4\n#define G F", "LOCAL F :PRINT G(),F", "4 0"),
        ("#define SIZE (5*10)", "LOCAL a%(OPPEVAL(SIZE)) :a%(50)=1 :PRINT a%(50)", "1"),
        ("", "PRINT __LINE__,__PROC__,__FILE__,HEX$(OPP)", "3 t TEST.OPP 17F"),
        ("#define A 1\n#undef A", "LOCAL A :PRINT A", "0"),
    ],
)
def test_macros(definitions, statements, expected):
    assert printed(f"{definitions}\n{proc(statements)}") == expected


# OPP on the handheld works these out with EVAL. The results are those of a Series 3a's.
@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("1|2", "-1"),
        ("$1|$2", "3"),
        ("&1 OR &2", "3"),
        ("$1 OR 2", "-1"),
        ("$7/$2", "3"),
        ("7/2", "3.5"),
        ("NOT 1", "0"),
        ("NOT $1", "-2"),
        ("$8000 OR $1", "-32767"),
        ("INT(5) AND $4", "4"),
        ("(1=1) AND $4", "4"),
    ],
)
def test_oppeval(expression, expected):
    assert printed(proc(f"PRINT OPPEVAL({expression})")) == expected


@pytest.mark.parametrize(("level", "expected"), [(1, "one"), (2, "few"), (3, "few"), (9, "many")])
def test_conditions_are_opl(level, expected):
    branches = """#if LEVEL = 1
        PRINT "one"
        #elif (LEVEL=2 or LEVEL=3) and OsVersion >= $300 and LcdType = 11
        PRINT "few"
        #else
        PRINT "many"
        #endif"""
    assert printed(f"#define LEVEL {level}\n{proc(branches)}") == expected


def test_arrays_of_several_dimensions_lie_in_memory_with_the_last_index_fastest():
    places = list(itertools.product(range(1, 3), range(1, 4), range(1, 5)))
    stores = "\n".join(f"a%({i},{j}+0,{k})={i}{j}{k}" for i, j, k in places)
    dump = "DO :PRINT PEEKW(ADDR(a%())+2*n%) :n%++ :UNTIL n%=24"
    expected = " ".join(f"{i}{j}{k}" for i, j, k in places)
    assert printed(proc(f"LOCAL a%(2,3,4),n%\n{stores}\n{dump}")) == expected


def test_a_global_array_keeps_its_shape_unless_a_local_hides_it():
    source = """PROC main:
        GLOBAL g$(2,3,5),n%(2,2)
        g$(2,1)="hello" :n%(2,1)=1 :hides: :sees:
    ENDP
    PROC hides:
        LOCAL g$(4,2,5)
        g$(4,2)="own" :PRINT g$(8)
    ENDP
    PROC sees:
        EXTERN n%(2,2)
        PRINT g$(2,n%(2,1)),g$(4),n%(3)
    ENDP"""
    assert printed(source) == "own hello hello 1"


RECORD = """#define COUNT 3
STRUCT a_record
    id%          REM This is first.
    first_name$(40)
    /* A comment */
    surname$(20+20)
    byte#
    total%
    big&
    share(COUNT)
    notes$(2,9)
    next@
ENDS
"""


def test_a_struct_is_packed():
    offsets = ",".join(f"OFFSETOF(a_record, {name})" for name in ("total%", "share", "next@"))
    assert printed(RECORD + proc(f"PRINT {offsets},SIZEOF(a_record)")) == "85 91 135 137"
    padded = f"#pragma pack 2\n{RECORD}" + proc(f"PRINT {offsets},SIZEOF(a_record)")
    assert printed(padded) == "86 92 136 138"


def test_fields_are_read_and_written_through_pointers():
    source = """PROC main:
        LOCAL <a_record*>p@(2), i%
        p@(1)=new@: :p@(2)=new@: :p@(1)->next@=p@(2)
        p@(2)->id%=2 :p@(2)->byte#=%a :p@(2)->big&=70000 :p@(2)->surname$="Nob"
        WHILE i%<p@(2)->id% :i%++
            p@(2)->share(i%)=i%/2.0 :p@(2) -> notes$(i%)=NUM$(i%,1)+p@(2)->surname$
        ENDWH
        show:(p@(1)->next@)
    ENDP
    PROC new@:
        RETURN ALLOC(SIZEOF(a_record))
    ENDP
    PROC show:(<a_record*>r%)
        r%->id%+=5
        IF r%->id%=7 AND r%->big&>1 :PRINT r%->byte#,r%->big&,PEEKW(r%) :ENDIF
        PRINT r%->share(1),r%->share(r%->id%-5),r%->notes$(1),r%->notes$(2)
    ENDP"""
    assert printed(RECORD + source) == "97 70000 7 0.5 1 1Nob 2Nob"


def test_a_libproc_is_kept_only_if_an_earlier_line_calls_it():
    source = proc("used:") + "".join(
        f"\nLIBPROC {name}:\n{body}\nENDP"
        for name, body in [
            ("unused", "p%->x late:"),
            ("used", "next1:"),
            ("next1", ""),
            ("late", ""),
        ]
    )
    assert [each.name for each in translation(source).module.procedures] == ["T", "USED", "NEXT1"]


def test_headers_are_found_by_opps_rules():
    headers = {
        "\\OPP\\INCLUDE\\OPP_INIT.OPH": "#define A 1",
        "\\OPP\\INCLUDE\\OS\\CALL.OPH": "#define B 2",
        "MINE.OPP": "#define C 3",
        "MORE.OPH": b"#define D 4\r\n",
    }
    source = '#include <os\\call>\n#include "mine"\n#include "more.oph"\n' + proc("PRINT A;B;C;D")
    assert printed(source, headers) == "1234"


def test_pragmas():
    result = translation(
        "#pragma translator s3tran\n#pragma to_file x\n" + proc("#pragma no_revtran")
    )
    assert not result.module.series_3a
    assert [(each.line, "ignored" in each.message) for each in result.warnings] == [(2, True)]
    assert translation("#ifdef XTran\n" + proc("") + "\n#endif", target=Target.S3).module.procedures


LAUGHS = "".join(f"#define L{n} L{n + 1} L{n + 1}\n" for n in range(40))


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        (proc("LOCAL p%\nPRINT p%->x"), 3, "-> needs a variable"),
        (proc("LOCAL <none*>p%"), 2, "no STRUCT called none"),
        (RECORD + proc("LOCAL <a_record*>p%\np%->idd%=1"), 16, "has no field idd%"),
        (RECORD + proc("LOCAL <a_record*>p%\np%->share=1"), 16, "needs one index"),
        ("STRUCT s\nname$\nENDS", 2, "longest length"),
        ("STRUCT s\na%(2,2)\nENDS", 2, "only one dimension"),
        ("STRUCT s\na%", 2, "no ENDS"),
        (proc("LOCAL a%(2,2,2)\na%(1,1)=0"), 3, "has 3 dimensions"),
        (proc("LOCAL a%(2,2*2)"), 2, "try OPPEVAL"),
        (proc("PRINT OPPEVAL(1/0)"), 2, "cannot be worked out"),
        (proc("PRINT OPPEVAL(2**99999)"), 2, "cannot be worked out"),
        (proc("PRINT " + "a(" * 200), 2, "brackets"),
        ("#if defined(A)\n#endif", 1, "defined() cannot"),
        ("#if 1==1\n#endif", 1, "cannot be worked out"),
        ("#pragma epoc32", 1, "Series 5"),
        ("#pragma x", 1, "not one of OPP's"),
        ("#define F(x) x\nF(1,2)", 2, "takes 1, not 2"),
        ("#define F(x) x\nF(1", 2, "no closing bracket"),
        (LAUGHS + "L0", 41, "expands to over"),
        ("#include <none>", 1, "there is no none.OPH"),
        ("#define A 1\n\n" + proc("PRNT A"), 4, "did you mean PRINT"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_one_error_at_the_original_line(source, line, message):
    with pytest.raises(TranslationError, match=re.escape(message)) as caught:
        translation(source)
    assert [error.line for error in caught.value.errors] == [line]


@pytest.mark.parametrize(
    "path", sorted((SAMPLES / "opl").glob("*.OPL")), ids=lambda path: path.stem
)
def test_plain_opl_gives_the_same_code_as_without_opp(path):
    source = path.read_text("cp850")
    plain = translate_text(source, None, "", lambda _: None).module
    assert translation(source).module.procedures == plain.procedures


def test_the_extension_decides_and_opp_counts_as_source_in_a_folder(run, tmp_path):
    (tmp_path / "OPP/INCLUDE/OS").mkdir(parents=True)
    (tmp_path / "OPP/INCLUDE/OS/CALL.OPH").write_text("#define N 2")
    (tmp_path / "OPP/MAIN.OPP").write_text("#include <os\\call>\n" + proc("LOCAL N%\nPRINT N,N%"))
    assert run("run", tmp_path, "--plain").stdout == "2 0\n"
    assert run("translate", tmp_path).exit_code == 0 and (tmp_path / "OPP/MAIN.OPO").exists()
    source = "#define N A\n" + proc("LOCAL N%\nA%=7\nPRINT N%")
    for name, status in [("B.OPL", 0), ("B.opp", 1)]:
        (tmp_path / name).write_text(source)
        assert run("run", tmp_path / name, "--plain").exit_code == status
