"""Which program gets which drive M, and that nothing stored there is lost."""

import json
import shutil
import subprocess

import pytest

from psioncrib.errors import PsioncribError
from psioncrib.runtime.files import folder
from tests.archive.support import zipped
from tests.cli.support import PSIONCRIB, written
from tests.formats.support import SAMPLES
from tests.runtime.support import translated

STORED = SAMPLES / "format-2-drives"
OPEN_LOG = 'LOCAL s$(9) :IF EXIST("LOG") :OPEN "LOG",A,s$ :ELSE :CREATE "LOG",A,s$ :ENDIF\n'


def counter(step):
    """Return a source that adds `step` to a stored number. Its other procedures never differ."""
    return f"""PROC main:
      IF EXIST("N") :OPEN "N",A,n% :ELSE :CREATE "N",A,n% :APPEND :ENDIF
      A.n%=A.n%+{step} :UPDATE :PRINT A.n%\nENDP
      PROC init:\nENDP\nPROC play:\nENDP\nPROC help:\nENDP""".encode()


@pytest.fixture
def play(run, here):
    def play(name, data=None, **options):
        if data:
            (here / name).parent.mkdir(exist_ok=True)
            (here / name).write_bytes(data)
        return run("run", name, "--plain", **options)

    return play


@pytest.mark.parametrize("names", [("a/GAME.OPL", "b/GAME.OPL"), ("my.chess.opl", "my.snake.opl")])
def test_namesakes_have_a_drive_each_and_the_second_is_told_first(play, names):
    assert play(names[0], counter(1)).output == "1\n"
    notice, score = play(names[1], counter(10)).output.splitlines()
    assert "another program of this name" in notice and score == "10"
    assert [play(name).output for name in names] == ["2\n", "20\n"]


def test_a_drive_follows_the_same_path_or_the_same_code(play, here, home):
    play("a/GAME.OPL", counter(1))
    assert play("a/GAME.OPL", counter(2)).output == "3\n"
    assert play("a/GAME.OPO", translated(counter(3).decode())).output == "6\n"
    shutil.rmtree(here / "a")
    assert play("moved/GAME.OPL", counter(3)).output == "9\n"
    assert play("moved/GAME.OPL", counter(4)).output == "13\n"
    assert play("x.zip", zipped({"GAME.OPL": counter(4)})).output == "17\n"
    assert written(home / "drives") == ["GAME/.program.json", "GAME/OPD/N.ODB"]


def test_an_edited_copy_does_not_take_the_originals_drive(play):
    play("a/GAME.OPL", counter(1))
    assert play("b/GAME.OPL", counter(1)).stdout == "2\n"
    assert play("b/GAME.OPL", counter(10)).stdout == "10\n"
    assert play("a/GAME.OPL").stdout == "3\n"


def test_a_program_that_stores_nothing_leaves_no_drive(play, home):
    play("A.OPL", b"PROC a:\nENDP")
    assert list((home / "drives").iterdir()) == []


@pytest.fixture
def old_drives(here, home):
    """Install the drives that release 1.1 made by running each of the programs once."""
    shutil.copytree(STORED / "programs", here, dirs_exist_ok=True)
    shutil.copytree(STORED / "drives", home / "drives")
    for path in (home / "drives").glob("*/.program.json"):
        record = json.loads(path.read_text())
        record["folder"] = str((here / record["folder"]).resolve())
        path.write_text(json.dumps(record))


@pytest.mark.parametrize("change", ["none", "edited", "moved"])
def test_every_drive_of_format_2_reaches_its_program(play, here, old_drives, change):
    play("my.snake.opl", counter(50))
    for name, step in {"a/GAME.OPL": 1, "b/GAME.OPO": 2, "my.chess.opl": 3, "cd.zip": 4}.items():
        if change == "moved":
            (here / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            name = (here / name).rename(here / "new" / name)
        if change == "edited":
            data = zipped({"APP/ZIPPED.OPL": counter(100)}) if name == "cd.zip" else counter(100)
            assert play(name, data).output == f"{step + 100}\n"
        else:
            assert play(name).output == f"{2 * step}\n"


def test_a_file_that_another_run_has_open_gives_error_40(play, here):
    (here / "ADD.OPL").write_text(
        f'PROC a:\n{OPEN_LOG}PRINT "open" :INPUT s$ :A.s$=s$ :APPEND :PRINT COUNT\nENDP'
    )
    with subprocess.Popen([*PSIONCRIB, "run", "ADD.OPL", "--plain"], stdin=-1, stdout=-1) as first:
        first.stdout.readline()
        second = play("ADD.OPL", input="two\n")
        assert second.exit_code == 1 and "error -40" in second.stderr
        first.communicate(b"one\n")
    assert play("ADD.OPL", input="two\n").stdout.split()[-1] == "2"


@pytest.mark.parametrize("ending", ["", "TRAP CLOSE"])
def test_a_save_that_fails_makes_the_exit_status_1(play, monkeypatch, ending):
    def refuse(path, data):
        raise PsioncribError("no space left")

    source = f'PROC a:\n{OPEN_LOG}A.s$="x" :APPEND\n{ending}\nENDP'.encode()
    assert play("A.OPL", source).exit_code == 0
    monkeypatch.setattr(folder, "write_atomically", refuse)
    result = play("A.OPL")
    assert result.exit_code == 1 and "LOG.ODB was not saved: no space left" in result.stderr


def test_a_file_stays_read_only_until_the_program_says_otherwise(play):
    source = rb"""PROC a:
      LOCAL f$(40) :f$="M:\OPD\K.ODB"+CHR$(0)
      IF NOT EXIST("K") :CREATE "K",A,a% :CLOSE :CALL($0987,ADDR(f$)+1,1,0,0,0) :ENDIF
      IF GET=%w :CALL($0987,ADDR(f$)+1,1,0,0,1) :ENDIF
      TRAP DELETE "K.ODB" :PRINT ERR
    ENDP"""
    assert [play("A.OPL", source, input=key).output for key in "rrw"] == ["-39\n", "-39\n", "0\n"]


@pytest.mark.parametrize(
    ("record", "score"),
    [("", "2\n"), ('{"format": "psioncrib drive owner", "version": 9}', "1\n")],
    ids=["damaged", "newer"],
)
def test_a_damaged_record_loses_no_drive_and_a_newer_one_is_left_alone(play, home, record, score):
    play("GAME.OPL", counter(1))
    (home / "drives/GAME/.program.json").write_text(record)
    assert play("GAME.OPL").stdout == score
