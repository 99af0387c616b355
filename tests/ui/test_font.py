import string

import pytest

from psioncrib.formats.fon import Fon
from psioncrib.formats.pic import Bitmap
from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.rect import Rect
from psioncrib.ui.font import STAND_IN, Font, builtin

VISIBLE = string.ascii_letters + string.digits + string.punctuation + "£±×…·•–←→↑↓◄►♣♠♥♦"
both_fonts = pytest.mark.parametrize("name", ["series3", "series3a"])
both_weights = pytest.mark.parametrize("bold", [False, True])


def art(font, text, bold=False):
    frame = Picture.blank(font.width(text, bold=bold), font.height)
    assert font.draw(frame, 0, 0, text, bold=bold) == frame.width
    return tuple(frame.black.art())


def inked_rows(font, text):
    return [y for y, row in enumerate(art(font, text)) if "#" in row]


def psion_font(height, ascent):
    """Its only glyphs are A and é (0x82): an L shape that stands on the baseline."""
    rows = ([0b001] * (ascent - 1) + [0b111] + [0] * height)[:height]
    return Fon(
        **{"name": "Test", "fast": False, "flags": (), "digit_width": 4, "max_width": 4},
        **{"height": height, "ascent": ascent, "descent": height - ascent},
        glyphs=dict.fromkeys([0x41, 0x82], Bitmap.from_rows(4, rows)),
    )


@pytest.mark.parametrize(
    ("name", "height", "ascent", "digit"), [("series3", 8, 7, 6), ("series3a", 13, 11, 8)]
)
def test_the_sizes_are_those_of_the_machines(name, height, ascent, digit):
    font = builtin(name)
    assert (font.height, font.ascent) == (height, ascent)
    assert {font.width(char) for char in string.digits} == {digit}
    assert {font.width(char, bold=True) for char in string.digits} == {digit + 1}
    assert font.width("i") < font.width("n") < font.width("W")


@both_fonts
@both_weights
def test_every_glyph_is_distinct_and_ends_in_a_gap(name, bold):
    glyphs = {char: art(builtin(name), char, bold) for char in VISIBLE + " " + STAND_IN}
    assert len(set(glyphs.values())) == len(glyphs)
    assert [char for char, rows in glyphs.items() if any(row[-1] == "#" for row in rows)] == []


@both_fonts
def test_letters_stand_on_the_baseline(name):
    font = builtin(name)
    hanging = {c for c in string.ascii_letters if inked_rows(font, c)[-1] != font.ascent - 1}
    assert hanging == set("gjpqyQ")


def test_text_is_drawn_as_its_art():
    assert art(builtin("series3"), "Hi") == (
        "#...#.#.",
        "#...#...",
        "#...#.#.",
        "#####.#.",
        "#...#.#.",
        "#...#.#.",
        "#...#.#.",
        "........",
    )


@both_fonts
@both_weights
def test_only_red_suits_are_hollow(name, bold):
    font = builtin(name)
    middles = {suit: art(font, suit, bold)[font.height // 2 - 1] for suit in "♠♥♦"}
    assert {suit for suit, row in middles.items() if "." in row.strip(".")} == set("♥♦")
    assert art(font, "♡♢", bold) == art(font, "♥♦", bold)


@both_fonts
def test_a_missing_character_loses_its_accent_or_gets_the_stand_in(name):
    font = builtin(name)
    assert art(font, "Zoë’s") == art(font, "Zoe's")
    assert art(font, "\x1b日") == art(font, STAND_IN * 2)


def test_paper_ink_cuts_letters_out_and_leaves_the_rest():
    frame = Picture.blank(4, 8)
    frame.fill(Rect(0, 0, 4, 8))
    builtin("series3").draw(frame, 1, 0, ".", Ink.PAPER)
    assert [divmod(at, 4) for at, ink in enumerate(b"".join(frame.inks())) if not ink] == [(6, 1)]


@pytest.mark.parametrize(("height", "ascent"), [(6, 5), (8, 7), (11, 9), (13, 11), (16, 13)])
def test_a_psion_font_shares_its_baseline_with_the_glyphs_it_borrows(height, ascent):
    font = Font.from_fon(psion_font(height, ascent))
    assert font.height == max(height, 8)
    assert art(font, "Aé")[font.ascent - 2 : font.ascent] == ("#...#...", "###.###.")
    assert inked_rows(font, "B♠")[-1] == font.ascent - 1
    assert art(font, "A♠", bold=True)[font.ascent - 1].startswith("####.")


@pytest.mark.parametrize("ascent", [0, 9, 500])
def test_a_psion_font_with_an_impossible_ascent_still_draws(ascent):
    font = Font.from_fon(psion_font(8, ascent))
    assert len(art(font, "AB♠")) == font.height == 8
