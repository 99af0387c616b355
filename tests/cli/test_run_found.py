"""`run` on programs as they are found: in zips and folders, and under each other's names."""

import sys

import pytest

from psioncrib.formats.containers import pkzip
from tests.archive.support import zipped
from tests.formats.support import pic
from tests.runtime.support import translated

SHOW = r"""PROC show:(name$)
  LOCAL h%,s$(9)
  IF IOOPEN(h%,name$,0)=0 :POKEB ADDR(s$),IOREAD(h%,ADDR(s$)+1,9) :ENDIF :PRINT s$
ENDP"""


def app(name, body=None):
    body = body or f'PRINT "{name}"'
    return translated(f"APP {name}\nENDA\nPROC {name}:\n{body}\nENDP\n{SHOW}")


READER = app("game", r'show:("\APP\GAME\LEVEL.DAT") :show:("A:\OPD\OTHER.DAT")')


def unpack(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


@pytest.fixture(params=["zip", "folder"])
def archive(request, here):
    def make(files):
        if request.param == "zip":
            (here / "cd").write_bytes(zipped(files))
        else:
            unpack(here / "cd", files)
        return "cd"

    return make


@pytest.mark.parametrize(
    "names",
    [
        ["game.opa", "level.dat", "OTHER.DAT"],
        ["Game v1.2/APP/GAME.OPA", "Game v1.2/APP/GAME/LEVEL.DAT", "Game v1.2/OPD/OTHER.DAT"],
        ["programs/GAME.OPA", "data files/LEVEL.DAT", "OTHER.DAT"],
    ],
    ids=["flat", "as a drive", "by kind"],
)
def test_the_application_is_found_and_so_are_its_files(run, archive, names):
    files = dict(zip(names, [READER, b"level", b"other"], strict=True))
    files |= {"LIB.OPO": translated("PRINT 0"), "README.TXT": b"PROC a:\nENDP"}
    assert run("run", archive(files), "--plain").stdout == "level\nother\n"


def test_another_packages_files_are_not_found(run, archive):
    files = {"A/GAME.OPA": READER, "A/LEVEL.DAT": b"mine", "B/B.OPA": app("b")}
    cd = archive(files | {"B/LEVEL.DAT": b"theirs", "B/OTHER.DAT": b"theirs"})
    assert run("run", f"{cd}/A/GAME.OPA", "--plain").stdout == "mine\n\n"


def test_several_are_listed_in_one_line_that_says_how_to_name_one(run, archive):
    cd = archive({"ONE.OPA": app("one"), "x/TWO.ZIP": zipped({"TWO.OPA": app("two")})})
    result = run("run", cd, "--plain")
    assert (result.exit_code, result.stderr.replace("\\", "/")) == (
        1,
        "psioncrib: cd: 2 programs are in it: ONE.OPA, x/TWO.ZIP/TWO.OPA."
        " Name one, as in: psioncrib run cd/ONE.OPA\n",
    )
    for name, printed in {"ONE.OPA": "one", "x/TWO.ZIP": "two", "x/TWO.ZIP/two.opa": "two"}.items():
        assert run("run", f"cd/{name}", "--plain").stdout == f"{printed}\n"
    assert "no such file" in run("run", "cd/x/TWO.ZIP/NONE", "--plain").stderr


@pytest.mark.skipif(sys.platform == "win32", reason="it has no pseudo-terminals")
def test_a_terminal_is_asked(here):
    import os
    import subprocess

    from tests.cli.support import PSIONCRIB

    (here / "cd.zip").write_bytes(zipped({"ONE.OPA": app("one"), "TWO\x1b.OPA": app("two")}))
    ours, theirs = os.openpty()
    os.write(ours, b"7\n2\n")
    command = [*PSIONCRIB, "run", "cd.zip", "--plain"]
    printed = subprocess.check_output(command, stdin=theirs, stderr=theirs, timeout=20)
    assert printed.split() == [b"two"] and b"2  TWO\\x1b.OPA" in os.read(ours, 999)
    os.close(ours), os.close(theirs)


def test_modules_and_then_sources_stand_in_for_an_application(run, archive):
    source = b'#include "N.OPH"\nPROC a:\nPRINT N\nENDP'
    files = {"A.OPL": source, "N.OPH": b"#define N 1"}
    assert run("run", archive(files), "--plain").stdout == "1\n"
    files |= {"MAIN.OPO": translated("PRINT 2"), "LIB.OPO": translated("PROC f:(x)\nENDP")}
    files |= {"COPY/MAIN.OPO": files["MAIN.OPO"]}
    assert run("run", archive(files), "--plain").stdout == "2\n"


def test_an_archive_with_no_program(run, archive):
    result = run("run", archive({"README": b"Hello"}), "--plain")
    assert (result.exit_code, result.stderr) == (
        1,
        "psioncrib: cd: no Series 3 OPL program is in it\n",
    )


def test_a_failure_in_an_included_file_names_it(run, here):
    unpack(here, {"A.OPL": b'#include "B"\n', "B.OPL": b"\n\nPROC b:\n\n  RAISE -8\nENDP"})
    assert run("run", "A.OPL", "--plain").stderr.startswith("  A\\B: at B.OPL:5\n    RAISE -8\n")


def test_a_program_named_by_itself_has_only_its_folder_and_the_tails_of_paths(run, here):
    unpack(here, {"G.OPA": READER, "other/APP/X/LEVEL.DAT": b"theirs", "X/OTHER.DAT": b"theirs"})
    assert run("run", "G.OPA", "--plain").stdout == "\n\n"
    unpack(here, {f"F{number}": b"" for number in range(2001)})
    unpack(here, {"LEVEL.DAT": b"flat", "game/level.dat": b"tail", "OTHER.DAT": b"beside"})
    assert run("run", "G.OPA", "--plain").stdout == "tail\nbeside\n"


def test_of_two_files_with_one_name_the_programs_own_is_found(run, archive):
    files = {"G.OPA": READER, "LEVEL.DAT": b"mine", "OLD/APP/GAME/LEVEL.DAT": b"old"}
    assert run("run", archive(files), "--plain").stdout == "mine\n\n"


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
@pytest.mark.parametrize("argument", ["cd", "cd/G.OPA"])
def test_no_link_or_hidden_file_is_in_a_package(run, here, argument):
    unpack(here, {"cd/G.OPA": READER, "cd/.mail/OTHER.DAT": b"hidden", "out/LEVEL.DAT": b"outside"})
    (here / "cd/LEVEL.DAT").symlink_to("../out/LEVEL.DAT")
    (here / "cd/GAME").symlink_to("../out")
    assert run("run", argument, "--plain").stdout == "\n\n"


@pytest.mark.parametrize(
    "search",
    [
        r'IF EXIST(d$+"\CRIB\AICRIB.OPA") :BREAK :ENDIF',
        r'ONERR miss :SETPATH d$+"\CRIB\" :BREAK :miss:: :ONERR OFF',
        r'ONERR miss :IF DIR$(d$+"\CRIB\GFX\*.PIC")<>"" :BREAK :ENDIF :miss:: :ONERR OFF',
    ],
    ids=["EXIST", "SETPATH", "DIR$"],
)
def test_a_flat_folder_that_was_meant_for_two_folders_of_any_drive(run, archive, search):
    main = rf"""LOCAL d$(2),i%
      DO :i%=i%+1 :d$=MID$("ABM",i%,1)+":" :{search}
      UNTIL i%=4
      LOADM d$+"\CRIB\AICRIB.OPA" :LOADM d$+"\CRIB\CRIBHELP.OPA" :aicrib: :cribhelp:
      gLOADBIT(d$+"\CRIB\GFX\PEG") :PRINT d$,gWIDTH"""
    files = {"CRIBBAGE.OPA": app("cribbage", main), "PEG.PIC": pic((8, 8, 1))}
    files |= {"AICRIB.OPA": app("aicrib", 'PRINT "Cribbage"'), "CRIBHELP.OPA": app("cribhelp")}
    result = run("run", archive(files), "--plain")
    assert (result.exit_code, result.output) == (0, "Cribbage\ncribhelp\nM: 8\n")


def test_one_package_of_a_zip_is_run_without_unpacking_the_others(run, here, monkeypatch):
    sizes, inflate = [], pkzip._inflate
    monkeypatch.setattr(pkzip, "_inflate", lambda *a: sizes.append(a[0]) or inflate(*a))
    files = {"A.ZIP": zipped({"ONE.OPA": app("one")}), "BIG": bytes(77_777)}
    (here / "cd").write_bytes(zipped(files))
    assert run("run", "cd/a.zip", "--plain").stdout == "one\n"
    assert sizes and 77_777 not in sizes


def test_a_program_that_is_only_mentioned_by_another_is_still_offered(run, archive):
    cd = archive({"ONE.OPA": app("one", r'PRINT "See \APP\TWO.OPA"'), "TWO.OPA": app("two")})
    assert "2 programs are in it" in run("run", cd, "--plain").stderr
