"""The file tools on containers, sounds, data files and resource files."""

import hashlib
import json
import subprocess
import sys

import pytest
from PIL import Image

from psioncrib.formats import dbf
from psioncrib.formats.rsc import build_resources
from tests.archive.support import ARCHIVES, from_pack_zip, zipped
from tests.cli.support import written
from tests.formats.support import CRIBHELP, DIALOGS, FLOW, native

HELP = (ARCHIVES / "HELP.RSC").read_bytes()


def dumped(run, *words, input=None):
    return [*map(json.loads, run("dump", "--json", *words, input=input).stdout.splitlines())]


def test_a_file_in_a_container_has_a_record_of_its_own(run):
    zipped_one, carved = dumped(run, ARCHIVES / "NESTED.ZIP", ARCHIVES / "IMAGE.BIN")
    assert zipped_one["file"] == f"{ARCHIVES / 'NESTED.ZIP'}/GAMES/ONE.ZIP/APP/DEMO.OPA"
    assert (zipped_one["offset"], carved["offset"], carved["app"]["name"]) == (None, 4096, "Demo")
    digest = hashlib.sha256((ARCHIVES / "IMAGE.BIN").read_bytes()[4096:][:226]).hexdigest()
    assert zipped_one["sha256"] == carved["sha256"] == digest
    assert "at offset 4,096 (0x1000)" in run("dump", ARCHIVES / "IMAGE.BIN").stdout
    assert dumped(run, zipped_one["file"]) == [zipped_one]


def test_every_command_takes_a_zip_as_a_folder(run, here):
    inner = zipped({"APP/HELP.OPA": CRIBHELP.read_bytes()})
    files = {"../IN.ZIP": inner, "D.OPO": DIALOGS.read_bytes(), "BAD.ODB": dbf.SIGNATURE, "R": b"r"}
    (here / "CD.ZIP").write_bytes(zipped(files))
    assert (
        run("icon", ".", "-o", "out").exit_code
        == run("decompile", "CD.ZIP", "-o", "out").exit_code
        == 0
    )
    helps = ["IN_ZIP/APP/HELP.OPL", "IN_ZIP/APP/HELP.PIC"]
    assert written(here / "out") == ["CD_ZIP/IN_ZIP/APP/HELP.png", "D.OPL", *helps]
    text = run("text", "CD.ZIP").stdout
    assert "==== CD.ZIP/IN.ZIP/APP/HELP.OPA ====" in text and "\nSettings\n" in text
    assert len(dumped(run, "-", input=inner)) == 1
    assert "name it as CD.ZIP/IN.ZIP/APP/HELP.OPA" in run("disasm", "CD.ZIP").stderr
    assert run("disasm", "CD.ZIP/help.opa").stdout == run("disasm", CRIBHELP).stdout
    assert "this is an input" in run("dump", "CD.ZIP/D.OPO", "-o", "CD.ZIP").stderr


def test_a_damaged_zip_gives_what_it_can_and_exits_1(run):
    data = zipped({"A.OPO": FLOW.read_bytes(), "B.OPA": CRIBHELP.read_bytes()})
    result = run("dump", "--json", "-", input=data[:-600])
    assert [json.loads(line)["damaged"] for line in result.stdout.splitlines()] == [False, True]
    assert result.exit_code == 1 and "directory is lost" in result.stderr


def test_sounds_data_and_resources_have_the_keys_of_every_other_kind(run):
    names = ["TONE.WVE", "SCORES.ODB", "HELP.RSC"]
    sound, data, resources, program = dumped(run, *(ARCHIVES / name for name in names), FLOW)
    assert sound.keys() == data.keys() == resources.keys() == program.keys()
    assert sound["sound"] == {"samples": 800, "rate": 8000, "encoding": "A-law", "repeats": 1}
    records = [["Ann", 121], ["Bob", 90]]
    assert data["data"] == {"fields": ["string", "int"], "labels": [], "records": records}
    assert resources["topics"] == [{"title": "Playing", "lines": ["Arrows move", "Space fires"]}]
    rows = [line.split() for line in run("dump", ARCHIVES / "SCORES.ODB").stdout.splitlines()]
    assert rows[-2:] == [["Ann", "121"], ["Bob", "90"]]
    assert "a sound, not a program" in run("decompile", ARCHIVES / "TONE.WVE").stderr


def test_a_sound_from_sox_is_whole(run):
    header = b"ALawSoundFile**\0" + bytes.fromhex("0f10 00000003 0000 0001") + bytes(6)
    (found,) = dumped(run, "-", input=header + b"abc")
    assert (found["sound"]["samples"], found["sound"]["repeats"], found["damaged"]) == (3, 1, False)


