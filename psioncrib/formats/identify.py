"""Knows a file by its content, whatever its name."""

import re
from collections.abc import Callable

from psioncrib.formats import fon, native, objectfile, pic, signatures
from psioncrib.formats.common import FormatError

PsionFile = objectfile.ObjectFile | pic.Pic | native.NativeProgram | fon.Fon

READERS: dict[bytes, Callable[[bytes], PsionFile]] = {
    objectfile.SIGNATURE: objectfile.read_object_file,
    pic.SIGNATURE: pic.read_pic,
    native.SIGNATURE: native.read_native_program,
    **dict.fromkeys(fon.SIGNATURES, fon.read_font),
}
# How much of a file decides what it is.
HEAD_SIZE = 8192
PROGRAMS = (objectfile.SIGNATURE, native.SIGNATURE)

MAX_ZIP_SIZE = 512 << 20
MAX_IMAGE_SIZE = 16 << 20  # The largest pack has half of this.
_CHIP = 32 << 10  # Every ROM and pack is some number of these.
_CLUES = (*READERS, signatures.SOUND, signatures.ROM_DIRECTORY)

_UNPACK = "unpack it, then give the folder"
_PSICONV = "psiconv reads some of these"
# Patterns for the start of a file, and what to say of it.
_FOREIGN = (
    (rb"PK\x03\x04|PK\x05\x06", "a zip archive"),
    (rb"\x1f\x8b|..-l[hz].-|\x60\xea|Rar!|7z\xbc\xaf", f"a compressed archive: {_UNPACK}"),
    (
        rb"\x37\0\0\x10[\x73\x74]\0\0\x10",
        "a Series 5 (EPOC32) OPL program, not a Series 3 one: OpoLua reads these",
    ),
    (rb"....\x6d\0\0\x10\x19\x04\0\x10", "a Series 5 (EPOC32) installer: OpoLua unpacks these"),
    (rb"[\x37\x50]\0\0\x10", f"a Series 5 (EPOC32) file, not a Series 3 one: {_PSICONV}"),
    (rb"[\x79\x7a]\0\0\x10", "native code for the Series 5 (EPOC32), not a Series 3 file"),
    (rb"ORG..[\x81-\x8f]", "a Psion Organiser II file, whose Q-code is not the Series 3's"),
    (rb"OPLDatabaseFile", "a Series 3 data file, not a program: its text shows in a hex viewer"),
    (rb"PSIONWPDATAFILE", "a Series 3 Word document, not a program"),
    (rb"AgendaFileType\*", "a Series 3 Agenda file, not a program"),
    (rb"ALawSoundFile\*\*", "a Series 3a sound, not a program: SoX plays these, as type wve"),
    (rb"\x89PNG", "a PNG image, not a Series 3 file: name it in an ICON line to make it an icon"),
    (rb"MZ", "a DOS or Windows program"),
)
_SOURCE = r"(?im)^[ \t]*(PROC[ \t]+\w+[%&$]?:|APP[ \t]+\w+[ \t]*(:|$))"


class ForeignFileError(FormatError):
    """Not a file of the family at all, as most files in an archive are not."""


def check_family(head: bytes) -> None:
    """Raise unless a file that starts so is one that `read_file` knows."""
    if head.startswith(tuple(READERS)):
        return
    if len(head) > 2 and any(signature.startswith(head) for signature in READERS):
        raise FormatError(f"truncated at byte {len(head)}, in the signature")
    raise ForeignFileError(_describe(head[:HEAD_SIZE]))


def read_file(data: bytes) -> PsionFile:
    """Read any file of the family. The error for any other says what it is, where that is known."""
    check_family(data)
    return next(read for signature, read in READERS.items() if data.startswith(signature))(data)


def is_zip(data: bytes) -> bool:
    """One that unpacks itself is a DOS program with a zip at its end."""
    if data.startswith(signatures.DOS_PROGRAM):
        return b"PK\1\2" in data and b"PK\5\6" in data[-(1 << 16) :]
    return data.startswith(signatures.ZIP)


def worth_opening(head: bytes, size: int) -> bool:
    """Whether a file that starts so could be a container."""
    if head.startswith(signatures.ZIP):
        return True
    if head.startswith(signatures.DOS_PROGRAM):
        return size <= MAX_ZIP_SIZE
    # Other files may follow a program and be part of it, so only its size gives an image away.
    if head.startswith(PROGRAMS) and size % _CHIP:
        return False
    return size <= MAX_IMAGE_SIZE and (size % _CHIP == 0 or not _foreign(head))


def may_hold_files(data: bytes) -> bool:
    """Never false for a container, and far quicker to find out."""
    if not worth_opening(data, len(data)):
        return False
    if is_zip(data):
        return True
    packs = (*signatures.RAM_PACK, signatures.FLASH_PACK)
    return len(data) <= MAX_IMAGE_SIZE and (
        data.startswith(packs) or any(data.find(clue, 1) > 0 for clue in _CLUES)
    )


def is_source(head: bytes) -> bool:
    # Dropping zeros and the byte-order mark lets UTF-16 pass for ASCII.
    text = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").replace(b"\r", b"\n")
    return bool(re.search(_SOURCE, text.decode("latin-1")))


def _foreign(head: bytes) -> str | None:
    return next((words for pattern, words in _FOREIGN if re.match(pattern, head, re.DOTALL)), None)


def _describe(head: bytes) -> str:
    if not head:
        return "the file is empty"
    if words := _foreign(head):
        return words
    if is_source(head):
        return "OPL source, not a translated program: `psioncrib translate` makes one of it"
    return "not a Series 3 program, picture or font"
