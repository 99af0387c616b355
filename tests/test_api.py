import pickle
import subprocess
import sys
from dataclasses import replace
from datetime import datetime

import pytest

import psioncrib
from psioncrib import PsioncribError
from psioncrib.formats.objectfile import build_object_file
from tests.formats.support import (
    CRIBHELP,
    FLOW,
    OBJECT_FILES,
    RETURN,
    SAMPLES,
    program,
    read,
    short_name,
)

SOURCE = 'APP a\nICON "i"\nENDA\nPROC a:\nENDP'
GOOD = {
    "read_object_file": {"data": CRIBHELP.read_bytes()},
    "find_dialogs": {"module": read(CRIBHELP)},
    "decompile": {"module": read(CRIBHELP), "icon_name": "I.PIC", "warn": print},
    "translate": {
        "source": SOURCE,
        "target": "s3",
        "source_name": "",
        "icon": b"PIC\xdc",
        "includes": {},
    },
    "run": {
        "program": "PROC a:\nENDP",
        "keys": "a",
        "machine": "s3",
        "files": {},
        "plain": True,
        "document": None,
        "clock": None,
        "warn": print,
    },
    "parse_cards": {"text": "5H"},
    "score_hand": {"hand": "5H 5D 5C JS", "starter": "5S", "rules": "standard"},
}


@pytest.mark.parametrize(("name", "argument"), [(n, a) for n in GOOD for a in GOOD[n]])
def test_every_bad_argument_raises_our_error(name, argument):
    function = getattr(psioncrib, name)
    function(**GOOD[name])
    for bad in (7, [7], (5, 1), CRIBHELP.with_name("MISSING"), "好好\n" * 200):
        with pytest.raises(PsioncribError):
            function(**GOOD[name] | {argument: bad})


def test_a_bad_choice_lists_the_good_ones_and_is_still_a_value_error():
    with pytest.raises(ValueError, match="target must be one of s3, s3a, workabout, not 's5'"):
        psioncrib.translate(SOURCE, target="s5")


def test_cards_may_be_given_by_name():
    *hand, starter = psioncrib.parse_cards("5H 5D 5C JS 5S")
    found = psioncrib.score_hand(hand, starter)
    assert sum(each.points for each in found) == 29
    assert psioncrib.score_hand(["5H", "5d", hand[2], "J♠"], "5S") == found


def test_warnings_can_be_seen():
    told = []
    module = psioncrib.read_object_file(program(b"\xfe", RETURN))
    psioncrib.decompile(module, warn=told.append)
    psioncrib.translate("PROC a:\nx=ALLOC(2)\nENDP", target="s3", warn=told.append)
    assert told[0] == "procedure P1 is only listed: unknown opcode FE at 0000"
    assert len(told) == 2 and told[1].startswith("line 2, column 3: taken for an external")


def test_a_round_trip_keeps_the_target_and_what_is_appended():
    module = psioncrib.read_object_file((SAMPLES / "opl/s3/FLOW.OPO").read_bytes() + b"scores")
    again = psioncrib.read_object_file(psioncrib.translate(psioncrib.decompile(module)))
    assert (again.translator_version, again.appended) == (0x110F, b"scores")


def test_run_gives_the_picture_the_words_and_the_files():
    source = r"""PROC a:
      DEFAULTWIN 1 :gAT 400,100 :gFILL 4,4,0 :gGREY 1 :gAT 410,100 :gFILL 4,4,0
      PRINT "Key:",GET$,YEAR :COPY "A:\IN\X.TXT","Y.TXT" :LOPEN "B:\OPEN" :LPRINT 1 :GET
    ENDP"""
    run = psioncrib.run(source, "q", files={"a:/in/x.txt": "é\n"}, clock=datetime(2001, 1, 1))
    assert (run.text, run.ended, run.picture.size) == ("Key: q 2001\n", False, (480, 160))
    assert [run.picture.getpixel((x, 101)) for x in (401, 411, 421)] == [0, 128, 255]
    text = b"\x82\r\n"
    assert run.files == {"A:\\IN\\X.TXT": text, "B:\\OPEN": b"1\r\n", "M:\\OPD\\Y.TXT": text}
    assert psioncrib.run(source, "q,q", files=run.files).ended


