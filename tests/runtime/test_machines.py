"""What holds on every machine. The ROMs' own answers are in `cases/` and `popups/screens/`."""

import ast
from pathlib import Path

import pytest

import psioncrib
from psioncrib.graphics.fonts import FontSet
from psioncrib.graphics.rect import Rect
from psioncrib.keys import Code
from psioncrib.machines import MACHINES, SIENA
from tests.runtime.support import run_opl, translated

LATER = ["s3a", "s3c", "siena"]


def screen_of(source, machine, keys="", target="s3a"):
    run = run_opl(translated(source, target), f"wait:1,{keys}", machine, plain=False)
    assert run.failure is None, run.failure.summary
    assert run.host.screen.picture().size == MACHINES[machine].size
    return run.host.screen


@pytest.mark.parametrize("machine", LATER)
@pytest.mark.parametrize("target", ["s3", "s3a"])
@pytest.mark.parametrize(
    ("source", "keys", "words"),
    [
        ('PRINT "Hello" :GET', "", "Hello"),
        ('LOCAL c% :dINIT "Pick" :dCHOICE c%,"Suit","Red,Black" :DIALOG', "right", "Black"),
        ('LOCAL f$(128) :dINIT :dFILE f$,"File",0 :DIALOG', "tab", "free"),
        ('mINIT :mCARD "File","Open",%o :mCARD "Edit","Cut",%x :MENU', "right", "Cut"),
        ('ALERT("Sure?","","No","Yes")', "", "Sure?"),
        ('gIPRINT "Saved" :GET', "", "Saved"),
        ("gSETWIN 0,0,100,80 :STATUSWIN ON :GET", "", "Test"),
    ],
)
def test_popups_are_legible_in_pixels_and_in_80_by_20_cells(machine, target, source, keys, words):
    screen = screen_of(source, machine, keys, target)
    cells = screen.cells()
    assert words in screen.text() and words in cells.text()
    assert (cells.width, cells.height, cells.clipped) == (80, 20, [])


def test_all_of_the_sienas_console_and_tallest_dialog_show_in_cells():
    rows = [f"{number:02}{'x' * 36}{number:02}" for number in range(17)]
    lines = "\n".join(f'PRINT "{row}";' for row in rows)
    shown = screen_of(f"{lines}\nGET", "siena").cells().text()
    assert [line.strip() for line in shown.splitlines() if line.strip()] == rows
    lines = "\n".join(f'dTEXT "","Line {number}."' for number in range(10))
    shown = screen_of(f'dINIT "Title"\n{lines}\nDIALOG', "siena").cells().text()
    assert all(f"Line {number}." in shown for number in range(10)) and "╰" in shown


def test_a_menu_bar_that_is_too_wide_for_the_siena_slides_to_the_open_title():
    titles = ["File", "Editing", "Screen", "Options", "Words", "Special", "Finish"]
    cards = "\n".join(f'mCARD "{title}","Do",%d' for title in titles)
    for number, title in enumerate(titles):
        assert title in screen_of(f"mINIT\n{cards}\nMENU", "siena", "right," * number).text()


def test_a_series_3_program_is_in_the_middle_of_the_siena_and_takes_clicks_there():
    screen = screen_of('gFILL 240,80,0 :dINIT :dBUTTONS "Yes",%y :DIALOG', "siena", target="s3")
    edge = screen.picture().black.part(Rect(0, 0, 1, 160))
    assert edge.rows == [0] * 40 + [1] * 80 + [0] * 40
    assert [key.code for key in screen.keys_at(120, 85)] == [ord("y")]
    assert [key.code for key in screen.keys_at(120, 45)] == [Code.ESC]


def test_our_later_signs_have_the_roms_widths_and_some_ink():
    widths = {(10, 6): 10, (10, 19): 10, (10, 24): 6, (10, 26): 8, (11, 21): 11, (11, 23): 11}
    for (font, code), width in widths.items():
        glyph = FontSet(SIENA).font(font).glyph(code, 0)
        assert glyph.width == width and any(glyph.rows)


@pytest.mark.parametrize(
    ("machine", "size", "detail"),
    [
        ("s3", "88,35", "it asks for a screen of 88 by 35, which none of these machines has"),
        ("s3a", "80,24", "it asks for a screen of 80 by 24, which none of these machines has"),
        ("siena", "60,17", "this screen has room for 40 by 17"),
    ],
)
def test_a_screen_that_is_too_large_says_why(machine, size, detail):
    failure = run_opl(f"SCREEN {size}", machine=machine, plain=False).failure
    assert (failure.code, failure.detail) == (-2, detail)


@pytest.mark.parametrize("package", ["runtime", "ui", "graphics"])
def test_no_module_imports_a_particular_machine(package):
    for path in (Path(psioncrib.__file__).parent / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module == "psioncrib.machines":
                assert not {each.name for each in node.names} & {"S3", "S3A", "S3C", "SIENA"}, path


def test_the_sienas_error_screen_has_small_letters_and_room_for_fewer_names():
    run = run_opl(
        "PROC m:\nPRINT a,b,c,d,e,f,g,h,i\nENDP",
        machine="siena",
        name="E2",
        plain=False,
        strict=True,
    )
    assert "Error in E2\\M,A,B,C,D,E,F,G,H..." in run.host.screen.text()
    run = run_opl("nowhere:", machine="siena", name="NOPROC", plain=False)
    assert "Error in Noproc\\Main,NOWHERE" in run.host.screen.text()


@pytest.mark.parametrize("machine", LATER)
def test_a_title_and_a_prompt_keep_sixty_characters(machine):
    shown = screen_of('dINIT REPT$("i",100) :dTEXT REPT$("l",100),"a" :DIALOG', machine).text()
    assert shown.split() == ["i" * 60, "l" * 60, "a"]
