"""Where each glyph of ours comes from: art, an outline, other glyphs, or another typeface.

A file in `art/` is strips of glyphs, each under its character or its code. "#" is ink, and a glyph
includes the gap after it.
"""

import unicodedata
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from psioncrib.graphics.fonts.characters import CHARACTERS, CODES
from psioncrib.graphics.fonts.own import geometric, reshape
from psioncrib.graphics.fonts.own.strokes import Guides, stroked
from psioncrib.graphics.fonts.typeface import FontInfo
from psioncrib.graphics.plane import Plane

_HERE = Path(__file__).parent


class Derivation(NamedTuple):
    """How a typeface gets the glyphs that its own art lacks."""

    parent: str = ""  # Glyphs are taken from this typeface, and refitted.
    thicken: bool = False
    outlines: str = ""  # The name of a file in outlines/, which is tried before `parent`.


_DERIVATIONS = {
    "bold": Derivation("norm", thicken=True),
    "digits": Derivation("mono-6"),
    "mono-6": Derivation("norm"),
    "mono-8": Derivation("bold"),
    "swiss-8": Derivation("norm"),
    "swiss-8-bold": Derivation("bold"),
    "swiss-8-narrow": Derivation("swiss-8"),
    "digits-8": Derivation("norm"),
    "digits-8-bold": Derivation("digits-8", thicken=True),
    "capitals-7": Derivation("bold"),
    "tiny": Derivation("mono-6"),
    "digits-5": Derivation("tiny"),
    "swiss-11": Derivation("swiss-13"),
    "swiss-13-mono": Derivation("swiss-13"),
    "swiss-16": Derivation("swiss-13", outlines="swiss"),
    **{f"roman-{size}": Derivation(f"swiss-{size}", outlines="roman") for size in (11, 13, 16)},
    **{
        f"{plain}-bold": Derivation(plain, thicken=True)
        for plain in ("swiss-11", "swiss-13", "roman-11", "roman-13")
    },
}
# The 3c and Siena have more signs in these typefaces. This gives the new widths by code.
_SWISS_11_SIGNS = {3: 5, 6: 10, 18: 10, 19: 10, 20: 10, 22: 10, 24: 6, 25: 6, 26: 8, 27: 8}
_LATER_WIDTHS = {
    "swiss-11": _SWISS_11_SIGNS | {21: 10, 23: 10},
    "swiss-11-bold": _SWISS_11_SIGNS,
    "swiss-13": {21: 11, 23: 11},
    "swiss-13-mono": {21: 11, 23: 11},
}
# This has the top row of a small x, for each height of font.
_X_TOP = {5: 1, 6: 1, 7: 2, 8: 2, 11: 3, 13: 3, 16: 4}
_BLANK = " \x0f\x1f\N{NO-BREAK SPACE}"
_NEVER_THICKENED = "®©¹²³ªº°½¼¾"
# In a wider cell these are stretched, as are the plain letters and figures. The rest are centred.
_STRETCHED = "-=+_~‗¬¯±÷()[]{}/\\$@£ßµþÞðÐæÆøØ\x07\x12\x13\x14\x15\x16\x17"
_MIRRORED = dict(zip(")]}>\\»\x11\x1b◄", "([{</«\x10\x1a\x1c", strict=True))
_UPSIDE_DOWN = {"\x19": "\x18", "\x1e": "\x0d", "\x17": "\x15"}
_TURNED = {"¡": "!", "¿": "?"}
_ACCENTS = {
    "\u0300": "acute",  # The grave is the acute's mirror image.
    "\u0301": "acute",
    "\u0302": "circumflex",
    "\u0303": "tilde",
    "\u0308": "diaeresis",
    "\u030a": "ring",
    "\u0327": "cedilla",
}


