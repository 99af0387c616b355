"""What `dump` and the website say that a program needs."""

import json
import zlib
from pathlib import Path

import pytest

import psioncrib
from psioncrib.opl import support
from psioncrib.opl.inspect.needs import needs_of
from tests.runtime.support import translated

CASES = Path(__file__).parents[1] / "runtime/cases"
LOCALS = "LOCAL h%,ax%,r%(6),c&(3),s$(9)\n"
STUB = "r%(1)=${:02X}B4 :r%(2)=$87CD :r%(3)=$CB :USR(ADDR(r%()),0,0,0,0)"


def needs(source):
    module = psioncrib.read_object_file(translated(source))
    return [(need.kind, need.text) for need in needs_of(module)]


@pytest.mark.parametrize(
    ("statements", "kind", "text"),
    [
        ("CALL($0187,0)", "service", "system service $0187 (starting another program)"),
        ("CALL($338B)", "service", "system service $338B"),
        ("CALL($2A8D)", "service", "system service $2A8D (windows other than OPL's own)"),
        ("r%(1)=$3300 :r%(2)=1 :OS($8B,ADDR(r%()))", "service", "system service $338B"),
        ("ax%=$3301 :h%=OS($8B,ADDR(ax%),ADDR(r%()))", "service", "system service $338B"),
        ("OS($DE,h%)", "service", "system service $00DE"),
        (STUB.format(1), "service", "system service $0187 (starting another program)"),
        ('IOOPEN(h%,"tty:"+s$,-1)', "device", "TTY:, the serial port"),
        ('LOPEN "PAR:A"', "device", "PAR:, the parallel port"),
        ('LOADLIB(h%,"MY.DYL",1)', "library", "the library MY.DYL"),
        ("LOADLIB(h%,s$,1)", "library", "a library of machine code"),
        ('FINDLIB(h%,"MY.DYL")', "library", "the library MY.DYL"),
        ("NEWOBJH(h%,25)", "object", "class 25 of a library"),
        ("SEND(PEEKW($36),26)", "object", "method 26 of the system's object at $36"),
        ("h%=PEEKW($38) :SEND(h%,24)", "object", "method 24 of the system's object at $38"),
        ("POKEW h%,$4852 :USR(h%,0,0,0,0)", "machine code", "8086 machine code, for USR"),
        ("r%(1)=$4852 :USR(ADDR(r%()),0,0,0,0)", "machine code", "8086 machine code, for USR"),
        ("USR(h%,0,0,0,0)", "machine code", "8086 machine code, for USR"),
        ("SCREEN 91,25", "screen", "a screen of 91 by 25, which none of these machines has"),
    ],
)
def test_what_is_lacking_is_found(statements, kind, text):
    assert needs(LOCALS + statements) == [(kind, text)]


@pytest.mark.parametrize(
    "statements",
    [
        "CALL($E78D) :CALL($678D) :CALL($138B) :CALL($7AB3) :CALL(h%)",
        "ax%=$3300 :ax%=h% :OS($8B,ADDR(ax%))",
        "r%(1)=$3300 :POKEW ADDR(r%()),0 :OS($8B,ADDR(r%()))",
        "r%(2)=$3300 :OS($8B,ADDR(r%()))",
        'IOOPEN(h%,"TIM:",-1) :LOPEN "TTY" :LOPEN s$',
        'FINDLIB(h%,"olib.dyl") :FINDLIB(h%,s$) :FINDLIB(h%,s$+".DYL") :NEWOBJH(h%,6)',
        "SEND(h%,7) :ENTERSEND0(PEEKW($36),10) :SEND(PEEKW($38),26)",
        "h%=PEEKW($38) :SEND(h%,26) :h%=NEWOBJH(ax%,6) :SEND(h%,7)",
        STUB.format(5),
        "h%=ADDR(r%()) :POKEW h%,$0AB4 :POKEW h%+2,$87CD :POKEB h%+4,$CB :USR(h%,0,0,0,0)",
        "s$=CHR$($CD)+CHR$($8B)+CHR$($CB) :USR(UADD(ADDR(s$),1),0,0,0,0)",
        "SCREEN 60,17",
        "IF h% :SCREEN 91,25 :ELSE :SCREEN 40,9 :ENDIF",
    ],
)
def test_what_works_or_cannot_be_told_is_passed_over(statements):
    assert needs(LOCALS + statements) == []


def test_the_menu_patch_may_be_set_up_in_another_procedure(monkeypatch):
    """The real one is Psion's code, so another stands in for it."""
    source = """PROC a:\nGLOBAL p&(2) :b: :USR(ADDR(p&(1)),0,0,0,0)\nENDP
        PROC b:\np&(1)=&64636261 :p&(2)=&65\nENDP"""
    assert needs(source) == [("machine code", "8086 machine code, for USR")]
    monkeypatch.setitem(support.MENU_PATCH, 5, zlib.crc32(b"abcde"))
    assert needs(source) == []


@pytest.mark.parametrize("name", ["CLIENT", "OLIBDLG", "SERVICES", "SVCDBF", "SVCDRAW", "SVCWORDS"])
def test_programs_that_do_as_on_the_machine_need_nothing(name):
    assert needs((CASES / f"{name}.OPL").read_text("cp850")) == []


def test_dump_lists_the_needs_and_does_not_call_an_mc400_program_a_series_3_one(run, tmp_path):
    source = 'PROC a:\nSCREEN 91,25 :LOPEN "TTY:A"\nENDP\nPROC b:\nLOPEN "TTY:B"\nENDP'
    (path := tmp_path / "MC.OPO").write_bytes(translated(source, "s3"))
    text = run("dump", path).stdout
    assert "Needs       a screen of 91 by 25" in text and "TTY:, the serial port (in A, B)" in text
    assert "Series 3" not in text
    document = json.loads(run("dump", "--json", path).stdout)
    assert document["machine"] is None
    assert document["needs"][1] == {
        "kind": "device",
        "text": "TTY:, the serial port",
        "procedures": ["A", "B"],
    }
