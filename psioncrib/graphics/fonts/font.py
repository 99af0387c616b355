"""Text in any of gSTYLE's styles, to the pixel as both machines draw it."""

from collections.abc import Callable, Mapping
from enum import IntFlag
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from psioncrib.graphics.fonts import own
from psioncrib.graphics.fonts.characters import CODES, nearest
from psioncrib.graphics.fonts.typeface import FontInfo, Typeface, on_baseline
from psioncrib.graphics.plane import Plane

if TYPE_CHECKING:
    from psioncrib.formats.fon import Fon


class Style(IntFlag):
    """The styles of text, numbered as in gSTYLE. Other bits, and a plain int, may be given too."""

    PLAIN = 0
    BOLD = 1
    UNDERLINE = 2
    INVERSE = 4
    DOUBLE_HEIGHT = 8
    MONO = 16
    ITALIC = 32


_ALL_STYLES = 63


class Variant(NamedTuple):
    """A typeface drawn for a style such as bold, used instead of restyling the plain one."""

    typeface: Typeface
    added_style: int = 0  # The style that is still applied to this typeface.


class Font:
    """Measures and draws text in any style.

    Characters are those of code page 850, with no controls. Any other character is drawn as
    `characters.nearest` says. The attributes are those of the plain style. Planes are cached, so
    copy one before drawing on it.
    """

    def __init__(self, plain: Typeface, variants: Mapping[int, Variant] | None = None) -> None:
        """The first of `variants` whose styles are all asked for is used."""
        self._plain = plain
        self._variants = variants or {}
        self._caches: dict[int, _GlyphCache] = {}
        self._rendered = lru_cache(maxsize=512)(self._render)
        info = plain.info
        self.name = info.name
        self.first, self.last, self.flags = info.first, info.last, info.flags
        self.height, self.ascent, self.descent = info.height, info.ascent, info.descent
        self.digit_width, self.max_width = info.digit_width, info.max_width

    @classmethod
    def from_fon(cls, fon: "Fon") -> "Font":
        """Return a FON file's font. Like gLOADFONT, this takes only the first of a collection."""
        return cls(Typeface.from_fon(fon))

    @classmethod
    def from_collection(
        cls, fon: "Fon", typeface: Callable[["Fon"], Typeface] = Typeface.from_fon
    ) -> "Font":
        """Return a font that uses a collection's members for styles, as the ROM's fonts do."""
        members = [each for each in fon.members if each.font.height == fon.height]
        variants = {each.style: Variant(typeface(each.font), each.added_style) for each in members}
        return cls(typeface(fon), variants)

    @classmethod
    def completed(cls, fon: "Fon") -> "Font":
        """Return a font for the game: ours supplies missing glyphs, and it is at least 8 high."""
        return cls.from_collection(fon, _completed)

    def info(self, style: int = 0) -> FontInfo:
        return self._glyphs(style).info

    def glyph(self, code: int, style: int = 0) -> Plane:
        return self.render(bytes([code]).decode("cp850"), style)

    def width(self, text: str, style: int = 0) -> int:
        """Return the width as gTWIDTH gives it, including the gap after the last character."""
        glyphs = self._glyphs(style)
        return sum([len(glyphs[char][0]) for char in text])

    def render(self, text: str, style: int = 0) -> Plane:
        """Return the text's pixels. Their top row belongs `ascent` rows above the pen."""
        return self._rendered(text, style)

    def _render(self, text: str, style: int) -> Plane:
        glyphs = self._glyphs(style)
        rows = ["".join(row) for row in zip(*[glyphs[char] for char in text[::-1]], strict=True)]
        if not (rows and rows[0]):
            return Plane(0, glyphs.info.height)
        return Plane(len(rows[0]), len(rows), [int(row, 2) for row in rows])

    def _glyphs(self, style: int) -> "_GlyphCache":
        if (glyphs := self._caches.get(style)) is None:
            known = int(style) & _ALL_STYLES
            typeface, applied = self._plain, known
            for drawn_for, variant in self._variants.items():
                if drawn_for and known & drawn_for == drawn_for:
                    typeface, applied = variant.typeface, known & ~drawn_for | variant.added_style
                    break
            glyphs = self._caches.setdefault(known, _GlyphCache(typeface, Style(applied)))
        return glyphs


class _GlyphCache(dict[str, list[str]]):
    """A cache of glyphs in one style. Each row is a string of binary digits, which join quickly."""

    def __init__(self, typeface: Typeface, style: Style) -> None:
        self._typeface = typeface
        self._style = style
        info = typeface.info
        bold = 1 if Style.BOLD in style else 0  # A bold glyph is one pixel wider.
        scale = 2 if Style.DOUBLE_HEIGHT in style else 1
        self.info = info._replace(
            height=info.height * scale,
            descent=info.descent * scale,
            ascent=info.ascent * scale,
            digit_width=(info.max_width if Style.MONO in style else info.digit_width) + bold,
            max_width=info.max_width + bold,
        )

    def __missing__(self, char: str) -> list[str]:
        drawn, info = char if char in CODES else nearest(char), self._typeface.info
        glyph = self._typeface.glyph(CODES[drawn]) if drawn in CODES else own.extra(drawn, info)
        # Thickening would fill in a hollow suit.
        width, rows = _styled(glyph, info, self._style, thicken=drawn in CODES)
        digits = self[char] = [f"{row | 1 << width:b}"[1:] for row in rows]
        return digits


def _styled(glyph: Plane, info: FontInfo, style: Style, *, thicken: bool) -> tuple[int, list[int]]:
    """Return a glyph's width and rows in a style, applying the styles in the machine's order."""
    width, rows = glyph.width, glyph.rows
    if not style:
        return width, rows
    if Style.MONO in style:
        margin, width = max(info.max_width - width + 1, 0) // 2, info.max_width
        rows = [row << margin & (1 << width) - 1 for row in rows]
    if Style.BOLD in style:
        width += 1
        if thicken:
            rows = [row | row << 1 for row in rows]
    full = (1 << width) - 1
    if Style.ITALIC in style:
        rows = [row << 1 & full if 2 * y < info.height else row for y, row in enumerate(rows)]
    if Style.UNDERLINE in style:
        rows = [full if y == info.ascent else row for y, row in enumerate(rows)]
    if Style.INVERSE in style:
        rows = [row ^ full for row in rows]
    if Style.DOUBLE_HEIGHT in style:
        rows = [same for row in rows for same in (row, row)]
    return width, rows


def _completed(fon: "Fon") -> Typeface:
    theirs, ours = Typeface.from_fon(fon), own.nearest_typeface(fon.height)
    info = theirs.info._replace(first=0, last=255)
    if fon.height < ours.info.height or not 0 < fon.ascent <= fon.height:
        height = max(fon.height, ours.info.height)
        descent = ours.info.descent
        info = info._replace(height=height, ascent=height - descent, descent=descent)

    def glyph(code: int) -> Plane:
        source = theirs if code in fon.glyphs else ours
        return on_baseline(source.glyph(code), source.info.ascent, info)

    return Typeface(info, glyph)


class Caption(NamedTuple):
    """A piece of text that has been drawn, with its top left corner."""

    x: int
    y: int
    text: str
    font: Font
    style: int
