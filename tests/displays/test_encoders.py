"""Each display's output is decoded, as a terminal would, back to the frame."""

import base64
import io
import re
import unicodedata

import pyte
import pytest
from PIL import Image

from psioncrib.displays.terminal.abilities import Abilities, Known
from psioncrib.displays.terminal.layout import WindowSize, choose
from psioncrib.displays.terminal.presenter import Presenter
from psioncrib.graphics.blocks import ALPHABETS
from psioncrib.graphics.palette import PALETTES
from psioncrib.graphics.png import to_image
from psioncrib.machines import S3, S3A
from tests.displays.demo import Card

GREEN = PALETTES["green"]
CELL = 8, 17


def show(display, machine, window):
    """A first frame and then patches: the layout, the last frame, and all that was written."""
    abilities = Abilities(Known("", sixel_strips=True), claims=frozenset([display]))
    layout, out = choose(display, machine, window, abilities), io.StringIO()
    screen = Presenter(out, layout, "green", "truecolor", abilities)
    for step in range(3):
        screen.show(card := Card(machine, f"step {step}", step), ())
    return layout, to_image(card.picture(), GREEN), out.getvalue()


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


@pytest.mark.parametrize(
    ("machine", "scale"), [(S3, 1), (S3, 2), (S3, 3), (S3, 4), (S3, 7), (S3A, 1), (S3A, 2)]
)
@pytest.mark.parametrize("display", ["sixel", "kitty"])
def test_graphics(display, machine, scale):
    width, height = machine.width * scale, machine.height * scale
    columns = width // CELL[0] + 9
    layout, frame, output = show(display, machine, WindowSize(columns, 40, CELL))
    window = Image.new("L", (columns * CELL[0], 40 * CELL[1]), 9)
    pictures = r"\x1b\[(\d+);(\d+)H(?:\x1bP0;1q([^\x1b]*)|((?:\x1b_G[^\x1b]*\x1b\\)+))"
    for row, column, sixel, kitty in re.findall(pictures, output):
        place = (int(column) - 1) * CELL[0], (int(row) - 1) * CELL[1]
        (paint_sixel if sixel else paint_kitty)(window, sixel or kitty, *place)
    assert layout.scale == scale
    expected = frame.resize((width, height), Image.Resampling.NEAREST)
    x, y = layout.glass.x * CELL[0] + layout.origin[0], layout.glass.y * CELL[1] + layout.origin[1]
    assert window.crop((x, y, x + width, y + height)).tobytes() == expected.tobytes()


def test_every_kitty_placement_has_an_id():
    placements = re.findall(r"\x1b_G(a=T[^;]*)", show("kitty", S3, WindowSize(80, 24, CELL))[2])
    assert placements and all(",p=1," in keys for keys in placements)


def test_the_case_is_drawn_again_where_konsole_erases_it():
    abilities = Abilities.from_environment({"KONSOLE_VERSION": "221203"})
    layout, out = choose("sixel", S3, WindowSize(80, 24, CELL), abilities), io.StringIO()
    Presenter(out, layout, "green", "truecolor", abilities).show(Card(), ())
    after = out.getvalue().rpartition("\x1b\\")[2]
    glass = layout.glass
    assert all(f"\x1b[{y + 1};{glass.right + 1}H" in after for y in range(glass.y, glass.bottom))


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
    ("display", "machine", "window"),
    [
        ("half", S3, WindowSize(240, 40)),
        ("sextants", S3, WindowSize(125, 30)),
        ("octants", S3, WindowSize(120, 24)),
        ("octants", S3A, WindowSize(240, 44)),
    ],
)
def test_blocks(display, machine, window):
    layout, frame, output = show(display, machine, window)
    terminal = pyte.Screen(window.columns, window.rows)
    pyte.Stream(terminal).feed(output)
    across, down = layout.cell_dots
    inks = frame
    for y in range(machine.height):
        for x in range(machine.width):
            cell = terminal.buffer[layout.glass.y + y // down][layout.glass.x + x // across]
            lit = ALPHABETS[display].index(cell.data) >> y % down * across + x % across & 1
            shown = GREEN.index(tuple(bytes.fromhex(cell.fg if lit else cell.bg)))
            # A cell has two colours, so grey and paper may trade places beside black.
            assert shown == inks.getpixel((x, y)) or (
                machine == S3A and shown + inks.getpixel((x, y)) == 1
            )
