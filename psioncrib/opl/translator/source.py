"""Source as people save it, made into lines that the machine could hold."""

import codecs
import re
import unicodedata

from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING, check_size
from psioncrib.formats.identify import READERS
from psioncrib.opl.syntax import Place
from psioncrib.opl.translator.diagnostics import Report
from psioncrib.opl.words import CHARACTERS, MAX_LINE, is_utf8

MAX_LINES = 0x10000  # The procedure table holds line numbers in 16 bits.
_END_MARKS = "\x1a\0"  # DOS ends a file with Ctrl-Z, and transfers pad it with either.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LACKED = re.compile(f"[^{re.escape(CHARACTERS[1:])}]")


def decode_source(data: bytes, encoding: str | None = None) -> str:
    """With no `encoding` or byte-order mark: UTF-8 if that is valid, and else code page 850."""
    check_size(data)
    if data.startswith(tuple(READERS)):
        raise PsioncribError("not source, but a Series 3 binary: try `dump` or `decompile`")
    encoding = encoding or next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None:
        if b"\0" in data.rstrip(_END_MARKS.encode()):
            raise PsioncribError("not text; if it is UTF-16, try --encoding utf-16-le")
        encoding = "utf-8" if is_utf8(data) else ENCODING
    try:
        # A Ctrl-Z added to UTF-16 is half a character.
        return (data.removesuffix(b"\x1a") if len(data) % 2 else data).decode(encoding)
    except UnicodeError as error:
        where = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise PsioncribError(f"not valid {encoding}{where}: try --encoding") from error


def split_lines(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text.lstrip("\ufeff")).rstrip(_END_MARKS + "\r\n")
    lines = re.split(r"\r{0,2}\n|\r", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise PsioncribError(f"longer than the limit of {MAX_LINES:,} lines")
    return lines


def check_lines(lines: list[str], report: Report) -> None:
    """A long line ends the run here, since it could hold any amount of nonsense."""
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            message = f"this line has {len(line):,} characters, and the limit is {MAX_LINE}"
            report.error(Place(number, MAX_LINE + 1), message)
            continue
        for found in _LACKED.finditer(line):
            char = found[0]
            name = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
            message = f"the Series 3 has no character '{char}' ({name})"
            if ord(char) in range(0x100, 0x800):
                message += "; if the file is in code page 850, give --encoding cp850"
            report.error(Place(number, found.start() + 1), message)
    if max(map(len, lines)) > MAX_LINE:
        report.check()
