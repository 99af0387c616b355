"""Glyphs that are ruled rather than drawn: boxes, shades, and a digital clock's figures."""

import unicodedata

from psioncrib.graphics.plane import Mode, Plane
from psioncrib.graphics.rect import Rect

_SHADES = {
    "░": ["#.", "..", ".#", ".."],
    "▒": ["#.", ".#"],
    "▓": ["##", "#.", "##", ".#"],
    "█": ["#"],
}
BOXES = {*_SHADES, *"▀▄─│┌┐└┘├┤┬┴┼═║╔╗╚╝╠╣╦╩╬"}

# A figure lights these segments: top, middle, bottom, upper Left and Right, lower left and right.
_SEGMENTS = (
    "tbLRlr",
    "Rr",
    "tmbRl",
    "tmbRr",
    "mLRr",
    "tmbLr",
    "tmbLlr",
    "tRr",
    "tmbLRlr",
    "tmbLRr",
)


def box(char: str, width: int, height: int, cell: int) -> Plane:
    """Draw a box or shade character. Uprights are centred in `cell`, so that they always meet."""
    plane = Plane(width, height)
    if char in _SHADES:
        plane.pattern(Plane.from_art(_SHADES[char]), plane.bounds)
    elif char in "▀▄":
        plane.fill(Rect(0, 0, width, height // 2))
        if char == "▄":
            plane.fill(plane.bounds, Mode.INVERT)
    else:
        name = unicodedata.name(char).replace("VERTICAL", "UP DOWN")
        words = name.replace("HORIZONTAL", "LEFT RIGHT").split()
        stem = 2 if cell >= 8 else 1
        x, y = (cell - stem) // 2, (height - 1) // 2
        arms = {
            "UP": Rect(x, -1, stem, y + 2),
            "DOWN": Rect(x, y, stem, height),
            "LEFT": Rect(-2, y, x + stem + 2, 1),
            "RIGHT": Rect(x, y, width, 1),
        }
        lines = [arm for word, arm in arms.items() if word in words]
        double = "DOUBLE" in words
        if double:
            for line in lines:
                plane.fill(line.inset(-1).widened(stem - 1))
        for line in lines:
            plane.fill(line, Mode.CLEAR if double else Mode.SET)
    return plane


def segments(char: str, width: int, height: int) -> Plane:
    """Draw a digit, colon or full stop in the style of a seven-segment display."""
    plane = Plane(width, height)
    bar, stem, gap = (3, 3, 3) if height > 16 else (1, 2, 1)
    ink = width - gap
    if not char.isdigit():
        for y in (height // 4, height - height // 4 - stem) if char == ":" else (height - stem,):
            plane.fill(Rect((ink - stem + 1) // 2, y, stem, stem))
        return plane
    middle = (height - bar) // 2
    across, upper = Rect(1, 0, ink - 2, bar), Rect(0, bar, stem, middle - bar)
    lower = upper.moved(0, middle)
    places = {"t": across, "m": across.moved(0, middle), "b": across.moved(0, 2 * middle)}
    places |= {"L": upper, "R": upper.moved(ink - stem, 0)}
    places |= {"l": lower, "r": lower.moved(ink - stem, 0)}
    for key in _SEGMENTS[int(char)]:
        plane.fill(places[key])
    return plane
