"""Time, sound, and what cannot be had. Figures are the real machines'."""

import struct
import zlib
from pathlib import Path

import pytest

from psioncrib.graphics.assets import load_rom
from psioncrib.opl import support
from psioncrib.runtime.files.drives import MemoryVolume
from psioncrib.runtime.sound import Note
from tests.graphics.support import series_3a_rom
from tests.runtime.support import printed, run_opl

BENCHMARKS = Path(__file__).parents[2] / "benchmarks/programs"


class Ear:
    def __init__(self):
        self.heard = []

    def play_notes(self, voices, volume):
        self.heard.append([list(voice) for voice in voices])

    def play_samples(self, alaw, volume):
        self.heard.append(alaw)

    def stop(self):
        self.heard.append("stop")


def ticks(source, **more):
    run = run_opl("LOCAL h%,s%,n%,d&,v%(4),n$(20)\n" + source, "wait:999", **more)
    assert run.failure is None
    return int(run.host.now() * 32)


@pytest.mark.parametrize(
    ("name", "machine", "seconds"),
    [
        *[("SIEVE", "s3a", 112), ("CALLS", "s3a", 332), ("SORT", "s3a", 93)],
        *[("FLOAT", "s3a", 127), ("STRINGS", "s3a", 120), ("SIEVE", "s3", 240)],
        *[("CALLS", "s3", 880), ("SORT", "s3", 197), ("FLOAT", "s3", 264), ("STRINGS", "s3", 250)],
    ],
)
def test_work_takes_as_long_as_on_the_machine(name, machine, seconds):
    """FLOAT is cut to a tenth."""
    source = (BENCHMARKS / f"{name}.OPL").read_text().replace("i&<100000", "i&<10000")
    assert run_opl(source, "wait:9999", machine).host.now() == pytest.approx(seconds, rel=0.25)


def test_the_cache_makes_calls_cheap():
    source = "PROC a:\nLOCAL i% :{} :DO :b: :i%=i%+1 :UNTIL i%=1000\nENDP\nPROC b:\nENDP"
    times = [run_opl(source.format(words)).host.now() for words in ("CACHE OFF", "CACHE 2000,2000")]
    assert times == pytest.approx([5.13, 0.82], rel=0.1)


@pytest.mark.parametrize(("tenths", "wanted"), list(enumerate([4, 7, 10, 13, 16, 20, 23, 26], 1)))
def test_a_timer_counts_ticks(tenths, wanted):
    assert ticks(f'IOOPEN(h%,"TIM:",-1) :d&={tenths} :IOW(h%,1,d&,#0)') == wanted


def test_the_clock_is_the_hosts_and_can_be_set_and_waited_for():
    source = """LOCAL h%,d&
        PRINT DATIM$ :CALL($0389,0,0,60) :PRINT DATIM$
        IOOPEN(h%,"TIM:",-1) :d&=100 :IOW(h%,2,d&,#0) :PRINT MINUTE,SECOND"""
    assert printed(source) == "Wed 01 Jun 1994 10:00:00\nThu 01 Jan 1970 00:01:00\n1 40"


def test_the_free_running_counter():
    source = 'LOCAL h%,n%,d& :IOOPEN(h%,"FRC:",-1) :IOW(h%,15,n%,n%) :PAUSE 40 :IOW(h%,1,d&,#0)'
    assert int(printed(source + " :PRINT d&")) == pytest.approx(2048, abs=32)


@pytest.mark.parametrize(("tempo", "wanted"), [(None, 33), (60, 263), (120, 132), (240, 66)])
@pytest.mark.parametrize("speaker", [None, Ear()])
def test_a_tune_takes_its_time_with_or_without_a_speaker(tempo, wanted, speaker):
    source = f"""IOOPEN(h%,"SND:",-1) :{f"n%=$200+{tempo} :IOW(h%,7,n%,#0)" * bool(tempo)}
        v%(1)=440 :v%(2)=64 :n%=1 :IOC(h%,1,s%,v%(),n%) :IOW(h%,2,v%(),n%) :IOWAITSTAT s%"""
    assert ticks(source, speaker=speaker) == pytest.approx(wanted, abs=1)


