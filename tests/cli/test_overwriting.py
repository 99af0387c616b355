"""What a command may replace, and what it may not."""

import shutil
from dataclasses import replace

import pytest
from PIL import Image

from psioncrib import translate
from psioncrib.formats.objectfile import build_object_file, read_object_file
from tests.cli.support import written
from tests.formats.support import CRIBHELP, FLOW, SAMPLES, TINYAPP, read

SOURCE = "PROC a:\nENDP"
BUILD = translate(SOURCE, source_name="X.OPL")


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
@pytest.mark.parametrize("command", ["dump", "icon", "decompile", "translate"])
def test_an_input_is_never_overwritten(run, here, command, link):
    data = SOURCE.encode() if command == "translate" else TINYAPP.read_bytes()
    (here / "in").write_bytes(data)
    getattr(here / "link", link)("in")
    result = run(command, "in", "-o", "link")
    assert result.exit_code == 1 and "link: this is an input" in result.stderr
    assert (here / "in").read_bytes() == data


@pytest.mark.parametrize(
    ("icon", "words"),
    [
        ("I.PIC", "translate -o I.PIC"),
        ("X.OPA", "translate"),
        ("I.PIC", "run --keys a --screenshot I.PIC"),
    ],
)
def test_nor_is_an_icon(run, here, icon, words):
    data = (SAMPLES / "opl/TINY.PIC").read_bytes()
    (here / icon).write_bytes(data)
    (here / "X.OPL").write_text(f'APP x\nICON "{icon}"\nENDA\n{SOURCE}')
    assert f"{icon}: this is an input" in run(*words.split(), "X.OPL").stderr
    assert (here / icon).read_bytes() == data


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FLOW.read_bytes(), "made from another source"),
        (b"\x37\0\0\x10\x73\0\0\x10" + bytes(99), "not a program that could"),
        (b"", "not a program that could"),
        (BUILD[:18], "not a program that could"),
        (BUILD[:-9], "truncated"),
        (BUILD + b"scores", "6 bytes appended"),
        (build_object_file(replace(read_object_file(BUILD), zero_after_name=False)), "translator"),
    ],
    ids=["another", "Series 5", "empty", "stub", "truncated", "with data", "from a PC"],
)
def test_translate_replaces_only_its_own_build_unless_told(run, here, data, cause):
    (here / "X.OPL").write_text(SOURCE)
    (here / "X.OPO").write_bytes(data)
    for flags in ([], ["-o", "."]):
        result = run("translate", "X.OPL", *flags)
        assert result.exit_code == 1 and cause in result.stderr
        assert (here / "X.OPO").read_bytes() == data
    run("translate", "X.OPL", "-o", "X.OPO", "--force")
    assert (here / "X.OPO").read_bytes() == BUILD
    (here / "X.OPL").write_text("PROC b:\nENDP")
    run("translate", "X.OPL")
    assert read(here / "X.OPO").procedures[0].name == "B"


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("icon", ["X.png"]),
        ("icon --lcd", ["X.png"]),
    ],
)
def test_force_replaces_only_what_an_earlier_run_wrote(run, here, words, names):
    out = here / "out"
    out.mkdir()
    for name in names:
        (out / name).write_text(SOURCE)
    Image.new("RGB", (24, 24), "white").save(out / "X.png")
    mine = {name: (out / name).read_bytes() for name in written(out)}
    results = []
    for program in (TINYAPP, CRIBHELP):
        shutil.copy(program, "X.OPA")
        assert run(*words.split(), "X.OPA", "-o", "out", "--force").exit_code == 0
        assert {name: (out / name).read_bytes() for name in mine} == mine
        results.append({name: (out / name).read_bytes() for name in {*written(out)} - {*mine}})
    first, second = results
    assert len(first) == len(names) and first.keys() == second.keys()
    assert all(first[name] != second[name] for name in first)


@pytest.mark.parametrize("beside_the_original", [False, True])
def test_an_edit_replaces_our_exact_rebuild_but_not_the_original(run, here, beside_the_original):
    run("decompile", FLOW, "-o", "X.OPL")
    if beside_the_original:
        (here / "X.OPO").write_bytes(FLOW.read_bytes())
    for _ in range(2):
        assert run("translate", "X.OPL").exit_code == 0
    (here / "X.OPL").write_bytes((here / "X.OPL").read_bytes().replace(b"ENDP", b"CLS\r\nENDP", 1))
    assert run("translate", "X.OPL").exit_code == beside_the_original
    assert ((here / "X.OPO").read_bytes() == FLOW.read_bytes()) == beside_the_original


@pytest.mark.parametrize("command", ["decompile", "dump", "translate", "icon"])
def test_a_typed_file_is_replaced_only_if_it_is_named_and_forced(run, here, command):
    (here / "IN").write_bytes(SOURCE.encode() if command == "translate" else TINYAPP.read_bytes())
    (here / "MINE").write_text("PROC mine:\nENDP")
    result = run(command, "IN", "-o", "MINE")
    assert result.exit_code == 1 and "add --force" in result.stderr
    assert written(here) == ["IN", "MINE"] and (here / "MINE").read_text() == "PROC mine:\nENDP"
    assert run(command, "IN", "-o", "MINE", "--force").exit_code == 0
    assert b"mine" not in (here / "MINE").read_bytes()
    assert run(command, "IN", "-o", "MINE").exit_code == 0  # The content is the same.


@pytest.mark.parametrize(("command", "name"), [("decompile", "FLOW.OPL"), ("dump", "FLOW.OPO.txt")])
def test_force_on_a_folder_keeps_text_that_has_been_edited(run, here, command, name):
    run(command, FLOW, "-o", "out/")
    edited = (here / "out" / name).read_bytes() + b"REM my note"
    (here / "out" / name).write_bytes(edited)
    assert run(command, FLOW, "-o", "out/", "--force").exit_code == 0
    assert (here / "out" / name).read_bytes() == edited and len(written(here / "out")) == 2


@pytest.mark.parametrize(
    "words",
    [
        "run CRIBHELP.OPA --keys a --screenshot",
        "play --keys a --screenshot",
        "icon CRIBHELP.OPA -o",
    ],
)
def test_a_png_is_never_written_under_another_formats_name(run, here, words):
    result = run(*words.split(), "x.gif")
    assert result.exit_code == 1 and "ends in .png" in result.stderr and not written(here)


def test_a_screenshot_does_not_replace_a_typed_file(run, here):
    (here / "NOTES").write_text("mine")
    assert run("run", CRIBHELP, "--keys", "a", "--screenshot", "NOTES").exit_code == 1
    assert (here / "NOTES").read_text() == "mine"
