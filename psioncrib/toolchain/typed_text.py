"""Reads text that was written on a PC, and fits it to the handheld's code page."""

import unicodedata

from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING, check_size
from psioncrib.formats.text import as_text, encoding_of

_WINDOWS = "cp1252"
# Editors and spreadsheets put these in by themselves, in place of what was typed.
_PLAIN_FORMS = {
    **dict.fromkeys("‘’‚′", "'"),
    **dict.fromkeys("“”„″", '"'),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("\u2002\u2003\u2009\u202f", " "),
    **dict.fromkeys("\u200b\u2060\ufeff", ""),
    "…": "...",
    "•": "·",
}


def read_typed(data: bytes, encoding: str) -> str:
    """Return a file's text. If it is not Unicode, it is in Windows-1252 or a given encoding."""
    check_size(data)
    text = as_text(data, encoding_of(data, _WINDOWS if encoding == ENCODING else encoding))
    if text is None:
        raise PsioncribError("not text" if data.strip() else "the file is empty")
    return text


def encode_typed(text: str, encoding: str) -> bytes:
    """Return text in the handheld's code page, with plain quotes and dashes if it has no others."""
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
