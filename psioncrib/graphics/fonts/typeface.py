"""One set of glyphs, with no style applied."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from psioncrib.graphics.plane import Plane

if TYPE_CHECKING:
    from psioncrib.formats.fon import Fon

FAST = 0x8000  # The flag for a font that a FON file stores in its "fast" layout


class FontInfo(NamedTuple):
    """A font's measurements, in the order that gINFO gives them."""

    first: int
    last: int
    height: int
    descent: int
    ascent: int
    digit_width: int
    max_width: int  # The width of a cell in the mono style. A few glyphs are wider.
    flags: int  # A FON file's flags, unsigned, and perhaps `FAST`.
    name: str  # gINFO pads this with spaces to 16 characters.


class Typeface(NamedTuple):
    """A font's measurements, and the source of its glyphs."""

    info: FontInfo
    glyph: Callable[[int], Plane]  # This takes any code. A glyph includes the gap after it.

    @classmethod
    def from_fon(cls, fon: "Fon") -> "Typeface":
        def glyph(code: int) -> Plane:
            # A normal font shows its last character for any that it lacks.
            for each in (code, fon.last):
                if bitmap := fon.glyphs.get(each) or fon.unlisted.get(each):
                    return Plane(bitmap.width, bitmap.height, bitmap.rows())
            return Plane(0, fon.height)

        sizes = fon.height, fon.descent, fon.ascent, fon.digit_width, fon.max_width
        flags = fon.flag_bits | (FAST if fon.fast else 0)
        return cls(FontInfo(fon.first, fon.last, *sizes, flags, fon.name), glyph)


def on_baseline(glyph: Plane, ascent: int, info: FontInfo) -> Plane:
    """Move a glyph whose baseline is at `ascent` into another font's cell, whole if it fits."""
    inked = [y for y, row in enumerate(glyph.rows) if row] or [0]
    cell = Plane(glyph.width, info.height)
    cell.copy(glyph, 0, max(min(info.ascent - ascent, info.height - 1 - inked[-1]), -inked[0]))
    return cell
