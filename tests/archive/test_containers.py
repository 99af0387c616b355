import gzip
import pickle
import random
import struct
import zipfile
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from psioncrib.archive.containers import Unpacker
from psioncrib.archive.walking import find_members
from psioncrib.formats.containers import listing
from tests.archive.exercise import CONTAINERS, exercise_container
from tests.archive.support import ARCHIVES, files, flash_pack, from_pack_zip, unpacked, zipped
from tests.formats.support import CRIBHELP, FLOW, TINYAPP, font, native, patched, pic

TONE = (ARCHIVES / "TONE.WVE").read_bytes()


def test_shrink_and_implode():
    """Info-ZIP's unzip passes this file. Its table fills twice, and it has all four implosions."""
    data = (ARCHIVES / "OLD.ZIP").read_bytes()
    found = files(data)
    assert found["APP/CAFÉ.OPA"].read() == TINYAPP.read_bytes()
    for entry, file in zip(
        zipfile.ZipFile(ARCHIVES / "OLD.ZIP").infolist(), found.values(), strict=True
    ):
        assert (zipfile.crc32(file.read()), file.damage) == (entry.CRC, "")
    assert len(found) == 6 and len(found["SHRUNK.TXT"].read()) > 50_000


@pytest.mark.parametrize("stub", [b"", b"MZ" + bytes(999)], ids=["plain", "self-extracting"])
def test_nested_zips(stub):
    found = files(stub + zipped({"a/": b"", "a/ü.zip": zipped({"b": b"one"}), "c": b""}))
    assert list(found) == ["a/ü.zip", "a/ü.zip/b", "c"]
    inner = found["a/ü.zip/b"]
    assert (inner.output_path.as_posix(), inner.read()) == ("a/ü_zip/b", b"one")
    assert inner.entry.modified == datetime(1994, 6, 1, 10)


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("../../x", "x"),
        ("/etc/x", "etc/x"),
        ("C:\\..\\x", "C_/x"),
        (".ssh/keys.", "_ssh/keys_"),
        ("con.txt", "_con.txt"),
        ("a\x1b[2J\u202e", "a_[2J_"),
        ("..", "UNNAMED"),
        ("x" * 300 + ".OPA", "x" * 56 + ".OPA"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_names_are_made_safe(name, place):
    assert [file.output_path.as_posix() for file in files(zipped({name: b"1"})).values()] == [place]


def test_a_zip_that_breaks_off_gives_what_it_has():
    noise = random.Random(1).randbytes(3000)
    contents, first, second = unpacked(zipped({"a": b"one", "b": noise})[:2000])
    assert "directory is lost" in contents.damage and (first.read(), first.damage) == (b"one", "")
    assert (
        noise.startswith(second.read())
        and len(second.read()) > 1800
        and "only its" in second.damage
    )


@pytest.mark.parametrize(
    ("at", "value", "damage"),
    [(6, 1, "password"), (8, 12, "do not read (bzip2)"), (31, 7, "CRC"), (0, 0x4B50, "")],
)
def test_a_member_that_cannot_be_read_says_why(at, value, damage):
    data = patched(zipped({"a": b"one", "b": b"two"}, zipfile.ZIP_STORED), at, "H", value)
    found = files(data)
    assert damage in found["a"].damage and bool(damage) == bool(found["a"].damage)
    assert found["b"].read() == b"two"


def test_bombs_are_refused(monkeypatch):
    monkeypatch.setattr(listing, "_BASE_SIZE", 4 << 20)
    layer = zipped({"a": bytes(1 << 20)})
    for _ in range(2):
        layer = zipped(dict.fromkeys("abcdefgh", layer))
    for bomb in (zipped({"a": bytes(5 << 20)}), layer, gzip.compress(bytes(5 << 20))):
        (refused,) = unpacked(bomb)
        assert "unpacks to more than 4 MB" in refused.refusal
    deep = b"a"
    for _ in range(9):
        deep = zipped({"a": deep})
    assert "nest" in unpacked(deep)[0].refusal


def test_blank_packs_are_no_bomb_and_nor_is_a_size_that_the_data_cannot_reach():
    assert len(files(zipped(dict.fromkeys("abcde", bytes(8 << 20))))) == 5
    data = zipped({"a": bytes(9)})
    (file,) = files(patched(data, data.index(b"PK\1\2") + 24, "I", 1 << 30)).values()
    assert file.read() == bytes(9) and "only its first 9 bytes" in file.damage


def test_a_member_never_unpacks_to_more_than_it_says():
    data = zipped({"a": bytes(1 << 20)})
    (file,) = files(patched(data, data.index(b"PK\1\2") + 24, "I", 10)).values()
    assert (file.read(), file.damage) == (bytes(10), "fails the zip's CRC check")


def test_the_limits_on_members_and_on_one_command(monkeypatch):
    unpacker, data = Unpacker(print), zipped(dict.fromkeys("abc", bytes(100)))
    unpacker._room = 500
    assert not unpacked(data, unpacker)[0].refusal
    assert "one command unpacks at most" in unpacked(data, unpacker)[0].refusal
    monkeypatch.setattr(listing, "_BASE_FILES", 2)
    assert "more files inside than" in unpacked(data)[0].refusal


def test_a_ram_pack_that_the_machine_wrote():
    """The two data files grew by turns, so their clusters are mixed."""
    pack = from_pack_zip("PACK.BIN")
    found = files(pack)
    assert {path: file.read() for path, file in found.items()} == {
        "OPD/MIXED.ODB": from_pack_zip("MIXED.ODB"),
        "OPD/OTHER.ODB": from_pack_zip("OTHER.ODB"),
        "APP/DEEP/CAFÉ.TXT": b"Hello\r\n",
        "NEW.TXT": b"012ab56789\r\n",
        "EMPTY": b"",
    }
    assert all(pack.startswith(f.read()[:99], f.offset) for f in found.values() if f.read())
    looped = patched(pack, 0x207, "B", 0x5F)  # The fifth cluster now leads to itself.
    assert "only its first 512 bytes" in files(looped)["OPD/MIXED.ODB"].damage


def test_a_flash_pack():
    found = {path: file.read() for path, file in files(flash_pack()).items()}
    assert found == {"OPD/A.TXT": b"one two", "OPD/B.TXT": b"new"}


PARTS = [font(), CRIBHELP.read_bytes(), pic((9, 9, 1), (8, 8, 2)), TONE, native(pic((8, 8, 1)))]
DECOYS = b"OPLObjectFile**\0LOC::\0ImageFileType**\0LDDFileType****\0PIC\xdc00\1\0" + bytes(12)


@pytest.mark.parametrize("first", range(len(PARTS)))
def test_an_image_gives_each_file_whatever_it_starts_with(first):
    parts, image, expected = [*PARTS[first:], *PARTS[:first]], b"", []
    for part in parts:
        expected.append((len(image), part))
        image += part + DECOYS + b"FON\xe300\xff"
    found = files(image.ljust(32 << 10, b"\xff"))
    assert [(file.offset, file.read()) for file in found.values()] == expected
    assert sorted(path[-3:] for path in found) == ["FON", "IMG", "OPA", "PIC", "WVE"]


def test_a_dump_of_an_odd_size_is_not_taken_for_the_native_program_at_its_start():
    assert len(files((native() + TONE).ljust(300_001, b"\xff"))) == 2


def test_a_program_with_files_of_its_own_is_no_image():
    for data in (
        CRIBHELP.read_bytes(),
        FLOW.read_bytes() + font() + TONE,
        DECOYS[16:],
        b"\xeb" * 99,
    ):
        assert [each.container_kind for each in unpacked(data)] == [""]


def test_a_rom_gives_its_names_and_what_it_does_not_list():
    entries = [(4, 9, b"SYS$CTRY.CFO"), (8, len(font()), b"A.FON")]
    rom = struct.pack("<H6xH", 50, 0x191F)
    rom += b"".join(struct.pack("<HI14s", *entry) for entry in entries)
    # A small chip shows twice in a dump.
    rom = (rom.ljust(128, b"\xff") + font()).ljust(256, b"\xff") + font() + TONE
    found = files(rom.ljust(512 << 10, b"\xff"))
    offsets = {"SYS$CTRY.CFO": 64, "A.FON": 128, "00014C.WVE": 0x14C}
    assert {path: file.offset for path, file in found.items()} == offsets
    warnings = []
    assert len(unpacked(rom, warn=warnings.append)) == 4 and "not a whole ROM image" in warnings[0]


@settings(max_examples=300)
@given(
    st.sampled_from(CONTAINERS),
    st.dictionaries(st.integers(0, 3000), st.integers(0, 255), max_size=4),
    st.integers(0, 12_000),
)
def test_changed_and_truncated_containers(sample, changes, length):
    data = bytearray(sample)
    for place, byte in changes.items():
        data[place % len(data)] = byte
    exercise_container(bytes(data[: len(data) - length % len(data)]))


@pytest.mark.parametrize("clusters", [4084, 4085], ids=["largest FAT12", "smallest FAT16"])
def test_the_number_of_clusters_decides_the_width_of_the_table(clusters):
    """The file is in clusters 2, 300 and 3, in that order."""
    bits = 12 if clusters == 4084 else 16
    table = 300 << 2 * bits | (2**bits - 1) << 3 * bits | 3 << 300 * bits
    boot = b"\xeb" + bytes(10) + struct.pack("<HBHBHHBH", 512, 1, 1, 1, 16, 18 + clusters, 0xF8, 16)
    entry = b"A       TXT" + bytes(15) + struct.pack("<HI", 2, 1030)
    area = (b"a" * 512 + b"c" * 512).ljust(298 * 512, b"-") + b"b" * 512
    disk = boot.ljust(512) + table.to_bytes(16 * 512, "little") + entry.ljust(512, b"\0") + area
    (file,) = files(disk).values()
    assert (file.read(), file.damage) == (b"a" * 512 + b"b" * 512 + b"c" * 6, "")


def test_a_member_pickles_without_its_content(tmp_path):
    noise = random.Random(1).randbytes(50_000)
    (tmp_path / "a.zip").write_bytes(zipped({"b.zip": zipped({"c": noise})}))
    (member,) = find_members([str(tmp_path / "a.zip")], print).inputs
    sent = pickle.dumps(member)
    files(zipped({"x.zip": zipped({"y": b"another container is now the open one"})}))
    assert len(sent) < 3000 and pickle.loads(sent).read() == noise


def test_dos_times_count_in_two_seconds():
    time = listing.dos_time(14 << 9 | 6 << 5 | 1, 23 << 11 | 59 << 5 | 29)
    assert time == datetime(1994, 6, 1, 23, 59, 58)


def test_a_fat_name_that_starts_with_the_mark_of_deletion_is_stored_with_a_5():
    assert "ÕEW.TXT" in files(from_pack_zip("PACK.BIN").replace(b"NEW     TXT", b"\5EW     TXT"))


def test_a_flash_file_that_was_never_closed_is_damaged():
    pack = flash_pack()
    size_at = pack.index(b"A       TXT") + 26
    assert "only its first 0" in files(patched(pack, size_at, "H", 0xFFFF))["OPD/A.TXT"].damage


def test_what_is_inside_a_hidden_folder_is_private_at_any_depth():
    found = files(zipped({".a/b.zip": zipped({"c": b"1"}), "d": b"2"}))
    assert [file.private for file in found.values()] == [True, True, False]
