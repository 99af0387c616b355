"""The services for characters, buffers and C strings."""

from collections.abc import Callable

from psioncrib.runtime.characters import FOLD, LOWER, UPPER, decode, matches
from psioncrib.runtime.core.memory import Memory, signed
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import ZERO, Registers, service
from psioncrib.runtime.state import ProcessState

_NOT_FOUND = 0  # A search fails with no error number.
_DIGITS = set(b"0123456789")
_LETTERS = {code for code in range(256) if decode(bytes([code])).isalpha()} - set(b"\x9f\xd5")
_NAME_CHARACTERS = _LETTERS | _DIGITS | set(b"$_")
_LONGEST_EXTENSION = 4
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


def _register_pair(number: int, texts: _Texts, use: _Use) -> None:
    """Register an interrupt, and the next one, which does the same but ignores case and accents."""

    def add(interrupt: int, table: bytes | None) -> None:
        @service(interrupt)
        def compare_text(process: ProcessState, r: Registers) -> None:
            use(r, *(text.translate(table) for text in texts(process.memory, r)))

    add(number, None)
    add(number + 1, FOLD)


def _compare(r: Registers, first: bytes, second: bytes) -> None:
    """Set the flags by the first bytes that differ, or else by the lengths."""
    differing = (pair for pair in zip(first, second, strict=False) if pair[0] != pair[1])
    if pair := next(differing, None):
        r.compare(*pair, 8)
    else:
        r.compare(len(first), len(second), 16)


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
_register_pair(0xA3, _buffers, _compare)
_register_pair(0xA5, lambda memory, r: (memory.read(r.si, r.cx), memory.read(r.di, r.dx)), _match)
_register_pair(
    0xA7, lambda memory, r: (memory.read(r.si, r.cx), bytes([r.ax >> 8])), _finder(bytes.find)
)
_register_pair(0xA9, _buffers, _finder(bytes.find))
_register_pair(0xAF, _strings, _compare)
_register_pair(0xB1, _strings, _match)
_register_pair(0xB3, _string_and_character, _finder(bytes.find))
_register_pair(0xB5, _string_and_character, _finder(bytes.rfind))
_register_pair(0xB7, _strings, _finder(bytes.find))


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


def check_name(name: bytes, longest: int, *, with_extension: bool) -> None:
    """Raise "Invalid file name" unless this can name a process, a segment or the like."""
    stem, dot, extension = name.partition(b".")
    fits = 0 < len(stem) <= longest and len(extension) <= _LONGEST_EXTENSION
    if not fits or stem[0] not in _LETTERS or (dot and not with_extension):
        raise OplError(Err.BAD_NAME)
    if not _NAME_CHARACTERS.issuperset(stem + extension):
        raise OplError(Err.BAD_NAME)


@service(0xBA)
def validate_name(process: ProcessState, r: Registers) -> None:
    check_name(_string(process.memory, r.di), r.al, with_extension=bool(r.ax >> 8))
    r.ax, r.flags = 0, ZERO
