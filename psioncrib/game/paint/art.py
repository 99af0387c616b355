"""The pictures that the painters share."""

from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw

from psioncrib.cribbage.cards import SUITS, Card
from psioncrib.game.original import help_module
from psioncrib.lcd.sprite import Sprite, read_sprites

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
def _sheet() -> dict[str, Sprite]:
    return read_sprites((Path(__file__).parent / "sprites.txt").read_text(encoding="utf-8"))


def sprite(name: str) -> Sprite:
    return _sheet()[name]


@cache
def suit(card: Card, width: int) -> Sprite:
    solid = sprite(f"{SUITS[card.suit]}{width}")
    return solid.hollowed() if card.red else solid


@cache
def large_rank(pip: str, across: float, down: float, pen: int) -> Sprite:
    """`across` and `down` are the pixels in one step of the grid."""
    strokes = [
        [(round(int(x) * across), round(int(y) * down)) for x, y in map(tuple, stroke.split())]
        for stroke in _STROKES[pip].split(",")
    ]
    width = max(x for stroke in strokes for x, _ in stroke)
    black = Image.new("1", (width + pen, round(8 * down) + pen))
    draw = ImageDraw.Draw(black)
    for stroke in strokes:
        for dx, dy in (divmod(spot, pen) for spot in range(pen * pen)):
            draw.line([(x + dx, y + dy) for x, y in stroke], 255)
    return Sprite(black, Image.new("1", black.size))


@cache
def icon() -> Sprite:
    """The original game's."""
    picture = help_module().icon
    assert picture
    black, grey = picture.masks()
    return Sprite(black, grey or Image.new("1", black.size))