def test_a_beep_waits_for_the_one_before_and_obeys_the_sound_flags():
    ear = Ear()
    assert ticks("BEEP 8,511 :BEEP -1,9 :CALL($108B,$801F) :BEEP 16,255", speaker=ear) == 9
    assert ear.heard == [[[Note(1000, 0.25)]], "stop"]


def test_a_sound_file_is_repeated_cut_and_cancelled():
    ear = Ear()
    sound = b"ALawSoundFile**\0" + struct.pack("<HIHH6x", 0x100F, 4000, 16, 2) + b"\x2a" * 4000
    once = b"\x2a" * 4000 + b"\xd5" * 4000
    source = """n$="*ping"+CHR$(0) :h%=ADDR(n$)+1 :CALL($1F86,h%,0,0) :CALL($1F86,h%,8,0)
        CALL($1E86,h%,0,0,0,ADDR(s%)) :CALL($2086) :IOWAITSTAT s% :IF s%<>-48 :RAISE 1 :ENDIF"""
    assert ticks(source, files={"WVE/PING.WVE": sound}, speaker=ear) == 64 + 8
    assert ear.heard == [once * 2, once[:2000], once * 2, "stop", "stop"]


@pytest.mark.parametrize(
    ("expression", "answer", "named"),
    [
        ("USR(0,0,0,0,0)", "error -4", "USR"),
        ('LOADLIB(h%,"MY.DYL",1)', "error -33", "MY.DYL"),
        ("NEWOBJ(1,2)", "0", "library number 1"),
        ("ENTERSEND0(1,2)", "-4", "method 2"),
        ('IOOPEN(h%,"TTY:A",-1)', "-41", "serial port"),
        ('IOOPEN(h%,"ROM::X.FON",0)', "-33", "ROM::X.FON"),
        ("CALL($0683,1234)", "-17", "other processes"),
        ("CALL($3384),PEEKW(PEEKW($1C)+6) AND 1", "-4 1", "$3384"),
    ],
)
def test_what_cannot_be_had_fails_and_is_named_once(expression, answer, named):
    source = f"""LOCAL h%,n%
        DO :ONERR bad :PRINT {expression} :GOTO on1
        bad:: :PRINT "error",ERR
        on1:: :n%=n%+1 :UNTIL n%=2"""
    run = run_opl(source)
    assert run.printed == f"{answer}\n" * 2
    assert len(run.notes) == 1 and named in run.notes[0]


def test_environment_variables_last_between_runs():
    volumes = {"M": MemoryVolume()}
    start = 'LOCAL n$(9),v$(9) :n$="hi"+CHR$(0) :v$="....." :'
    run_opl(start + 'v$="score" :CALL($228B,0,5,2,ADDR(v$)+1,ADDR(n$)+1)', volumes=volumes)
    assert (
        printed(start + "CALL($258B,0,0,0,ADDR(v$)+1,ADDR(n$)+1) :PRINT v$", volumes=volumes)
        == "score"
    )


def test_escape_off_lasts_only_for_its_procedure():
    source = "PROC a:\nb: :PRINT GET :PRINT 0\nENDP\nPROC b:\nESCAPE OFF :PRINT GET,KMOD\nENDP"
    assert printed(source, "wait:1,psion+esc,psion+esc,a") == "27 8"


@pytest.mark.parametrize(("lock", "answer"), [("OFF", "404 X"), ("ON", "61 ")])
def test_an_application_can_be_asked_to_quit_unless_it_is_locked(lock, answer):
    source = f"""APP Quit\nENDA\nPROC a:
        LOCAL e%(6) :GETEVENT e%() :LOCK {lock} :EXIST("X") :GETEVENT e%()
        PRINT HEX$(e%(1)),GETCMD$\nENDP"""
    processes = []
    trace = lambda line: "exist" in line and processes[0].ask_to_quit()  # noqa: E731
    assert printed(source, "wait:1,a", trace=trace, started=processes.append) == answer


