"""Our own typefaces: Psion's measures, and our drawing."""

from functools import cache
from pathlib import Path

from psioncrib.graphics.fonts.typeface import FontInfo, Typeface
from psioncrib.graphics.plane import Plane


@cache
def _tables() -> dict[str, str]:
    _notes, *tables = (Path(__file__).parent / "metrics.txt").read_text("utf-8").split("\n\n")
    return dict(table.split(" ", 1) for table in tables)


@cache
def typeface(name: str) -> Typeface:
    heading, *lines = _tables()[name].splitlines()
    *numbers, title = heading.split(" ", 8)
    info = FontInfo._make([*map(int, numbers), title])
    widths = dict(enumerate("".join(lines), info.first))

    def glyph(code: int) -> Plane:
        code = info.last if widths.get(code, "-") == "-" else code
        return _box(int(widths[code], 36), info, blank=code in (32, 255))

    return Typeface(info, glyph)


def nearest_typeface(height: int) -> Typeface:
    return typeface("swiss-13" if height >= 13 else "swiss-11" if height >= 11 else "norm")


def extra(char: str, info: FontInfo) -> Plane:
    return _box(info.digit_width, info, blank=False)


def _box(width: int, info: FontInfo, *, blank: bool) -> Plane:
    """Stands for every glyph until they are drawn."""
    plane = Plane(width, info.height)
    if not blank:
        plane.box(plane.bounds._replace(y=2, width=width - 1, height=info.ascent - 2))
    return plane
