import json
import re
import shutil

import pytest
from PIL import Image

from psioncrib.cli import batch
from psioncrib.cli.workers import in_workers
from tests.cli.support import written
from tests.formats.support import (
    CRIBHELP,
    DIALOGS,
    FLOW,
    PROCS,
    RETURN,
    SAMPLES,
    TINYAPP,
    application,
    font,
    native,
    patched,
    pic,
    program,
    second_header,
    string,
)

COMMANDS = ["dump", "text", "icon", "disasm", "decompile"]
HOSTILE = "[red]x[/]\x1b[2J:smile:"


def test_dump_is_plain_fits_80_columns_and_finds_the_packaged_copy(run):
    result = run("dump", "CRIBHELP.OPA")
    assert "\n  Source      " in result.stdout
    assert "packaged copy" in result.stderr
    assert "\x1b" not in result.stdout and max(map(len, result.stdout.splitlines())) <= 80
    (found,) = map(json.loads, run("dump", "--json", CRIBHELP).stdout.splitlines())
    lines = [line for dialog in found["dialogs"] for line in dialog["lines"]]
    for output in (result.stdout, run("text", CRIBHELP).stdout):
        assert len(lines) == 57 and set(lines) <= {line.strip() for line in output.splitlines()}
    assert (found["translator_version"], found["app"]["name"]) == (0x111F, "cribhelp")
    assert found["dialogs"][0]["procedure"] == found["procedures"][0]["name"] == "CRIBHELP"
    assert (found["source_name"], found["warnings"]) == ("LOC::A:\\CRIB\\CRIBHELP.OPL", [])
    assert found["bitmaps"] == [{"width": 48, "height": 48, "crc_ok": True}] * 2


def test_text(run):
    assert "\n## Settings\n" in run("text", "--markdown", DIALOGS).stdout
    assert run("text", "--all", PROCS).stdout.splitlines()[0].split() == ["MAIN", "0021", "x"]
    assert "no dialogs" in run("text", FLOW).stderr


def test_the_icon_has_the_shades_that_deark_gives_it(run):
    assert run("icon", CRIBHELP).exit_code == 0
    with Image.open("CRIBHELP.png") as ours, Image.open(SAMPLES / "CRIBHELP-icon.png") as deark:
        expected = deark.convert("L").point(lambda level: 0 if level == 1 else level)
        assert (ours.size, ours.tobytes()) == ((48, 48), expected.tobytes())
    run("icon", CRIBHELP, "--scale", 3, "--lcd", "-o", "big.png")
    with Image.open("big.png") as big:
        assert (big.size, big.convert("RGB").getpixel((0, 0))) == ((144, 144), (170, 186, 153))


def test_every_file_of_the_family_is_known_by_content(run, here):
    icons = pic((24, 24, 1), (48, 48, 2), (48, 48, 3), (100, 7, 4))
    family = {
        "a": icons,
        "b": native(icons),
        "c": application(icons),
        "d": font(),
        "e": font(fast=True),
    }
    for name, data in family.items():
        (here / f"{name}.txt").write_bytes(data)
    kinds = [json.loads(line)["kind"] for line in run("dump", "--json", ".").stdout.splitlines()]
    assert kinds == ["picture", "native program", "OPL application", "font", "font"]
    assert run("dump", ".").stdout.count("24x24, 48x48 with grey, 100x7") == 3
    run("icon", ".", "-o", "best")
    run("icon", "b.txt", "--all", "-o", "all")
    assert written(here / "best") == ["a.png", "b.png", "c.png", "d.png", "e.png"]
    assert [Image.open(path).width for path in sorted((here / "all").iterdir())] == [24, 48, 100]
    assert Image.open("best/c.png").size == (48, 48)


def test_disasm_names_variables_procedures_and_targets(run):
    listing = run("disasm", PROCS, "add").stdout
    assert listing.startswith("PROC ADD%:(p1%,p2%)") and "PROC MAIN" not in listing
    assert re.search(r"0003  1C .. 00 +xrefel.int +pegs%\(\)", listing)
    listing = run("disasm", FLOW).stdout
    labels = set(re.findall(r"(?m)^(L....):", listing))
    assert len(labels) > 5 and labels == set(re.findall(r"(?<!\n)L[0-9A-F]{4}\b", listing))
    assert "it has main, add%" in run("disasm", PROCS, "absent").stderr


def test_disasm_shows_junk_as_data(run):
    result = run("disasm", "-", input=program(b"\xbf\x06\x00\xfe\x2b\xff" + RETURN))
    assert re.search(r"0003  FE 2B FF +data", result.stdout) and not result.stderr


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (b"OPLObjectFile**\0\1", "truncated"),
        (b"PK\3\4", "zip archive"),
        (b"PROC main:\r\nENDP", "OPL source"),
    ],
    ids=["missing", "empty", "truncated", "zip", "source"],
)
def test_bad_input_gets_one_line(run, here, command, data, cause):
    if data is not None:
        (here / "BAD.OPO").write_bytes(data)
    result = run(command, "BAD.OPO")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "BAD.OPO" in result.stderr and cause in result.stderr


@pytest.mark.parametrize("command", ["dump", "text", "disasm", "decompile"])
def test_a_truncated_file_gives_what_it_can_and_exits_1(run, command):
    result = run(command, "-", input=CRIBHELP.read_bytes()[:2000])
    assert result.exit_code == 1 and "truncated at byte 2,000" in result.stderr
    assert "The idea is to score 121 points" in result.stdout


