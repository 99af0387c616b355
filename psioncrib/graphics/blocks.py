"""Pixels as block characters: half blocks, sextants and octants."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from psioncrib.graphics.cells import Cell
from psioncrib.graphics.picture import Ink

# Each kind of block has this many pixels across and down in one character.
BLOCKS = {"octants": (2, 4), "sextants": (2, 3), "half": (1, 2)}


def _alphabet(size: int, first: int, older: dict[int, str]) -> str:
    """Return the character for each of `size` patterns of pixels.

    Unicode numbers them in order from `first`, skipping those in `older`, which it already had.
    """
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

# Each string is indexed by pattern. Bit 0 is the top left pixel, and the bits run in reading order.
ALPHABETS = {
    "half": " ▀▄█",
    "sextants": _alphabet(64, 0x1FB00, {0: " ", 21: "▌", 42: "▐", 63: "█"}),
    "octants": _alphabet(256, 0x1CD00, _OLDER_OCTANTS),
}


def block_rows(
    inks: Sequence[bytes], kind: str = "half", *, colour: bool = True, seams: bool = True
) -> list[list[Cell]]:
    """Return rows of `Ink` values as rows of cells, which the caller must not change.

    The darker shade is a cell's foreground, so that shapes survive without `colour`. With
    `seams=False`, full and lower blocks use the background instead: many fonts leave a gap between
    one row of them and the next.
    """
    across, down = BLOCKS[kind]
    width = len(inks[0]) + -len(inks[0]) % across
    bands = (inks[top : top + down] for top in range(0, len(inks), down))
    padded = (b"".join(row.ljust(width, b"\0") for row in band) for band in bands)
    return [_row(band.ljust(width * down, b"\0"), kind, colour, seams) for band in padded]


def seamless(cell: Cell, *, unicode: bool = True) -> Cell:
    """Return a cell that draws a full or lower block with its background, as fonts leave a gap."""
    if cell.char == "█":
        return Cell(paper=cell.ink)
    return Cell("▀", cell.paper, cell.ink) if cell.char == "▄" and unicode else cell


@lru_cache(maxsize=512)
def _row(pixels: bytes, kind: str, colour: bool, seams: bool) -> list[Cell]:
    across, down = BLOCKS[kind]
    width = len(pixels) // down
    places = [
        pixels[y * width + x : (y + 1) * width : across] for y in range(down) for x in range(across)
    ]
    return list(map(_cell_maker(kind, colour, seams), *places))


@cache
def _cell_maker(kind: str, colour: bool, seams: bool) -> Callable[..., Cell]:
    alphabet = ALPHABETS[kind]

    @cache
    def cell(*pixels: int) -> Cell:
        ink = Ink(max(pixels))
        if ink is not Ink.BLACK and min(pixels) == ink:
            return Cell(paper=ink)
        # A cell has two colours. Black keeps its shape; what is left takes the commoner shade.
        greys = pixels.count(Ink.GREY) if colour and ink is Ink.BLACK else 0
        paper = Ink.GREY if greys > pixels.count(Ink.PAPER) else Ink.PAPER
        char = alphabet[sum(1 << bit for bit, pixel in enumerate(pixels) if pixel == ink)]
        return Cell(char, ink, paper) if seams else seamless(Cell(char, ink, paper))

    return cell
