"""`convert`, to the Psion's formats and back."""

import json
import math
import re
import struct
import wave
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import psioncrib
from psioncrib.formats import dbf
from psioncrib.formats.identify import read_file
from psioncrib.formats.pic import read_pic
from psioncrib.formats.rsc import read_resources
from psioncrib.formats.wve import linear, read_sound
from psioncrib.toolchain.data_files import data_file_as_csv, opl_file_from_csv
from psioncrib.toolchain.typed_text import read_typed
from tests.archive.support import ARCHIVES, from_pack_zip, zipped
from tests.cli.support import written
from tests.formats.support import CRIBHELP, SAMPLES

MANUAL = (Path(__file__).parents[2] / "docs/converting.md").read_text("utf-8")


@pytest.fixture
def made(run, here):
    def convert(content, output, *flags):
        (here / "in").write_bytes(content.encode() if isinstance(content, str) else content)
        result = run("convert", "in", output, "--force", *flags)
        assert result.exit_code == 0, result.stderr
        return (here / output).read_bytes()

    return convert


def shades(*levels):
    return Image.frombytes("L", (len(levels), 1), bytes(levels))


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA", "I;16"])
def test_a_png_of_any_mode_gives_the_same_planes(run, here, mode):
    image = shades(0, 128, 255, 0)
    if mode == "I;16":
        image = Image.frombytes(mode, image.size, struct.pack("<4H", 0, 0x8000, 0xFFFF, 300))
    image.convert(mode).save("a.png")
    run("convert", "a.png", "A.PIC")
    black, grey = read_pic((here / "A.PIC").read_bytes()).bitmaps
    assert (black.rows(), grey.rows()) == ([0b1001], [0b0010])
    run("convert", "A.PIC", "b.png")
    assert Image.open("b.png").tobytes() == bytes([0, 128, 255, 0])


def test_several_pngs_and_frames_make_one_pic_and_come_back_numbered(run, here):
    shades(0, 255).save("a.png", save_all=True, append_images=[shades(255, 0)])
    shades(0, 0, 255).save("b.png")
    assert "3 bitmaps: 2x1, 2x1, 3x1" in run("convert", "a.png", "b.png", "A.PIC").stderr
    run("convert", "A.PIC", "out/x.png")
    assert written(here / "out") == ["x-1.png", "x-2.png", "x-3.png"]
    run("convert", *sorted((here / "out").iterdir()), "B.PIC")
    assert (here / "A.PIC").read_bytes() == (here / "B.PIC").read_bytes()
    assert [each.rows() for each in read_pic((here / "B.PIC").read_bytes()).bitmaps] == [
        [1],
        [2],
        [3],
    ]


@pytest.mark.parametrize(
    ("rate", "channels", "subtype"),
    [(8000, 1, "PCM_U8"), (44100, 2, "PCM_16"), (48000, 2, "PCM_24"), (11025, 1, "FLOAT")],
)
def test_a_tone_keeps_its_pitch_and_what_is_too_high_does_not_alias(
    run, here, rate, channels, subtype
):
    times = np.arange(rate // 2) / rate
    sound = 0.4 * np.sin(2 * math.pi * 440 * times)
    if rate > 11000:
        sound += 0.4 * np.sin(2 * math.pi * 5000 * times)
    soundfile.write("a.wav", np.tile(sound[:, None], channels), rate, subtype)
    run("convert", "a.wav", "A.WVE")
    levels = np.frombuffer(linear(read_sound((here / "A.WVE").read_bytes()).samples), "<i2") / 32768
    wanted = 0.4 * np.sin(2 * math.pi * 440 * np.arange(4000) / 8000)
    assert len(levels) == 4000 and np.abs(levels - wanted)[100:-100].max() < 0.02


def test_every_sample_of_a_sound_comes_back(made, here):
    original = (
        (ARCHIVES / "TONE.WVE").read_bytes()[:18] + struct.pack("<I10x", 256) + bytes(range(256))
    )
    wav = made(original, "a.wav")
    with wave.open("a.wav") as stream:
        assert stream.getnframes() == 256
    assert read_sound(made(wav, "A.WVE")).samples == bytes(range(256))


def table(run, data):
    found = json.loads(run("dump", "--json", "-", input=data).stdout)["data"]
    return found["fields"], found["records"]


@pytest.mark.parametrize(
    "csv",
    [
        'René,1200,1.5\n"B ""b""",-3,2\n',
        "\ufeffName,Score,Mean\r\nRené,1200,1.5\r\nB “b”,-3,2\r\n,,\r\n",
        'Name;Score;Mean;;\r\nRené;1.200;1,5;;\r\n"B ""b""";-3;2;;\r\n'.encode("cp1252"),
        'Name\tScore\tMean\r\nRené\t1200\t1.5\r\n"B ""b"""\t-3\t2'.encode("utf-16"),
        'sep=|\rn$|s%|m\rRene\u0301|1200|1.5\r"B ""b"""|-3|2\r',
        'René,"1,200", 1.5\n\n"B ""b""",-3,2\n',
        'Score of, a, b\nRené, "1,200", 1.5\n"B ""b""", -3, 2\n',
    ],
    ids=[
        "plain",
        "Excel UTF-8",
        "Excel in Europe",
        "Unicode text",
        "old Mac",
        "thousands",
        "spaced",
    ],
)
def test_csv_as_spreadsheets_save_it(run, made, csv):
    records = [["René", 1200, 1.5], ['B "b"', -3, 2]]
    assert table(run, made(csv, "A.ODB")) == (["string", "int", "real"], records)


def test_types_come_from_the_headings_or_the_values(run, made):
    assert table(run, made("007,+44,32768,3000000000\n1,2,,4", "A.ODB")) == (
        ["string", "string", "long", "real"],
        [["007", "+44", 32768, 3e9], ["1", "2", 0, 4]],
    )
    assert table(run, made("a$,b&,c\n1,2,3", "A.ODB")) == (
        ["string", "long", "real"],
        [["1", 2, 3]],
    )
    assert table(run, made("Town\nBath", "A.ODB", "--header"))[1] == [["Bath"]]


TEXTS = st.text(" ,;\t\n\r\"'=-+\\x1b5c.é\x1b\xad\xa0$a", max_size=6).map(
    lambda t: t.encode("cp850")
)
VALUES = [
    st.integers(-32768, 32767),
    st.integers(-(2**31), 2**31 - 1),
    st.floats(allow_nan=False, allow_infinity=False),
    TEXTS | st.sampled_from([b"12", b"a$", b"1,5", b"\\x1b", b"'=1", b"sep=;"]),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([0, 1, 2, 3, 3]), min_size=1, max_size=3), st.data())
