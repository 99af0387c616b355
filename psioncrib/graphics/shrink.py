"""Shrinks a picture so that thin lines still show, and chequered areas become grey.

A *dot* is one pixel of the result, which covers several of the original's.
"""

from functools import cache, lru_cache
from itertools import pairwise

from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Plane


def shrink(picture: Picture, width: int, height: int) -> list[bytes]:
    """Return rows of `Ink` values at a smaller size. `width` must divide twice the picture's."""
    black = picture.black
    chequers = _chequers(black)
    # Both colours of a chequered part become grey.
    gaps = [(row << 1 & row >> 1) for row in chequers]
    greys = picture.grey.rows if picture.grey else [0] * black.height
    plain = Picture(
        Plane(*picture.size, (a & ~b for a, b in zip(black.rows, chequers, strict=True))),
        Plane(*picture.size, (a | b | c for a, b, c in zip(greys, chequers, gaps, strict=True))),
    )
    if plain.width % width:
        plain = plain.doubled()
    inks, edges = plain.inks(), [round(y * plain.height / height) for y in range(height + 1)]
    across = plain.width // width
    return [_band(tuple(inks[top:bottom]), across) for top, bottom in pairwise(edges)]


def _chequers(plane: Plane) -> list[int]:
    """Return, for each row, the black pixels that are part of a chequered area."""
    padded, found = [0, *plane.rows, 0], []
    for above, row, below in zip(padded, padded[1:], padded[2:], strict=False):
        touching = row << 1 | row >> 1 | above | below
        diagonal = (above | below) << 1 | (above | below) >> 1
        two_across = row << 2 | row >> 2
        found.append(row & ~touching & diagonal & two_across)
    return found


@lru_cache(maxsize=512)
def _band(rows: tuple[bytes, ...], across: int) -> bytes:
    """Shrink some rows to one. Each byte of a big int sums a dot's pixels: black 2, grey 1."""
    width = len(rows[0]) // across
    columns = [row[x::across] for row in rows for x in range(across)]
    darkness = sum(map(int.from_bytes, columns))
    blacks = sum(int.from_bytes(column.translate(_ONLY_BLACK)) for column in columns)
    some, solid = _thresholds(across, len(rows))
    pairs = darkness.to_bytes(width).translate(some), blacks.to_bytes(width).translate(solid)
    return bytes(map(max, *pairs))


_ONLY_BLACK = bytes.maketrans(b"\1\2", b"\0\1")


@cache
def _thresholds(across: int, down: int) -> tuple[bytes, bytes]:
    """Return two tables of a dot's ink: by its summed darkness, and by its black pixels.

    One black line makes a small dot black, but not a large one.
    """
    pixels = across * down
    line = min(across, down) if pixels < 12 else pixels * 3 // 8
    return (
        bytes(Ink.GREY if count >= max(pixels // 6, 2) else Ink.PAPER for count in range(256)),
        bytes(Ink.BLACK if count >= line else Ink.PAPER for count in range(256)),
    )
