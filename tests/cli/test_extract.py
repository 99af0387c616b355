import csv
import hashlib
import io
import re
import struct
import sys
import wave
from base64 import b64decode
from datetime import datetime
from html.parser import HTMLParser

import pytest
from PIL import Image

from psioncrib.cli import batch
from psioncrib.formats import dbf
from tests.archive.support import ARCHIVES, zipped
from tests.cli.support import written
from tests.formats.support import CRIBHELP, FLOW, font, native, pic
from tests.runtime.support import translated

HOSTILE = "<script>alert(1)</script><img src=x onerror=y>"


def sample(name):
    return (ARCHIVES / name).read_bytes()


def app(body):
    return translated(f"APP game\nENDA\nPROC game:\n{body}\nENDP")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


@pytest.fixture
def extract(run, here):
    def extract(files, *flags):
        (here / "CD.ZIP").write_bytes(zipped(files))
        return run("extract", "CD.ZIP", "-o", "out", *flags)

    return extract


def test_everything_becomes_an_ordinary_file_and_a_second_run_adds_nothing(extract, run, here):
    names = ["NESTED.ZIP", "TONE.WVE", "SCORES.ODB", "HELP.RSC", "FRAMES.PIC", "IMAGE.BIN"]
    files = {name: sample(name) for name in names} | {"F.FON": font(), "README": b"Hello"}
    files |= {
        "X/FLOW.OPO": FLOW.read_bytes(),
        "X/FLOW.OPL": b"mine",
        "N.IMG": native(pic((8, 8, 1))),
    }
    made = ["TONE.wav", "SCORES.csv", "HELP.txt", "F.png", "N.png", "X/FLOW.OPO.opl", "index.html"]
    made += ["FRAMES.png", "FRAMES-1.png", "FRAMES-2.png", "NESTED_ZIP/GAMES/ONE.ZIP"]
    for stem in ("IMAGE_BIN/001000", "NESTED_ZIP/GAMES/ONE_ZIP/APP/DEMO"):
        made += [stem + ending for ending in (".OPA", ".opl", ".PIC", ".png")]
    for _ in range(2):
        result = extract(files, "--no-run")
        assert result.exit_code == 0 and "2 OPL applications" in result.stderr
        assert written(here / "out") == sorted([*files, *made])
    assert all((here / "out" / name).read_bytes() == data for name, data in files.items())
    assert (here / "out/README").stat().st_mtime == datetime(1994, 6, 1, 10).timestamp()
    assert (here / "out/SCORES.csv").read_bytes() == b"Ann,121\r\nBob,90\r\n"
    assert "Playing\n-------\nArrows move\nSpace fires\n" in (here / "out/HELP.txt").read_text()
    rebuilt = run("translate", "out/IMAGE_BIN/001000.opl", "-o", "-").stdout_bytes
    assert rebuilt == sample("IMAGE.BIN")[4096:][:226]


def test_a_sound_has_the_levels_of_g711(extract, here):
    codes = bytes([0xD5, 0x55, 0xAA, 0x2A, 0x80])
    extract({"A.WVE": sample("TONE.WVE")[:18] + struct.pack("<I10x", 5) + codes})
    with wave.open(str(here / "out/A.wav")) as wav:
        assert wav.getparams()[:4] == (1, 2, 8000, 5)
        assert struct.unpack("<5h", wav.readframes(5)) == (8, -8, 32256, -32256, 5504)


def test_no_text_in_a_csv_is_a_formula(extract, here):
    texts = [
        "=1+1",
        "+A1",
        "-A1",
        "@SUM(1)",
        "  =1",
        "\t=1",
        "\r=1",
        "a;=1",
        "a\n-B2",
        "a;+44 1",
        "é-=",
    ]
    records = (
        dbf.StoredRecord(1, bytes([len(t)]) + t.encode("cp850") + b"\xfb\xff") for t in texts
    )
    extract(
        {"A.ODB": dbf.build_data_file(dbf.DataFile(version=0, types=b"\3\0", records=(*records,)))}
    )
    rows = list(csv.reader(io.StringIO((here / "out/A.csv").read_bytes().decode("utf-8-sig"))))
    safe = ["'=1+1", "'+A1", "'-A1", "'@SUM(1)", "'  =1", "\\x09=1", "\\x0d=1", "a;'=1", "a\n'-B2"]
    assert rows == [[text, "-5"] for text in [*safe, "a;+44 1", "é-="]]


