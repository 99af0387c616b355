"""The pictures that both the pixel and the text screens use."""

from functools import cache
from itertools import pairwise
from pathlib import Path

from psioncrib.cribbage.cards import SUITS, Card
from psioncrib.formats.pairs import best_icon
from psioncrib.game import help_module
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Mode, Plane
from psioncrib.graphics.rect import Rect

# Ranks as pen strokes on a grid 4 wide and 8 high. Each point is two digits: across, then down.
_STROKES = {
    "A": "08 03 20 43 48, 05 45",
    "2": "01 10 30 41 43 07 08 48",
    "3": "01 10 30 41 43 34 24, 34 45 47 38 18 07",
    "4": "38 30 05 06 46",
    "5": "40 00 03 33 44 47 38 18 07",
    "6": "41 30 10 01 07 18 38 47 44 33 03",
    "7": "00 40 41 25 28",
    "8": "14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34",
    "9": "07 18 38 47 41 30 10 01 04 15 45",
    "10": "00 08, 30 40 51 57 48 38 27 21 30",
    "J": "20 40 47 38 18 07 06",
    "Q": "10 30 41 47 38 18 07 01 10, 25 58",
    "K": "00 08, 40 41 14 04, 14 47 48",
}


@cache
def _sprites() -> dict[str, Picture]:
    """Read sprites.txt: a paragraph of notes, then strips of sprites, each under its name."""
    sheet = (Path(__file__).parent / "sprites.txt").read_text(encoding="utf-8")
    sprites = {}
    for strip in sheet.split("\n\n")[1:]:
        lines = [line.split() for line in strip.splitlines()]
        for name, *rows in zip(*lines, strict=True):  # Each column of words is one sprite.
            sprites[name] = Picture.from_art(rows)
    return sprites


def sprite(name: str) -> Picture:
    return _sprites()[name]


@cache
def suit(card: Card, width: int) -> Picture:
    """Return a card's suit sign, `width` pixels wide. Red suits are hollow."""
    solid = sprite(f"{SUITS[card.suit]}{width}")
    return _hollowed(solid.black) if card.red else solid


def _hollowed(solid: Plane) -> Picture:
    """Return the shape's outline in black, filled with grey."""
    rows = zip([0, *solid.rows], solid.rows, [*solid.rows[1:], 0], strict=False)
    inner = (row & row << 1 & row >> 1 & above & below for above, row, below in rows)
    outline, inside = solid.part(solid.bounds), Plane(solid.width, solid.height, inner)
    outline.copy(inside, 0, 0, Mode.CLEAR)
    return Picture(outline, inside)


@cache
def large_rank(pip: str, across: float, down: float, pen: int) -> Picture:
    """Draw a rank in strokes. `across` and `down` are the pixels in one step of the grid."""
    strokes = [
        [(round(int(x) * across), round(int(y) * down)) for x, y in map(tuple, stroke.split())]
        for stroke in _STROKES[pip].split(",")
    ]
    width = max(x for stroke in strokes for x, _ in stroke)
    black = Plane(width + pen, round(8 * down) + pen)
    for (x0, y0), (x1, y1) in (ends for stroke in strokes for ends in pairwise(stroke)):
        length = max(abs(x1 - x0), abs(y1 - y0), 1)
        for step in range(length + 1):
            black.fill(Rect(_along(x0, x1, step, length), _along(y0, y1, step, length), pen, pen))
    return Picture(black)


def _along(start: int, end: int, step: int, length: int) -> int:
    distance = (2 * abs(end - start) * step + length) // (2 * length)
    return start + distance if end > start else start - distance


@cache
def icon() -> Picture:
    """Return the original game's icon."""
    return Picture.from_bitmaps(*best_icon(help_module.module().bitmaps))
