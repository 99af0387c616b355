"""The flags of OPL's dTEXT, for those who read them and those who draw them."""

from enum import IntEnum

BOLD, RULE, SELECTABLE = 0x100, 0x200, 0x400


class Align(IntEnum):
    LEFT = 0
    RIGHT = 1
    CENTRE = 2

    @classmethod
    def of(cls, flags: int) -> "Align":
        return cls.CENTRE if flags & cls.CENTRE else cls(flags & cls.RIGHT)
