"""A machine is only data: one that the package has never seen runs programs and popups."""

import ast
from pathlib import Path

import pytest

import psioncrib
from psioncrib.graphics.rect import Rect
from psioncrib.machines import MACHINES, S3, S3A, Feature
from tests.runtime.support import printed, run_opl, translated

# It has the Siena's screen and the Series 3a's OPL. The other differences are invented.
POCKET = S3A._replace(
    name="pocket",
    title="Pocket",
    width=240,
    features=S3A.features & ~Feature.FREE_COUNTER,
    system=S3A.system._replace(rom_version=0x420F),
    font=9,
    style=S3.style._replace(bevelled=True),
    status_widths=(0, 32, 64, 51),
    slowness=0.5,
)


@pytest.fixture(autouse=True)
def known_to_the_tests(monkeypatch):
    monkeypatch.setitem(MACHINES, "pocket", POCKET)


def run_on_pocket(source, keys="wait:1", target="s3a"):
    run = run_opl(translated(source, target), keys, "pocket", plain=False)
    assert run.failure is None, run.failure.summary
    assert run.host.screen.picture().size == (240, 160)
    return run


def test_a_program_is_told_its_fields():
    source = """
        LOCAL h%,s%(4)
        STATWININFO(2,s%())
        PRINT gWIDTH,gHEIGHT,HEX$(CALL($2A8B)),IOOPEN(h%,"FRC:",-1),s%(1),s%(3),EVAL("6*7")"""
    assert printed(translated(source), machine="pocket") == "240 160 420F -41 176 64 42"


def test_it_works_at_its_own_speed():
    program = translated("LOCAL i% :WHILE i%<9000 :i%=i%+1 :ENDWH")
    usual, quick = (run_opl(program, machine=m).process.clock.now() for m in ("s3a", "pocket"))
    assert quick == pytest.approx(usual / 2)


def test_it_draws_in_grey_to_its_last_pixel():
    run = run_on_pocket("DEFAULTWIN 1 :gGREY 1 :gAT 239,159 :gFILL 9,9,0 :GET")
    assert run.host.screen.picture().grey.rows == [0] * 159 + [1 << 239]


@pytest.mark.parametrize(
    ("source", "keys", "words"),
    [
        ('PRINT "Hello" :GET', "wait:1", "Hello"),
        ('LOCAL c% :dINIT "Pick" :dCHOICE c%,"Suit","Red,Black" :DIALOG', "right", "Black"),
        ('LOCAL d& :dINIT :dDATE d&,"Day",0,9000 :DIALOG', "tab", "January"),
        ('LOCAL f$(128) :dINIT :dFILE f$,"File",0 :DIALOG', "tab", "free"),
        ('mINIT :mCARD "File","Open",%o :mCARD "Edit","Cut",%x :MENU', "right", "Cut"),
        ('ALERT("Sure?","","No","Yes")', "wait:1", "Sure?"),
        ('gIPRINT "Saved" :GET', "wait:1", "Saved"),
        ("gSETWIN 0,0,100,160 :STATUSWIN ON :GET", "wait:1", "Test"),
        ("gSETWIN 0,0,100,160 :STATUSWIN ON,1 :GET", "wait:1", "Tes"),
        ("gSETWIN 0,0,100,160 :STATUSWIN ON,3 :GET", "wait:1", "Test"),
        ("GET", "psion+menu", "Test"),
    ],
)
def test_popups_are_legible_in_pixels_and_in_cells(source, keys, words):
    screen = run_on_pocket(source, f"wait:1,{keys}" if keys != "wait:1" else keys).host.screen
    assert words in screen.text()
    assert words in screen.cells().text()


def test_the_status_window_is_at_its_right_edge():
    picture = run_on_pocket("gSETWIN 0,0,9,9 :STATUSWIN ON :GET").host.screen.picture()
    assert not any(picture.black.part(Rect(0, 0, 176, 160)).rows)
    assert all(picture.black.part(Rect(239, 5, 1, 150)).rows)


def test_a_series_3_program_sees_a_series_3_without_doubling():
    source = 'PRINT gWIDTH,gHEIGHT :dINIT "Old" :dTEXT "","Text" :DIALOG'
    assert run_on_pocket(source, target="s3").host.screen.text() == "240 80\nOld\nText"


@pytest.mark.parametrize("package", ["runtime", "ui", "graphics"])
def test_no_module_imports_a_particular_machine(package):
    for path in (Path(psioncrib.__file__).parent / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module == "psioncrib.machines":
                assert not {each.name for each in node.names} & {"S3", "S3A"}, path
