"""Tells code page 850 from Windows-1252, by where each would put its letters and signs.

Any bytes are valid in the first and nearly any in the second, but `Café` is not `CafÚ`.
"""

import re
from functools import cache

from psioncrib.formats.common import ENCODING

WINDOWS = "cp1252"
# A line that settles the matter, and still does so if an editor converts the file.
MARK = "REM Code page 850: é"

_SAMPLE = 200_000  # Bytes, from the lines that are not ASCII
_MAJORITY = 4
_SMALL = "a-zàáâãäåæçèéêëìíîïñòóôöøùúûüß"
_CAPITAL = "A-ZÀÁÂÃÄÅÆÇÈÉÊÍÎÑÓÔÖØÚÜ"
_LETTER = _SMALL + _CAPITAL
_BOX = "\u2500-\u25a0"
# Each matches one character where people would write it.
_NATURAL = rf"""(?=[^\0-\x7f])(?:
    # Small letters, in a word or as one
      (?<=[A-Za-z]) [{_SMALL}] (?![0-9A-Z]) (?<![A-Z][A-Z][^ß])
    | (?<![0-9]) [{_SMALL}] (?=[{_SMALL}]?[a-z])
    | (?<=[A-Za-z][çñöüéä]) [{_SMALL}]
    | (?<=[ "]) [àèéå] (?=\ )
    | õ (?=e)
    # Capitals
    | (?<![{_SMALL}]) [{_CAPITAL}] (?=[A-Za-z]) (?<![^\0-\x7f].)
    | (?<=[A-Z]) [{_CAPITAL}] (?![^\0-\x7f])
    | (?<=[ "]) [ÀÈÉ] (?=\ [a-z])
    # Signs and punctuation
    | (?<![{_LETTER}]) [£€¥¢©®°½¼¾×÷±§] (?![{_LETTER}])
    | (?<=[0-9]) [°²³µ] | (?<=[0-9Nn]) [°º]
    | (?<=[ "(]) [¿¡“‘„] (?=[{_LETTER}])
    | (?<=[ "(]) [«»] | [«»] (?=[ ",.:)]|$)
    | (?<=«) \xa0 | \xa0 (?=[»:;!?])
    | (?<=[{_LETTER}]) [’´] (?=[{_LETTER}])
    | (?<=[{_LETTER}.!?]) [”’…®™] (?=[ ",.)]|$)
    | (?<=\ ) [–—•] (?=\ ) | (?<![{_LETTER}]) [■█] (?![{_LETTER}])
    # Lines and boxes
    | (?<![{_LETTER}]) [{_BOX}] (?=[{_BOX}]) | (?<=[{_BOX}]) [{_BOX}] (?![{_LETTER}])
    | (?<=[ "]) [│║] | [│║] (?=[ "])
)"""


def guess_code_page(data: bytes) -> str | None:
    """ENCODING or WINDOWS, or None if the text does not make it clear."""
    for encoding in (ENCODING, WINDOWS):
        if MARK.encode(encoding) in data:
            return encoding
    try:
        data.decode(WINDOWS)
    except UnicodeDecodeError:
        return ENCODING
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE]
    dos, windows = (_natural_places(sample.decode(each)) for each in (ENCODING, WINDOWS))
    if len(dos - windows) > _MAJORITY * len(windows - dos):
        return ENCODING
    # Programs keep pictures and machine code in strings, and some of that can pass for words.
    unnatural = sum(byte > 0x7F for byte in sample) - len(windows)
    return WINDOWS if len(windows - dos) > _MAJORITY * unnatural else None


def is_utf8(data: bytes) -> bool:
    """Source with no byte-order mark is taken for UTF-8 if it can be."""
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _natural_places(text: str) -> set[int]:
    return {found.start() for found in _natural().finditer(text)}


@cache
def _natural() -> re.Pattern[str]:
    return re.compile(_NATURAL, re.VERBOSE | re.MULTILINE)
