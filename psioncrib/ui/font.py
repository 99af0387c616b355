"""Proportional bitmap fonts. Ours are text art in `fonts/`, whose files explain their layout."""

import unicodedata
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from psioncrib.graphics.picture import Ink, Picture
from psioncrib.graphics.plane import Plane

if TYPE_CHECKING:
    from psioncrib.formats.fon import Fon

# Rows of "#" for ink and "." for paper, including the gap before the next character.
Glyph = tuple[str, ...]

STAND_IN = "\N{REPLACEMENT CHARACTER}"
_SPELT_OUT = {"space": " ", "missing": STAND_IN}
# Characters that share a glyph. Red suits are always hollow.
_ALIASES = str.maketrans("♡♢‘’“”—−\N{NO-BREAK SPACE}", "♥♦''\"\"–- ")
_ART = str.maketrans("01", ".#")
_BITS = str.maketrans(".#", "01")


class Font:
    def __init__(
        self, height: int, ascent: int, glyphs: Mapping[str, Glyph], bold: Mapping[str, Glyph]
    ) -> None:
        """`glyphs` must hold `STAND_IN`. A character with no `bold` glyph is thickened."""
        self.height = height
        self.ascent = ascent
        self._glyphs = glyphs
        self._bold = bold
        self._glyph = cache(self._find_glyph)
        self._mask = lru_cache(maxsize=512)(self._make_mask)

    @classmethod
    def from_fon(cls, fon: "Fon") -> "Font":
        """A Psion font. The nearest of ours supplies whatever it lacks, such as hollow suits."""
        large = builtin("series3a")
        ours = large if fon.height >= large.height else builtin("series3")
        height = max(fon.height, ours.height)
        # The shorter of the two sits on the other's baseline, as far as it can.
        ascent = min(fon.ascent, height) if fon.height >= ours.height else ours.ascent
        theirs = {
            bytes([code]).decode("cp850"): tuple(
                f"{row:0{bitmap.width}b}"[::-1].translate(_ART) for row in bitmap.rows()
            )
            for code, bitmap in fon.glyphs.items()
        }
        bold = {char: glyph for char, glyph in ours._bold.items() if char not in theirs}
        glyphs = _padded(ours._glyphs, ascent - ours.ascent, height)
        glyphs |= _padded(theirs, ascent - fon.ascent, height)
        return cls(height, ascent, glyphs, _padded(bold, ascent - ours.ascent, height))

    def width(self, text: str, *, bold: bool = False) -> int:
        """How far `draw` moves on, so including the gap after the last character."""
        return sum(len(self._glyph(char, bold)[0]) for char in text)

    def draw(
        self, frame: Picture, x: int, y: int, text: str, ink: Ink = Ink.BLACK, *, bold: bool = False
    ) -> int:
        """Draw with the top left corner at (x, y), and return the next x."""
        if not text:
            return x
        mask = self._mask(text, bold)
        frame.stamp(mask, x, y, ink)
        return x + mask.width

    def _find_glyph(self, char: str, bold: bool) -> Glyph:
        unaccented = unicodedata.normalize("NFD", char)[0]
        choices = (char.translate(_ALIASES), unaccented, STAND_IN)
        char = next(choice for choice in choices if choice in self._glyphs)
        if not bold:
            return self._glyphs[char]
        return self._bold.get(char) or _thicken(self._glyphs[char])

    def _make_mask(self, text: str, bold: bool) -> Plane:
        glyphs = [self._glyph(char, bold) for char in text]
        rows = ["".join(row) for row in zip(*glyphs, strict=True)]
        return Plane(
            len(rows[0]), self.height, (int(row[::-1].translate(_BITS), 2) for row in rows)
        )


def _padded(glyphs: Mapping[str, Glyph], above: int, height: int) -> dict[str, Glyph]:
    """Each glyph made `height` rows high, with up to `above` of the new rows over it."""
    padded = {}
    for char, glyph in glyphs.items():
        blank, spare = ("." * len(glyph[0]),), height - len(glyph)
        top = min(max(above, 0), spare)
        padded[char] = blank * top + glyph + blank * (spare - top)
    return padded


def _thicken(glyph: Glyph) -> Glyph:
    return tuple((row + ".").replace("#.", "##") for row in glyph)


@cache
def builtin(name: str) -> Font:
    """One of our own fonts: "series3" or "series3a"."""
    art = (Path(__file__).parent / "fonts" / f"{name}.txt").read_text(encoding="utf-8")
    _notes, metrics, *strips = art.strip().split("\n\n")
    height, ascent = (int(line.split()[1]) for line in metrics.splitlines())
    glyphs: dict[str, Glyph] = {}
    bold: dict[str, Glyph] = {}
    for strip in strips:
        for label, *rows in zip(*(line.split() for line in strip.splitlines()), strict=True):
            char = label.removeprefix("bold:")
            (glyphs if char == label else bold)[_SPELT_OUT.get(char, char)] = tuple(rows)
    return Font(height, ascent, glyphs, bold)
