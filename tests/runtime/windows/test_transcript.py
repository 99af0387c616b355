"""`screen.text()` has the words that the pixels show, and no others."""

import pytest

from tests.runtime.support import run_opl, translated

MACHINES = [("s3", "s3"), ("s3a", "s3a"), ("s3a", "s3")]


def rows(source, machine="s3a", target="s3a", keys="wait:1"):
    run = run_opl(translated(source, target), keys, machine, plain=False)
    return run.process.screen.text().split("\n")


@pytest.mark.parametrize(("machine", "target"), MACHINES)
def test_a_dialog_has_no_buttons_that_only_a_terminal_shows(machine, target):
    source = 'LOCAL a$(9) :a$="Ann" :dINIT "Who" :dEDIT a$,"Name" :DIALOG'
    assert rows(source, machine, target) == ["Who", "Name Ann"]


@pytest.mark.parametrize(("machine", "target"), MACHINES)
def test_the_status_window_follows_the_rows_of_the_program(machine, target):
    source = 'gSETWIN 0,0,150,80 :STATUSWIN ON :PRINT "a" :PRINT "b" :PRINT "c" :PRINT "d" :GET'
    assert rows(source, machine, target) == ["a", "b", "c", "d", "Test", "Wed 1"]


@pytest.mark.parametrize(("machine", "target"), MACHINES)
def test_an_alert_hides_what_is_behind_it(machine, target):
    shown = rows('PRINT "behind" :ALERT("Sure?")', machine, target)
    assert shown[1:] == ["Sure?", "Continue", "Esc"]
    assert shown[0].startswith("Test")


def test_a_window_hides_the_words_and_the_status_window_under_it():
    source = 'STATUSWIN ON :PRINT "one two" :gCREATE(30,0,99,20,1) :gAT 60,15 :gPRINT "up" :GET'
    assert rows(source) == ["one", "up"]


def test_a_menu_shows_the_psion_key():
    assert rows('mINIT :mCARD "File","Open",%o :MENU') == ["File", "Open ΨO"]


def test_a_message_is_there_for_as_long_as_it_is_drawn():
    source = 'PRINT "a" :gIPRINT "Saved" :GET'
    assert rows(source) == ["a", "Saved"]
    assert rows(source, keys="wait:3") == ["a"]
    assert rows('BUSY "Wait" :GET', keys="wait:0.5") == ["Wait"]


@pytest.mark.parametrize(("keys", "shown"), [("x", ">abx"), ("esc", ">"), ("esc,y", ">y")])
def test_edit_shows_its_line_as_it_is_typed(keys, shown):
    source = 'LOCAL a$(9) :a$="ab" :PRINT ">"; :EDIT a$'
    assert rows(source, keys=f"wait:1,{keys}") == [shown]
