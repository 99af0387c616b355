import string
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

from psioncrib.formats.fon import read_font
from psioncrib.graphics.fonts import Font, FontSet, Sign, Style
from psioncrib.graphics.fonts.characters import CHARACTERS, EXTRAS
from psioncrib.machines import S3A
from tests.graphics.support import collection, fon, letters

FONTS = FontSet(S3A)
# For each font and style: what gINFO reported on a Series 3a, then gTWIDTH of each code.
MEASURED = Path(__file__).parents[2] / "samples/fonts/WIDTHS.TXT"
VISIBLE = CHARACTERS[33:255]
every_text_font = pytest.mark.parametrize("font_id", [n for n in FONTS.ids if n != 3])
both_weights = pytest.mark.parametrize("style", [Style.PLAIN, Style.BOLD])


def inked_rows(font, text, style=0):
    return [y for y, row in enumerate(font.render(text, style).rows) if row]


@pytest.mark.parametrize("line", MEASURED.read_text().splitlines(), ids=lambda line: line[:5])
def test_every_measure_is_psions(line):
    numbers, name, widths = line.split("|")
    font_id, style, *info = (int(number) & 0xFFFF for number in numbers.split())
    font = FONTS.font(font_id)
    assert font.info(style) == (*info, name.strip())
    assert [font.width(char, style) for char in CHARACTERS] == [ord(c) - 65 for c in widths]
    assert font.render(CHARACTERS, style).height == font.info(style).height


@every_text_font
@both_weights
def test_every_character_is_drawn(font_id, style):
    font = FONTS.font(font_id)
    assert [char for char in VISIBLE + EXTRAS if not inked_rows(font, char, style)] == []


@every_text_font
def test_every_character_can_be_told_from_the_others(font_id):
    font, alike = FONTS.font(font_id), {}
    for char in VISIBLE:
        alike.setdefault(repr(font.render(char)), []).append(char)
    assert {"".join(chars) for chars in alike.values() if chars[1:]} <= {"|│", "0O"}


@every_text_font
@both_weights
def test_letters_stand_on_the_baseline_with_a_gap_after_them(font_id, style):
    font = FONTS.font(font_id)
    plain = string.ascii_letters + string.digits
    hanging = {char for char in plain if inked_rows(font, char, style)[-1] != font.ascent - 1}
    assert hanging == set("gjpqyQ")
    assert {inked_rows(font, char, style)[0] for char in string.ascii_uppercase} == {0}
    assert len({inked_rows(font, char, style)[0] for char in "acegmnopqrsuvwxyz"}) == 1
    glyphs = [font.render(char, style) for char in plain]
    assert not any(row >> glyph.width - 1 for glyph in glyphs for row in glyph.rows)


@every_text_font
def test_the_lines_of_a_box_meet(font_id):
    font = FONTS.font(font_id)
    edges = {}
    for char in filter(lambda char: "BOX" in unicodedata.name(char, ""), CHARACTERS):
        art, name = font.render(char).art(), unicodedata.name(char)
        sides = {
            "VERTICAL|UP": art[0].rstrip("."),
            "VERTICAL|DOWN": art[-1].rstrip("."),
            "HORIZONTAL|LEFT": "".join(row[0] for row in art),
            "HORIZONTAL|RIGHT": "".join(row[-1] for row in art),
        }
        for words, edge in sides.items():
            if any(word in name.split() for word in words.split("|")):
                edges.setdefault(("DOUBLE" in name, words[0]), set()).add(edge)
    assert [len(found) for found in edges.values()] == [1] * 4
    assert all(len(edge.replace(".", " ").split()) == 1 + d for (d, _), (edge,) in edges.items())


@pytest.mark.parametrize("font_id", [1, 11])
def test_the_systems_signs_are_drawn(font_id):
    blank = [sign for sign in Sign if not inked_rows(FONTS.font(font_id), sign)]
    assert blank == [Sign.DIGIT_SPACE]


def test_a_code_that_psions_font_lacks_shows_its_last_character():
    assert FONTS.font(3).render("A-") == FONTS.font(3).render("99")
    assert FONTS.font(7).render(Sign.PADLOCK) == FONTS.font(7).glyph(255)


@pytest.mark.parametrize(("large", "size"), [(False, (6, 15)), (True, (13, 35))])
def test_the_clocks_figures_differ(large, size):
    glyphs = [FONTS.clock(large=large).render(digit) for digit in string.digits]
    assert {(glyph.width, glyph.height) for glyph in glyphs} == {size}
    assert len(set(map(repr, glyphs))) == 10


@pytest.mark.parametrize("font_id", FONTS.ids)
@both_weights
def test_only_red_suits_are_hollow(font_id, style):
    font = FONTS.font(font_id)
    middles = {}
    for suit in "♠♥♦":
        rows = [row.strip(".") for row in font.render(suit, style).art() if "#" in row]
        middles[suit] = rows[len(rows) // 2]
    assert {suit for suit, row in middles.items() if "." in row} == set("♥♦")


@pytest.mark.parametrize(
    ("text", "drawn"),
    [("♡♢", "♥♦"), ("‘a’ “b”", "'a' \"b\""), ("Dvořák", "Dvorák"), ("日\ud800", "??")],
)
def test_a_character_outside_the_code_page_gets_the_nearest(text, drawn):
    assert FONTS.font().render(text) == FONTS.font().render(drawn)


def l_shapes(height, descent):
    """Its only glyphs are A and é, which stand on the baseline."""
    rows = ([0b001] * (height - descent - 1) + [0b111] + [0] * height)[:height]
    return read_font(fon("Test", dict.fromkeys([0x41, 0x82], (4, rows)), descent))


@pytest.mark.parametrize(
    ("height", "descent"), [(6, 1), (8, 1), (11, 2), (13, 2), (16, 3), (30, 9)]
)
def test_a_completed_font_shares_its_baseline_with_the_glyphs_it_borrows(height, descent):
    font = Font.completed(l_shapes(height, descent))
    assert font.height == max(height, 8)
    assert font.render("Aé").art()[font.ascent - 2 : font.ascent] == ["#...#...", "###.###."]
    assert inked_rows(font, "B")[-1] == inked_rows(font, "♠")[-1] == font.ascent - 1
    assert font.render("B") != font.render("C")


@pytest.mark.parametrize("ascent", [0, 9, 500])
def test_a_completed_font_with_an_impossible_ascent_still_draws(ascent):
    font = Font.completed(replace(l_shapes(8, 1), ascent=ascent))
    assert all(len(inked_rows(font, char)) == 7 for char in "AB♠")


def test_a_completed_collection_has_its_own_bold():
    family = collection(((0, 0), letters("Plain", 4)), ((1, 0), letters("Heavy", 7)))
    assert Font.completed(read_font(family)).width("A", Style.BOLD) == 7
