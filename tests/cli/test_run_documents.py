"""An application's documents, the System screen's messages, and packs as drives."""

from pathlib import Path

import pytest

import psioncrib
from psioncrib.host.plain import PlainHost
from psioncrib.launch.disk_drives import mount
from psioncrib.launch.program import load_program, locate_program
from psioncrib.launch.scripted import START, CapturedOutput
from tests.archive.support import ARCHIVES, flash_pack, zipped
from tests.cli.support import written

# This appends a record to each document that it is given, and prints the count.
NOTES = r"""APP Notes
 TYPE 3
 EXT "NOT"
 PATH "\OPD"
ENDA
PROC main:
 LOCAL e%(6),c$(255)
 use:(CMD$(3),CMD$(2))
 DO
  GETEVENT e%()
  IF e%(1)=$404
   c$=GETCMD$ :CLOSE
   IF c$="X" :PRINT "Bye" :RETURN :ENDIF
   use:(LEFT$(c$,1),MID$(c$,2,255))
  ENDIF
 UNTIL 0
ENDP
PROC use:(how$,file$)
 IF how$="C" :CREATE file$,A,n% :ELSE :OPEN file$,A,n% :ENDIF
 APPEND :PRINT how$,file$,COUNT
ENDP"""


@pytest.fixture
def notes(run):
    Path("NOTES.OPL").write_text(NOTES)

    def notes(*words, keys="quit"):
        return run("run", "NOTES.OPL", *words, "--plain", "--keys", keys)

    return notes


def test_a_document_is_made_and_then_changed_in_place(notes, home):
    Path("work").mkdir()
    first = notes("work/My shopping.not")
    assert first.stdout.startswith("C LOC::M:\\OPD\\") and first.stdout.endswith(".NOT 1\nBye\n")
    second = notes("work/My shopping.not")
    assert second.stdout.startswith("O ") and second.stdout.endswith(" 2\nBye\n")
    assert "changes were saved in work/My shopping.not" in second.stderr
    assert written(Path("work")) == ["My shopping.not"]
    assert not list(home.rglob("*.NOT"))


def test_a_handhelds_name_is_a_document_on_drive_m(notes):
    assert notes(r"M:\OPD\LIST").stdout == "C LOC::M:\\OPD\\LIST.NOT 1\nBye\n"
    assert (Path(notes("--where").stdout.strip()) / "OPD/LIST.NOT").exists()


def test_a_document_in_a_drives_folder_has_its_name_there(notes):
    Path("pack/MINE").mkdir(parents=True)
    result = notes("pack/MINE/A.NOT", "--drive", "A=pack")
    assert result.stdout.startswith("C LOC::A:\\MINE\\A.NOT 1") and Path("pack/MINE/A.NOT").exists()


def test_a_document_in_a_zip_is_copied_and_the_zip_is_left_alone(notes):
    notes("A.NOT")
    Path("old.zip").write_bytes(original := zipped({"B.NOT": Path("A.NOT").read_bytes()}))
    assert [notes("old.zip/B.NOT").stdout.split()[2] for _ in range(2)] == ["2", "3"]
    assert Path("old.zip").read_bytes() == original


def test_a_document_that_the_program_deletes_is_not_removed(run):
    Path("KILL.OPL").write_text(
        "APP Kill\n TYPE 1\nENDA\nPROC a:\n DELETE CMD$(2)\n PRINT EXIST(CMD$(2))\nENDP"
    )
    Path("MINE.ODB").write_text("precious")
    assert run("run", "KILL.OPL", "MINE.ODB", "--plain").stdout == "0\n"
    assert Path("MINE.ODB").read_text() == "precious"


def test_only_an_application_with_files_takes_a_document(run):
    Path("HI.OPL").write_text("PROC a:\nENDP")
    result = run("run", "HI.OPL", "HI.ODB", "--plain")
    assert result.exit_code == 1 and "HI.OPL: it takes no document" in result.stderr


def test_a_script_sends_the_system_screens_messages(notes):
    assert notes(keys="new:two,open:notes,quit").stdout.splitlines() == [
        r"C LOC::M:\OPD\NOTES.NOT 1",
        r"C LOC::M:\OPD\TWO.NOT 1",
        r"O LOC::M:\OPD\NOTES.NOT 2",
        "Bye",
    ]


def test_a_message_that_the_system_would_not_send_is_named(run):
    Path("HI.OPL").write_text("PROC a:\n GET\nENDP")
    notes = run("run", "HI.OPL", "--keys", "quit,open:x").stderr
    assert "quit was not sent" in notes and "open: was not sent" in notes


def test_the_api_takes_paths_and_a_document_and_writes_neither(notes):
    notes("A.NOT")
    before = Path("A.NOT").read_bytes()
    result = psioncrib.run(Path("NOTES.OPL"), "quit", document=Path("A.NOT"), plain=True)
    assert result.text == "O LOC::M:\\OPD\\A.NOT 2\nBye\n" and result.ended
    assert Path("A.NOT").read_bytes() == before != result.files[r"M:\OPD\A.NOT"]
    again = psioncrib.run(NOTES, "quit", files=result.files, document="A", plain=True)
    assert again.text == "O LOC::M:\\OPD\\A.NOT 3\nBye\n"
    with pytest.raises(psioncrib.PsioncribError, match=r"MISSING\.OPL"):
        psioncrib.run(Path("MISSING.OPL"))


