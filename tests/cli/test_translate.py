import hashlib
import io
import unicodedata
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from psioncrib import read_object_file
from tests.archive.support import zipped
from tests.cli.support import written
from tests.formats.support import CRIBHELP, SAMPLES, icon_of, pic, read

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
    "junk after Ctrl-Z": TEXT.encode("cp850") + b'\x1aold "junk\0\r\n',
    "UTF-8 and junk": TEXT.encode() + b"\x1a\xff\x81",
    "UTF-8 with a mark, and junk": TEXT.encode("utf-8-sig") + b"\x1a\xff\x81",
    "UTF-16 and junk": (TEXT + "\x1aab").encode("utf-16") + b"\0\xdc!",
    "no-break spaces": TEXT.replace("\n  ", "\n\xa0\u2003").replace("PRINT ", "PRINT\xa0").encode(),
    "zero-width spaces": TEXT.replace("PRINT", "\u200bPRINT").encode(),
    "typeset remarks": TEXT.replace("ENDP", "ENDP rem it’s “5 €” – 好").encode(),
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


def test_source_that_is_not_unicode_is_code_page_850_and_says_so(run):
    source = b'PROC a:\nPRINT "\xa35"\nENDP'
    result = run("translate", "-", "-o", "-", input=source)
    assert b"\xa35" in result.stdout_bytes
    assert "line 2 has 'ú5'; if that should be '£5', give --encoding cp1252" in result.stderr
    result = run("translate", "-", "-o", "-", "--encoding", "cp1252", input=source)
    assert b"\x9c5" in result.stdout_bytes and not result.stderr


def test_the_code_page_of_a_remark_does_not_matter(run):
    result = run("translate", "-", "-o", "-", input=b"REM \xa9 1994\nPROC a:\nENDP")
    assert (result.exit_code, result.stderr) == (0, "")


def test_ctrl_z_is_kept_in_a_string_and_hides_no_procedure_in_silence(run):
    source = b'PROC a:\nPRINT "\x1a",%\x1a\nENDP\x1a\nPROC b:\nENDP'
    result = run("translate", "-", "-o", "-", input=source)
    (procedure,) = read_object_file(result.stdout_bytes).procedures
    assert procedure.code.count(0x1A) == 2
    assert ":3:5: warning: a Ctrl-Z ends the text here" in result.stderr


@pytest.mark.parametrize(
    ("opening", "flags", "version"),
    [
        ("", [], 0x110F),
        ("REM My notes\n\n", [], 0x110F),
        ("", ["--target", "s3a"], 0x111F),
        ("PROC first:\nENDP\n", [], 0x111F),
    ],
)
def test_the_target_that_decompile_states_is_followed(run, opening, flags, version):
    source = opening + run("decompile", SAMPLES / "opl/s3/FLOW.OPO").stdout
    data = run("translate", "-", "-o", "-", *flags, input=source).stdout_bytes
    assert read_object_file(data).translator_version == version


def test_the_output_goes_beside_the_source(run, tmp_path):
    (tmp_path / "one.opl").write_text("PROC a:\nENDP")
    (tmp_path / "TWO.OPL").write_text("APP two\nENDA\nPROC a:\nENDP")
    run("translate", tmp_path / "one.opl", "--target", "s3")
    run("translate", tmp_path / "TWO.OPL")
    one, two = read(tmp_path / "one.opo"), read(tmp_path / "TWO.OPA")
    assert (one.source_name, one.series_3a, two.series_3a) == ("ONE.OPL", False, True)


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


def application(run, folder, icon, *flags):
    (folder / "A.OPL").write_text(f'APP a\nICON "{icon}"\nENDA\nPROC a:\nENDP')
    return run("translate", folder / "A.OPL", *flags)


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


@pytest.mark.parametrize("target", ["s3", "s3a"])
def test_an_icon_in_the_greens_of_the_screen_keeps_its_shades(run, tmp_path, target):
    icons = []
    for flags in ([], ["--lcd"]):
        run("icon", CRIBHELP, "-o", tmp_path / "ICON.PNG", *flags)
        application(run, tmp_path, "ICON", "--target", target)
        icons.append(read(tmp_path / "A.OPA").bitmaps)
    assert icons[0] == icons[1] and icons[0][0] == read(CRIBHELP).bitmaps[0]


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


