"""CD images, tars, installers, odd zips, and containers that we cannot open."""

import bz2
import gc
import gzip
import json
import lzma
import random
import tracemalloc
import zipfile
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from psioncrib.archive import containers
from psioncrib.archive.packages import Packages
from psioncrib.archive.walking import find_members
from tests.archive.exercise import CD_IMAGES, exercise_container
from tests.archive.support import ARCHIVES, files, from_discs_zip, unpacked, zipped
from tests.formats.support import FLOW, SAMPLES

NESTED = (ARCHIVES / "NESTED.ZIP").read_bytes()
TREE = {
    "EMPTY.DAT": b"",
    "GAMES/NESTED.ZIP": NESTED,
    "HARD": b"r\n",
    "README": b"r\n",
    "Long folder/Café notes.text": b"hello\n",
    "Long folder/a/b/c/d/e/f/g/h/deep.txt": b"deep\n",
}
DEMO = "GAMES/NESTED.ZIP/GAMES/ONE.ZIP/APP/DEMO.OPA"


def contents(data):
    return {path: file.read() for path, file in files(data).items() if file.root == "X"}


@pytest.mark.parametrize(
    "name", ["JOLIET.ISO", "ROCK.ISO", "XORRISO.ISO", "GNU.TAR", "PAX.TAR", "V7.TAR"]
)
def test_the_tree_comes_back_with_its_long_names(name):
    data = from_discs_zip(name)
    assert contents(data) == TREE and DEMO in files(data)
    assert not any(each.damage for each in unpacked(data))


def test_a_plain_cd_has_no_version_numbers_in_its_names():
    found = files(from_discs_zip("PLAIN.ISO"))
    assert found["LONG_FOL/A/B/C/D/E/F/G/H/DEEP.TXT"].read() == b"deep\n"
    assert found["README"].entry.modified == datetime(1994, 6, 1, 10)


@pytest.mark.parametrize("name", ["ROCK.ISO", "GNU.TAR"])
def test_a_link_is_left_out_aloud(name):
    warnings = []
    unpacked(from_discs_zip(name), warn=warnings.append)
    assert warnings == ["X: warning: left out 1 link"]


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_a_compressed_tar_is_a_folder_and_any_other_compressed_file_is_one_file(module):
    assert contents(module.compress(from_discs_zip("GNU.TAR"))) == TREE
    found = files(zipped({"A.OPO.z": module.compress(FLOW.read_bytes())}))
    assert found["A.OPO.z/A.OPO"].read() == FLOW.read_bytes()
    assert "cut short" in unpacked(module.compress(NESTED)[:-9])[0].damage


@pytest.mark.parametrize("name", ["JOLIET.ISO", "GNU.TAR"])
def test_a_file_that_is_cut_off_says_so(name):
    data = from_discs_zip(name)
    file = files(data[: data.index(b"hello\n") + 3])["Long folder/Café notes.text"]
    assert file.read() == b"hel" and "only its first 3 bytes" in file.damage


def test_a_tar_with_a_broken_header_does_not_just_end():
    data = from_discs_zip("GNU.TAR").replace(b"./HARD", b"./HARM", 1)
    assert "breaks off after 2 files" in unpacked(data)[0].damage


@settings(max_examples=60)
@given(
    st.sampled_from(CD_IMAGES),
    st.dictionaries(st.tuples(st.integers(16, 50), st.integers(0, 400)), st.integers(0, 255)),
)
def test_changed_cd_images(sample, changes):
    data = bytearray(sample)
    for (block, offset), byte in changes.items():
        data[(block * 2048 + offset) % len(data)] = byte
    exercise_container(bytes(data))


def test_an_installer_gives_each_file_its_path_and_its_program_all_of_them():
    """OpoLua's makesis wrote this, in French and English, with another installer inside."""
    found = files((ARCHIVES / "GAME.SIS").read_bytes())
    assert {path: file.installed_path for path, file in found.items()} == {
        "NOTICE.TXT": "",
        "APP/GAME.OPA": "M:\\APP\\GAME.OPA",
        "GAME/WORDS.ODB": "A:\\GAME\\WORDS.ODB",
        "LANGUAGE2/GAME/WORDS.ODB": "",
        "EXTRA.SIS": "",
        "EXTRA.SIS/OPO/EXTRA.OPO": "M:\\OPO\\EXTRA.OPO",
    }
    assert found["GAME/WORDS.ODB"].read().endswith(b"hello")
    package = Packages(found.values()).package_of(found["APP/GAME.OPA"])
    assert sorted(map("/".join, package.files)) == [
        "APP/GAME.OPA",
        "GAME/WORDS.ODB",
        "OPO/EXTRA.OPO",
    ]


