"""Which glyph stands for a character of a `str`."""

import unicodedata
from enum import StrEnum

CHARACTERS = bytes(range(256)).decode("cp850")
CODES = {char: code for code, char in enumerate(CHARACTERS)}


class Sign(StrEnum):
    """The system's symbols, which have codes below 32. Fonts 1 and 11 have all, except as noted."""

    ENTER = "\x00"
    ELLIPSIS = "\x01"
    PSION_KEY = "\x02"
    DIAMOND = "\x04"  # Only the 3a's Swiss fonts have this.
    PADLOCK = "\x06"
    TICK = "\x0c"
    MORE_BELOW = "\x0d"
    CHOICE_RIGHT = "\x10"
    CHOICE_LEFT = "\x11"
    SECRET_BLANK = "\x13"  # Only font 11 has this underscore, as wide as the padlock.
    UP, DOWN, RIGHT, LEFT = "\x18", "\x19", "\x1a", "\x1b"
    POINTER = "\x1c"
    MORE_ABOVE = "\x1e"
    DIGIT_SPACE = "\x1f"


# These are not in code page 850, so we always draw them. Red suits are hollow.
EXTRAS = "♣♠♥♦◄►…–—•←→↑↓✓"
_ALIASES = str.maketrans("♡♢♧♤◀▶‘’‚“”„−‐‑", '♥♦♣♠◄►\'\',"""---')


def nearest(char: str) -> str:
    """Return the character of code page 850, or of `EXTRAS`, that is drawn for `char`."""
    choices = char.translate(_ALIASES), unicodedata.normalize("NFKD", char)[0]
    return next((each for each in choices if each in CODES or each in EXTRAS), "?")
