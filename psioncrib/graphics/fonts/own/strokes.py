"""Draws a letter from an outline, in a cell of any size.

An outline is strokes with "|" between them. A stroke is a pen, "=" two pixels wide or "-" one,
and then points. A point is x,y: each a guide line, perhaps with some pixels added or taken away.
"~" before a point rounds that corner, and "_" after it adds a serif.

    x   l r    the first and last columns of ink      k      the last for the wide pen
        L R    stems, with room for their serifs      q m Q  a quarter, half and three quarters
    y   t b    the top row, and the baseline's        u h v  a quarter, half and three quarters
        x e    the top and middle of a small letter   d      the bottom of a descender
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, copysign
from typing import NamedTuple

from psioncrib.graphics.plane import Plane
from psioncrib.graphics.rect import Rect

_POINT = r"(~?)(\w)([+-]\d)?,(\w)([+-]\d)?(_?)"
_SAMPLES = 40  # This is more than the pixels along any curve.


class Guides(NamedTuple):
    """The rows of a font's guide lines: the top of an x, the baseline, and the bottom."""

    x_top: int
    ascent: int
    height: int


def stroked(
    outline: str, width: int, guides: Guides, *, small: bool = False, lowered: bool = False
) -> Plane:
    """Draw an outline. A `small` letter has short serifs; a `lowered` one is as tall as an x."""
    serif = 1 if small or guides.height < 16 else 2
    k, b = width - 3, guides.ascent - 1
    quarter = (k + 1) // 4
    xs = {"l": 0, "r": k + 1, "k": k, "L": serif, "R": k - serif}
    xs |= {"q": quarter, "m": k // 2, "Q": k - quarter}
    t = guides.x_top if lowered else 0
    ys = {"t": t, "u": t + (b - t + 1) // 4, "h": (t + b) // 2, "v": b - (b - t + 1) // 4, "b": b}
    ys |= {"x": guides.x_top, "e": (guides.x_top + b) // 2, "d": guides.height - 1}

    ink = Plane(width - 1, guides.height)
    for stroke in outline.split("|"):
        pen = 2 if stroke.split()[0] == "=" else 1
        points = []
        for rounded, x, dx, y, dy, footed in re.findall(_POINT, stroke):
            point = complex(xs[x] + int(dx or 0), ys[y] + int(dy or 0))
            points.append((point, bool(rounded)))
            if footed:
                ink.fill(Rect(int(point.real), int(point.imag), pen, 1).widened(serif))
        for point in _path(points):
            ink.fill(Rect(int(point.real), int(point.imag), pen, 1))
    return Plane(width, guides.height, ink.rows)


def _path(points: list[tuple[complex, bool]]) -> Iterator[complex]:
    """Yield a stroke's pixels. Two rounded corners in a row share the side between them."""
    yield points[0][0]
    for (start, rounded), (end, end_rounded) in pairwise(points):
        if not (rounded or end_rounded):
            steps = int(max(abs((end - start).real), abs((end - start).imag), 1))
            yield from (start + _snapped((end - start) * n / steps) for n in range(steps + 1))
    for before, (corner, rounded), after in zip(points, points[1:], points[2:], strict=False):
        if rounded:
            arms = ((point - corner) / (2 if shared else 1) for point, shared in (before, after))
            yield from (corner + pixel for pixel in _curve(*arms))


def _curve(start: complex, end: complex) -> list[complex]:
    """Return a Bezier curve round a corner at 0, without the pixels that only thicken its steps."""
    pixels: list[complex] = []
    for n in range(_SAMPLES + 1):
        pixel = _snapped(start * (1 - n / _SAMPLES) ** 2 + end * (n / _SAMPLES) ** 2)
        if pixels[1:] and pixel != pixels[-1] and abs(pixel - pixels[-2]) < 1.5:
            pixels.pop()
        if pixel not in pixels:
            pixels.append(pixel)
    return pixels


def _snapped(point: complex) -> complex:
    """Round to a pixel. Halves go towards 0, so that a stroke and its mirror image match."""
    return complex(*(copysign(ceil(abs(part) - 0.5), part) for part in (point.real, point.imag)))