def test_run_is_exact_and_leaves_nothing_on_disk(home):
    source = 'PROC a:\nLOPEN "X" :DO :PRINT RND :UNTIL SECOND>0\nENDP'
    first, second = (psioncrib.run(source, plain=True, machine="s3") for _ in range(2))
    assert first == second and len(set(first.text.split())) > 10 and not home.exists()
    assert first.picture.size == (240, 80)
    assert not psioncrib.run("PROC a:\nDO :UNTIL 0\nENDP", "wait:1").ended


def test_an_error_in_a_run_is_raised_with_its_place():
    with pytest.raises(psioncrib.RunError) as caught:
        psioncrib.run('PROC a:\nPRINT "so far"\nPRINT 1/0\nENDP')
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.code) == ("error -8 in PROGRAM\\A: Divide by zero", -8)
    assert (error.run.text, error.__notes__[-1]) == ("so far\n", "    PRINT 1/0")


@pytest.mark.parametrize(
    "files",
    [{"C:\\X": b""}, {"too long a name": b""}, {"*.*": b""}, {"X": "好"}, {"\\OPD": b""}, {"X": 1}],
)
def test_run_refuses_a_file_that_no_drive_could_hold(files):
    with pytest.raises(PsioncribError):
        psioncrib.run("PROC a:\nENDP", files=files)


@pytest.mark.parametrize("path", OBJECT_FILES, ids=short_name)
def test_a_decompiled_file_is_rebuilt_in_every_byte(path):
    module = read(path)
    source = psioncrib.decompile(module)
    assert psioncrib.translate(source, icon=module.icon_file) == path.read_bytes()


def test_any_source_name_and_versions_come_back_but_only_with_the_same_code():
    name = '"é/*%41\x1b\\' * 28
    module = replace(read(FLOW), source_name=name, zero_after_name=False, runtime_version=7)
    source = psioncrib.decompile(psioncrib.read_object_file(data := build_object_file(module)))
    assert psioncrib.translate(source + "\nREM A note") == data
    for changed in (source.replace("ENDP", "CLS\nENDP"), source.replace("@lines", "@lines x")):
        assert psioncrib.read_object_file(psioncrib.translate(changed)).source_name == ""
    named = psioncrib.translate(source, source_name="MINE")
    assert psioncrib.read_object_file(named).source_name == "MINE"


def test_the_text_of_a_run_has_only_the_words_on_the_screen():
    source = 'PROC a:\ndINIT "Sure?" :dBUTTONS "Yes",%y :DIALOG\nENDP'
    text = psioncrib.run(source, "wait:1").text
    assert "Sure?" in text and "Yes" in text and "[" not in text


def test_launch_needs_no_library_of_the_command_line_and_nothing_of_the_game():
    script = """import sys
sys.modules.update(dict.fromkeys(["click", "rich", "filelock", "platformdirs", "msgspec", "PIL"]))
from pathlib import PurePath
from psioncrib.archive.member import Member
from psioncrib.host.script import parse_script
from psioncrib.launch.program import Located, load_program
from psioncrib.launch.scripted import ScriptedRun, memory_drives
member = Member("A", PurePath("A"), data=b"PROC a:\\nPRINT 6*7 :GET\\nENDP")
run = ScriptedRun(load_program(Located(member), print), memory_drives("M"),
  parse_script("wait:1"), note=print)
run.process.run()
print(run.process.screen.text(), "psioncrib.game" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"42", b"False"]


def test_run_warns_of_source_and_gives_it_the_machines_errors():
    told = []
    with pytest.raises(psioncrib.RunError) as caught:
        psioncrib.run("PROC a:\nLOCAL x\nx=ALLOC(2)\nENDP", machine="s3", warn=told.append)
    assert caught.value.code == -98 and "taken for an external" in told[0]
