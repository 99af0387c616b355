"""Warnings of what would stop a program on the handheld."""

import pytest

import psioncrib
from psioncrib.opl.translator import translate_text
from psioncrib.opl.translator.diagnostics import TranslationError
from psioncrib.opl.translator.source import decode_source
from tests.formats.support import SAMPLES
from tests.opl.support import proc

SHOW = "\nPROC show:(n%)\nPRINT n%\nENDP"


def warnings(source):
    found = translate_text(source, None, "", lambda _: None).warnings
    return [each.message for each in found]


@pytest.mark.parametrize(
    ("body", "words", "code"),
    [
        ("GLOBAL total%\ntotl%=5", "nothing declares totl%: did you mean total%?", -98),
        ("LOCAL total%\nPRINT toatl%", "did you mean total%?", -98),
        ("LOCAL total%\nPRINT totall%,totall%", "did you mean total%?", -98),
        ("LOCAL total%\nPRINT tptal%", "did you mean total%?", -98),
        ("LOCAL n%\nPRINT n", "nothing declares n: did you mean n%?", -98),
        ("LOCAL row%(3)\nPRINT row%", "did you mean row%()?", -98),
        ("shw:(1)", "there is no procedure shw: did you mean show:?", -99),
        ("show%:(1)", "did you mean show:?", -99),
        ("nowhere: :nowhere:", "no procedure nowhere: in this file, which has no LOADM", -99),
        ("show:(1,2)", "show: takes 1 argument, not 2", -97),
        ("show:", "show: takes 1 argument, not 0", -97),
        ("show:(3.0)", "takes an integer as n%, not a floating-point number", -110),
        ("show:(70000)", "not a long integer", -110),
        ('show:("x")', "not a string", -110),
    ],
)
def test_each_warning_is_of_an_error_that_the_program_then_meets(body, words, code):
    (warning,) = warnings(proc(body) + SHOW)
    assert words in warning
    with pytest.raises(psioncrib.RunError) as caught:
        psioncrib.run(proc(body) + SHOW)
    assert caught.value.code == code


@pytest.mark.parametrize(
    "source",
    [
        proc("GLOBAL total%\nother:") + "\nPROC other:\ntotal%=1\nENDP",
        proc('LOADM "lib"\nelsewhr:'),
        proc("LOCAL x%\nx%=y%"),
        proc("LOCAL row1%\nrow1%=row2%"),
        proc("LOCAL winx%\nwinx%=winy%+palette%\nredraw:"),
        "PROC helper:(n%)\nreport:(n%)\nENDP",
        proc('@("nowhere"):'),
    ],
)
def test_a_module_may_use_the_names_of_the_program_that_loads_it(source):
    assert warnings(source) == []


def test_an_application_is_never_a_module():
    found = warnings("APP a\nENDA\n" + proc("LOCAL winx%\nwinx%=winy%+palette%\nredraw:"))
    assert len(found) == 2 and "winy%" in found[0] and "redraw:" in found[1]


def test_the_example_programs_are_quiet():
    for path in (SAMPLES.parents[1] / "examples").rglob("*.OPL"):
        assert warnings(decode_source(path.read_bytes())) == [], path


def errors(source):
    with pytest.raises(TranslationError) as caught:
        translate_text(source, None, "", lambda _: None)
    return [(each.line, each.message) for each in caught.value.errors]


def test_a_long_misspelt_keyword_gets_a_suggestion():
    ((_, message),) = errors(proc("LOCAL a%(4)\nSTATUSWININFO(1,a%())"))
    assert message.endswith("did you mean STATWININFO?")


@pytest.mark.parametrize("declaration", ["LOCAL dir$(99),n%", "REM It is global."])
def test_a_keyword_used_as_a_variable_is_one_error(declaration):
    uses = 'dir$="a"\nPRINT Dir$\nIF dir$="" :dir$=dir$+"b" :ENDIF\nn%=LEN(dir$)\nPRNT n%'
    first, unrelated = errors(proc(f"{declaration}\n{uses}"))
    assert "dir$" in first[1].lower() and unrelated[0] == 7


def test_a_png_is_called_a_png():
    with pytest.raises(psioncrib.PsioncribError, match="a PNG"):
        decode_source((SAMPLES / "CRIBHELP-icon.png").read_bytes())


@pytest.mark.parametrize(
    ("source", "words", "code"),
    [
        ("PROC a:\nLOCAL sum%\nb:\nENDP\nPROC b:\nPRINT sum%\nENDP", "sum% is LOCAL in a:", -98),
        (proc('CREATE "x",A,name$\nA.nmae$="a"'), "field nmae$: did you mean name$?", -100),
    ],
)
def test_a_local_of_another_procedure_and_a_misspelt_field(source, words, code):
    (warning,) = warnings(source)
    with pytest.raises(psioncrib.RunError) as stopped:
        psioncrib.run(source)
    assert words in warning and stopped.value.code == code
    assert warnings(f'{source}\nPROC more:\nLOADM "MORE"\nENDP') == []