def test_the_data_applications_labels_head_the_csv(extract, here):
    extract({"DATA.DBF": sample("DATA3.DBF")})
    assert (here / "out/DATA.csv").read_bytes() == (
        b'Name,Home,Work,Address,Field 5,Notes\r\nAnn,123,4,"Hi\nSt",T,\'+1\r\nBob,,,,,\r\n'
    )


@pytest.mark.parametrize("workers", [1, 2])
def test_the_page_shows_each_program_running_or_says_why_not(
    extract, here, home, monkeypatch, workers
):
    monkeypatch.setattr(batch, "cores", lambda: workers)
    drawing = app(r'gLOADBIT("\APP\ART") :gUSE 1 :gCOPY 2,0,0,9,9,0 :LOPEN "X" :DO :UNTIL 0')
    files = {
        "A/GAME.OPA": drawing,
        "A/ART.PIC": pic((8, 8, 255)),
        "A/HELP.RSC": sample("HELP.RSC"),
        "B/GAME.OPA": app('PRINT "b" :gLOADBIT("ART")'),
        "C/LIB.OPO": translated("PROC f:(x)\nENDP"),
        "C/QUICK.OPO": translated("PAUSE 20"),
        "D/CUT.OPA": CRIBHELP.read_bytes()[:20],
        "BALLAST": bytes(30_000),
    }
    assert extract(files, "--keys", "wait:2").exit_code == 1
    page = Page(here / "out/index.html")
    for words in (
        "Still running after 2 s.",
        "error -33 in GAME\\GAME: File does not exist",
        "its first procedure takes arguments",
        "Ended by itself after 1.0 s. Its screen was blank.",
        "truncated at byte 20",
        "Help, from HELP.RSC (1)\nPlayingArrows move\nSpace fires",
        "Series 3a",
        hashlib.sha256(drawing).hexdigest(),
    ):
        assert page.text.count(words) >= 1
    assert page.text.count("Help, from") == 1 and not home.exists()
    shot = b64decode(page.values("src")[0].removeprefix("data:image/png;base64,"))
    assert shot == (here / "out/A/GAME-screen.png").read_bytes()
    with Image.open(io.BytesIO(shot)) as image:
        assert (image.size, image.histogram()[0], image.getpixel((7, 7))) == ((480, 160), 64, 0)
    assert all((here / "out" / link).is_file() for link in page.values("href"))
    assert not [name for name in written(here) if name.endswith("X")]


def test_text_from_files_stays_text_and_no_name_chooses_a_place(extract, here):
    program = app(f'dINIT "{HOSTILE}" :dTEXT "","\x1b[2J" :@("{HOSTILE[:8]}"):')
    files = {
        f'../"{HOSTILE}.OPA': program,
        "index.html": b"theirs",
        "a": b"1",
        "A": b"2",
        "a/b": b"3",
    }
    assert extract(files).exit_code == 0
    page = Page(here / "out/index.html")
    assert HOSTILE in page.text and "\x1b" not in page.text
    assert "script" not in dict(page.tags) and not page.values("onerror")
    assert all(source.startswith("data:") for source in page.values("src"))
    assert {name.split("/")[1] for name in written(here.parent)} == {"CD.ZIP", "out"}
    kept = [(here / "out" / name).read_bytes() for name in ("index-2.html", "a-2", "A-3", "a/b")]
    assert kept == [b"theirs", b"1", b"2", b"3"]


def test_nothing_is_replaced_and_no_link_is_followed(extract, here):
    (here / "elsewhere").mkdir()
    (here / "out").mkdir()
    (here / "out/LINK").symlink_to(here / "elsewhere")
    (here / "out/index.html").write_text("mine")
    result = extract({"LINK/A.OPO": FLOW.read_bytes(), "MINE": b"theirs"})
    assert result.exit_code == 1 and "out of the output folder" in result.stderr
    assert written(here / "out") == ["MINE", "index-2.html", "index.html"]
    assert not written(here / "elsewhere") and (here / "out/index.html").read_text() == "mine"


