"""Proportional bitmap fonts. Ours are text art in `fonts/`, whose files explain their layout."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

from psioncrib.errors import PsioncribError
from psioncrib.lcd.frame import Frame, Ink

if TYPE_CHECKING:
    from psioncrib.formats.fon import Fon

# Rows of "#" for ink and "." for paper, including the gap before the next character.
Glyph = tuple[str, ...]

STAND_IN = "\N{REPLACEMENT CHARACTER}"
_SPELT_OUT = {"space": " ", "missing": STAND_IN}
# Red suits are always hollow, so both spellings look the same.
_ALIASES = str.maketrans("♡♢\N{NO-BREAK SPACE}", "♥♦ ")
_ART = str.maketrans("01", ".#")
_LEVELS = bytes.maketrans(b".#", b"\x00\xff")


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
    def from_fon(cls, fon: "Fon", fallback: "Font") -> "Font":
        """A Psion font set on the lines of `fallback`, which supplies whatever it lacks."""
        spare = fallback.height - fon.height
        if spare < 0:
            raise PsioncribError(
                f"the font is {fon.height} pixels high, "
                f"and this screen's lines hold {fallback.height}"
            )
        above = min(max(fallback.ascent - fon.ascent, 0), spare)
        glyphs = {
            bytes([code]).decode("cp850"): tuple(
                f"{row:0{bitmap.width}b}"[::-1].translate(_ART)
                for row in [0] * above + list(bitmap.rows()) + [0] * (spare - above)
            )
            for code, bitmap in fon.glyphs.items()
        }
        bold = {char: glyph for char, glyph in fallback._bold.items() if char not in glyphs}
        return cls(fallback.height, fallback.ascent, {**fallback._glyphs, **glyphs}, bold)

    def __contains__(self, char: str) -> bool:
        return char.translate(_ALIASES) in self._glyphs

    def width(self, text: str, *, bold: bool = False) -> int:
        """How far `draw` moves on, so including the gap after the last character."""
        return sum(len(self._glyph(char, bold)[0]) for char in text)

    def draw(
        self, frame: Frame, x: int, y: int, text: str, ink: Ink = Ink.BLACK, *, bold: bool = False
    ) -> int:
        """Draw with the top left corner at (x, y), and return the next x."""
        if not text:
            return x
        mask = self._mask(text, bold)
        frame.stamp(mask, x, y, ink)
        return x + mask.width

    def _find_glyph(self, char: str, bold: bool) -> Glyph:
        char = char.translate(_ALIASES) if char in self else STAND_IN
        if not bold:
            return self._glyphs[char]
        return self._bold.get(char) or _thicken(self._glyphs[char])

    def _make_mask(self, text: str, bold: bool) -> Image.Image:
        glyphs = [self._glyph(char, bold) for char in text]
        art = "".join("".join(row) for row in zip(*glyphs, strict=True))
        size = (len(art) // self.height, self.height)
        return Image.frombytes("1", size, art.encode().translate(_LEVELS), "raw", "1;8")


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
