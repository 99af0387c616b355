"""Interrupt $8A: numbers to and from text. No text that these write ends with a zero byte."""

import re
from collections.abc import Iterator
from itertools import count

from psioncrib.opl.reals import RealError, read_real
from psioncrib.runtime.characters import decode, encode
from psioncrib.runtime.core.memory import SIZE, Memory, signed, signed_long
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.numeric.numerals import fixed, general, scientific
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState

_FIXED, _SCIENTIFIC, _GENERAL = range(3)
_SPECIFIER = re.compile(
    rb"(?s)%(?:(?P<align>[-=+])(?P<fill>.)|(?P<zero>0))?"
    rb"(?P<width>\*|\d{0,5})(?P<long>[lL]?)(?P<code>.?)"
)
_RADIX_FORMATS = {b"b": "b", b"o": "o", b"u": "d", b"x": "X"}


@service(0x008A, 0x018A, 0x028A, 0x038A)
def number_to_text(process: ProcessState, r: Registers) -> None:
    """Write a number. For AH 0 and 1 it is an unsigned word or long, in radix CX.

    For AH 2 and 3 it is a signed word or long, in decimal.
    """
    is_long, is_signed = r.ax & 0x100, r.ax & 0x200
    number = r.dx << 16 | r.bx if is_long else r.bx
    if is_signed:
        text = b"%d" % (signed_long(number) if is_long else signed(number))
    elif not 2 <= r.cx <= 200:
        raise OplError(Err.ARGUMENTS)
    else:
        text = b""
        while number or not text:
            number, digit = divmod(number, r.cx)
            text = bytes([digit + (48 if digit < 10 else 55)]) + text
    process.memory.write(r.di, text)
    r.ax = len(text)


@service(0x058A, 0x068A, 0x078A, 0x088A)
def text_to_number(process: ProcessState, r: Registers) -> None:
    """Read a number. For AH 5 and 6 it is an unsigned word or long, in radix CX.

    For AH 7 and 8 it is a signed word or long, in decimal.
    """
    is_long, is_signed = not r.ax & 0x100, r.ax >> 8 > 6
    radix = 10 if is_signed else min(max(r.cx, 2), 36)
    sign = b"[-+]?" if is_signed else b""
    digits = sign + b"[%s]+" % b"0123456789ABCDEF"[:radix]
    if not (found := re.match(digits, process.memory.c_string(r.si), re.IGNORECASE)):
        raise OplError(Err.GENERAL)
    number, bits = int(found[0], radix), 32 if is_long else 16
    limit = 1 << (bits - 1 if is_signed else bits)
    r.si += found.end()
    if not -limit <= number < limit:
        raise OplError(Err.OVERFLOW)
    r.ax, r.bx = (number >> 16, number) if is_long else (number, r.bx)


@service(0x098A)
def real_to_text(process: ProcessState, r: Registers) -> None:
    form, width, places, point, comma, most_ungrouped = process.memory.read(r.dx, 6)
    value = process.memory.real(r.si)
    if form == _FIXED:
        text = fixed(value, places)
        whole = text.partition(".")[0].lstrip("-")
        if 0 < most_ungrouped < len(whole):
            text = text.replace(whole, f"{int(whole):,}", 1)
    elif form == _SCIENTIFIC:
        text = scientific(value, places, width)
    elif form == _GENERAL:
        text = general(value, width)
    else:
        raise OplError(Err.ARGUMENTS)
    if len(text) > width:
        raise OplError(Err.GENERAL)
    separators = bytes.maketrans(b".,", bytes([point, comma]))
    process.memory.write(r.di, encode(text).translate(separators))
    r.ax = len(text)


@service(0x0A8A)
def text_to_real(process: ProcessState, r: Registers) -> None:
    """Read a real from where the word at SI points, and move that word past it."""
    memory, start = process.memory, process.memory.word(r.si)
    point = re.escape(bytes([r.dx & 0xFF]))
    pattern = rb"([-+]?\d*)(?:%s(\d*))?([Ee][-+]?\d*)?" % point
    found = re.match(pattern, memory.c_string(start))
    assert found  # Every part of the pattern is optional.
    memory.set_real(r.di, 0.0)
    try:
        memory.set_real(r.di, read_real(decode(b"%s.%s%s" % found.groups(b""))))
    except RealError:
        raise OplError(Err.GENERAL) from None
    memory.set_words(r.si, start + found.end())
    r.ax = 0


@service(0x048A)
def format_arguments(process: ProcessState, r: Registers) -> None:
    """Fill in a format from the words at BX, much as C's sprintf does."""
    memory = process.memory
    words = (memory.number("uint", address) for address in count(r.bx, 2))
    text = _SPECIFIER.sub(lambda found: _formatted(memory, found, words), memory.c_string(r.si))
    memory.write(r.di, text[:SIZE])
    r.ax = len(text)


def _formatted(memory: Memory, specifier: re.Match[bytes], words: Iterator[int]) -> bytes:
    """Return the text for one specifier, taking its arguments from `words`."""
    fill = specifier["fill"] or specifier["zero"] or b" "
    if fill == b"*":
        fill = bytes([next(words) & 0xFF])
    width = next(words) if specifier["width"] == b"*" else int(specifier["width"] or -1)
    code = specifier["code"]
    text = _converted(memory, code, words, is_long=bool(specifier["long"]) or code.isupper())
    if width < 0:
        return text
    spare = max(width - len(text), 0)
    before = {b"-": 0, b"=": spare // 2}.get(specifier["align"], spare)
    return (fill * before + text).ljust(width, fill)[:width]


def _converted(memory: Memory, code: bytes, words: Iterator[int], *, is_long: bool) -> bytes:
    kind = code.lower()
    if kind == b"f":
        return b""
    if kind == b"s":
        return memory.c_string(next(words))
    if kind not in (b"c", b"d", b"m", b"w", *_RADIX_FORMATS):
        return code
    number = next(words)
    if is_long:
        number |= next(words) << 16
    if kind == b"c":
        return bytes([number & 0xFF])
    if kind == b"d":
        return b"%d" % (signed_long(number) if is_long else signed(number))
    if kind in _RADIX_FORMATS:
        return format(number, _RADIX_FORMATS[kind]).encode()
    return number.to_bytes(4 if is_long else 2, "big" if kind == b"m" else "little")
