"""The frames of the system's windows and buttons. A window has a clear pixel all round."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from psioncrib.graphics import borders
from psioncrib.graphics.picture import Picture
from psioncrib.graphics.plane import Mode, Plane

T = TypeVar("T")
Drawn = Callable[[Picture], None]  # Over the whole of it


class Frame(NamedTuple):
    """Art as `Picture.from_art` takes it. One column and one row are repeated to fill a size."""

    art: tuple[str, ...]
    column: int
    row: int


@lru_cache(maxsize=32)
def at_size(frame: Frame | Drawn, width: int, height: int) -> Picture:
    """Copy it before drawing on it."""
    if callable(frame):
        frame(picture := Picture.blank(width, height, grey=True))
        return picture
    wide = Picture.from_art(["".join(_fitted([*row], frame.column, width)) for row in frame.art])
    planes = filter(None, (wide.black, wide.grey))
    return Picture(*(Plane(width, height, _fitted(p.rows, frame.row, height)) for p in planes))


def _fitted(parts: list[T], repeated: int, size: int) -> list[T]:
    """Where there is too little room, the two ends overlap and the far one wins."""
    near, far = parts[:repeated] + [parts[repeated]] * size, parts[repeated + 1 :]
    return (near[: max(size - len(far), 0)] + far)[-size:]


def _frame(art: str, repeated: tuple[int, int]) -> Frame:
    return Frame(tuple(art.split()), *repeated)


def _shadowed(corner: int, depth: int) -> Drawn:
    return lambda picture: borders.draw_border(
        picture.black, picture.bounds.inset(1), corner, depth, True, Mode.SET
    )


def _bevelled(corner: int, depth: int) -> Drawn:
    return lambda picture: borders.draw_bevel(
        picture, picture.bounds.inset(1), corner, depth, True, Mode.SET
    )


def _plain_key(picture: Picture) -> None:
    borders.draw_plain_key(picture.black, picture.bounds, 0, Mode.SET)


def _key(picture: Picture) -> None:
    borders.draw_key(picture, picture.bounds, 0)


# Those that a program can draw too
DIALOG, CARD = _shadowed(borders.ROUND, 2), _shadowed(borders.PLAIN, 1)
BEVELLED_DIALOG, BEVELLED_BAR = _bevelled(borders.ROUND, 2), _bevelled(borders.PLAIN, 1)
BUTTON, BEVELLED_BUTTON = _plain_key, _key

# The Series 3's are a line and a shadow.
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
# The Series 3a's are bevelled.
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
    ...#....
    ..#.#...
    .#...#..
    .#...#..
    .#...##.
    #.....##
    .......#
    """,
    (3, 4),
)
