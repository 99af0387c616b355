"""Bitmap fonts, drawn as the machines draw them: ours, a ROM's, or a FON file's."""

from psioncrib.graphics.fonts.characters import Sign
from psioncrib.graphics.fonts.font import Font, Style
from psioncrib.graphics.fonts.fontset import DEFAULT_FONT, FontSet
from psioncrib.graphics.fonts.typeface import FontInfo

__all__ = ["DEFAULT_FONT", "Font", "FontInfo", "FontSet", "Sign", "Style"]