@pytest.mark.parametrize("words", ["dump", "text", "text --all", "disasm", "decompile"])
def test_text_from_a_file_stays_text(run, monkeypatch, words):
    monkeypatch.setenv("FORCE_COLOR", "1")
    data = program(string(HOSTILE) + b"\xec\x01" + RETURN, name="\x1b[2J")
    result = run(*words.split(), "-", input=data)
    assert "\x1b[2J" not in result.output
    assert "[red]x[/]" in result.stdout and ":smile:" in result.stdout


def test_a_folder_is_mirrored_and_a_bad_file_stops_nothing(run, here):
    for name, source in {"a/X.OPO": FLOW, "a/x.opa": TINYAPP, "a/b/Y.APP": CRIBHELP}.items():
        (here / "cd" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, here / "cd" / name)
    (here / "cd/a/BAD.OPO").write_bytes(b"junk")
    (here / "cd/a/X.OPL").write_text("PROC mine:\nENDP")
    result = run("decompile", "cd", "-o", "out", "--verify")
    assert result.exit_code == 1 and "cd: 5 files: 3 done; 1 failed; 1 skipped" in result.stderr
    expected = ["a/X.OPL", "a/b/Y.OPL", "a/b/Y.PIC", "a/x-2.OPL", "a/x.PIC"]
    assert written(here / "out") == expected
    assert re.search(r"3 +done", run("decompile", "cd", "-o", "out").stderr)
    assert written(here / "out") == expected
    run("decompile", "cd", "-o", "cd", "--force")
    assert (here / "cd/a/X.OPL").read_text() == "PROC mine:\nENDP"
    run("dump", "cd/a/b", "-o", "reports", "--json")
    assert written(here / "reports") == ["Y.APP.json", "Y.PIC.json"]


def test_programs_in_the_output_folder_are_not_passed_over(run, here):
    (here / "src/sub").mkdir(parents=True)
    shutil.copy(FLOW, "src/A.OPO")
    shutil.copy(TINYAPP, "src/sub/B.OPA")
    for _ in range(2):
        assert run("decompile", "src", "-o", "src/sub").exit_code == 0
        assert written(here / "src/sub") == ["A.OPL", "B.OPA", "sub/B.OPL", "sub/B.PIC"]


def test_workers_give_the_same_as_one_process(run, monkeypatch):
    folder, pools = SAMPLES / "opl/s3", []
    alone = run("decompile", folder).stdout
    assert alone.count("REM Decompiled from") == len(written(folder)) > 10
    monkeypatch.setattr(batch, "PARALLEL_FROM", 0)
    monkeypatch.setattr(batch, "cores", lambda: 2)
    monkeypatch.setattr(batch, "in_workers", lambda *a, **k: pools.append(a) or in_workers(*a, **k))
    assert run("decompile", folder).stdout == alone
    assert len(pools) == 1


def test_no_name_in_a_file_chooses_where_we_write(run, here):
    (here / "A.OPA").write_bytes(application(pic((24, 24, 1)), name="../../x.ODB"))
    run("decompile", "A.OPA", "-o", "out/")
    assert written(here.parent) == ["here/A.OPA", "here/out/A.OPL", "here/out/A.PIC"]


def test_source_is_written_for_the_machine_and_shown_in_unicode(run, here):
    strings = SAMPLES / "opl/s3/STRINGS.OPO"
    assert "£5 für das Café ½" in run("decompile", strings).stdout
    run("decompile", strings, "-o", "S.OPL")
    data = (here / "S.OPL").read_bytes()
    assert b"\x9c5 f\x81r" in data and data.count(b"\n") == data.count(b"\r\n")


def test_verify_reports_by_procedure(run):
    result = run("decompile", "--verify", "-", input=program(RETURN, b"\x28\x01\x00\xb5" + RETURN))
    assert result.exit_code == 1
    assert "P1: identical" in result.stderr and "P2: differs in max stack, code" in result.stderr


def test_verify_compares_the_whole_file(run):
    data = FLOW.read_bytes()
    result = run("decompile", "--verify", "-", input=patched(data, second_header(data) + 6, "H", 7))
    assert result.exit_code == 0 and "REM @versions 0001 111F 0007" in result.stdout
    result = run("decompile", "--verify", "-", input=patched(data, second_header(data), "H", 7))
    assert result.exit_code == 0 and "but not the lengths" in result.stderr


@pytest.mark.parametrize("tail", [bytes(range(256)), bytes(9), b"\x1a"], ids=["data", "0", "1A"])
def test_what_is_appended_to_a_program_survives(run, here, tail):
    data = run("translate", "-", "-o", "-", input="APP a\nENDA\n\nPROC a:\nENDP").stdout_bytes
    (here / "A.OPA").write_bytes(data + tail)
    assert json.loads(run("dump", "--json", "A.OPA").stdout)["appended"] == len(tail)
    result = run("decompile", "A.OPA", "--verify")
    assert result.exit_code == 0 and "verify: the whole file" in result.stderr
    again = run("translate", "-", "-o", "-", input=result.stdout).stdout_bytes
    # The stated length leaves them out, which is how a program finds them.
    assert again[int.from_bytes(again[second_header(again) :][:4], "little") :] == tail
