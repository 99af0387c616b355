import contextlib
import json
import random

import pytest

from psioncrib.formats.common import FormatError
from psioncrib.formats.fon import read_font
from psioncrib.formats.rom import is_rom, read_rom
from tests.graphics.support import collection, letters, rom

FILES = [("ONE.APP", b"1" * 70000), ("TWO.FON", b"22"), ("TWO.FON", b"again")]
FAMILY = collection(
    ((0, 0), letters("Plain")), ((17, 16), letters("Heavy")), (None, letters("Odd"))
)


@pytest.mark.parametrize(
    ("banked", "size", "machine", "version"),
    [
        (False, 512 << 10, "s3", "1.91F"),
        (True, 1 << 20, "s3a", "3.22F"),
        (True, 2 << 20, "s3a", "3.22F"),
        (True, 1 << 20, "siena", "4.20F"),
        (True, 2 << 20, "s3c", "5.20F"),
        (True, 2 << 20, "s3a", "6.16F"),
    ],
)
def test_a_rom_gives_its_machine_and_its_files(banked, size, machine, version):
    data = rom(FILES, banked=banked, size=size, version=int(version.replace(".", ""), 16))
    found = read_rom(data)
    assert is_rom(data) and (found.machine, found.version) == (machine, version)
    assert [(file.name, file.data) for file in found.files[1:]] == FILES
    assert all(data.startswith(file.data, file.offset) for file in found.files)
    assert found.find("TWO.FON").data == b"22" and found.find("THREE") is None


def test_the_first_name_alone_does_not_make_a_rom():
    assert not is_rom(bytes(16) + b"SYS$CTRY.CFO" + bytes(100))
    assert not is_rom(b"SYS$CTRY.CFO" + bytes(100))


def test_a_file_that_runs_past_the_end_is_damage():
    data = bytearray(rom(FILES, banked=True))
    data[data.index(b"ONE.APP") - 2] = 0x7F
    assert read_rom(bytes(data)).damage == ("ONE.APP runs past the end of the ROM",)


def test_a_collection_is_its_first_font_with_the_others_as_members():
    font = read_font(FAMILY)
    assert [each.name for each in font.fonts] == ["Plain", "Heavy", "Odd"]
    assert [member[:2] for member in font.members] == [(17, 16), (0, 0)]
    assert font.members[0].font == read_font(letters("Heavy"))
    assert not font.warnings and not font.damage


def test_a_truncated_collection_keeps_the_fonts_before_the_cut():
    font = read_font(FAMILY[: FAMILY.index(b"Heavy")])
    assert [each.name for each in font.fonts] == ["Plain"]
    assert [fault.split(": truncated")[0] for fault in font.damage] == ["font 2", "font 3"]


def test_a_spoilt_collection_is_read_or_refused():
    chance = random.Random(1)
    for at in range(len(FAMILY)):
        for data in FAMILY[:at], FAMILY[:at] + chance.randbytes(1) + FAMILY[at + 1 :]:
            with contextlib.suppress(FormatError):
                assert all(font.sheet().width for font in read_font(data).fonts)


def test_the_four_zeros_that_end_a_rom_font_are_not_padding():
    assert not read_font(letters("ROM") + bytes(4)).warnings
    assert read_font(letters("Sent") + bytes(40)).warnings


def test_the_file_tools_open_a_collection(run, tmp_path):
    path = tmp_path / "family.fon"
    path.write_bytes(FAMILY)
    assert "Heavy, 8 high, for bold mono text" in run("dump", path).stdout
    members = json.loads(run("dump", "--json", path).stdout)["font"]["members"]
    assert members == [{"name": "Heavy", "style": 17}, {"name": "Odd", "style": 0}]
    assert run("icon", path, "--all", "-o", tmp_path / "sheets").exit_code == 0
    assert len(list((tmp_path / "sheets").iterdir())) == 3
    assert run("play", "--font", path, "--screenshot", tmp_path / "game.png").exit_code == 0
