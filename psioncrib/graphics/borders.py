"""Borders, buttons and lozenges at any size, stroke for stroke as the machines draw them.

A *stroke* is a filled rectangle, usually one pixel thick. `depth` is a shadow's or bevel's.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files

from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Mode, Plane, stroke
from psioncrib.graphics.rect import Rect

# A kind of corner is numbered by the pixels that it takes from each side's line.
# `_CORNERS` has the pixels that it draws in their place, from the top left.
CUT, PLAIN, ROUND = 1, 2, 5
_CORNERS = {CUT: (), PLAIN: ((1, 1),), ROUND: ((3, 1), (4, 1), (2, 2), (1, 3), (1, 4))}
# For each corner and depth, this is the art of the shadow's bottom right, where its sides meet.
_SHADOWS = {
    (CUT, 1): "#",
    (CUT, 2): "# .#",
    (PLAIN, 1): ".# ##",
    (PLAIN, 2): ".# ### .##",
    (ROUND, 1): "....# ....# ...## ..## ###",
    (ROUND, 2): "....# ....## ...### ..#### ##### .###",
}

# Strokes overlap if the frame is too small, which shows in the invert mode.
Strokes = tuple[Rect, ...]


def draw_border(plane: Plane, area: Rect, corner: int, depth: int, lit: bool, mode: Mode) -> None:
    """Draw gBORDER's border. A shadow that is not `lit` is erased."""
    width, height = area.width - depth, area.height - depth
    _draw(plane, _outline(width, height, corner), area, mode)
    if depth:
        erase = Mode.CLEAR if mode == Mode.SET else Mode.SET
        _draw(plane, _shadow(width, height, corner, depth), area, mode if lit else erase)


def draw_bevel(
    picture: Picture, area: Rect, corner: int, depth: int, lit: bool, mode: Mode
) -> None:
    """Draw the Series 3a's raised frame: two outlines, which are drawn in `mode`, and a bevel.

    The bevel between them is shaded in grey and black if `lit`, and otherwise blank.
    """
    assert picture.grey
    grey, black = (_stretched(f"bevel {corner} {depth}", mark, *area[2:]) for mark in "+#")
    if lit:
        _draw(picture.grey, grey, area, Mode.SET)
        _draw(picture.black, black, area, Mode.SET)
    else:
        for plane in (picture.black, picture.grey):
            _draw(plane, grey + black, area, Mode.CLEAR)
    for edge in (area, area.inset(2 + 2 * depth)):
        _draw(picture.black, _outline(edge.width, edge.height, corner), edge, mode)


def draw_lozenge(picture: Picture, area: Rect, *, rounded: bool) -> None:
    _draw_shaded(picture, f"lozenge {ROUND if rounded else PLAIN}", area)


def draw_key(picture: Picture, area: Rect, pressed: int) -> None:
    """Draw the Series 3a's button, with no label. It can be pressed by 0, 1 or 2 pixels."""
    for plane in filter(None, (picture.black, picture.grey)):
        plane.fill(area, Mode.CLEAR)
    _draw_shaded(picture, f"key {pressed}", area)


def draw_plain_key(plane: Plane, area: Rect, pressed: int, mode: Mode) -> None:
    """Draw the Series 3's button, with no label. It can be pressed by 0 or 1 pixel."""
    if mode != Mode.INVERT:
        plane.fill(area, Mode.SET if mode else Mode.CLEAR)
    _draw(plane, _stretched(f"plain-key {pressed}", "#", area.width, area.height), area, mode)


def _draw_shaded(picture: Picture, name: str, area: Rect) -> None:
    for plane, mark in ((picture.black, "#"), (picture.grey, "+")):
        if plane:
            _draw(plane, _stretched(name, mark, area.width, area.height), area, Mode.SET)


def _draw(plane: Plane, strokes: Strokes, place: Rect, mode: Mode) -> None:
    for x, y, width, height in strokes:
        plane.fill((place.x + x, place.y + y, width, height), mode)


@lru_cache(maxsize=64)
def _outline(width: int, height: int, corner: int) -> Strokes:
    right, bottom = width - 1, height - 1
    return (
        *(stroke(corner, y, width - corner, y) for y in (0, bottom)),
        *(stroke(x, corner, x, height - corner) for x in (0, right)),
        *(
            Rect(x, y, 1, 1)
            for across, down in _CORNERS[corner]
            for x in (across, right - across)
            for y in (down, bottom - down)
        ),
    )


@lru_cache(maxsize=64)
def _shadow(width: int, height: int, corner: int, depth: int) -> Strokes:
    """Return the strokes of the shadow of an outline of this size."""
    right, bottom = width - corner, height - corner
    rows = _SHADOWS[corner, depth].split()
    return (
        *(stroke(corner + 2 + n, height + n, right + 1 + n, height + n) for n in range(depth)),
        *(stroke(width + n, corner + 2 + n, width + n, bottom + 1 + n) for n in range(depth)),
        *(
            Rect(right + start, bottom + y, end - start, 1)
            for y, row in enumerate(rows)
            for start, end in _runs(row, "#")
        ),
    )


@lru_cache(maxsize=64)
def _stretched(name: str, mark: str, width: int, height: int) -> Strokes:
    rows, column, middle = _art()[name]
    wider, taller = width - len(rows[0]), height - len(rows)
    return tuple(
        Rect(
            start + wider if start > column else start,
            y + taller if y > middle else y,
            end - start + wider if start <= column < end else end - start,
            1 + taller if y == middle else 1,
        )
        for y, row in enumerate(rows)
        for start, end in _runs(row, mark)
    )


def _runs(row: str, mark: str) -> Iterator[tuple[int, int]]:
    return (run.span() for run in re.finditer(f"[{mark}]+", row))


@cache
def _art() -> dict[str, tuple[list[str], int, int]]:
    """Return each named frame's rows, and the column and row that are repeated to stretch it."""
    _, *frames = files(__package__).joinpath("borders.txt").read_text("ascii").split("\n\n")
    art = {}
    for name, ruler, *rows in map(str.splitlines, frames):
        middle = next(y for y, row in enumerate(rows) if row.endswith("|"))
        art[name] = [row.rstrip("|") for row in rows], ruler.index("-"), middle
    return art
