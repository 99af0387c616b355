"""The services of interrupt $8B for the system password, and for encrypting with a password."""

from psioncrib.runtime.characters import FOLD
from psioncrib.runtime.errors import Err, OplError
from psioncrib.runtime.services import Registers, service
from psioncrib.runtime.state import ProcessState

_LONGEST = 8
_KEY_SIZE = 16  # A control block has a key of this many bytes, and then a word: the place in it.


def passcode(password: bytes) -> bytes:
    """Return the nine bytes that the machine makes of a password, whatever its case.

    The steps and their constants were fitted to the ROM's answers.
    """
    if not password:
        return bytes(_LONGEST + 1)
    letters = (password.translate(FOLD) * _LONGEST)[:_LONGEST]

    def pair(index: int) -> int:
        left, right = (letters[index] + 61) & 0xFF, (letters[7 - index] + 37) & 0xFF
        return (left * right * 203) >> 8

    def scrambled(first: int, second: int, factor: int) -> bytes:
        product = (pair(first) + 3) * (pair(second) + 11)
        scaled = _scaled(product.to_bytes(4), factor)
        return _scaled(scaled[2:] + scaled[:2], 203)

    mask = scrambled(0, 3, 173) + scrambled(1, 2, 161)
    code = bytes(each + letter & 0xFF for each, letter in zip(mask, letters, strict=True))
    check = code[0] + mask[7 - sum(letters) % 8] + len(password)
    return code + bytes([check & 0xFF])


def _scaled(number: bytes, factor: int) -> bytes:
    """Multiply a big-endian number by `factor` / 256 a byte at a time, losing the sums' carries."""
    pairs = zip(number, b"\0" + number, strict=False)
    return bytes((each * factor // 256 + before * factor) % 256 for each, before in pairs)


def _check_password(process: ProcessState, address: int) -> None:
    if process.memory.string(address).translate(FOLD) != process.settings.password:
        raise OplError(Err.ARGUMENTS)


@service(0x2E8B)
def set_password(process: ProcessState, r: Registers) -> None:
    _check_password(process, r.si)
    password = process.memory.string(r.di)
    if len(password) <= _LONGEST:  # The machine ignores a longer one, but reports no error.
        process.settings.password = password.translate(FOLD)
    r.ax = 0


@service(0x2F8B)
def check_password(process: ProcessState, r: Registers) -> None:
    _check_password(process, r.si)
    r.ax = 0


@service(0x308B)
def switch_password(process: ProcessState, r: Registers) -> None:
    _check_password(process, r.si)
    process.settings.password_is_on = bool(r.al)
    r.ax = 0


@service(0x318B)
def password_is_on(process: ProcessState, r: Registers) -> None:
    r.ax = int(process.settings.password_is_on)


@service(0x348B)
def start_encryption(process: ProcessState, r: Registers) -> None:
    password = process.memory.string(r.si)
    if len(password) > _LONGEST:
        raise OplError(Err.ARGUMENTS)
    process.memory.write(r.di, (passcode(password) * 2)[:_KEY_SIZE] + b"\0\0")
    r.ax = 0


@service(0x358B, 0x368B)
def encrypt_or_decrypt(process: ProcessState, r: Registers) -> None:
    """Add the key's bytes in turn to those of a buffer; or, for $368B, subtract them."""
    memory, sign = process.memory, 1 if r.ax >> 8 == 0x35 else -1
    key, start = memory.read(r.si, _KEY_SIZE), memory.word(r.si + _KEY_SIZE)
    numbered = enumerate(memory.read(r.di, r.cx), start)
    memory.write(r.di, bytes(each + sign * key[at % _KEY_SIZE] & 0xFF for at, each in numbered))
    memory.set_words(r.si + _KEY_SIZE, (start + r.cx) % _KEY_SIZE)
    r.ax = 0
