"""Reads text that was written on a PC, and fits it to the handheld's code page."""

import re
import unicodedata

from psioncrib.errors import PsioncribError, Warn
from psioncrib.formats.common import ENCODING, check_size
from psioncrib.formats.text import as_text, encoding_of

_WINDOWS, _RUSSIAN = "cp1252", "cp1251"
_ACCENTED_WORD = re.compile(rb"\w{0,20}[\x80-\xff][\w\x80-\xff]{0,20}")
# The plain form of each character that editors and spreadsheets substitute for what was typed.
_PLAIN_FORMS = {
    **dict.fromkeys("‘’‚′", "'"),
    **dict.fromkeys("“”„″", '"'),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("\u2002\u2003\u2009\u202f", " "),
    **dict.fromkeys("\u200b\u2060\ufeff", ""),
    "…": "...",
    "•": "·",
}


def read_typed(data: bytes, encoding: str | None = None, warn: Warn = lambda _: None) -> str:
    """Return a file's text. If it is not Unicode, it is in a given encoding, or Windows-1252."""
    check_size(data)
    used = encoding_of(data, encoding or _WINDOWS)
    text = as_text(data, used)
    if text is None:
        raise PsioncribError("not text" if data.strip() else "the file is empty")
    if used == _WINDOWS and not encoding and (word := _ACCENTED_WORD.search(data)):
        here, on_dos = (word[0].decode(each, "replace") for each in (_WINDOWS, ENCODING))
        warn(
            f"read as cp1252, it has '{here}'; if that should be '{on_dos}', give --encoding cp850"
        )
    return text


def handheld_encoding(encoding: str | None) -> str:
    """Return the code page of the handheld that text in this encoding is meant for."""
    return _RUSSIAN if encoding == _RUSSIAN else ENCODING


def encode_typed(text: str, encoding: str) -> bytes:
    """Encode text in the handheld's code page. Curly quotes and the like are made plain to fit."""
    text = unicodedata.normalize("NFC", text)
    while True:
        try:
            return text.encode(encoding)
        except UnicodeEncodeError as error:
            character = text[error.start]
            if character not in _PLAIN_FORMS:
                name = f'"{character}" (U+{ord(character):04X})'
                raise PsioncribError(f"the handheld's {encoding} has no {name}") from None
            text = text.replace(character, _PLAIN_FORMS[character])
