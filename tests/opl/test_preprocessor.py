import pytest
from hypothesis import given
from hypothesis import strategies as st

import psioncrib
from psioncrib import TranslationError, read_object_file
from psioncrib.opl.translator.preprocessor.hhtran.conditions import is_true
from psioncrib.opl.translator.preprocessor.hhtran.macros import Macros
from tests.formats.support import SAMPLES, read
from tests.opl.support import body_of, proc, translated

FOLDER = SAMPLES / "preprocessed"


@pytest.mark.parametrize("name", ["MACROS", "BRANCHES"])
def test_the_same_code_and_line_numbers_as_hhtran(run, name):
    result = run("translate", FOLDER / f"{name}.OPL", "--target", "s3", "-o", "-")
    ours, theirs = read_object_file(result.stdout_bytes), read(FOLDER / f"{name}.OPO")
    assert (ours.procedures, result.stderr) == (theirs.procedures, "")
    assert [each.line for each in ours.procedures] == [each.line for each in theirs.procedures]


def test_plain_source_is_left_as_the_handheld_sees_it():
    module = translated(proc('REM /* #if \\\nPRINT "/*",%/*2,%\\\nGETEVENT #1\nRETURN 1\n'))
    assert body_of(module) == ['PRINT "/*",47*2,92', "GETEVENT #1", "RETURN 1", ""]


def test_a_space_may_be_a_character_constant_at_the_end_of_a_line():
    assert body_of(translated("#define A\n" + proc('PRINT %",A % '))) == ["PRINT 34,32"]


@pytest.mark.parametrize(
    ("level", "printed"), [(0, "none"), (1, "low"), (5, "middle"), (9, "high")]
)
def test_branches_follow_the_manual_where_hhtran_does_not(level, printed):
    branches = """#if LEVEL>5
        PRINT "high"
        #elseif LEVEL>=2
        PRINT "middle"
        #elif defined(LEVEL) && LEVEL!=0 && !defined OTHER
        PRINT "low"
        #else
        PRINT "none"
        #endif
        #if 0
        #pragma and "other junk
        #endif"""
    assert body_of(translated(f"#define LEVEL {level}\n{proc(branches)}")) == [f'PRINT "{printed}"']


SUMS = st.recursive(
    st.integers(0, 6).map(str),
    lambda each: (
        st.builds("{}{}{}".format, each, st.sampled_from("+-*&|^"), each) | each.map("(-{})".format)
    ),
    max_leaves=5,
)


@given(SUMS, st.sampled_from(["<", "<=", ">", ">=", "==", "!="]), SUMS)
def test_conditions_against_pythons_own(left, sign, right):
    condition = f"({left}){sign}({right})"
    assert is_true(condition, Macros(), print) == eval(condition)


LAUGHS = "".join(f"#define L{n} L{n + 1} L{n + 1}\n" for n in range(40))


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("/* a\nb */\n\n#define A 1\n" + proc("PRNT A"), 6, "did you mean PRINT"),
        ("#define A 1+\\\n2\n\n" + proc("LOCAL a\n\nLOCAL a"), 7, "declared, on line 5"),
        ("\n#pragma x", 2, "#pragma is not a directive"),
        ("#if 1\n" + proc(""), 1, "no #endif"),
        ("#endif", 1, "has no #if"),
        ("#if 1\n#else\n#else\n#endif", 3, "after an #else"),
        ("#if 1=1\n#else\nx\n#endif", 1, "such as =="),
        ("#if (1\n#endif", 1, r"expected '\)'"),
        ("#if 1/0\n#endif", 1, "divides by zero"),
        ("#if " + "(" * 999 + "\n#endif", 1, "too long"),
        ("#if 1\n" + proc("/* a") + "\n#endif", 3, r"no \*/"),
        ("#define 1", 1, "takes a name"),
        ("#define F(1) 1", 1, "must be names"),
        ("#define A B\n#define B A\nA\nA", 3, "in terms of itself"),
        ("#define F(x) x\nF(1,2)", 2, "takes 1, not 2"),
        ("#define F(x) x\nF", 2, "needs brackets"),
        ("#define F(x) x\nF(1", 2, "no closing bracket"),
        (LAUGHS + "L0", 41, "expands to over"),
        ("#include x", 1, '#include takes a "file"'),
        ('\n#include "none"\nA\nB', 2, "must be given in `includes`"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_one_error_at_the_original_line(source, line, message):
    with pytest.raises(TranslationError, match=message) as caught:
        psioncrib.translate(source)
    assert [error.line for error in caught.value.errors] == [line]


def test_errors_name_the_included_file():
    includes = {"a.oph": "\n\nPROC t:\nPRNT\nENDP", "LOOP": b'#include "loop"'}
    with pytest.raises(TranslationError) as caught:
        psioncrib.translate('#include "A.OPH"\n' + proc(""), includes=includes)
    first, second = caught.value.errors
    line, column, _, text = first
    assert (first.file, line, column, text) == ("A.OPH", 4, 1, "PRNT")
    assert (second.file, second.line) == ("", 2) and "on line 3 of A.OPH" in second.message
    with pytest.raises(TranslationError, match=r"loop, line 1, .* include each other"):
        psioncrib.translate('#include "loop"', includes=includes)


def test_what_may_surprise_gets_a_warning():
    told = []
    source = "#define FF 1\n#undef X\n#if X\n#endif\n" + proc("PRINT $FF,FF")
    assert body_of(read_object_file(psioncrib.translate(source, warn=told.append))) == ["PRINT 1,1"]
    assert [each.partition(",")[0] for each in told] == ["line 2", "line 3", "line 6"]
