"""The services for characters, buffers, C strings, and whole numbers as text."""

import re
from collections.abc import Callable

from psioncrib.runtime.characters import FOLD, LOWER, UPPER, decode, matches
from psioncrib.runtime.core.memory import Memory, signed, signed_long
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import CARRY, ZERO, Registers, service
from psioncrib.runtime.state import ProcessState

_NOT_FOUND = 0  # A search fails with no error number.
_DIGITS = set(b"0123456789")
_LETTERS = {code for code in range(256) if decode(bytes([code])).isalpha()} - set(b"\x9f\xd5")
_GRAPHIC = set(range(33, 256)) - {127}
_SMALL = {code for code in _LETTERS if decode(bytes([code])).islower()} - {0xE1}
_CLASSES = (  # These are the character classes that the interrupts from $93 on test for.
    _DIGITS,
    _DIGITS | set(b"ABCDEFabcdef"),
    _GRAPHIC | {32},
    _LETTERS,
    _LETTERS | _DIGITS,
    _LETTERS - _SMALL,
    _SMALL,
    {9, 10, 11, 12, 13, 32},
    _GRAPHIC - _LETTERS - _DIGITS,
    _GRAPHIC,
    {*range(32), 127},
)

_Texts = Callable[[Memory, Registers], tuple[bytes, bytes]]
_Use = Callable[[Registers, bytes, bytes], None]


def _add_class(number: int, members: set[int]) -> None:
    @service(number)
    def classify_character(process: ProcessState, r: Registers) -> None:
        r.flags = 0 if r.al in members else ZERO


def _add_conversion(number: int, table: bytes) -> None:
    @service(number)
    def convert_characters(process: ProcessState, r: Registers) -> None:
        r.ax = table[r.ax >> 8] << 8 | table[r.al]


def _add_pair(number: int, texts: _Texts, use: _Use) -> None:
    """Register an interrupt, and the next one, which does the same but ignores case and accents."""

    def add(interrupt: int, table: bytes | None) -> None:
        @service(interrupt)
        def compare_text(process: ProcessState, r: Registers) -> None:
            use(r, *(text.translate(table) for text in texts(process.memory, r)))

    add(number, None)
    add(number + 1, FOLD)


def _compare(r: Registers, first: bytes, second: bytes) -> None:
    r.flags = CARRY if first < second else ZERO if first == second else 0


def _match(r: Registers, text: bytes, pattern: bytes) -> None:
    if not matches(text[:1024], pattern[:255]):
        raise OplError(_NOT_FOUND)


def _finder(find: Callable[[bytes, bytes], int]) -> _Use:
    def use(r: Registers, text: bytes, part: bytes) -> None:
        if (place := find(text, part)) < 0:
            raise OplError(_NOT_FOUND)
        r.ax = place

    return use


def _buffers(memory: Memory, r: Registers) -> tuple[bytes, bytes]:
    return memory.read(r.si, r.cx), memory.read(r.di, r.bx)


def _strings(memory: Memory, r: Registers) -> tuple[bytes, bytes]:
    return _string(memory, r.si), _string(memory, r.di)


def _string_and_character(memory: Memory, r: Registers) -> tuple[bytes, bytes]:
    return _string(memory, r.si), bytes([r.ax >> 8])


def _string(memory: Memory, address: int) -> bytes:
    return memory.c_string(address, 0xFFFF - address)


for _number, _members in enumerate(_CLASSES, 0x93):
    _add_class(_number, _members)
for _number, _table in enumerate((UPPER, LOWER, FOLD), 0x9E):
    _add_conversion(_number, _table)
_add_pair(0xA3, _buffers, _compare)
_add_pair(0xA5, lambda memory, r: (memory.read(r.si, r.cx), memory.read(r.di, r.dx)), _match)
_add_pair(
    0xA7, lambda memory, r: (memory.read(r.si, r.cx), bytes([r.ax >> 8])), _finder(bytes.find)
)
_add_pair(0xA9, _buffers, _finder(bytes.find))
_add_pair(0xAF, _strings, _compare)
_add_pair(0xB1, _strings, _match)
_add_pair(0xB3, _string_and_character, _finder(bytes.find))
_add_pair(0xB5, _string_and_character, _finder(bytes.rfind))
_add_pair(0xB7, _strings, _finder(bytes.find))


@service(0xA1)
def copy_buffer(process: ProcessState, r: Registers) -> None:
    process.memory.write(r.di, process.memory.read(r.si, r.cx))


@service(0xA2)
def swap_buffers(process: ProcessState, r: Registers) -> None:
    second = process.memory.read(r.di, r.cx)
    copy_buffer(process, r)
    process.memory.write(r.si, second)


@service(0xAB)
def justify_buffer(process: ProcessState, r: Registers) -> None:
    width = r.cx if signed(r.bx) < 0 else r.bx
    text, fill = process.memory.read(r.si, min(r.cx, width)), bytes([r.dx >> 8])
    before = {1: width - len(text), 2: (width - len(text)) // 2}.get(r.dx & 0xFF, 0)
    process.memory.write(r.di, (fill * before + text).ljust(width, fill))
    r.ax = r.di + width


@service(0xAC)
def copy_string(process: ProcessState, r: Registers) -> None:
    process.memory.set_c_string(r.di, _string(process.memory, r.si))


@service(0xAD)
def copy_string_folded(process: ProcessState, r: Registers) -> None:
    process.memory.set_c_string(r.di, _string(process.memory, r.si).translate(FOLD))


@service(0xAE)
def fold_string(process: ProcessState, r: Registers) -> None:
    process.memory.write(r.si, _string(process.memory, r.si).translate(FOLD))


@service(0xDB)
def capitalise_string(process: ProcessState, r: Registers) -> None:
    text = _string(process.memory, r.si)
    process.memory.write(r.si, text[:1].translate(UPPER) + text[1:].translate(LOWER))


@service(0xB9)
def string_length(process: ProcessState, r: Registers) -> None:
    r.ax = len(_string(process.memory, r.di))


@service(0x008A, 0x018A, 0x028A, 0x038A)
def number_to_text(process: ProcessState, r: Registers) -> None:
    """Write a number. Odd functions take a long. The first two take a radix, the others a sign."""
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
    """Read a number. Even functions give a long. The first two take a radix, the others a sign."""
    is_long, is_signed = not r.ax & 0x100, r.ax >> 8 > 6
    radix = 10 if is_signed else min(max(r.cx, 2), 36)
    sign = b"[-+]?" if is_signed else b""
    digits = sign + b"[%s]+" % b"0123456789ABCDEF"[:radix]
    if not (found := re.match(digits, process.memory.c_string(r.si), re.IGNORECASE)):
        raise OplError(Err.GENERAL)
    number, bits = int(found[0], radix), 32 if is_long else 16
    limit = 1 << (bits - 1 if is_signed else bits)
    if not -limit <= number < limit:
        raise OplError(Err.OVERFLOW)
    r.si += found.end()
    r.ax, r.bx = (number >> 16, number) if is_long else (number, r.bx)
