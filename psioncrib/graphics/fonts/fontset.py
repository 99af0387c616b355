"""A machine's built-in fonts, from a ROM as far as it has them, and otherwise ours."""

from collections.abc import Mapping
from functools import cache

from psioncrib.graphics.fonts import own
from psioncrib.graphics.fonts.font import Font, Style, Variant
from psioncrib.machines import Feature, Machine

DEFAULT_FONT = 0x9A

# Our typeface for each id, then any that are drawn for bold or mono. A digital clock's have no id.
_OURS: dict[int | str, tuple[str, ...]] = {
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
    "SA13R": _OURS[7],
    "SA16RN": _OURS[8],
    "SA16SN": _OURS[12],
    "SA11S": _OURS[10],
    "SA11R": _OURS[6],
    "SA08S": _OURS[9],
    "SA08RND4": ("digits-8",),
    "SA08RBD4": ("digits-8-bold",),
    "SA37SND": _OURS["large-clock"],
    "SA08SN5": ("swiss-8-narrow",),
    "SA07RBA": ("capitals-7",),
    "SA05RND": ("digits-5",),
    "AGN8SYM": (),
    "AGN13SYM": (),
    "SA08RNM8": _OURS[4],
    "SA06RNM6": _OURS[13],
    "SPR05RN4": ("tiny",),
    "SA15SND": _OURS["clock"],
}
FONT_FILES: dict[str, int] = {}  # The first number in each


def _number_fonts() -> None:
    number = FIRST_NUMBERED
    for name, typefaces in _FILES.items():
        fonts: list[tuple[str, ...]] = [(each,) for each in typefaces]
        if len(fonts) > 1:
            fonts.append(_OURS[{"S3": 5, "SA13S": 11}[name]] if fonts[2:] else typefaces)
        if fonts:
            FONT_FILES[f"{name}.FON"] = number
        _OURS.update(enumerate(fonts, number))
        number += len(fonts) or 1


_number_fonts()


class FontSet:
    """Each glyph is drawn, or cut from the ROM, when it is first used."""

    def __init__(
        self, machine: Machine, from_rom: Mapping[int | str, Font] | None = None, default: int = 0
    ) -> None:
        """`default` is the id that $9A names, if that is not the machine's own."""
        self.machine = machine
        self.ids = range(1, machine.font_count + 1)
        self.default = default or machine.font
        self._from_rom = from_rom or {}

    def __contains__(self, font_id: int) -> bool:
        if font_id >= FIRST_NUMBERED and Feature.NUMBERED_FONTS in self.machine.features:
            return font_id in _OURS or font_id in self._from_rom
        return font_id == DEFAULT_FONT or font_id in self.ids

    def font(self, font_id: int = DEFAULT_FONT) -> Font:
        """Raises KeyError for an id that the machine does not have."""
        if font_id not in self:
            raise KeyError(font_id)
        return self._load(self.default if font_id == DEFAULT_FONT else font_id)

    def clock(self, *, large: bool = False) -> Font:
        """The 3a's digital clock: digits, ":", "." and `Sign.DIGIT_SPACE`, 15 or 35 high."""
        return self._load("large-clock" if large else "clock")

    def _load(self, key: int | str) -> Font:
        return self._from_rom.get(key) or own_font(key)


@cache
def own_font(key: int | str) -> Font:
    plain, *others = (own.typeface(name) for name in _OURS[key])
    variants: dict[int, Variant] = {}
    if others[1:]:
        variants[Style.MONO] = Variant(others[1], Style.MONO)
    if others:
        variants[Style.BOLD] = Variant(others[0])
    return Font(plain, variants)
