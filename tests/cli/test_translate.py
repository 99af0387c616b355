import unicodedata

import pytest
from PIL import Image

from psioncrib import read_object_file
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
    "Windows": TEXT.encode("cp1252"),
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


@pytest.mark.parametrize(
    ("text", "encoding", "told"),
    [
        ("£5 für das Café", "cp850", ""),
        ("£5 für das Café", "cp1252", "read as cp1252, line 2 has '£5'; if that should be 'ú5'"),
        (
            "®",
            "cp850",
            "not clear: read as cp850, line 2 has '®'; if that should be '©', give --enc",
        ),
    ],
)
def test_a_code_page_is_never_guessed_in_silence(run, text, encoding, told):
    source = f'PROC a:\nPRINT "{text}"\nENDP'.encode(encoding)
    result = run("translate", "-", "-o", "-", input=source)
    assert text.encode("cp850") in result.stdout_bytes
    assert told in result.stderr if told else not result.stderr
    assert not run("translate", "-", "-o", "-", "--encoding", encoding, input=source).stderr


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
