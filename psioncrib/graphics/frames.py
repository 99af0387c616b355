"""The frames of menus' tabs and cards. Each includes a margin of one clear pixel."""

from functools import lru_cache
from typing import NamedTuple, TypeVar

from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Plane

T = TypeVar("T")


class StretchableFrame(NamedTuple):
    """Art as `Picture.from_art` takes it. One column and one row are repeated to fill a size."""

    art: tuple[str, ...]
    column: int
    row: int


@lru_cache(maxsize=32)
def at_size(frame: StretchableFrame, width: int, height: int) -> Picture:
    """Return a frame stretched to a size. The result is cached, so do not draw on it."""
    wide = Picture.from_art(["".join(_fitted([*row], frame.column, width)) for row in frame.art])
    planes = filter(None, (wide.black, wide.grey))
    return Picture(*(Plane(width, height, _fitted(p.rows, frame.row, height)) for p in planes))


def _fitted(parts: list[T], repeated: int, size: int) -> list[T]:
    """Repeat one part to reach `size`. With too little room, the far end overlaps the near."""
    near, far = parts[:repeated] + [parts[repeated]] * size, parts[repeated + 1 :]
    return (near[: max(size - len(far), 0)] + far)[-size:]


def _frame(art: str, repeated: tuple[int, int]) -> StretchableFrame:
    return StretchableFrame(tuple(art.split()), *repeated)


# The Series 3's tab is a line and a shadow.
TAB = _frame(
    """
    ..........
    ...###....
    ..#...#...
    .#.....#..
    .#.....#..
    .#.....##.
    #.......##
    .........#
    ..........
    """,
    (5, 5),
)
# The Series 3a's cards and tabs are bevelled.
BEVELLED_CARD = _frame(
    """
    .####+...#####.
    .#+++..#..####.
    .#++..#.#..###.
    .#++.#...#.###.
    .#++..#.#..###.
    .#+++..#..####.
    .#+++#...#####.
    .#++##########.
    ..###########..
    ...#########...
    ...............
    """,
    (7, 3),
)
BEVELLED_TAB = _frame(
    """
    ........
    ...#....
    ..#.#...
    .#...#..
    .#...#..
    .#...##.
    #.....##
    .......#
    """,
    (3, 5),
)
