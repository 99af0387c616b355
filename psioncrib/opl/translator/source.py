"""Turns source, as people save it, into lines that the handheld could hold."""

import re
import unicodedata
from collections.abc import Callable

from psioncrib.errors import PsioncribError
from psioncrib.formats.common import ENCODING, check_size
from psioncrib.formats.identify import READERS
from psioncrib.formats.text import encoding_of
from psioncrib.opl.syntax import SourcePosition
from psioncrib.opl.translator.diagnostics import Report
from psioncrib.opl.translator.icons import PNG_SIGNATURE
from psioncrib.opl.words import CHARACTERS, MAX_LINE, MAX_LINES

_CTRL_Z = "\x1a"
_NOT_IN_CODE_PAGE = re.compile(f"[^{re.escape(CHARACTERS[1:])}]")
# These patterns know enough OPL to tell code from literals and remarks, before it is parsed.
LITERAL = r'"[^"\r\n]*"|%[^\r\n]'
OPL_NAME = r"[^\W\d_][^\W_]*[%&$]?"
REMARK = r"(?i:REM)(?![^\W_]|[%&$:])[^\r\n\x1a]*"
_BEFORE_CTRL_Z = re.compile(rf"(?:{REMARK}|{OPL_NAME}|{LITERAL}|[^\x1a])*+")
_PARTS = re.compile(rf"(?P<remark>{REMARK})|{OPL_NAME}|{LITERAL}|(?P<space>[^\S\0-\x7f])")
# The `sign` group finds what only a preprocessor accepts: a directive, /* or a final backslash.
_PREPROCESSED = rf"{REMARK}|{OPL_NAME}|{LITERAL}|(?P<sign>^\s*#|/\*|\\\Z)"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_PLAIN_FORMS = {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "−": "-"}


def decode_source(
    data: bytes, encoding: str | None = None, warn: Callable[[str], object] = lambda _: None
) -> str:
    """Return the text of a source. By default it is Unicode, or else code page 850."""
    check_size(data)
    if data.startswith(tuple(READERS)):
        raise PsioncribError("not source, but a Series 3 binary: try `dump` or `decompile`")
    if data.startswith(PNG_SIGNATURE):
        raise PsioncribError(
            "not source, but a PNG image: name it in an ICON line, or `convert` it"
        )
    if data.startswith(b"RIFF") and data[8:12] == b"WAVE":
        raise PsioncribError("not source, but a WAV sound: `convert` it")
    data = data.rstrip(_CTRL_Z.encode())
    used = encoding or encoding_of(data[: _end_of_text(data.decode(ENCODING))])
    try:
        text = data.decode(used, "replace")
    except UnicodeError as error:
        raise PsioncribError(f"not valid {used}: try --encoding") from error
    body = text[: _end_of_text(text)].rstrip("\0")
    if "\0" in body and not encoding:
        raise PsioncribError("not text; if it is UTF-16, try --encoding utf-16-le")
    if used == ENCODING and not encoding:
        _show_first_accented_word(body, warn)
    return text


def _show_first_accented_word(text: str, warn: Callable[[str], object]) -> None:
    """Warn with the first accented word outside remarks, so the user can check the encoding."""
    for number, line in enumerate(re.split(r"\r{0,2}\n|\r", text, maxsplit=MAX_LINES), 1):
        if line.isascii():
            continue
        for word in re.split(r'[ "\t]', without_remark(line[:MAX_LINE])):
            if not word.isascii():
                on_windows = word.encode(ENCODING).decode("cp1252", "replace")
                warn(
                    f"read as cp850, line {number} has '{word}'; "
                    f"if that should be '{on_windows}', give --encoding cp1252"
                )
                return


def split_lines(text: str) -> list[str]:
    """Return the lines of a source, up to any Ctrl-Z, with invisible characters removed."""
    body = text[: _end_of_text(text)].translate(_INVISIBLE).rstrip("\0\r\n")
    lines = re.split(r"\r{0,2}\n|\r", unicodedata.normalize("NFC", body), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise PsioncribError(f"longer than the limit of {MAX_LINES:,} lines")
    return lines


def needs_preprocessing(lines: list[str]) -> bool:
    suspects = (line for line in lines if "#" in line or "/*" in line or line.endswith("\\"))
    return any(part["sign"] for line in suspects for part in re.finditer(_PREPROCESSED, line))


def check_lines(text: str, lines: list[str], report: Report) -> None:
    """Report lines that are too long or have foreign characters, and make all spaces plain."""
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            message = f"this line has {len(line):,} characters, and the limit is {MAX_LINE}"
            report.error(SourcePosition(number, MAX_LINE + 1), message)
        elif not line.isascii() or "\0" in line:
            lines[number - 1] = line = _PARTS.sub(_plain_space, line)
            for found in _NOT_IN_CODE_PAGE.finditer(without_remark(line)):
                at = SourcePosition(number, found.start() + 1)
                report.error(at, _foreign_character_message(found[0]))
    if max(map(len, lines), default=0) > MAX_LINE:
        report.raise_if_errors()  # A long line could hold any amount of nonsense.
    if lines and re.search(r"(?i)\bPROC[ \t]+\w+[%&$]?:", text[_end_of_text(text) :]):
        at = SourcePosition(len(lines), len(lines[-1]) + 1)
        report.warn(at, "a Ctrl-Z ends the text here, so the procedures after it are left out")


def _end_of_text(text: str) -> int:
    """Return where the text ends. DOS ends it with Ctrl-Z, and leaves old data after that."""
    found = _BEFORE_CTRL_Z.match(text) if _CTRL_Z in text else None
    return found.end() if found else len(text)


def without_remark(line: str) -> str:
    return next((line[: part.start()] for part in _PARTS.finditer(line) if part["remark"]), line)


def _plain_space(part: re.Match[str]) -> str:
    return " " if part["space"] else part[0]


def _foreign_character_message(char: str) -> str:
    if char == "\N{REPLACEMENT CHARACTER}":
        return "these bytes are not valid in the file's encoding: try --encoding"
    name = f"U+{ord(char):04X} {unicodedata.name(char, '')}".strip()
    message = f"the Series 3 has no character '{char}' ({name})"
    if char in _PLAIN_FORMS:
        return f"{message}: type {_PLAIN_FORMS[char]} instead"
    if ord(char) in range(0x100, 0x800):
        return f"{message}; if the file is in code page 850, give --encoding cp850"
    return message
