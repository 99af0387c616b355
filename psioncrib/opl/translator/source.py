"""Source as people save it, made into lines that the machine could hold."""

import codecs
import re
import unicodedata
from collections.abc import Callable

from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING, check_size
from psioncrib.formats.identify import READERS
from psioncrib.opl.codepages import WINDOWS, guess_code_page, is_utf8
from psioncrib.opl.syntax import SourcePosition
from psioncrib.opl.translator.diagnostics import Report
from psioncrib.opl.words import CHARACTERS, MAX_LINE, MAX_LINES

_CTRL_Z = "\x1a"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_LACKED = re.compile(f"[^{re.escape(CHARACTERS[1:])}]")
# Enough of OPL's syntax to tell code from literals and remarks, before it is parsed.
LITERAL = r'"[^"\r\n]*"|%[^\r\n]'
OPL_NAME = r"[^\W\d_][^\W_]*[%&$]?"
REMARK = r"(?i:REM)(?![^\W_]|[%&$:])[^\r\n\x1a]*"
_BEFORE_CTRL_Z = re.compile(rf"(?:{REMARK}|{OPL_NAME}|{LITERAL}|[^\x1a])*+")
_PARTS = re.compile(rf"(?P<remark>{REMARK})|{OPL_NAME}|{LITERAL}|(?P<space>[^\S\0-\x7f])")
# Nothing that this finds outside a remark or a literal is valid OPL.
_PREPROCESSED = rf"{REMARK}|{OPL_NAME}|{LITERAL}|(?P<sign>^\s*#|/\*|\\\Z)"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))


def decode_source(
    data: bytes, encoding: str | None = None, warn: Callable[[str], object] = lambda _: None
) -> str:
    """With no `encoding` or byte-order mark: UTF-8 if that is valid, and else a code page."""
    check_size(data)
    if data.startswith(tuple(READERS)):
        raise PsioncribError("not source, but a Series 3 binary: try `dump` or `decompile`")
    encoding = encoding or next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None:
        body = data[: _end_of_text(data.decode("latin-1"))].rstrip(b"\0")
        if b"\0" in body:
            raise PsioncribError("not text; if it is UTF-16, try --encoding utf-16-le")
        encoding = "utf-8" if is_utf8(body) else _code_page(body, warn)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # What follows a Ctrl-Z need not be text, and one added to UTF-16 is half a character.
        good, rest = error.object[: error.start], error.object[error.start :]
        text = good.decode(encoding, "ignore")
        if _end_of_text(text) < len(text) or rest.startswith(_CTRL_Z.encode()):
            return text + rest.decode("latin-1")
        raise PsioncribError(
            f"not valid {encoding} at byte {error.start:,}: try --encoding"
        ) from error
    except UnicodeError as error:
        raise PsioncribError(f"not valid {encoding}: try --encoding") from error


def _code_page(data: bytes, warn: Callable[[str], object]) -> str:
    guess = guess_code_page(data)
    if guess == ENCODING:
        return guess
    read, other = (WINDOWS, ENCODING) if guess else (ENCODING, WINDOWS)
    # Only remarks may have such characters, and then the program is the same either way.
    for number, line in enumerate(data.splitlines(), 1):
        if not line.isascii() and (word := _first_foreign_word(line.decode(read))):
            instead = word.encode(read).decode(other, "replace")
            warn(
                f"{'' if guess else 'the code page is not clear: '}read as {read}, line {number} "
                f"has '{word}'; if that should be '{instead}', give --encoding {other}"
            )
            break
    return read


def _first_foreign_word(line: str) -> str:
    words = re.split(r'[ "\t]', without_remark(line[:MAX_LINE]))
    return next((word for word in words if not word.isascii()), "")


def split_lines(text: str) -> list[str]:
    body = text[: _end_of_text(text)].translate(_INVISIBLE).rstrip("\0\r\n")
    lines = re.split(r"\r{0,2}\n|\r", unicodedata.normalize("NFC", body), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise PsioncribError(f"longer than the limit of {MAX_LINES:,} lines")
    return lines


def needs_preprocessing(lines: list[str]) -> bool:
    suspects = (line for line in lines if "#" in line or "/*" in line or line.endswith("\\"))
    return any(part["sign"] for line in suspects for part in re.finditer(_PREPROCESSED, line))


def check_lines(text: str, lines: list[str], report: Report) -> None:
    """Report what is wrong with their characters and lengths, and make all spaces plain."""
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            message = f"this line has {len(line):,} characters, and the limit is {MAX_LINE}"
            report.error(SourcePosition(number, MAX_LINE + 1), message)
        elif not line.isascii() or "\0" in line:
            lines[number - 1] = line = _PARTS.sub(_plain_space, line)
            for found in _LACKED.finditer(without_remark(line)):
                report.error(SourcePosition(number, found.start() + 1), _lacked(found[0]))
    if max(map(len, lines), default=0) > MAX_LINE:
        report.check()  # A long line could hold any amount of nonsense.
    if lines and re.search(r"(?i)\bPROC[ \t]+\w+[%&$]?:", text[_end_of_text(text) :]):
        at = SourcePosition(len(lines), len(lines[-1]) + 1)
        report.warn(at, "a Ctrl-Z ends the text here, so the procedures after it are left out")


def _end_of_text(text: str) -> int:
    """DOS ends a file with Ctrl-Z, and leaves whatever was in the sector after it."""
    found = _BEFORE_CTRL_Z.match(text) if _CTRL_Z in text else None
    return found.end() if found else len(text)


def without_remark(line: str) -> str:
    return next((line[: part.start()] for part in _PARTS.finditer(line) if part["remark"]), line)


def _plain_space(part: re.Match[str]) -> str:
    return " " if part["space"] else part[0]


def _lacked(char: str) -> str:
    name = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
    message = f"the Series 3 has no character '{char}' ({name})"
    if plain := {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "−": "-"}.get(char):
        return f"{message}: type {plain} instead"
    if ord(char) in range(0x100, 0x800):
        return f"{message}; if the file is in code page 850, give --encoding cp850"
    return message