def test_a_flat_zips_documents_are_in_the_open_dialog(run):
    source = r"""APP Pick
         TYPE 2
         EXT "PCK"
         PATH "\PICK"
        ENDA
        PROC a:
         LOCAL f$(128),h%,s$(9)
         f$="\PICK\*.PCK" :dINIT "Open" :dFILE f$,"File",0 :DIALOG
         IOOPEN(h%,f$,0) :POKEB ADDR(s$),IOREAD(h%,ADDR(s$)+1,9) :PRINT f$,s$
        ENDP"""
    Path("p.zip").write_bytes(zipped({"PICK.OPA": psioncrib.translate(source), "DEMO.PCK": b"hi"}))
    result = run("run", "p.zip", "--plain", "--keys", "enter")
    assert result.stdout.endswith("LOC::M:\\PICK\\DEMO.PCK hi\n")


def test_an_image_is_a_write_protected_pack(run):
    Path("flash.bin").write_bytes(image := flash_pack())
    Path("LS.OPL").write_text(
        'PROC a:\n PRINT LEN(DIR$("A:\\*.*"))>0\n TRAP MKDIR "A:\\NEW" :PRINT ERR\nENDP'
    )
    assert run("run", "LS.OPL", "--drive", "A=flash.bin", "--plain").stdout == "-1\n-65\n"
    assert Path("flash.bin").read_bytes() == image
    refused = run("run", "LS.OPL", "--drive", "A=LS.OPL", "--plain")
    assert refused.exit_code == 1 and "LS.OPL: not a folder, or a pack image" in refused.stderr


@pytest.mark.parametrize("drive", ["A:", "B:", "M:", "Z:", "ROM::"])
def test_a_packages_data_file_may_be_left_open_under_any_drives_name(run, notes, drive):
    notes("A.NOT")
    source = rf"""PROC a:
        TRAP OPEN "{drive}\GAME\A.NOT",A,n% :PRINT ERR<>-1
        TRAP APPEND :TRAP DELETE "{drive}\GAME\NOTES.OPL" :TRAP MKDIR "{drive}\GAME\X"
        ENDP"""
    Path("LEAVE.OPL").write_text(source)
    assert run("run", "LEAVE.OPL", "--plain").stdout == "-1\n"


def test_an_installers_files_are_where_it_puts_them_and_keep_their_changes(run):
    installer = ARCHIVES / "GAME.SIS"
    assert run("run", installer, "--plain").stdout == "LOC::M:\\APP\\GAME.OPA\nhello\nextra\n"
    located = locate_program(str(installer), pytest.fail, pytest.fail)
    source = r"""PROC a:
        OPEN DIR$("A:\GAME\*.*"),A,word$ :APPEND :PRINT COUNT
        ENDP"""
    counter = psioncrib.read_object_file(psioncrib.translate(source))
    program = load_program(located, pytest.fail)._replace(module=counter)
    output = CapturedOutput()
    for _ in range(2):
        with mount(program, located.member, {}, None, pytest.fail) as (program, drives):
            program.process(drives, PlainHost(START), note=pytest.fail, teletype=output).run()
    assert output.text == "2\n3\n"


def test_the_siena_has_no_slots_b_and_c(run):
    source = 'PROC a:\n LOCAL h%\n PRINT IOOPEN(h%,"B:\\X",0),IOOPEN(h%,"C:\\X",0)\nENDP'
    Path("SLOTS.OPL").write_text(source)
    assert run("run", "SLOTS.OPL", "--plain", "--machine", "siena").stdout == "-4 -4\n"


@pytest.mark.parametrize("kind", ["ram", "flash"])
def test_a_pack_keeps_its_empty_folders_and_refuses_an_append_at_once(run, notes, kind):
    """A 3a gave these answers for a Flash pack that it could not write."""
    Path("disk/EMPTY").mkdir(parents=True)
    notes("disk/A.NOT")
    run("pack", "disk", "-o", "P.BIN", "--kind", kind)
    source = r"""PROC a:
        PRINT LEN(DIR$("A:\EMPTY\*")) :OPEN "A:\A.NOT",A,n% :TRAP APPEND :PRINT ERR,COUNT
        ENDP"""
    Path("ADD.OPL").write_text(source)
    result = run("run", "ADD.OPL", "--plain", "--drive", "A=P.BIN")
    assert (result.stdout, result.exit_code) == ("0\n-65 1\n", 0)


def test_a_pack_that_was_cut_short_names_what_it_has_lost(run, notes):
    Path("disk/LATER").mkdir(parents=True)
    Path("disk/BIG.DAT").write_bytes(bytes(50_000))
    run("pack", "disk", "-o", "P.BIN")
    Path("CUT.BIN").write_bytes(Path("P.BIN").read_bytes()[:30_000])
    warnings = notes("--drive", "A=CUT.BIN").stderr
    assert "CUT.BIN/BIG.DAT: warning" in warnings and "the folder LATER" in warnings


def test_a_document_never_gets_a_second_copy_in_silence(notes):
    assert notes("CLUB.NOT").stderr == "psioncrib: changes were saved in CLUB.NOT\n"
    assert "CLUB.NOT came with the program" in notes(keys="open:club,quit").stderr
    assert "drive M has another CLUB.NOT" in notes("CLUB.NOT").stderr


def test_a_renamed_document_is_said_to_be_on_drive_m(run):
    Path("MOVE.OPL").write_text('APP Move\n TYPE 1\nENDA\nPROC a:\n RENAME CMD$(2),"NEW.ODB"\nENDP')
    Path("MINE.ODB").write_text("precious")
    assert "deleted or renamed MINE.ODB" in run("run", "MOVE.OPL", "MINE.ODB", "--plain").stderr
