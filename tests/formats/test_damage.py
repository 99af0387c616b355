"""Object files as archives hold them."""

import struct
from dataclasses import replace

import pytest

from psioncrib.formats import proctable
from psioncrib.formats.common import MAX_FILE_SIZE, FormatError
from psioncrib.formats.objectfile import build_object_file, read_object_file
from tests.formats.support import (
    CRIBHELP,
    PROCS,
    RETURN,
    SAMPLES,
    TINYAPP,
    application,
    icon_of,
    module,
    patched,
    program,
    read,
    second_header,
    short_name,
    table_offset,
)

BOTH = [PROCS, SAMPLES / "opl/s3/PROCS.OPO"]


def whole_but_for(data, path):
    """The one warning that `data` gets, having lost nothing of the file at `path`."""
    found = read_object_file(data)
    assert found == read(path)
    assert found.damage == ()
    (warning,) = found.warnings
    return warning


@pytest.mark.parametrize(
    ("tail", "words"),
    [
        (b"\x1a" * 58, "58 bytes of padding"),
        (bytes(442), "442 bytes of padding"),
        (b"\x1a" + bytes(9), "10 bytes of padding"),
        (b"left in the sector", "18 bytes of unknown data"),
    ],
    ids=["xmodem", "zeros", "both", "junk"],
)
def test_padding(tail, words):
    assert words in whole_but_for(CRIBHELP.read_bytes() + tail, CRIBHELP)


@pytest.mark.parametrize("size", [0, 100, 4677, 4680, 0xFFFFFFFF])
def test_wrong_file_length(size):
    data = CRIBHELP.read_bytes()
    warning = whole_but_for(patched(data, second_header(data), "I", size), CRIBHELP)
    assert warning == f"the file has 4,678 bytes, but says {size:,}"


def test_a_file_length_one_too_long_is_no_truncation():
    data = CRIBHELP.read_bytes()
    assert "says 4,679" in whole_but_for(patched(data, second_header(data), "I", 4679), CRIBHELP)


@pytest.mark.parametrize("offset", [0, 30, 0xFFFF])
@pytest.mark.parametrize("path", [CRIBHELP, PROCS], ids=short_name)
def test_wrong_offset_of_the_second_header(path, offset):
    assert "second header" in whole_but_for(patched(path.read_bytes(), 18, "H", offset), path)


@pytest.mark.parametrize("offset", [0, 70, 0xFFFFFFFF])
@pytest.mark.parametrize("path", BOTH, ids=short_name)
def test_wrong_offset_of_the_table(path, offset):
    data = path.read_bytes()
    data = patched(data, second_header(data) + 8, "I", offset)
    assert "procedure table" in whole_but_for(data, path)


@pytest.mark.parametrize("length", [0, 100, 0xFFFF])
def test_wrong_length_of_the_icon(length):
    data = CRIBHELP.read_bytes()
    data = patched(data, data.index(b"PIC") - 2, "H", length)
    assert "do not add up" in whole_but_for(data, CRIBHELP)


@pytest.mark.parametrize("length", [0, 2, 200, 0xFFFF])
@pytest.mark.parametrize("index", [0, 1, -1])
@pytest.mark.parametrize("path", BOTH, ids=short_name)
def test_wrong_length_of_code(path, index, length):
    found = read(path)
    at = found.procedures[index].offset + 2 + 2 * found.series_3a
    assert f"says {length:,}" in whole_but_for(patched(path.read_bytes(), at, "H", length), path)


def test_wrong_length_of_a_procedure_header():
    data = patched(PROCS.read_bytes(), read(PROCS).procedures[1].offset, "H", 999)
    assert "says 999" in whole_but_for(data, PROCS)


def test_wrong_offset_of_a_procedure():
    data = PROCS.read_bytes()
    at = data.index(struct.pack("<I", read(PROCS).procedures[1].offset), table_offset(data))
    assert "not 16,777,216" in whole_but_for(patched(data, at, "I", 1 << 24), PROCS)


def test_a_table_that_ends_in_one_zero():
    data = PROCS.read_bytes()[:-1]
    found = read_object_file(patched(data, second_header(data), "I", len(data)))
    assert (found, found.warnings, found.damage) == (read(PROCS), (), ())


def test_bad_icon_crc():
    data = CRIBHELP.read_bytes()
    found = read_object_file(patched(data, data.index(b"PIC") + 8, "H", 0))
    assert found.warnings == ("icon: bitmap 1 fails its CRC check",)
    assert icon_of(found).inks() == icon_of(read(CRIBHELP)).inks()