class Design:
    """One of our typefaces: Psion's measurements, and the means to draw each glyph to them."""

    def __init__(self, name: str, table: str, *, later: bool) -> None:
        heading, *lines = table.splitlines()
        *numbers, title = heading.split(" ", 8)
        self.name = name
        self.info = FontInfo._make([*map(int, numbers), title])
        self._widths = {
            code: int(digit, 36)
            for code, digit in enumerate("".join(lines), self.info.first)
            if digit != "-"
        }
        if later:
            self._widths |= _LATER_WIDTHS.get(name, {})
        self._derivation = _DERIVATIONS.get(name, Derivation())

    def glyph(self, code: int) -> Plane:
        """Return a code's glyph. If Psion's font lacks it, return the last, as the machine does."""
        return self.draw(CHARACTERS[self.info.last if self._width(code) is None else code])

    def draw(self, char: str) -> Plane:
        """Draw a character as wide as Psion's, or at its natural width if that font lacks it."""
        width = self._width(CODES.get(char, -1))
        if width == 0 or char in _BLANK:
            return Plane(width or 0, self.info.height)
        if width and self.name.startswith("clock"):
            return geometric.segments(char, width, self.info.height)
        if width and char in geometric.BOXES:
            return geometric.box(char, width, self.info.height, self._width(CODES["│"]) or width)
        glyph = self._shape(char, width)
        stretch = char in _STRETCHED or (char.isascii() and char.isalnum())
        return glyph if width is None else reshape.to_width(glyph, width, stretch=stretch)

    def _width(self, code: int) -> int | None:
        return self._widths.get(code)

    def _shape(self, char: str, width: int | None) -> Plane:
        if rows := self._art.get(char):
            return Plane.from_art(rows)
        if char in _MIRRORED:
            return reshape.mirrored(self.draw(_MIRRORED[char]))
        if char in _UPSIDE_DOWN:
            return reshape.upside_down(self.draw(_UPSIDE_DOWN[char]))
        if char in _TURNED:
            glyph = reshape.mirrored(reshape.upside_down(self.draw(_TURNED[char])))
            glyph.scroll(0, self.info.descent)
            return glyph
        letter, *marks = list(unicodedata.normalize("NFD", char))
        if width and marks:
            return self._accented("ı" if letter == "i" else letter, marks[0], width)
        if width and (outline := _outlines(self._derivation.outlines).get(char)):
            return stroked(outline, width, self._guides, small=char.islower())
        return self._restyled(design(self._derivation.parent).draw(char), char)

    def _restyled(self, glyph: Plane, char: str) -> Plane:
        """Return a glyph of the parent typeface in this one's height and weight."""
        parent = design(self._derivation.parent)
        if parent.info.height != self.info.height:
            small = char.islower()
            glyph = reshape.to_zones(glyph, parent._zones(small=small), self._zones(small=small))
        thicken = self._derivation.thicken and char > " " and char not in _NEVER_THICKENED
        return reshape.thickened(glyph) if thicken else glyph

    def _accented(self, letter: str, mark: str, width: int) -> Plane:
        accent = self.draw(_ACCENTS[mark])
        if mark == "\u0300":
            accent = reshape.mirrored(accent)
        glyph = self.draw(letter) if mark == "\u0327" else self._lowered(letter)
        return reshape.with_accent(reshape.to_width(glyph, width), accent)

    def _lowered(self, letter: str) -> Plane:
        """Return a letter with room above for an accent. In the smallest font it moves down."""
        glyph = self.draw(letter)
        if self.info.height < 8:
            rows = glyph.rows
            return glyph if rows[-1] else Plane(glyph.width, glyph.height, [0, *rows[:-1]])
        if letter.islower():
            return glyph
        if rows_of_art := self._art.get(f"small-{letter}"):
            return Plane.from_art(rows_of_art)
        if outline := _outlines(self._derivation.outlines).get(letter):
            return stroked(outline, glyph.width, self._guides, lowered=True)
        if self._derivation.parent and letter not in self._art:
            return self._restyled(design(self._derivation.parent)._lowered(letter), letter.lower())
        return reshape.to_zones(glyph, [0, *self._zones(small=False)], self._zones(small=True))

    def _zones(self, *, small: bool) -> list[int]:
        """Return the heights of the bands between a letter's guide lines, from the top."""
        x_top, ascent, height = self._guides
        return [x_top, ascent - x_top, height - ascent] if small else [ascent, height - ascent]

    @property
    def _guides(self) -> Guides:
        return Guides(_X_TOP[self.info.height], self.info.ascent, self.info.height)

    @cached_property
    def _art(self) -> dict[str, list[str]]:
        path = _HERE / "art" / f"{self.name}.txt"
        art = {}
        for strip in path.read_text("utf-8").split("\n\n") if path.exists() else ():
            for label, *rows in zip(*(line.split() for line in strip.splitlines()), strict=True):
                art[CHARACTERS[int(label)] if label[1:].isdigit() else label] = rows
        return art


@cache
def design(name: str, *, later: bool = False) -> Design:
    """Return a typeface, with the 3c's and Siena's signs if `later`."""
    return Design(name, _entries("metrics", "\n\n")[name], later=later)


def _outlines(family: str) -> dict[str, str]:
    return _entries(f"outlines/{family}", "\n") if family else {}


@cache
def _entries(file: str, separator: str) -> dict[str, str]:
    """Return the entries after a file's opening notes, by the first word of each."""
    _notes, body = (_HERE / f"{file}.txt").read_text("utf-8").strip().split("\n\n", 1)
    return dict(entry.split(" ", 1) for entry in body.split(separator))
