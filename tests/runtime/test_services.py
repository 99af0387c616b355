"""The list of what is supported, against the runtime and the manual. The ROMs' answers to each
service are in `cases/`.
"""

import re
import runpy
from pathlib import Path

import pytest

from psioncrib.opl import support
from psioncrib.opl.support import Level
from psioncrib.runtime.services import all_methods, all_services, libraries
from tests.runtime.support import printed, run_opl

DOCS = Path(__file__).parents[2] / "docs"
ARRAY = 'LOCAL lib%,o%,n%,set%(3),s$(9) :FINDLIB(lib%,"OLIB.DYL") :s$="a"+CHR$(0)\n'


def listed(level):
    return {key for key, group in support.services_by_key().items() if group.level is level}


def test_the_list_has_just_the_services_methods_and_classes_that_there_are():
    assert listed(Level.WORKS) == all_services().keys() - listed(Level.LACKING)
    assert len(support.services_by_key()) == sum(len(g.numbers) for g in support.service_groups())
    assert support.SYSTEM_METHODS.keys() == all_methods().keys()
    assert support.CLASSES.keys() == libraries.CLASSES.keys()


def test_the_manuals_tables_are_current():
    page = (DOCS / "services.md").read_text("utf-8")
    fill_in = runpy.run_path(str(DOCS / "make_services.py"))["with_current_tables"]
    assert fill_in(re.sub(r"(?<=-->\n\n)(\|.*\n)+", "", page)) == page


@pytest.mark.parametrize("key", sorted(listed(Level.LACKING) - {0x2186}))
def test_a_lacking_service_fails_as_listed_and_is_named(key):
    run = run_opl(f"PRINT CALL(${key:X}),PEEKW(PEEKW($1C)+6) AND 1")
    assert run.printed == f"{support.services_by_key()[key].error} 1\n"
    assert len(run.notes) == 1


def test_a_service_with_no_effect_succeeds_silently():
    calls = (f"CALL(${key:X}) :PRINT PEEKW(PEEKW($1C)+6);" for key in listed(Level.NO_EFFECT))
    run = run_opl("\n".join(calls))
    assert (run.printed.strip(), run.notes) == ("0" * len(listed(Level.NO_EFFECT)), [])


def test_the_series_3_lacks_the_later_services():
    run = run_opl("PRINT CALL($F08D)", machine="s3")
    assert (run.printed, run.notes) == ("-4\n", ["system service $F08D is not on the Series 3"])


@pytest.mark.parametrize("device", [*support.DEVICES, *support.LACKING_DEVICES])
def test_the_listed_devices_open_and_the_lacking_ones_do_not(device):
    name = f"{device}:M:\\X" if device in ("FIL", "TXT") else f"{device}:"
    result = printed(f'LOCAL h% :PRINT IOOPEN(h%,"{name}",$102)')
    assert result == ("0" if device in support.DEVICES else "-41")


def test_the_manuals_long_choice_list():
    example = re.search(r"(?s)    FINDLIB.*?DIALOG\n", (DOCS / "services.md").read_text("utf-8"))[0]
    source = f"LOCAL lib%,list%,n%,set%(3),item$(9)\n{example}PRINT n%"
    run = run_opl(source, "wait:1,enter")
    assert "First" in run.printed and run.printed.endswith("1\n")
    assert not run.process.objects


def test_a_destroyed_array_gives_all_its_memory_back():
    source = f"""{ARRAY}PRINT CALL($0681) :o%=NEWOBJH(lib%,7) :SEND(o%,17,#4)
        set%(1)=200 :DO :SEND(o%,7,set%()) :n%=n%+1 :UNTIL n%=50
        SEND(o%,13,#3,set%()) :SEND(o%,0) :PRINT CALL($0681)"""
    before, after = printed(source).split()
    assert before == after


def test_an_array_that_fills_the_heap_gives_an_error_and_keeps_its_records():
    source = f"""{ARRAY}o%=NEWOBJH(lib%,3) :SEND(o%,17,#9000,#1)
        WHILE ENTERSEND0(o%,7,#0)=0 :n%=n%+1 :ENDWH :PRINT ENTERSEND0(o%,7,#0),SEND(o%,1)=n%,n%"""
    assert printed(source) == "-10 -1 6"


def test_a_record_that_is_not_there_ends_the_program():
    run = run_opl(f"{ARRAY}o%=NEWOBJH(lib%,6) :ENTERSEND(o%,21,#0)")
    assert "no record 0" in run.failure.summary


def test_a_diamond_list_from_services_looks_as_diaminit_makes_it():
    start = 'LOCAL a$(4),b$(4),at%(2)\ngSETWIN 0,0,400,160 :STATUSWIN ON,2\na$="One" :b$="Two"\n'
    listed_modes = "at%(1)=ADDR(a$)+1 :at%(2)=ADDR(b$)+1 :CALL($F78D,2,ADDR(at%()),1)"

    def picture(statements):
        return (
            run_opl(f"{start}{statements} :GET", "wait:1", plain=False).host.screen.picture().black
        )

    second, unmarked = picture(listed_modes), picture(f"{listed_modes} :CALL($F88D,-1)")
    assert second == picture("DIAMINIT 2,a$,b$") != unmarked
    assert unmarked == picture("DIAMINIT 2,a$,b$ :DIAMPOS 0")
    assert picture(f"{listed_modes} :CALL($F78D,-1)") == picture("DIAMINIT -1")
