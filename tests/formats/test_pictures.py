from io import BytesIO

import pytest
from PIL import Image

from psioncrib.formats.common import FormatError
from psioncrib.formats.pairs import best_icon, pair_up
from psioncrib.formats.pic import Bitmap, build_pic, read_pic
from psioncrib.formats.png import pic_from_png
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.png import to_png
from tests.formats.support import CRIBHELP, SAMPLES, icon_of, patched, pic, read

WHITE, GREY, BLACK = Ink
SMALL, LARGE, MC400, ART = (24, 24), (48, 48), (32, 32), (100, 7)


def test_the_low_bit_is_leftmost_and_padding_is_not_shown():
    (bitmap,) = read_pic(pic((11, 2, 0b1000_0011))).bitmaps
    row = [BLACK, BLACK, *[WHITE] * 5, BLACK, BLACK, BLACK, WHITE]
    assert Picture.from_bitmaps(bitmap).inks() == [bytes(row)] * 2


def test_black_wins_over_grey():
    picture = icon_of(read_pic(pic((4, 1, 0b0011), (4, 1, 0b0101))))
    assert picture.inks() == [bytes([BLACK, BLACK, GREY, WHITE])]
    assert Image.open(BytesIO(to_png(picture))).tobytes() == bytes([0, 0, 128, 255])


def test_parse_then_build_gives_the_same_bytes():
    for data in (pic((24, 24, 1), (17, 3, 2), (1, 1, 3)), (SAMPLES / "opl/TINY.PIC").read_bytes()):
        assert build_pic(read_pic(data).bitmaps) == data


@pytest.mark.parametrize(
    ("sizes", "groups", "best"),
    [
        ([SMALL], [[0]], [0]),
        ([MC400], [[0]], [0]),
        ([LARGE, LARGE], [[0, 1]], [0, 1]),
        ([SMALL, LARGE, LARGE], [[0], [1, 2]], [1, 2]),
        ([SMALL, LARGE, LARGE, ART], [[0], [1, 2], [3]], [1, 2]),
        ([LARGE, LARGE, ART, ART], [[0, 1], [2], [3]], [0, 1]),
        ([SMALL, ART, ART], [[0], [1], [2]], [0]),
        ([SMALL, SMALL], [[0], [1]], [0]),
        ([ART, ART], [[0, 1]], [0, 1]),
    ],
)
def test_which_bitmaps_pair_up_and_which_is_the_icon(sizes, groups, best):
    def numbers(picture):
        return [plane.pixels[0] for plane in picture if plane]

    bitmaps = read_pic(pic(*[(*size, number) for number, size in enumerate(sizes)])).bitmaps
    assert [numbers(picture) for picture in pair_up(bitmaps)] == groups
    assert numbers(best_icon(bitmaps)) == best


def test_padding_and_a_wrong_length_only_warn():
    whole = read_pic(pic((24, 24, 7)))
    for data, words in [
        (pic((24, 24, 7)) + b"\x1a" * 12, "ignored 12 bytes of padding at the end"),
        (patched(pic((24, 24, 7)), 14, "H", 5), "bitmap 1 says it has 5 bytes, but needs 96"),
    ]:
        found = read_pic(data)
        assert (found, found.warnings, found.damage) == (whole, (words,), ())


def test_a_truncated_picture_keeps_its_first_rows():
    found = read_pic(pic((16, 4, 0xFF), (16, 4, 1))[:36])
    assert [bitmap.rows() for bitmap in found.bitmaps] == [[0xFFFF, 0xFFFF, 0, 0]]
    assert found.damage == (
        "truncated at byte 36, in row 3 of bitmap 1",
        "truncated at byte 36: 1 of 2 bitmaps lost",
    )


def test_an_impossible_size_is_not_allocated():
    found = read_pic(patched(pic((8, 1, 0), (8, 1, 1)), 10, "2H", 0xFFFF, 0xFFFF))
    assert found.damage == ("bitmap 1 has an impossible size, 65535x65535",)
    assert len(found.bitmaps) == 1


def test_limit_on_bitmaps():
    with pytest.raises(FormatError, match="65,535 bitmaps are over the limit"):
        read_pic(patched(pic((8, 1, 0)), 6, "H", 0xFFFF))


def test_a_small_file_cannot_claim_huge_pictures():
    data = pic(*[(8, 1, 0)] * 100)
    for entry in range(100):
        data = patched(data, 10 + 12 * entry, "2H", 1000, 500)
    with pytest.raises(FormatError, match="over the limit of 4 MB"):
        read_pic(data)


def test_a_png_turns_back_into_the_same_picture():
    icon = icon_of(read(CRIBHELP))
    for png in (to_png(icon), (SAMPLES / "CRIBHELP-icon.png").read_bytes()):
        assert icon_of(read_pic(pic_from_png(png))).inks() == icon.inks()


def test_transparent_pixels_are_white():
    image, png = Image.new("RGBA", (2, 1), (0, 0, 0, 0)), BytesIO()
    image.putpixel((1, 0), (0, 0, 0, 255))
    image.save(png, "PNG")
    assert read_pic(pic_from_png(png.getvalue())).bitmaps == (Bitmap.from_rows(2, [0b10]),)


def test_a_broken_png_is_refused():
    with pytest.raises(FormatError, match="not a readable PNG"):
        pic_from_png((SAMPLES / "CRIBHELP-icon.png").read_bytes()[:60])