def test_our_own_csv_comes_back_as_the_same_records(types, data):
    rows = data.draw(st.lists(st.tuples(*(VALUES[each] for each in types)), max_size=3))
    records = (dbf.StoredRecord(1, b"".join(map(dbf.stored_field, types, row))) for row in rows)
    file = dbf.DataFile(version=dbf.VERSION, types=bytes(types), records=tuple(records))
    assert opl_file_from_csv(read_typed(data_file_as_csv(file)), "cp850").file == file


def test_files_that_the_machines_wrote_come_back(run, made):
    scores = (ARCHIVES / "SCORES.ODB").read_bytes()
    assert made(made(scores, "a.csv"), "A.ODB")[22:] == scores[22:]
    mixed = from_pack_zip("MIXED.ODB")
    assert table(run, made(made(mixed, "a.csv"), "A.ODB")) == table(run, mixed)
    book = made((ARCHIVES / "DATA3A.DBF").read_bytes(), "a.csv")
    assert made(made(book, "A.DBF"), "b.csv") == book
    long_note = b"Note\r\n" + b"x" * 600 + b"\r\n"
    assert made(made(long_note, "A.DBF"), "b.csv") == long_note


def test_a_russian_handheld(made):
    russian = (SAMPLES / "documents/russian.odb").read_bytes()
    for csv in ("Файл", "Файл".encode("cp1251")):
        assert made(csv, "A.ODB", "--encoding", "cp1251") == russian


def test_the_manuals_help_is_shown_by_the_manuals_procedure(made):
    markdown, procedure = re.findall(r"(?s)```\w+\n(.*?)```", MANUAL)
    resources = made(markdown, "H.RSC")
    file = read_resources(resources)
    first, index, keys = map(file.help_page, (1, 2, 3))
    assert (first.title, first.lines) == ("Pegs", ["Jump pegs until one is left."])
    assert file.help_index(first.topics) == file.help_index(index.topics) == [3]
    assert keys.lines == ["- \x1b and \x1a choose a peg", "- \2X leaves"]
    program = f'PROC a:\nhelp:("M:\\H.RSC")\nENDP\n{procedure}'
    result = psioncrib.run(program, "down,enter,wait:1", files={"M:\\H.RSC": resources})
    assert "Help: Keys" in result.text


def test_help_is_wrapped_where_the_machines_still_show_it_and_comes_back(made):
    """The ROMs show these pages with a full line of 40 Ws on the 3a, and of 23 on the Siena."""
    markdown = f"---\nby: me\n---\n# A\n\n{'W' * 43}\n\n1. {'word ' * 20}\n\n# B\n\n## C\n\n# D\n"
    resources = made(markdown, "H.RSC")
    file = read_resources(resources)
    assert [file.help_page(n).title for n in (1, 3, 4, 5, 6)] == ["Contents", *"ABCD"]
    lines = file.help_page(3).lines
    assert lines[:3] == ["W" * 40, "WWW", ""] and lines[4].startswith("   word")
    assert " ".join(lines[3:]).split() == ["1.", *["word"] * 20]
    assert made(made(resources, "back.md"), "B.RSC") == resources
    assert (
        len(read_resources(made(markdown, "H.RSC", "--machine=siena")).help_page(3).lines[0]) == 23
    )