def test_data_files_that_the_machines_wrote(run):
    """The first record was erased, and the second changed, which moves it to the end."""
    (mixed,) = dumped(run, "-", input=from_pack_zip("MIXED.ODB") + b"\x1a" * 61)
    rows = [[chr(64 + n) * 100, -n, n * 100_000, n / 8] for n in range(3, 13)]
    assert mixed["data"]["records"] == [*rows, ["=1+1", -2, 200_000, 0.25]] and not mixed["damaged"]
    (book,) = dumped(run, ARCHIVES / "DATA3A.DBF")
    assert book["data"]["labels"] == ["Name", "Home", "Work", "Fax", "Address", "", "Notes"]
    assert "Address: Hi\n         St\n" in run("text", ARCHIVES / "DATA3A.DBF").stdout


def test_a_long_field_is_joined_and_a_wide_record_is_listed(run):
    body = b"\3one\5\x14 two" + b"\1x" * 40
    data = (ARCHIVES / "DATA3.DBF").read_bytes() + dbf.build_record(dbf.StoredRecord(1, body))
    assert dumped(run, "-", input=data)[0]["data"]["records"][2] == ["one two", *"x" * 40]
    assert "Record 3\n    Name: one two\n" in run("dump", "-", input=data).stdout


@pytest.mark.parametrize(
    "data",
    [HELP, HELP + b"\x1a" * 85, FLOW.read_bytes() + HELP, native(HELP)],
    ids=["alone", "padded", "after a program", "in a native program"],
)
def test_help_is_found_in_resources(run, data):
    assert run("text", "-", input=data).stdout == "Playing\n-------\nArrows move\nSpace fires\n"


def test_a_compressed_resource_file(run):
    codes = {"t": "00000", "\0": "11"}
    bits = "".join(codes[char] for char in "\0\0tt\0") + "0" * 8
    packed = int(bits[::-1], 2).to_bytes(3, "little")
    stored = b"\0\0Go\0\1Now\0"
    index = [14, 5, 17, 0x8000 | len(stored), 17 + len(stored)]
    data = b"".join(word.to_bytes(2, "little") for word in [4, 10, *index]) + packed + stored
    assert run("text", "-", input=data).stdout == "Go\n--\nNow\n"
    assert run("text", "-", "--all", input=data).stdout.splitlines()[0].split() == [
        "#1",
        "0002",
        "tt",
    ]


def test_resources_that_are_not_help_give_their_strings(run):
    data = build_resources([b"Game over\0", b"\1\2\3", b"\7\0\x1b[2JHi\0"])
    lines = run("text", "-", input=data).stdout.splitlines()
    assert [line.split(None, 2) for line in lines] == [
        ["#1", "0000", "Game over"],
        ["#3", "0003", "[2JHi"],
    ]


def test_each_bitmap_can_be_written_by_itself(run, here):
    run("icon", ARCHIVES / "FRAMES.PIC", "--separate")
    assert written(here) == ["FRAMES-1.png", "FRAMES-2.png"]
    firsts = [Image.open(name).tobytes()[:8] for name in written(here)]
    assert firsts == [b"\0" * 4 + b"\xff" * 4, b"\xff" * 4 + b"\0" * 4]


def test_the_rarer_formats_are_imported_only_when_they_are_met():
    script = f"""import sys, psioncrib.cli
for name in "dump", "text", "decompile":
    psioncrib.cli.main([name, {str(CRIBHELP)!r}], standalone_mode=False)
rare = "containers", "dbf", "rsc", "wve", "rom"
sys.exit(any(f"psioncrib.formats.{{name}}" in sys.modules for name in rare))"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.parametrize("command", ["dump", "extract"])
@pytest.mark.parametrize("data", [b"", bytes(2048) + b"the rest"], ids=["empty", "blank start"])
def test_an_archive_whose_content_is_not_known_is_a_failure(run, here, command, data):
    files = {"BAD.ZIP": data, "FLOW.ARC": FLOW.read_bytes(), "._BAD.ZIP": b"\0\5\x16\7"}
    (here / "CD.ZIP").write_bytes(zipped(files))
    result = run(command, "CD.ZIP")
    assert result.exit_code == 1 and result.stderr.count("cannot open") == 1
    assert "CD.ZIP/BAD.ZIP: a damaged, split or unknown archive" in result.stderr


@pytest.mark.parametrize(
    "words", [("convert", "A.7Z", "A.TXT"), ("run", FLOW, "--plain", "--drive", "A=A.7Z")]
)
def test_a_container_that_we_cannot_open_is_named_wherever_it_is_given(run, here, words):
    (here / "A.7Z").write_bytes(b"7z\xbc\xaf\x27\x1c")
    result = run(*words)
    assert result.exit_code == 1 and result.stderr.startswith("psioncrib: A.7Z: a 7z archive")


def test_the_summary_is_a_table_only_for_several_inputs(run, here):
    for name in ("A.ZIP", "B.ZIP"):
        (here / name).write_bytes(zipped({"F.OPO": FLOW.read_bytes()}))
    assert run("dump", ".").stderr == "psioncrib: .: 2 files: 2 done\n"
    assert "2 files in all" in run("dump", "A.ZIP", "B.ZIP").stderr