def test_an_icon_is_found_in_a_drives_layout_unless_one_is_given(run, tmp_path):
    for folder in ("opl", "Opd"):
        (tmp_path / folder).mkdir()
    (tmp_path / "Opd/demo.pic").write_bytes(on_drive := pic((24, 24, 1)))
    (tmp_path / "given").write_bytes(given := pic((24, 24, 2)))
    for name in ("\\OPD\\DEMO.PIC", "DEMO"):
        for flags, icon in ([], on_drive), (["--icon", tmp_path / "given"], given):
            assert application(run, tmp_path / "opl", name, *flags).exit_code == 0
            assert read(tmp_path / "opl/A.OPA").icon_file == icon
    source = "APP a\nENDA\nPROC a:\nENDP"
    result = run("translate", "-", "-o", "-", "--icon", tmp_path / "given", input=source)
    assert read_object_file(result.stdout_bytes).icon_file == given


def test_defines_and_include_folders(run, here):
    (here / "h").mkdir()
    (here / "h/K.OPH").write_text("#ifdef DEBUG\nPROC a:\n  RETURN N+\nENDP\n#endif")
    flags = ["-", "-o", "-", "-DDEBUG", "-D", "N=1", "-I", "h"]
    result = run("translate", *flags, input="#include <k.oph>")
    assert result.stderr.startswith(f"{Path('h/K.OPH')}:3:12: error: expected a value")
    result = run("translate", *flags, input="PROC a:\nRETURN N\nENDP")
    assert read_object_file(result.stdout_bytes).procedures[0].code == b"\x4f\x01\x7c\xc0"


@pytest.mark.parametrize("in_zip", [False, True])
def test_many_sources_and_a_bad_one_stops_nothing(run, here, in_zip):
    files = {
        "a/ONE.OPL": b'#include "H.OPH"\nAPP one\nICON "I"\nENDA\nPROC a:\nENDP',
        "a/H.OPH": b"#define A",
        "a/I.PIC": pic((24, 24, 1)),
        "bad.opl": b"PROC a:\nPRNT\nENDP",
        "two.opl": b"PROC a:\nENDP",
        "README": b"PROC a:\nENDP",
    }
    if in_zip:
        (here / "src").write_bytes(zipped(files))
    else:
        zipfile.ZipFile(io.BytesIO(zipped(files))).extractall("src")
    result = run("translate", "src", "-o", "out")
    assert result.exit_code == 1 and "bad.opl:2:1: error" in result.stderr
    assert written(here / "out") == ["a/ONE.OPA", "two.opo"]
    assert read(here / "out/a/ONE.OPA").icon_file == files["a/I.PIC"]
    assert run("translate", "src", "-o", "-").exit_code == 2


def test_an_original_is_proved_and_never_replaced_by_an_edit(run, here):
    (here / "X.OPA").write_bytes(original := CRIBHELP.read_bytes())
    result = run("decompile", "X.OPA", "-o", ".", "--verify")
    assert f"SHA-256 {hashlib.sha256(original).hexdigest()}: identical" in result.stderr
    assert "identical to the file" in run("translate", "X.OPL").stderr
    (here / "X.OPL").write_bytes((here / "X.OPL").read_bytes().replace(b"you hand", b"your hand"))
    assert run("translate", "X.OPL").exit_code == 1 and (here / "X.OPA").read_bytes() == original
    assert "not the same as the file" in run("translate", "X.OPL", "-o", "Y.OPA").stderr


BODY = "LOCAL a%\nDO\na%=a%+1 :PRINT a%\nUNTIL a%=9\n" * 20


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("DICE:\n" + BODY, 1, "Organiser II"),
        ("\nroll%:(n%)\n" + BODY, 2, "Organiser II"),
        (f"PORC a:\n{BODY}ENDP\nPROC b:\na:\nENDP", 1, "did you mean PROC?"),
        (f"PROC b:\nENDP\nPRO a:\n{BODY}ENDP", 3, "did you mean PROC?"),
        (f"PROCmain:\n{BODY}ENDP", 1, "PROC needs a space"),
        (f"main:\n{BODY}ENDP", 1, "is PROC missing?"),
        ('AP x\nTYPE 1\nEXT "A"\nENDA\nPROC b:\nENDP', 1, "did you mean APP?"),
    ],
    ids=lambda value: str(value)[:8],
)
def test_one_cause_gives_one_error(run, source, line, cause):
    stderr = run("translate", "-", "-o", "-", input=source).stderr
    assert f"input:{line}:1: error" in stderr and cause in stderr and "1 error;" in stderr
