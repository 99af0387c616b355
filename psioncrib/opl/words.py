"""OPL's names and reserved words, and the limits of its source."""

import re
from functools import cache

from psioncrib.formats.common import ENCODING
from psioncrib.opl.opcodes import OPCODES, Target

MAX_LINE = 255  # In characters.
MAX_LINES = 0x10000  # The procedure table holds line numbers in 16 bits.
MAX_NAME = 8  # A name's suffix counts as one of its characters.
MAX_NESTING = 8  # IF, WHILE and DO nest this deep.
# An expression may nest this deep. A line has room for a sum of 127 terms.
MAX_DEPTH = 130
# The lengths of an application's EXT, and of PATH with its final backslash.
MAX_EXT, MAX_PATH = 3, 19
MEMORY_NAMES = tuple(f"M{number}" for number in range(10))

CHARACTERS = bytes(range(256)).decode(ENCODING)
_LETTERS = "".join(char for char in CHARACTERS if char.isalpha() and char not in "ªº")
_CAPITALS = {
    ord(char): char.upper()
    for char in _LETTERS
    if char.upper() in _LETTERS and char.upper().lower() == char
}
STEM = f"[{_LETTERS}][{_LETTERS}0-9]*"  # A pattern for a name without its type suffix.
_NAME = re.compile(f"{STEM}[%&$]?")

_STRUCTURE = """PROC ENDP LOCAL GLOBAL IF ELSEIF ELSE ENDIF WHILE ENDWH DO UNTIL BREAK CONTINUE
    ENDV ON REM APP ENDA TYPE PATH EXT ICON"""


def capitals(text: str) -> str:
    """Return a name as the machine stores it. A letter whose capital it lacks is unchanged."""
    return text.upper() if text.isascii() else text.translate(_CAPITALS)


def is_stored_name(name: str) -> bool:
    """Return whether a translator could have stored this name."""
    return len(name) <= MAX_NAME and bool(_NAME.fullmatch(name)) and capitals(name) == name


@cache
def keywords(target: Target) -> dict[str, str]:
    """Map each reserved word, in capitals, to its spelling in the manual."""
    families = (op.family for op in OPCODES if op.is_keyword and target in op.targets)
    return {word.upper(): word for word in (*families, *_STRUCTURE.split())}


def foreign_keyword(name: str, target: Target) -> str | None:
    """Return a message if `name` is a keyword only to some other translator."""
    for other, machine in ((Target.S3A, "Series 3a"), (Target.WORKABOUT, "Workabout")):
        if name in keywords(other) and name not in keywords(target):
            return f"{keywords(other)[name]} is a {machine} keyword: it needs --target {other}"
    return None


def nearest_keyword(name: str, target: Target) -> str | None:
    """Return the keyword of which a name in capitals may be a misspelling, if there is one."""
    from difflib import get_close_matches

    near = get_close_matches(name, keywords(target), n=1, cutoff=0.75)
    return keywords(target)[near[0]] if near else None


def sized(name: str, elements: int, max_length: int) -> str:
    """Return a name as it is declared, such as `hands$(2,6)`."""
    sizes = ",".join(str(size) for size in (elements, max_length) if size)
    return name.lower() + (f"({sizes})" if sizes else "")