def test_a_folder_that_holds_its_own_output(run, here):
    (here / "TONE.WVE").write_bytes(sample("TONE.WVE"))
    (here / "N.ZIP").write_bytes(sample("NESTED.ZIP"))
    run("extract", ".")
    first = written(here)
    assert run("extract", ".").exit_code == 0 and written(here) == first
    assert "extracted/TONE.wav" in first and "extracted/TONE.WVE" not in first


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Hello", "not a Series 3 file"),
        (b"PK\3\4", "damaged"),
        (zipped({"A": bytes(40 << 20)}), "unpacks to more"),
    ],
    ids=["foreign", "stub", "bomb"],
)
def test_what_cannot_be_used_gets_one_line_and_no_folder(run, here, data, cause):
    (here / "BAD").write_bytes(data)
    result = run("extract", "BAD")
    assert result.exit_code == 1 and re.fullmatch(f"psioncrib: BAD: .*{cause}.*\n", result.stderr)
    assert [path.name for path in here.iterdir()] == ["BAD"]


PEEK = translated(r"""LOCAL f$(130) :f$=DIR$("*.TXT")
  WHILE f$<>"" :@(f$): :ENDWH""")  # Its error names the first file that it can see.


def test_a_program_sees_no_file_that_was_not_an_input_and_the_page_no_local_path(run, here):
    (here / "PEEK.OPO").write_bytes(PEEK)
    (here / "SECRET.TXT").write_text("private")
    run("extract", here / "PEEK.OPO", "-o", "a")
    page = Page(here / "a/index.html").text
    assert "Ended by itself" in page and "SECRET" not in page and here.parent.name not in page
    run("extract", "PEEK.OPO", "SECRET.TXT", "-o", "b")
    assert "Stopped: error" in Page(here / "b/index.html").text


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
def test_links_and_hidden_files_in_a_folder_are_neither_seen_nor_published(run, here):
    (here / "cd/.mail").mkdir(parents=True)
    for name in ("cd/.mail/A.TXT", "cd/.mail/A.ODB", "OUTSIDE"):
        (here / name).write_bytes(sample("SCORES.ODB"))
    (here / "cd/B.TXT").symlink_to("../OUTSIDE")
    (here / "cd/PEEK.OPO").write_bytes(PEEK)
    assert "skipped: a link or hidden file" in run("extract", "cd", "-o", "out").stderr
    assert written(here / "out") == ["PEEK.opl", "index.html"]
    assert "Ended by itself" in Page(here / "out/index.html").text


def test_folders_whose_safe_names_are_alike_stay_apart(extract, here):
    names = ["x" * 60 + "A" + "y" * 9, "x" * 60 + "B" + "y" * 9, "a:b", "a_b", "IN_ZIP"]
    files = {f"{name}/LEVEL.DAT": name.encode() for name in names}
    extract(files | {"IN.ZIP": zipped({"LEVEL.DAT": b"inner"}), "T.WVE": sample("TONE.WVE")})
    assert len(list((here / "out").glob("*/LEVEL.DAT"))) == 6


@pytest.mark.parametrize("data_name", ["LEVEL.DAT", "OTHER.DAT"])
def test_two_containers_are_never_mixed_in_one_folder(run, here, data_name):
    (here / "one.zip").write_bytes(zipped({"P.WVE": sample("TONE.WVE"), "LEVEL.DAT": b"1"}))
    (here / "two.zip").write_bytes(zipped({"Q.WVE": sample("TONE.WVE"), data_name: b"2"}))
    for name in ["one.zip", "two.zip"] * 2:
        assert run("extract", name, "-o", "out").exit_code == 0
    second = [f"two_zip/{name}" for name in (data_name, "Q.WVE", "Q.wav")]
    assert written(here / "out") == ["LEVEL.DAT", "P.WVE", "P.wav", "index.html", *second]


def test_a_container_is_not_unpacked_over_the_users_files(extract, here):
    (here / "out").mkdir()
    (here / "out/MINE").write_text("mine")
    extract({"MINE": b"theirs"})
    assert written(here / "out") == ["CD_ZIP/MINE", "MINE", "index.html"]


@pytest.mark.parametrize("command", ["dump", "decompile", "translate", "extract"])
def test_the_metadata_that_macos_adds_to_a_zip_is_no_failure(run, here, command):
    files = {"G/A.OPO": FLOW.read_bytes(), "G/B.OPL": b"PROC a:\nENDP"}
    metadata = b"\0\5\x16\7\0\2\0\0Mac OS X        " + bytes(150)
    files |= dict.fromkeys(["__MACOSX/G/._A.OPO", "__MACOSX/G/._B.OPL"], metadata)
    (here / "mac.zip").write_bytes(zipped(files))
    assert run(command, "mac.zip").exit_code == 0
