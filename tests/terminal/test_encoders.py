"""Each display's output is decoded, as a terminal would, back to the frame."""

import base64
import io
import re
import unicodedata

import pyte
import pytest
from PIL import Image

from psioncrib.terminal.abilities import Abilities, Known
from psioncrib.terminal.blocks import ALPHABETS
from psioncrib.terminal.layout import Window, choose
from psioncrib.terminal.palette import PALETTES
from psioncrib.terminal.screen import Screen
from tests.terminal.demo import S3, S3A, Card

GREEN = PALETTES["green"]
CELL = 8, 17


def show(display, size, window):
    """A first frame and then patches: the layout, the last frame, and all that was written."""
    abilities = Abilities(Known("", sixel_strips=True), claims=frozenset([display]))
    layout, out = choose(display, size, window, abilities), io.StringIO()
    screen = Screen(out, layout, "green", "truecolor", abilities)
    for step in range(3):
        screen.show(card := Card(size, f"step {step}", step), ())
    return layout, card.frame(), out.getvalue()


def nearest(colour):
    return min(
        range(3), key=lambda i: sum(abs(a - b) for a, b in zip(GREEN[i], colour, strict=True))
    )


def paint_sixel(window, body, left, top):
    registers, x, ink = {}, 0, 0
    pattern = r'"[\d;]+|#(\d+)(?:;2;(\d+);(\d+);(\d+))?|(?:!(\d+))?([?-~])|([$-])'
    for register, *rgb, times, sixel, move in re.findall(pattern, body):
        if rgb[0]:
            registers[register] = nearest([int(level) * 255 / 100 for level in rgb])
        elif register:
            ink = registers[register]
        elif sixel:
            for y in (top + bit for bit in range(6) if ord(sixel) - 63 >> bit & 1):
                window.paste(ink, (left + x, y, left + x + int(times or 1), y + 1))
            x += int(times or 1)
        elif move:
            x, top = 0, top + 6 * (move == "-")


def paint_kitty(window, commands, left, top):
    chunks = re.findall(r"\x1b_G[^;]*m=(\d)[^;]*;([^\x1b]{0,4096})\x1b\\", commands)
    assert [more for more, _ in chunks] == ["1"] * (len(chunks) - 1) + ["0"]
    image = Image.open(io.BytesIO(base64.b64decode("".join(data for _, data in chunks))))
    assert image.getpalette()[:9] == [level for shade in GREEN for level in shade]
    window.paste(Image.frombytes("L", image.size, image.tobytes()), (left, top))


@pytest.mark.parametrize("size", [S3, S3A])
@pytest.mark.parametrize("display", ["sixel", "kitty"])
def test_graphics(display, size):
    layout, frame, output = show(display, size, Window(130, 30, CELL))
    window = Image.new("L", (130 * CELL[0], 30 * CELL[1]), 9)
    pictures = r"\x1b\[(\d+);(\d+)H(?:\x1bP0;1q([^\x1b]*)|((?:\x1b_G[^\x1b]*\x1b\\)+))"
    for row, column, sixel, kitty in re.findall(pictures, output):
        place = (int(column) - 1) * CELL[0], (int(row) - 1) * CELL[1]
        (paint_sixel if sixel else paint_kitty)(window, sixel or kitty, *place)
    assert layout.scale == 960 // size[0]
    expected = frame.inks().resize((960, 320), Image.Resampling.NEAREST)
    x, y = layout.glass.x * CELL[0] + layout.origin[0], layout.glass.y * CELL[1] + layout.origin[1]
    assert window.crop((x, y, x + 960, y + 320)).tobytes() == expected.tobytes()


def test_sextants_match_unicodes_names():
    for bits, char in enumerate(ALPHABETS["sextants"]):
        if bits not in (0, 21, 42, 63):
            dots = "".join(str(dot + 1) for dot in range(6) if bits >> dot & 1)
            assert unicodedata.name(char) == f"BLOCK SEXTANT-{dots}"


def test_octants_match_the_code_chart():
    octants = ALPHABETS["octants"]
    assert sorted(ord(char) for char in octants if "\U0001cd00" <= char <= "\U0001cdff") == [
        *range(0x1CD00, 0x1CDE6)
    ]
    known = {"3": "\U0001cd00", "23": "\U0001cd01", "2345678": "\U0001cde5", "1357": "▌", "78": "▂"}
    for dots, char in known.items():
        assert octants[sum(1 << int(dot) - 1 for dot in dots)] == char


@pytest.mark.parametrize(
    ("display", "size", "window"),
    [
        ("half", S3, Window(240, 40)),
        ("sextants", S3, Window(125, 30)),
        ("octants", S3, Window(120, 24)),
        ("octants", S3A, Window(240, 44)),
    ],
)
def test_blocks(display, size, window):
    layout, frame, output = show(display, size, window)
    terminal = pyte.Screen(window.columns, window.rows)
    pyte.Stream(terminal).feed(output)
    across, down = layout.cell_dots
    inks = frame.inks()
    for y in range(size[1]):
        for x in range(size[0]):
            cell = terminal.buffer[layout.glass.y + y // down][layout.glass.x + x // across]
            lit = ALPHABETS[display].index(cell.data) >> y % down * across + x % across & 1
            shown = GREEN.index(tuple(bytes.fromhex(cell.fg if lit else cell.bg)))
            # A cell has two colours, so grey and paper may trade places beside black.
            assert shown == inks.getpixel((x, y)) or (
                size == S3A and shown + inks.getpixel((x, y)) == 1
            )
