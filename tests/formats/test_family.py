"""Fonts, native programs, and files that are none of ours."""

import pytest

from psioncrib.formats import dbf
from psioncrib.formats.common import FormatError
from psioncrib.formats.identify import ForeignFileError, read_file
from tests.formats.support import GLYPHS, SAMPLES, font, native, patched, pic

SOURCE = (SAMPLES / "opl/PROCS.OPL").read_bytes()
both_kinds = pytest.mark.parametrize("fast", [False, True], ids=["normal", "fast"])


def art(bitmap):
    return ["".join(".#"[row >> x & 1] for x in range(bitmap.width)) for row in bitmap.rows()]


@both_kinds
def test_font(fast):
    found = read_file(font(fast=fast))
    assert (found.name, found.fast, found.flags) == ("Tiny", fast, ("cp850", "bold"))
    assert (found.height, found.ascent, found.descent) == (3, 2, 1)
    assert {chr(code): art(glyph) for code, glyph in found.glyphs.items()} == GLYPHS
    assert (found.warnings, found.damage) == ((), ())


def test_a_glyph_sheet_has_each_glyph_in_the_column_of_its_code():
    rows = art(read_file(font()).sheet())
    assert (len(rows[0]), len(rows)) == (16 * 7, 5)
    assert [row[8:11] for row in rows[1:4]] == GLYPHS["A"]
    assert [row[22:27] for row in rows[1:4]] == GLYPHS["C"]


def test_a_specimen_leaves_out_what_is_missing_or_does_not_fit():
    assert art(read_file(font()).specimen("CBAC", 12))[0] == "#.#..##."


@both_kinds
def test_font_oddities_only_warn(fast):
    data = font(fast=fast)
    for odd, words in [
        (patched(data, 6, "H", 0), "CRC"),
        (patched(data, 8, "H", 0), "but says 10"),
        (data + b"\x1a" * 9, "padding"),
    ]:
        found = read_file(odd)
        assert found == read_file(data)
        assert words in found.warnings[0]


def test_a_truncated_font_keeps_its_first_rows():
    found = read_file(font()[:-2])
    assert art(found.glyphs[ord("C")]) == [*GLYPHS["C"][:2], "....."]
    assert found.damage == ("truncated at byte 74 of 76, in the glyphs",)


@pytest.mark.parametrize(("offset", "words"), [(12, "range of characters"), (14, "height")])
def test_impossible_fonts_are_refused(offset, words):
    with pytest.raises(FormatError, match=words):
        read_file(patched(font(), offset, "H", 0xFFFF))


def test_the_icon_of_a_native_program_may_be_in_any_slot():
    found = read_file(native(b"resources", pic((24, 24, 5))))
    assert found.bitmaps == read_file(pic((24, 24, 5))).bitmaps
    assert (found.code_size, found.data_size, found.warnings, found.damage) == (32, 16, (), ())


def test_a_padded_native_program():
    assert read_file(native() + bytes(16)).warnings == ("ignored 16 bytes of padding at the end",)


def test_a_truncated_native_program_keeps_its_icon():
    found = read_file(native(pic((24, 24, 5)))[:-1])
    assert len(found.bitmaps) == 1
    assert found.damage == ("truncated at byte 227 of 228",)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"PK\x03\x04\x14\0", "a zip archive"),
        (bytes.fromhex("37000010 73000010 68010010"), "Series 5 .* OpoLua"),
        (bytes.fromhex("37000010 42000010"), "Series 5"),
        (SOURCE, "OPL source.*translate"),
        (SOURCE.lower().replace(b"\r\n", b"\r"), "OPL source"),
        (SOURCE.decode("cp850").encode("utf-16"), "OPL source"),
        (b"\xef\xbb\xbfPROC main:\nENDP\n", "OPL source"),
        (b"ORGANISING YOUR DISKS", "not a Series 3"),
        (b"The procedure: unpack it.", "not a Series 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_foreign_files_are_named(data, words):
    with pytest.raises(ForeignFileError, match=words):
        read_file(data)


def test_part_of_a_signature_is_a_truncation():
    with pytest.raises(FormatError, match="truncated at byte 6"):
        read_file(b"OPLObj")


def test_a_field_that_is_cut_short_is_filled_with_zeros():
    assert dbf.split_fields([0, 1], b"\1\2\3") == [b"\1\2", b"\3\0\0\0"]
