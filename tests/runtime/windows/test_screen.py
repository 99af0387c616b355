"""Layers, what moves by itself, costs and limits. What is drawn is checked in `cases/`."""

import random
from pathlib import Path

import pytest

from psioncrib.graphics.picture import Ink
from psioncrib.graphics.rect import Rect
from psioncrib.host.script import ScriptHost
from psioncrib.keys import Key
from psioncrib.opl.opcodes import OPCODES, Target
from psioncrib.runtime.keywords import find_keyword
from psioncrib.runtime.windows.screen import Layer
from tests.runtime.support import printed, run_opl, translated

SAMPLES = Path(__file__).parents[2] / "samples"


def screen(source, keys="wait:5", machine="s3a", target="s3a"):
    run = run_opl(translated(source + "\nGET", target), keys, machine, plain=False)
    assert run.failure is None, run.failure.summary
    return run.host.screen


class Block(Layer):
    def __init__(self, area, native=False):
        self.area, self.native = area, native

    def paint(self, picture):
        picture.fill(self.area)

    def write(self, cells):
        cells.write(0, 0, "x" * 80)

    def keys_at(self, x, y):
        return [Key(1 + self.native)] * self.area.contains(x, y)


def test_a_layer_behind_shows_only_past_the_windows():
    shown = screen("gSETWIN 0,0,420,160")
    shown.behind.append(Block(Rect(400, 0, 80, 1)))
    assert shown.picture().inks()[0] == bytes(420) + bytes([Ink.BLACK] * 60)
    assert shown.cells().text().splitlines()[0] == " " * 70 + "x" * 10


def test_layers_in_front_of_a_doubled_program_are_doubled_unless_they_are_native():
    shown = screen("gCLS", target="s3")
    shown.in_front += [Block(Rect(1, 0, 2, 1)), Block(Rect(10, 0, 2, 1), native=True)]
    assert shown.picture().black.art()[0][:13] == "..####....##."
    assert [shown.keys_at(x, 0) for x in (5, 11, 20)] == [[Key(1)], [Key(2)], ()]


def test_the_host_hears_of_each_change_after_it_has_drawn():
    run = run_opl("gBOX 9,9", plain=False)
    shown, run.host.screen = run.host.screen, None
    shown.cells()
    find_keyword(run.process, "gCLS").function(run.process.server)
    assert run.host.screen is shown


def test_a_sprite_goes_through_its_frames():
    source = """LOCAL n$(6,9) :n$(1)="A:\\S" :gFILL 1,1,0 :gSAVEBIT n$(1),1,1 :gCLS
        CREATESPRITE :APPENDSPRITE 10,n$() :APPENDSPRITE 20,n$(),3,0 :DRAWSPRITE 2,0"""
    rows = [screen(source, f"wait:{time}").picture().black.rows[0] for time in (0.9, 1.9, 2.9, 3.9)]
    assert rows == [1 << 2, 1 << 5, 1 << 5, 1 << 2]


def test_a_cursor_blinks_and_follows_the_pen():
    source = "CURSOR 1,0,1,1 :gAT 4,0"
    rows = [screen(source, f"wait:{time}").picture().black.rows[0] for time in (0.3, 0.8, 1.3)]
    assert rows == [1 << 4, 0, 1 << 4]


def test_the_host_may_draw_whenever_time_is_spent(monkeypatch):
    spend, frames = ScriptHost.spend, []

    def draw_too(host, seconds):
        frames.append(host.screen and (host.screen.picture(), host.screen.cells()))
        spend(host, seconds)

    monkeypatch.setattr(ScriptHost, "spend", draw_too)
    source = """LOCAL n$(6,9) :gCLOCK ON :CURSOR 1 :DEFAULTWIN 1 :CURSOR ON :FONT 13,0
        CREATESPRITE :APPENDSPRITE 1,n$() :APPENDSPRITE 1,n$() :DRAWSPRITE 0,0 :CLOSESPRITE 1"""
    screen(source, "wait:1")
    assert len(frames) > 3