def test_a_flash_pack_with_32_bit_pointers():
    assert contents(from_discs_zip("FEFS32.BIN")) == {"README.TXT": b"hello\r\n"}


@pytest.mark.parametrize(
    ("name", "path", "size"),
    [
        ("prefixed", "SKUNK.OPL", 6208),
        ("unicode_path", "ИГРА.OPO", 257),
        ("stored_cut", "A.OPO", 257),
        ("zip64_cut", "A.OPO", 257),
    ],
)
def test_odd_zips(name, path, size):
    found = files((ARCHIVES / f"{name}.zip").read_bytes())
    assert [(key, len(file.read()), file.damage) for key, file in found.items()] == [
        (path, size, "")
    ]


def test_one_package_is_read_without_loading_its_container(tmp_path):
    noise = random.Random(1).randbytes(1 << 20)
    with zipfile.ZipFile(tmp_path / "CD", "w") as archive:
        for number in range(12):
            archive.writestr(f"{number}.ZIP", zipped({"A": noise}, zipfile.ZIP_STORED))
        archive.writestr("ONE.ZIP", NESTED)
    find_members([str(ARCHIVES / "NESTED.ZIP")], print)  # The imports are not to be counted.
    tracemalloc.start()
    (member,) = find_members([str(tmp_path / "CD/ONE.ZIP")], print).inputs
    size, peak = len(member.read()), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert size == 226 and peak < 2 << 20


def test_a_large_compressed_container_waits_on_disk_only_while_it_is_needed(monkeypatch):
    monkeypatch.setattr(containers, "MAX_IMAGE_SIZE", 1000)
    found = files(zipped({"CD.ISO": from_discs_zip("JOLIET.ISO"), "OTHER": bytes(2000)}))
    path = found["CD.ISO"].temporary_copy.path
    assert len(found[f"CD.ISO/{DEMO}"].read()) == 226 and found["OTHER"].temporary_copy is None
    del found
    gc.collect()
    assert not path.exists()


UNOPENED = {
    "a 7z archive": b"7z\xbc\xaf\x27\x1c",
    "an LZH archive": b"\x20\x01-lh5-",
    "an ARJ archive": b"\x60\xea\x28\0\x1e",
    "a RAR archive": b"Rar!\x1a\7\0",
    "a raw CD track": b"\0" + b"\xff" * 10 + b"\0\0\2\0\1",
}


@pytest.mark.parametrize("kind", UNOPENED)
def test_a_container_that_we_cannot_open_is_named_by_every_command(run, tmp_path, kind):
    data = UNOPENED[kind] + FLOW.read_bytes()
    (tmp_path / "X").write_bytes(data)
    (tmp_path / "CD").write_bytes(zipped({"X": data}))
    for name in ("X", "CD"):
        for command in (["dump"], ["run", "--plain"], ["extract", "-o", tmp_path / f"{name}-site"]):
            result = run(*command, tmp_path / name)
            assert result.exit_code == 1 and f"X: {kind}, which" in result.stderr
    assert (tmp_path / "CD-site/X").read_bytes() == data


@pytest.mark.parametrize(
    ("content", "status"),
    [
        ({"README": b"Hello"}, 0),
        ({}, 1),
        ({"A.OPO": b"Hello"}, 1),
        ({"A.OPO": FLOW.read_bytes()[:-40]}, 1),
        ({"A.ZIP": b"PK\3\4"}, 1),
        ({"A.BIN": (ARCHIVES / "IMAGE.BIN").read_bytes()}, 0),
        ({"A.WRD": (SAMPLES / "documents/LOCKED.WRD").read_bytes()}, 1),
    ],
)
def test_dump_and_extract_agree_on_what_is_a_failure(run, tmp_path, content, status):
    (tmp_path / "CD").write_bytes(zipped(content))
    assert run("dump", tmp_path / "CD").exit_code == status
    assert run("extract", tmp_path / "CD", "-o", tmp_path / "out", "--no-run").exit_code == status


def test_a_carved_image_says_what_it_lacks_and_one_input_has_a_summary_of_one_line(run):
    warning, summary = run("dump", ARCHIVES / "IMAGE.BIN").stderr.splitlines()
    assert "other files were not recovered" in warning
    assert summary.endswith("IMAGE.BIN: 1 file: 1 done")
    assert len(run("decompile", "--verify", FLOW).stderr.splitlines()) == 1


def test_a_path_leads_through_a_cd(run, tmp_path):
    (tmp_path / "cd.iso").write_bytes(from_discs_zip("ROCK.ISO"))
    assert json.loads(run("dump", "--json", tmp_path / "cd.iso/games").stdout)["size"] == 226
