"""A machine's built-in fonts, from a ROM as far as it has them, and otherwise ours."""

from collections.abc import Mapping
from functools import cache

from psioncrib.graphics.fonts import own
from psioncrib.graphics.fonts.font import Font, Style, Variant
from psioncrib.machines import Feature, Machine

DEFAULT_FONT = 0x9A  # The id that stands for the machine's default font

# By font id: the names of our plain typeface, then any bold one, then any mono one. The clocks'
# fonts have no id, and go by name.
_TYPEFACES: dict[int | str, tuple[str, ...]] = {
    1: ("norm",),
    2: ("bold",),
    3: ("digits",),
    4: ("mono-8",),
    5: ("norm", "bold"),
    6: ("roman-11", "roman-11-bold"),
    7: ("roman-13", "roman-13-bold"),
    8: ("roman-16",),
    9: ("swiss-8", "swiss-8-bold"),
    10: ("swiss-11", "swiss-11-bold"),
    11: ("swiss-13", "swiss-13-bold", "swiss-13-mono"),
    12: ("swiss-16",),
    13: ("mono-6",),
    "clock": ("clock-15",),
    "large-clock": ("clock-35",),
}
# The 3a also knows each font in its ROM by a number: a file's typefaces in turn, and then, if there
# are several, all of them as one. We lack the Agenda's two fonts of symbols.
FIRST_NUMBERED = 0x2001
_FILES = {
    "S3": ("norm", "bold", "digits"),
    "SA13S": ("swiss-13", "swiss-13-mono", "swiss-13-bold"),
    "SA13R": _TYPEFACES[7],
    "SA16RN": _TYPEFACES[8],
    "SA16SN": _TYPEFACES[12],
    "SA11S": _TYPEFACES[10],
    "SA11R": _TYPEFACES[6],
    "SA08S": _TYPEFACES[9],
    "SA08RND4": ("digits-8",),
    "SA08RBD4": ("digits-8-bold",),
    "SA37SND": _TYPEFACES["large-clock"],
    "SA08SN5": ("swiss-8-narrow",),
    "SA07RBA": ("capitals-7",),
    "SA05RND": ("digits-5",),
    "AGN8SYM": (),
    "AGN13SYM": (),
    "SA08RNM8": _TYPEFACES[4],
    "SA06RNM6": _TYPEFACES[13],
    "SPR05RN4": ("tiny",),
    "SA15SND": _TYPEFACES["clock"],
}
FONT_FILES: dict[str, int] = {}  # This has the first font number in each file.


def _number_fonts() -> None:
    number = FIRST_NUMBERED
    for name, typefaces in _FILES.items():
        fonts: list[tuple[str, ...]] = [(each,) for each in typefaces]
        if len(fonts) > 1:
            fonts.append(_TYPEFACES[{"S3": 5, "SA13S": 11}[name]] if fonts[2:] else typefaces)
        if fonts:
            FONT_FILES[f"{name}.FON"] = number
        _TYPEFACES.update(enumerate(fonts, number))
        number += len(fonts) or 1


_number_fonts()


class FontSet:
    """The built-in fonts by id. Each glyph is drawn, or cut from the ROM, when it is first used."""

    def __init__(
        self, machine: Machine, from_rom: Mapping[int | str, Font] | None = None, default: int = 0
    ) -> None:
        """`default` is the font that DEFAULT_FONT stands for, if not the machine's own."""
        self.machine = machine
        self.ids = range(1, machine.font_count + 1)
        self.default = default or machine.font
        self._from_rom = from_rom or {}
        self._later_signs = Feature.LATER_SIGNS in machine.features

    def __contains__(self, font_id: int) -> bool:
        if font_id >= FIRST_NUMBERED and Feature.NUMBERED_FONTS in self.machine.features:
            return font_id in _TYPEFACES or font_id in self._from_rom
        return font_id == DEFAULT_FONT or font_id in self.ids

    def font(self, font_id: int = DEFAULT_FONT) -> Font:
        """Return a font, or raise KeyError for an id that the machine does not have."""
        if font_id not in self:
            raise KeyError(font_id)
        return self._load(self.default if font_id == DEFAULT_FONT else font_id)

    def clock(self, *, large: bool = False) -> Font:
        """Return the 3a's font for digital clocks, 15 or 35 high. It has only digits and stops."""
        return self._load("large-clock" if large else "clock")

    def _load(self, key: int | str) -> Font:
        return self._from_rom.get(key) or own_font(key, later=self._later_signs)


@cache
def own_font(key: int | str, *, later: bool = False) -> Font:
    """Return our font for an id or name, with the 3c's and Siena's extra signs if `later`."""
    plain, *others = (own.typeface(name, later=later) for name in _TYPEFACES[key])
    variants: dict[int, Variant] = {}
    if others[1:]:
        variants[Style.MONO] = Variant(others[1], Style.MONO)
    if others:
        variants[Style.BOLD] = Variant(others[0])
    return Font(plain, variants)