def test_an_icon_that_is_no_picture_costs_nothing_else():
    found = read_object_file(application(b"something else"))
    assert found.warnings == ("icon: not a PIC file",)
    assert (found.app.name, len(found.procedures)) == ("test", 1)


def test_duplicate_names():
    found = read_object_file(program(RETURN, b"\xa2\x76", name="TWIN"))
    assert [procedure.code for procedure in found.procedures] == [RETURN, b"\xa2\x76"]
    assert found.warnings == ("2 procedures are named TWIN",)


@pytest.mark.parametrize("name", ["\x1b[2J", "\0", "\x1a\x1a"])
def test_control_characters_in_a_name(name):
    found = read_object_file(program(RETURN, name=name))
    assert found.procedures[0].name == name
    assert "control characters" in found.warnings[0]


def test_an_empty_name_does_not_end_the_table():
    first, second, third = module(RETURN, RETURN, RETURN).procedures
    whole = replace(module(), procedures=(first, replace(second, name=""), third))
    found = read_object_file(build_object_file(whole))
    assert (found, found.damage) == (whole, ())
    assert found.warnings == ("procedure 2 has no name",)


def test_unknown_translator_version():
    data = PROCS.read_bytes()
    found = read_object_file(patched(data, second_header(data) + 4, "H", 0x1234))
    assert found.procedures == read(PROCS).procedures
    assert found.warnings == ("unknown translator version 0x1234",)


def test_a_ruined_procedure_does_not_cost_the_others():
    first, ruined, *rest = read(PROCS).procedures
    found = read_object_file(patched(PROCS.read_bytes(), ruined.offset, "10s", b"\xff" * 10))
    assert found.procedures == (first, *rest)
    assert found.damage == (f"procedure {ruined.name} at byte {ruined.offset:,} cannot be read",)


@pytest.mark.parametrize("path", [*BOTH, TINYAPP], ids=short_name)
def test_every_truncation_says_where_and_keeps_what_came_before(path):
    data, whole = path.read_bytes(), read(path)
    for size in range(21 + len(whole.source_name) + 1, len(data)):
        found = read_object_file(data[:size])
        assert f"truncated at byte {size:,}" in found.damage[0]
        expected = [
            p.code[: size - p.code_offset] for p in whole.procedures if p.code_offset <= size
        ]
        assert [procedure.code for procedure in found.procedures] == expected


def test_padding_does_not_hide_a_truncation():
    found = read_object_file(CRIBHELP.read_bytes()[:3000].ljust(3072, b"\x1a"))
    assert found.damage[0].startswith("truncated at byte 3,000, in procedure 1")


def test_a_file_cut_off_in_its_icon_keeps_the_top_of_it():
    found = read_object_file(CRIBHELP.read_bytes()[:200])
    assert found.bitmaps[0].rows()[:19] == read(CRIBHELP).bitmaps[0].rows()[:19]


def test_a_file_cut_off_in_its_first_header_is_refused():
    with pytest.raises(FormatError, match="truncated at byte 25, in the first header"):
        read_object_file(CRIBHELP.read_bytes()[:25])


def test_size_limit():
    with pytest.raises(FormatError, match="limit of 4 MB"):
        read_object_file(CRIBHELP.read_bytes().ljust(MAX_FILE_SIZE + 1, b"\0"))


def test_limit_on_procedures(monkeypatch):
    monkeypatch.setattr(proctable, "MAX_PROCEDURES", 3)
    assert len(read_object_file(program(*[RETURN] * 3)).procedures) == 3
    with pytest.raises(FormatError, match="more procedures than the limit"):
        read_object_file(program(*[RETURN] * 4))


def test_table_entries_cannot_make_the_same_bytes_be_read_again_and_again(monkeypatch):
    # From any of these offsets, the bytes read as a header whose externals never end.
    body = bytes.fromhex("0b 2000 0000 0000 00 0000 0000 00") * 300
    head = program()[:-2]
    table = b"".join(
        b"\x01P" + struct.pack("<IH", len(head) + at - 1, 0) for at in range(0, len(body), 13)
    )
    data = patched(head, len(head) - 4, "I", len(head) + len(body)) + body + table + b"\0\0"
    covered = []

    def spy(layout, data, start, end=None, parse_at=proctable.parse_at):
        if layout is proctable.HEADER:
            covered.append(len(data[start:end]))
        return parse_at(layout, data, start, end)

    monkeypatch.setattr(proctable, "parse_at", spy)
    assert read_object_file(data).damage
    assert sum(covered) < 4 * len(data)
