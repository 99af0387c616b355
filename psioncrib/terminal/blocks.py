"""Pixels as block characters: half blocks, sextants and octants."""

from collections.abc import Callable
from functools import cache, lru_cache

from PIL import Image

from psioncrib.lcd.frame import Frame, Ink
from psioncrib.terminal.cells import Cell
from psioncrib.terminal.layout import BLOCKS


def _alphabet(size: int, first: int, older: dict[int, str]) -> str:
    """Unicode lists the patterns in order from `first`, skipping those that it already had."""
    codes = iter(range(first, first + size))
    return "".join(older.get(bits) or chr(next(codes)) for bits in range(size))


_OLDER_OCTANTS = {
    **{
        top | bottom << 4: " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"[left_right + 4 * lower]
        for left_right, top in enumerate((0, 0b0101, 0b1010, 0b1111))
        for lower, bottom in enumerate((0, 0b0101, 0b1010, 0b1111))
    },
    **{0x03: "\U0001fb82", 0x3F: "\U0001fb85", 0xC0: "▂", 0xFC: "▆"},
    **{0x01: "\U0001cea8", 0x02: "\U0001ceab", 0x40: "\U0001cea3", 0x80: "\U0001cea0"},
    **{0x14: "\U0001fbe6", 0x28: "\U0001fbe7"},
}

# Indexed by pattern. Bit 0 is the top left pixel, and bits run on in reading order.
ALPHABETS = {
    "half": " ▀▄█",
    "sextants": _alphabet(64, 0x1FB00, {0: " ", 21: "▌", 42: "▐", 63: "█"}),
    "octants": _alphabet(256, 0x1CD00, _OLDER_OCTANTS),
}


def block_rows(frame: Frame, display: str, scale: int, *, colour: bool) -> list[list[Cell]]:
    """The frame as rows of cells, which the caller must not change."""
    across, down = BLOCKS[display]
    image = frame.inks().resize(
        (frame.width * scale, frame.height * scale), Image.Resampling.NEAREST
    )
    width, height = image.width + -image.width % across, image.height + -image.height % down
    pixels = image.crop((0, 0, width, height)).tobytes()
    step = width * down
    return [_row(pixels[at : at + step], display, colour) for at in range(0, len(pixels), step)]


@lru_cache(maxsize=512)
def _row(pixels: bytes, display: str, colour: bool) -> list[Cell]:
    across, down = BLOCKS[display]
    width = len(pixels) // down
    places = [
        pixels[y * width + x : (y + 1) * width : across] for y in range(down) for x in range(across)
    ]
    return list(map(_cell_maker(display, colour), *places))


@cache
def _cell_maker(display: str, colour: bool) -> Callable[..., Cell]:
    alphabet = ALPHABETS[display]

    @cache
    def cell(*pixels: int) -> Cell:
        ink = Ink(max(pixels))
        if min(pixels) == ink:
            return Cell(paper=ink)  # A full block would leave a seam in many fonts.
        # A cell has two colours. Black keeps its shape; what is left takes the commoner shade.
        greys = pixels.count(Ink.GREY) if colour and ink is Ink.BLACK else 0
        paper = Ink.GREY if greys > pixels.count(Ink.PAPER) else Ink.PAPER
        char = alphabet[sum(1 << bit for bit, pixel in enumerate(pixels) if pixel == ink)]
        # Fonts fit the upper half block to its cell better than the lower.
        return Cell("▀", paper, ink) if char == "▄" else Cell(char, ink, paper)

    return cell
