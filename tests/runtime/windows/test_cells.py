"""The screen as 80x20 characters."""

import pytest

from psioncrib.graphics.blocks import ALPHABETS
from psioncrib.graphics.picture import Ink
from tests.runtime.support import run_opl

HELLO = 'gAT 60,43 :gPRINT "Hello there"'  # In row 4, from column 10


def cells(source, machine="s3a", keys="wait:30", blocks="half"):
    run = run_opl(source + "\nGET", keys, machine, plain=False)
    assert run.failure is None, run.failure.summary
    return run.host.screen.cells(blocks)


def words(*arguments, **more):
    """(row, column, text) for each row that has any, without blocks."""
    blank = dict.fromkeys(map(ord, ALPHABETS["half"]), " ")
    lines = enumerate(cells(*arguments, **more).text().translate(blank).splitlines())
    return [(y, len(line) - len(line.lstrip()), line.strip()) for y, line in lines if line.strip()]


@pytest.mark.parametrize(("machine", "x", "y"), [("s3a", 10, 1), ("s3", 20, 5)])
def test_the_console_is_a_grid_in_the_middle(machine, x, y):
    source = 'PRINT "a    b" :PRINT "c";"d",1 :AT 30,4 :PRINT CHR$(156);CHR$(27);"[m"'
    assert words(source, machine) == [(y, x, "a    b"), (y + 1, x, "cd 1"), (y + 3, x + 29, "£←[m")]


def test_the_console_scrolls_and_shows_the_last_rows_of_a_small_font():
    source = "LOCAL n% :{} DO :n%=n%+1 :PRINT n% :UNTIL n%=40"
    for font, first in (("", 24), ("FONT 13,0 :", 21)):
        shown = [int(text) for _, _, text in words(source.format(font))]
        assert shown == list(range(first, 41))


def test_inverse_console_text_and_the_cursor_are_inverse_cells():
    row = cells('STYLE 4 :PRINT "a b"; :STYLE 0 :PRINT "c"; :CURSOR ON', keys="wait:0.3").rows[1]
    assert [(cell.char, cell.paper) for cell in row[9:16]] == [
        (char, Ink.BLACK if lit == "#" else Ink.PAPER)
        for char, lit in zip(" a bc  ", ".###.#.", strict=True)
    ]


def test_console_text_lines_up_with_a_drawing():
    assert words('gAT 100,100 :gBOX 50,50 :AT 46,5 :PRINT "label"') == [(5, 60, "label")]


@pytest.mark.parametrize(
    ("then", "expected"),
    [
        ("", [(4, 10, "Hello there")]),
        ("gCLS", []),
        ("gAT 0,0 :gFILL 480,160,0", []),
        ('gAT 60+gTWIDTH("Hello"),0 :gFILL 200,160,1', [(4, 10, "Hello")]),
        (f"gTMODE 2 :{HELLO}", []),
        ('gTMODE 3 :gAT 60,43 :gPRINT "World"', [(4, 10, "World")]),
        ("gSCROLL 60,16", [(6, 20, "Hello there")]),
        ("gAT 120,80 :gCOPY 1,0,0,200,60,0", [(4, 10, "Hello there"), (14, 30, "Hello there")]),
        ('gCREATE(60+gTWIDTH("Hello"),0,200,100,1)', [(4, 10, "Hello")]),
        ("gCREATE(0,0,200,100,0)", [(4, 10, "Hello there")]),
        ("gSETWIN 30,8", [(5, 15, "Hello there")]),
        ("gAT 0,38 :gLINEBY 40,0 :gAT 58,44 :gLINEBY 90,0", [(4, 10, "Hello there")]),
    ],
)
def test_words_follow_what_is_done_to_their_pixels(then, expected):
    found = words(f"{HELLO} :{then}" if then else HELLO)
    if "World" in then:
        found = [(y, x, text[:5]) for y, x, text in found]
    assert found == expected


def test_words_come_from_a_bitmap_and_leave_no_smudge():
    source = f"gCREATEBIT(200,60) :gCLS :{HELLO} :gUSE 1 :gCOPY 2,0,0,200,60,0"
    shown = cells(source, blocks="octants")
    assert shown.text().split() == ["Hello", "there"]
    assert {cell.paper for row in shown.rows for cell in row} == {Ink.PAPER}


def test_a_highlight_makes_inverse_text():
    cell = cells(f"{HELLO} :gAT 50,28 :gINVERT 120,20").rows[4][10]
    assert cell[:3] == ("H", Ink.PAPER, Ink.BLACK)


def test_boxed_text_keeps_its_alignment_at_half_the_width():
    source = 'gAT 0,10 :gPRINTB "end",240,1 :gAT 0,30 :gPRINTB "midway",240,3'
    assert words(source, "s3") == [(1, 77, "end"), (6, 37, "midway")]


def test_close_lines_do_not_hide_each_other():
    source = 'gFONT 13 :gAT 0,5 :gPRINT "one" :gAT 0,11 :gPRINT "two" :gAT 0,17 :gPRINT "three"'
    assert [text for _, _, text in words(source)] == ["one", "two", "three"]


def test_a_counter_does_not_push_out_a_label_that_stays():
    source = f"LOCAL n% :{HELLO} :DO :n%=n%+1 :gAT 0,100 :gPRINTB NUM$(n%,4),60 :UNTIL n%=600"
    assert [text for _, _, text in words(source)] == ["Hello there", "600"]


def test_a_clock_is_text():
    assert words("gAT 60,32 :gCLOCK ON,$61", keys="wait:2.5") == [(4, 10, "10:00:02 am")]


@pytest.mark.parametrize("blocks", ALPHABETS)
@pytest.mark.parametrize("machine", ["s3", "s3a"])
def test_fills_chequers_and_thin_lines_show_in_every_kind_of_block(machine, blocks):
    source = """gFILL gWIDTH/4,gHEIGHT,0 :gMOVE gWIDTH/4,0 :gPATT -1,gWIDTH/4,gHEIGHT,0
        gAT gWIDTH*3/4,0 :gLINEBY 0,gHEIGHT"""
    shown = cells(source, machine, blocks=blocks)
    row = shown.rows[10]
    assert set(shown.text()) <= {*ALPHABETS[blocks], "\n"}
    assert {cell.char for cell in row[:20]} == {"█"}
    assert {cell[::2] for cell in row[21:39]} == {(" ", Ink.GREY)}
    assert [x for x in range(41, 80) if row[x][::2] != (" ", Ink.PAPER)] == [60]


def test_text_that_is_held_back_is_not_lost_and_the_last_is_shown_when_the_program_ends():
    source = 'gUPDATE OFF :gAT 9,40 :gPRINT "Old" :gUPDATE :gCLS :gAT 9,40 :gPRINT "New" :PAUSE 40'
    for keys, shown, hidden in ("wait:1", "Old", "New"), ("wait:3", "New", "Old"):
        text = run_opl(source, keys, plain=False).host.screen.cells().text()
        assert shown in text and hidden not in text
