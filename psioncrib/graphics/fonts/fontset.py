"""A machine's built-in fonts, from a ROM as far as it has them, and otherwise ours."""

from collections.abc import Mapping
from functools import cache

from psioncrib.graphics.fonts import own
from psioncrib.graphics.fonts.font import Font, Style, Variant
from psioncrib.machines import S3, Machine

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


class FontSet:
    """Each glyph is drawn, or cut from the ROM, when it is first used."""

    def __init__(
        self, machine: Machine, from_rom: Mapping[int | str, Font] | None = None, default: int = 0
    ) -> None:
        """`default` is the id that $9A names, if that is not the machine's own."""
        self.machine = machine
        self.ids = range(1, 4 if machine == S3 else 14)
        self.default = default or machine.font
        self._from_rom = from_rom or {}

    def __contains__(self, font_id: int) -> bool:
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
        return self._from_rom.get(key) or _own_font(key)


@cache
def _own_font(key: int | str) -> Font:
    plain, *others = (own.typeface(name) for name in _OURS[key])
    variants: dict[int, Variant] = {}
    if others[1:]:
        variants[Style.MONO] = Variant(others[1], Style.MONO)
    if others:
        variants[Style.BOLD] = Variant(others[0])
    return Font(plain, variants)