def test_an_alarm_rings_and_shows_its_message_when_it_is_due():
    source = """LOCAL h%,t&(2),s$(9) :s$="Tea"+CHR$(0) :t&(1)=DATETOSECS(1994,6,1,10,0,30)
        IOOPEN(h%,"ALM:",0) :PRINT IOW(h%,2,t&(),#ADDR(s$)+1),SECOND"""
    ear = Ear()
    assert printed(source, speaker=ear) == "Tea\n0 30"
    assert len(ear.heard) == 2


def test_a_timer_for_a_time_that_has_come_is_refused():
    assert printed('LOCAL h%,s%,t& :IOOPEN(h%,"TIM:",-1) :IOC(h%,2,s%,t&,#0) :PRINT s%') == "-2"


def test_the_menu_patch_is_known_by_its_checksum(monkeypatch):
    """The real one is Psion's code, so another stands in for it."""
    monkeypatch.setitem(support.MENU_PATCH, 3, zlib.crc32(b"abc"))
    source = 'LOCAL s$(3) :s$="{}" :PRINT USR(ADDR(s$)+1,0,0,0,0)'
    assert printed(source.format("abc")) == "0"
    assert run_opl(source.format("abd")).failure.code == -4


def test_the_users_rom_has_its_own_files_which_cannot_be_changed(tmp_path):
    (path := tmp_path / "my.rom").write_bytes(series_3a_rom())
    source = """LOCAL h%,s$(9),info%(32)
        IOOPEN(h%,"ROM::SYS$CTRY.CFO",0) :POKEB ADDR(s$),IOREAD(h%,ADDR(s$)+1,9) :IOCLOSE(h%)
        gFONT gLOADFONT("ROM::ALONE") :gINFO info%() :TRAP DELETE "ROM::ALONE.FON"
        PRINT s$,LEFT$(PEEK$(ADDR(info%(9))),5),ERR,IOOPEN(h%,"ROM::ALONE.FON",$100)"""
    assert printed(source, assets=load_rom(path)) == "country Alone -39 -39"


@pytest.mark.parametrize(
    ("statement", "place"),
    [
        ("PRINT a$(1),g%,b%", r"P\X,A$(),B%"),
        ("PRINT abcdefg1,abcdefg2,abcdefg3", r"P\X,ABCDEFG1,ABCDEFG2,ABCDEFG3"),
        ("PRINT abcdefg1,abcdefg2,abcdefg3,a", r"P\X,ABCDEFG1,ABCDEFG2,ABCDEFG3..."),
        ("PRINT a,b(1),c,d,e,f,g,h,i,j,k,l,m,n", r"P\X,A,B(),C,D,E,F,G,H,I,J,K,L,M..."),
        ('@("abcdefgh"):', r"P\X,ABCDEFGH"),
        ('@$("averylongname"):', r"P\X"),
    ],
)
def test_the_error_screen_names_all_that_is_missing_and_fits(statement, place):
    source = f"PROC m:\nGLOBAL g% :x:\nENDP\nPROC x:\n{statement}\nENDP"
    assert run_opl(source, name="P").failure.place == place


def test_recording_sound_is_refused_at_once_or_through_the_status_word():
    source = "LOCAL s% :CALL($2186,0,0,0,0,ADDR(s%)) :IOWAITSTAT s% :PRINT s%,CALL($2286)"
    run = run_opl(source)
    assert (run.printed, run.notes) == ("-4 -4\n", ["sound cannot be recorded"])


def test_a_note_names_the_device_that_lacks_a_function():
    run = run_opl('LOCAL h% :IOOPEN(h%,"TIM:",-1) :PRINT IOW(h%,99,h%,h%)')
    assert (run.printed, run.notes) == ("-4\n", ["I/O function 99 is not supported on TIM:"])
