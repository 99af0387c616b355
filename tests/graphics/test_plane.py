"""Planes against a model that is a set of pixels, and lines against the real machines."""

import re
from itertools import accumulate, product
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from psioncrib.formats.pic import read_pic
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Mode, Plane
from psioncrib.graphics.rect import Rect

# The programs there drew the pictures beside them, on both ROMs alike.
LINES = Path(__file__).parents[1] / "samples" / "lines"

places, modes = st.integers(-12, 24), st.sampled_from(Mode)
rects = st.builds(Rect, places, places, st.integers(-1, 24), st.integers(-1, 24))


@st.composite
def planes(draw):
    width = draw(st.integers(1, 20))
    rows = draw(st.lists(st.integers(0, 2**width - 1), min_size=1, max_size=12))
    return Plane(width, len(rows), rows)


def within(rect):
    return set(product(range(rect.x, rect.right), range(rect.y, rect.bottom)))


def inked(plane):
    assert len(plane.rows) == plane.height and all(0 <= row < 2**plane.width for row in plane.rows)
    return {(x, y) for x, y in within(plane.bounds) if plane.rows[y] >> x & 1}


def drawn(plane, ink, area, mode):
    old = inked(plane)
    new = [old | ink, old - ink, old ^ ink, old - area | ink][mode]
    return new & within(plane.bounds)


def moved(pixels, dx, dy):
    return {(x + dx, y + dy) for x, y in pixels}


@given(planes(), rects, modes)
def test_fill(plane, area, mode):
    expected = drawn(plane, within(area), within(area), mode)
    plane.fill(area, mode)
    assert inked(plane) == expected


@given(planes(), rects, modes)
def test_box(plane, area, mode):
    assume(min(area.width, area.height) > 2)
    border = within(area) - within(area.inset(1))
    expected = drawn(plane, border, border, mode)
    plane.box(area, mode)
    assert inked(plane) == expected


@given(planes(), planes() | st.none(), places, places, modes)
def test_copy(plane, source, x, y, mode):
    source = source or plane
    expected = drawn(plane, moved(inked(source), x, y), within(source.bounds.moved(x, y)), mode)
    plane.copy(source, x, y, mode)
    assert inked(plane) == expected


@given(planes(), planes(), rects, modes)
def test_pattern(plane, tile, area, mode):
    dots = inked(tile)
    ink = {(x, y) for x, y in within(area) if (x % tile.width, y % tile.height) in dots}
    expected = drawn(plane, ink, within(area), mode)
    plane.pattern(tile, area, mode)
    assert inked(plane) == expected


@given(planes(), places, places, rects)
def test_scroll(plane, dx, dy, area):
    source = within(area) & within(plane.bounds)
    ink = moved(inked(plane) & source, dx, dy)
    left = within(area) - moved(within(area), dx, dy) if source else set()
    expected = drawn(plane, ink, left | moved(source, dx, dy), Mode.REPLACE)
    plane.scroll(dx, dy, area)
    assert inked(plane) == expected


@given(planes(), places, places, places, places, modes)
def test_a_line_is_cut_without_being_bent_and_is_the_same_backwards(plane, x0, y0, x1, y1, mode):
    assume(max(x0, x1) not in (1, *range(plane.width + 1, 25)))  # There the machine can bend it.
    whole = Plane(40, 40)
    whole.line(x1 + 12, y1 + 12, x0 + 12, y0 + 12)
    ink = moved(inked(whole), -12, -12)
    assert len(ink) == max(abs(x1 - x0), abs(y1 - y0), 1)
    plane_before = Plane(plane.width, plane.height, plane.rows)
    plane.line(x0, y0, x1, y1, mode % 3)
    assert inked(plane) == drawn(plane_before, ink, ink, mode % 3)


@given(planes())
def test_doubling(plane):
    doubled, ink = plane.doubled(), inked(plane)
    assert inked(doubled) == {(x, y) for x, y in within(doubled.bounds) if (x // 2, y // 2) in ink}


@given(planes(), planes())
def test_black_hides_grey(black, grey):
    grey = grey.part(black.bounds)
    rows, blacks, greys = Picture(black, grey).inks(), inked(black), inked(grey)
    for x, y in within(black.bounds):
        assert rows[y][x] == (2 if (x, y) in blacks else (x, y) in greys)


def recorded(name):
    return Picture.from_bitmaps(*read_pic((LINES / name).read_bytes()).bitmaps).black


@pytest.mark.parametrize("rises", [0, 1])
def test_every_short_line_is_the_machines(rises):
    real = recorded(f"L{rises}.PIC")
    ours = Plane(real.width, real.height)
    corners = list(enumerate(accumulate(range(2, 26), initial=0)))
    for (width, x), (height, y) in product(corners, corners):
        ours.line(x + width * rises, y, x + width * (1 - rises), y + height)
    assert ours == real


def test_long_lines_that_leave_the_plane_are_the_machines():
    ours = Plane(240, 160)
    for ends in re.findall(
        r"gAT (\S+),(\S+) :gLINETO (\S+),(\S+)", (LINES / "LONG.OPL").read_text()
    ):
        ours.line(*map(int, ends), Mode.INVERT)
    assert ours == recorded("R.PIC")
