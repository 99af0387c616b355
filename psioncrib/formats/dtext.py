"""The flags of OPL's dTEXT keyword, which both the file tools and the runtime need."""

from enum import IntEnum

# Bold text, a line under the text, and text that can be chosen.
BOLD, RULE, SELECTABLE = 0x100, 0x200, 0x400


class Align(IntEnum):
    """The alignment of a line in a dialog."""

    LEFT = 0
    RIGHT = 1
    CENTRE = 2

    @classmethod
    def of(cls, flags: int) -> "Align":
        """Return the alignment that dTEXT's flags ask for."""
        return cls.CENTRE if flags & cls.CENTRE else cls(flags & cls.RIGHT)
