import csv
import io
import re
import struct
import sys
import wave
from datetime import datetime

import pytest

from psioncrib.formats import dbf
from tests.archive.support import zipped
from tests.catalogue.support import all_words, sample
from tests.cli.support import written as all_written
from tests.formats.support import FLOW, font, native, pic
from tests.runtime.support import translated


def written(folder):
    """Return the files in a folder, but for the catalogue's own."""
    return [name for name in all_written(folder) if not re.search("catalogue/|nojekyll", name)]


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
        assert written(here / "out") == sorted([*files, *made, "CD.ZIP"])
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


def test_nothing_is_replaced_and_no_link_is_followed(extract, here):
    (here / "elsewhere").mkdir()
    (here / "out").mkdir()
    (here / "out/LINK").symlink_to(here / "elsewhere")
    (here / "out/index.html").write_text("mine")
    result = extract({"LINK/A.OPO": FLOW.read_bytes(), "MINE": b"theirs"})
    assert result.exit_code == 1 and "out of the output folder" in result.stderr
    assert written(here / "out") == ["CD.ZIP", "MINE", "index-2.html", "index.html"]
    assert not written(here / "elsewhere") and (here / "out/index.html").read_text() == "mine"


def test_a_folder_that_holds_its_own_output(run, here):
    (here / "TONE.WVE").write_bytes(sample("TONE.WVE"))
    (here / "N.ZIP").write_bytes(sample("NESTED.ZIP"))
    run("extract", ".")
    first = all_written(here)
    assert run("extract", ".").exit_code == 0 and all_written(here) == first
    assert {"extracted/TONE.wav", "extracted/TONE.WVE", "extracted/N.ZIP"} <= set(first)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Hello", "not a Series 3 file"),
        (b"PK\3\4", "damaged"),
        (b"7z\xbc\xaf\x27\x1c", "a 7z archive"),
    ],
    ids=["foreign", "stub", "7z"],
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
    page = all_words(here / "a")
    assert "Ended by itself" in page and "SECRET" not in page and here.parent.name not in page
    run("extract", "PEEK.OPO", "SECRET.TXT", "-o", "b")
    assert "error -99" in all_words(here / "b")


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
def test_links_and_hidden_files_in_a_folder_are_neither_seen_nor_published(run, here):
    (here / "cd/.mail").mkdir(parents=True)
    for name in ("cd/.mail/A.TXT", "cd/.mail/A.ODB", "OUTSIDE"):
        (here / name).write_bytes(sample("SCORES.ODB"))
    (here / "cd/B.TXT").symlink_to("../OUTSIDE")
    (here / "cd/PEEK.OPO").write_bytes(PEEK)
    assert "left out 3 files: links and hidden" in run("extract", "cd", "-o", "out").stderr
    assert written(here / "out") == ["PEEK.OPO", "PEEK.opl", "index.html"]
    assert "Ended by itself" in all_words(here / "out")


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
    first = ["LEVEL.DAT", "P.WVE", "P.wav", "index.html", "one.zip", "two.zip"]
    assert written(here / "out") == first + second


def test_a_container_is_not_unpacked_over_the_users_files(extract, here):
    (here / "out").mkdir()
    (here / "out/MINE").write_text("mine")
    extract({"MINE": b"theirs"})
    assert written(here / "out") == ["CD.ZIP", "CD_ZIP/MINE", "MINE", "index.html"]


@pytest.mark.parametrize("command", ["dump", "decompile", "translate", "extract"])
def test_the_metadata_that_macos_adds_to_a_zip_is_no_failure(run, here, command):
    files = {"G/A.OPO": FLOW.read_bytes(), "G/B.OPL": b"PROC a:\nENDP"}
    metadata = b"\0\5\x16\7\0\2\0\0Mac OS X        " + bytes(150)
    files |= dict.fromkeys(["__MACOSX/G/._A.OPO", "__MACOSX/G/._B.OPL"], metadata)
    (here / "mac.zip").write_bytes(zipped(files))
    assert run(command, "mac.zip").exit_code == 0
