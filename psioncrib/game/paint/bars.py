"""Graphs in characters."""

from collections.abc import Sequence

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def bar_rows(shares: Sequence[float | None], height: int) -> list[str]:
    """Return rows of text, top first, with a bar for each share (0 to 1) of the height.

    A share of 0 still shows a little, and None shows nothing.
    """
    tops = [0 if share is None else max(round(share * height * 8), 1) for share in shares]
    return [
        "".join(_EIGHTHS[min(max(top - 8 * row, 0), 8)] for top in tops)
        for row in reversed(range(height))
    ]


def bar_width(room: int, bars: int) -> int:
    """Return the width of a bar and its gap. A few bars are not stretched to fill the room."""
    return room // max(bars, 10)


def spaced(shares: Sequence[float | None], width: int) -> list[float | None]:
    """Return a share for each column, so that a bar and the gap after it are `width` wide."""
    return [each for share in shares for each in (*[share] * (width - 1), None)]


def scaled(figures: Sequence[float | None]) -> tuple[list[float | None], float]:
    """Return each number as a share of the largest, and the largest."""
    most = max(filter(None, figures), default=0.0)
    return [figure / most if figure else figure for figure in figures], most
