import unicodedata

import pytest
from PIL import Image

from tests.formats.support import CRIBHELP, SAMPLES, icon_of, read

TEXT = (SAMPLES / "opl/STRINGS.OPL").read_bytes().decode("cp850")
EXPECTED = SAMPLES / "opl/s3a/STRINGS.OPO"
SAVED = {
    "LF": TEXT.replace("\r\n", "\n").encode("cp850"),
    "CR": TEXT.replace("\r\n", "\r").encode("cp850"),
    "UTF-8": TEXT.encode(),
    "UTF-8 with a mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + TEXT).encode("utf-16-be"),
    "UTF-16 and Ctrl-Z": TEXT.encode("utf-16") + b"\x1a",
    "decomposed": unicodedata.normalize("NFD", TEXT).encode(),
    "Ctrl-Z": TEXT.rstrip().encode("cp850") + b"\x1a",
    "padded": TEXT.encode("cp850") + b"\x1a" * 77,
    "tabs": TEXT.replace("  ", "\t").replace("PRINT ", "PRINT\t").encode("cp850"),
    "other case": TEXT.replace("PRINT", "pRint").replace("s$", "S$").encode("cp850"),
}


@pytest.mark.parametrize("way", SAVED)
def test_source_as_people_save_it(run, way):
    name = read(EXPECTED).source_name
    result = run("translate", "-", "-o", "-", "--source-name", name, input=SAVED[way])
    assert result.stdout_bytes == EXPECTED.read_bytes()


def test_an_encoding_settles_doubt(run):
    made = run("translate", "-", "-o", "-", "--encoding", "cp1252", input=TEXT.encode("cp1252"))
    assert "Café".encode("cp850") in made.stdout_bytes
    assert "--encoding" in run("translate", "-", input=TEXT.encode("utf-16-le")).stderr
    assert run("translate", "-", "--encoding", "hex", input="").exit_code == 2


def test_the_output_goes_beside_the_source(run, tmp_path):
    (tmp_path / "one.opl").write_text("PROC a:\nENDP")
    (tmp_path / "TWO.OPL").write_text("APP two\nENDA\nPROC a:\nENDP")
    run("translate", tmp_path / "one.opl", "--target", "s3")
    run("translate", tmp_path / "TWO.OPL")
    one, two = read(tmp_path / "one.opo"), read(tmp_path / "TWO.OPA")
    assert (one.source_name, one.series_3a, two.series_3a) == ("ONE.OPL", False, True)


def test_an_original_is_replaced_only_when_it_is_named(run, tmp_path):
    original = tmp_path / "HELP.OPA"
    original.write_bytes(CRIBHELP.read_bytes())
    run("decompile", original, "-o", tmp_path / "HELP.OPL")
    assert "made from another source" in run("translate", tmp_path / "HELP.OPL").stderr
    assert original.read_bytes() == CRIBHELP.read_bytes()
    assert run("translate", tmp_path / "HELP.OPL", "-o", original).exit_code == 0
    assert run("translate", tmp_path / "HELP.OPL").exit_code == 0


def test_errors_show_the_line_and_leave_the_output_alone(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "A.OPL").write_text('PROC a:\n\tPRINT "\x1b"+1\n  GOTO l\nENDP')
    (tmp_path / "A.OPO").write_text("before")
    result = run("translate", "A.OPL")
    assert result.stderr.splitlines() == [
        "A.OPL:2:11: error: '+' cannot mix a string with a number",
        r'    2 |  PRINT "\x1b"+1',
        "      |              ^",
        "A.OPL:3:8: error: this procedure has no label l::",
        "    3 |   GOTO l",
        "      |        ^",
        "psioncrib: A.OPL: 2 errors; nothing was written",
    ]
    assert (result.exit_code, (tmp_path / "A.OPO").read_text()) == (1, "before")


def application(run, folder, icon):
    (folder / "A.OPL").write_text(f'APP a\nICON "{icon}"\nENDA\nPROC a:\nENDP')
    return run("translate", folder / "A.OPL")


@pytest.mark.parametrize(
    "name", ["TINY", "tiny.pic", "M:\\OPD\\Tiny.Pic", "LOC::A:\\TINY", "..\\tiny"]
)
def test_an_icon_is_found_beside_the_source(run, tmp_path, name):
    icon = (SAMPLES / "opl/TINY.PIC").read_bytes()
    (tmp_path / "tIny.PIC").write_bytes(icon)
    application(run, tmp_path, name)
    assert read(tmp_path / "A.OPA").icon_file == icon


def test_a_png_makes_an_icon(run, tmp_path):
    assert "no ICON.PIC or ICON.PNG beside" in application(run, tmp_path, "ICON").stderr
    with Image.open(SAMPLES / "CRIBHELP-icon.png") as image:
        image.save(tmp_path / "icon.png")
    application(run, tmp_path, "ICON")
    assert icon_of(read(tmp_path / "A.OPA")).inks() == icon_of(read(CRIBHELP)).inks()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (CRIBHELP.read_bytes(), "not source"),
        (b"x" * 5_000_000, "4 MB"),
        (b"\n" * 70_000 + b"x", "lines"),
    ],
    ids=["binary", "huge", "long"],
)
def test_what_is_not_a_source_gets_one_line(run, data, cause):
    result = run("translate", "-", "-o", "-", input=data)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1) and cause in result.stderr