def test_whatever_extract_makes_of_a_file(run, made, here):
    run("extract", CRIBHELP, *(SAMPLES / "documents").glob("[DL][IE]*"), "-o", "site", "--no-run")
    for name in ("CRIBHELP.png", "CRIBHELP.txt", "CRIBHELP.opl", "DIARY.ics", "LETTER.md"):
        original = next((here / "site").glob(f"{name.partition('.')[0]}.[OAW][PGR]*"))
        assert run("convert", original, name).exit_code == 0
        assert (here / name).read_bytes() == (here / "site" / name).read_bytes()
    (here / "a.zip").write_bytes(zipped({"X/L.WRD": (here / "site/LETTER.WRD").read_bytes()}))
    run("convert", "a.zip/x/l.wrd", "l.txt")
    assert (here / "l.txt").read_text() == "Dear Sir\nBye\n"
    assert read_file(made(CRIBHELP.read_bytes(), "I.PIC")).bitmaps


@pytest.mark.parametrize(
    ("content", "output", "cause"),
    [
        (b"a,b", "A.xyz", "ends in one of"),
        (b"a,b", "A.PIC", "not a PNG"),
        (b"a,b", "A.WVE", "not a readable WAV"),
        (b"", "A.ODB", "empty"),
        (b"PK\3\4", "A.ODB", "save it as CSV"),
        (b'a,"b\nc,d', "A.ODB", "line 1: not CSV"),
        (b"a;1.234\nb;5", "A.ODB", '"1.234" may have a decimal mark'),
        (b"a%\n1\nx", "A.ODB", 'line 3: "x" is not a number'),
        (b"Name,Mass\n,kg\nA,1\nB,2\nC,3", "A.ODB", 'line 2: "kg" is not a number'),
        (b"a%\n40000", "A.ODB", "line 2: 40000 does not fit"),
        (b"Scores,\nName,Score\nAnn,1", "A.ODB", "looks like a title"),
        (b"x" * 256, "A.ODB", "256 characters"),
        (b"1," * 33, "A.ODB", "33 columns"),
        ("a\n€".encode(), "A.ODB", 'line 2: .* has no "€"'),
        (b"# " + b"W" * 60 + b"\nText", "A.RSC", "too wide"),
        (b"# A\n" + b"x\\\n" * 121, "A.RSC", "over 120 lines"),
        ((ARCHIVES / "TONE.WVE").read_bytes(), "A.csv", "this sound can become .wav, but not .csv"),
        ((SAMPLES / "documents/LOCKED.WRD").read_bytes(), "A.md", "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_line_and_writes_nothing(run, here, content, output, cause):
    (here / "in").write_bytes(content)
    result = run("convert", "in", output)
    assert result.exit_code == 1 and re.fullmatch(f"psioncrib: .*{cause}.*\n", result.stderr)
    assert written(here) == ["in"]


def test_nothing_is_replaced_without_force_and_never_the_input(run, here):
    shades(0, 60).save("a.png")
    drawn = (here / "a.png").read_bytes()
    assert (
        run("convert", "a.png", "A.PIC").exit_code
        == run("convert", "a.png", "A.PIC").exit_code
        == 0
    )
    assert "add --force" in run("convert", "A.PIC", "a.png").stderr
    assert (here / "a.png").read_bytes() == drawn
    (here / "b.odb").write_text("a,b")
    assert "this is an input" in run("convert", "b.odb", "b.odb", "--force").stderr


@pytest.mark.parametrize(
    "saved_as", ["cp850", "cp437", "cp1252", "mac-roman", "utf-8", "utf-16-le"]
)
def test_a_named_encoding_is_the_inputs_and_the_handheld_gets_its_own(made, saved_as):
    data = made("André Händel\n".encode(saved_as), "A.ODB", "--encoding", saved_as)
    assert data.endswith(b"Andr\x82 H\x84ndel")


def test_text_that_is_not_unicode_shows_its_first_accented_word(run, here):
    (here / "dos.csv").write_bytes(b"Bob\nH\x84ndel\n")
    assert "if that should be 'Händel', give" in run("convert", "dos.csv", "A.ODB").stderr


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Name,Win%\nAnn,45\n", "string, int"),
        ("Item,Cost$\n7,45\n", "int, int"),
        ("Name$,Score&,Average\nAnn,1,2\n", "string, long, real"),
    ],
)
def test_a_spreadsheets_heading_with_a_sign_is_not_an_opl_name(run, here, text, fields):
    (here / "a.csv").write_text(text)
    assert f"1 record of {fields}; the first row was" in run("convert", "a.csv", "A.ODB").stderr


def test_an_odd_cell_is_named_and_not_the_heading_above_it(run, here):
    (here / "a.csv").write_text("name,score\nAnn,1\nBob,(7)\nCy,3\nDee,4\n")
    assert 'line 3: "(7)" is not a number' in run("convert", "a.csv", "A.ODB").stderr
