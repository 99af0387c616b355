"""Against what both machines made of `samples/fonts/STYLES.OPL`."""

from pathlib import Path

import pytest
from PIL import Image

from psioncrib.formats.fon import read_font
from psioncrib.graphics.fonts import Font, Style
from psioncrib.graphics.plane import Plane
from tests.graphics.support import fon, noise

SAMPLES = Path(__file__).parents[2] / "samples/fonts"
TEXT = "@ABCDEFGH"  # Each font lacks @, D and H, and in two of them F has no width.
every_sample = pytest.mark.parametrize("name", ["NORMAL", "FAST", "WIDE", "LARGE", "PAIR"])


def sample(name):
    return read_font((SAMPLES / f"{name}.FON").read_bytes())


@every_sample
def test_every_style_is_drawn_as_on_the_machines(name):
    font = Font.from_fon(sample(name))
    with Image.open(SAMPLES / f"{name}.png") as real:
        drawn = Plane(*real.size)
        for style in range(64):
            drawn.copy(font.render(TEXT, style), 1, style * real.height // 64 + 1)
        pixels = real.convert("L").tobytes().translate(bytes.maketrans(b"\0\xff", b".#"))
    assert "".join(drawn.art()) == pixels.decode()


@every_sample
def test_every_style_is_measured_as_on_the_machines(name):
    font = Font.from_fon(sample(name))
    lines = (line.split() for line in (SAMPLES / "STYLES.TXT").read_text().splitlines())
    real = [[int(word) & 0xFFFF for word in words] for first, *words in lines if first == name]
    assert [[style, *font.info(style)[:8], font.width(TEXT, style)] for style in range(64)] == real


def test_style_bits_that_mean_nothing_are_ignored():
    font = Font.from_fon(sample("NORMAL"))
    assert font.render("AB", 64 | 1) == font.render("AB", Style.BOLD) != font.render("AB")


@pytest.mark.parametrize("text", ["", "F"])
def test_text_with_no_width_still_has_its_height(text):
    plane = Font.from_fon(sample("NORMAL")).render(text, Style.DOUBLE_HEIGHT | Style.INVERSE)
    assert (plane.width, plane.height, plane.rows) == (0, 14, [0] * 14)


def test_a_glyph_is_found_by_its_code():
    glyphs = noise(1, 5, {0x82: 3, 0x83: 6})
    font = Font.from_fon(read_font(fon("Accents", glyphs)))
    assert font.glyph(0x82) == font.render("é") == Plane(3, 5, glyphs[0x82][1])
    assert (font.name, font.first, font.last, font.flags) == ("Accents", 0x82, 0x83, 3)