def test_a_clock_runs_and_leaves_the_window_as_it_was():
    early, late = (screen("gCLOCK ON,9", f"wait:{time}").picture() for time in (1, 600))
    assert early != late
    assert not any(screen("gCLOCK ON,9 :PAUSE 40 :gCLOCK OFF").picture().black.rows)


@pytest.mark.parametrize(
    ("statement", "always", "held_back"),
    [
        ("gAT 0,0 :gLINEBY 4,0", 2.5, 0.9),
        ("gAT 0,0 :gLINEBY 200,70", 13.4, 11.9),
        ("gFILL 200,70,0", 7.8, 6.6),
        ("gPATT -1,4,70,3", 8.4, 6.6),
        ("gSCROLL 0,1", 77.7, 72.4),
        ('gAT 0,20 :gPRINT "abcdefghijabcdefghij"', 39.3, 37.8),
        ('AT 1,1 :PRINT "abcdefghijabcdefghij";', 18.1, 17.2),
        ('AT 1,17 :PRINT :PRINT "a";', 62.7, 60.5),
        ("gCLS", 17.8, 17.5),
    ],
)
def test_costs_are_within_a_factor_of_two_of_the_3as_milliseconds(statement, always, held_back):
    for switch, real in (("ON", always), ("OFF", held_back)):
        source = f"LOCAL n% :gUPDATE {switch} :DO :{statement} :n%=n%+1 :UNTIL n%=50 :gAT 0,0"
        run = run_opl(source, plain=False)
        assert real / 2 < run.process.clock.now() * 20 < real * 2


def test_fonts_take_from_the_same_memory_and_give_it_back():
    source = """LOCAL n%,f% :ONERR full :DO :f%=gLOADFONT("A:\\F") :n%=n%+1 :UNTIL 0
        full:: :ONERR OFF :PRINT ERR,n%<300, :gUNLOADFONT f% :PRINT gLOADFONT("A:\\F")=f%"""
    font = (SAMPLES / "fonts" / "NORMAL.FON").read_bytes()
    assert printed(source, files={"F.FON": font}) == "-10 -1 -1"


def _wild_statements(chance, target):
    numbers = [0, 0, 1, 1, 2, 2, 3, 4, 7, 8, 16, 40, 255, 256, 500, 32767, -1, -2, -300, -32767]
    process = run_opl("REM").process
    for opcode in OPCODES:
        keyword = find_keyword(process, opcode.name) if opcode.is_keyword else None
        subject = keyword and keyword.function.__module__.split(".")
        if not subject or not {"drawing", "lettering", "windows", "sprites"} & {*subject}:
            continue
        for qualifier, kinds in opcode.forms.items():
            if opcode.known_to(target, qualifier):
                given = {"str": '"A:\\X"', "ON": "ON", "OFF": "OFF", "ref.str[]": "n$()"}
                given["addr.int[]"] = "d%()"
                listed = ",".join(given.get(kind) or str(chance.choice(numbers)) for kind in kinds)
                call = f"({listed})" if opcode.result and kinds else f" {listed}"
                yield opcode.family + call
    for _ in range(8):
        block = " :".join(f"d%({n})={chance.choice(numbers)}" for n in range(1, 7))
        yield f"{block} :f%={chance.randrange(19)} :IOW(-2,7,f%,d%())"
        yield f"SCREEN {chance.choice(numbers)},{chance.choice(numbers)}"
        yield f"PRINT CHR$({chance.randrange(7, 14)});REPT$(CHR$({chance.randrange(256)}),70)"


@pytest.mark.parametrize("seed", range(6))
def test_wild_arguments_give_only_opl_errors(seed):
    chance, target = random.Random(seed), Target.S3A if seed % 3 else Target.S3
    statements = [each for _ in range(2) for each in _wild_statements(chance, target)]
    chance.shuffle(statements)
    lines = (f"ONERR e{n} :{each}\ne{n}::" for n, each in enumerate(statements))
    source = "LOCAL d%(3000),f%,n$(6,9)\n" + "\n".join(lines) + "\nONERR OFF"
    shown = screen(source, "wait:9999", target.value, target.value)
    assert shown.picture().size == ((480, 160) if seed % 3 else (240, 80))
    assert [len(row) for row in shown.cells().rows] == [80] * 20
