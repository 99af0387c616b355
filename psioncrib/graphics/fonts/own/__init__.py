"""Our own typefaces, which have Psion's measurements but our drawing."""

from psioncrib.graphics.fonts.own.design import design
from psioncrib.graphics.fonts.typeface import FontInfo, Typeface, on_baseline
from psioncrib.graphics.plane import Plane

# The art has these characters under the codes of signs, which some of Psion's fonts lack.
_SIGNS = {"…": "\x01", "✓": "\x0c", "↑": "\x18", "↓": "\x19", "→": "\x1a", "←": "\x1b", "►": "\x1c"}


def typeface(name: str, *, later: bool = False) -> Typeface:
    found = design(name, later=later)
    return Typeface(found.info, found.glyph)


def nearest_typeface(height: int) -> Typeface:
    """Return our tallest text typeface that is no higher than `height`, or else the smallest."""
    return typeface(_nearest(max(height, 8)))


def extra(char: str, info: FontInfo) -> Plane:
    """Return the glyph for one of `characters.EXTRAS`, sized to go with the font of `info`."""
    found = design(_nearest(info.height))
    return on_baseline(found.draw(_SIGNS.get(char, char)), found.info.ascent, info)


def _nearest(height: int) -> str:
    sizes = ((16, "swiss-16"), (13, "swiss-13"), (11, "swiss-11"), (8, "norm"))
    return next((name for least, name in sizes if height >= least), "mono-6")
