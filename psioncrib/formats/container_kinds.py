"""Tells what kind of container a file may be, without importing the readers of containers."""

import os
import re
from enum import StrEnum
from typing import BinaryIO

from psioncrib.formats import signatures
from psioncrib.formats.common import with_article
from psioncrib.formats.identify import (
    HEAD_SIZE,
    PROGRAMS,
    READERS,
    document_kind,
    named_foreign_file,
)

MAX_IMAGE_SIZE = 16 << 20  # In bytes. The largest pack (a Psion memory card) has 8 MB.
_CHIP = 32 << 10  # The size of every ROM and pack is a multiple of this many bytes.
# A native program (one in 8086 code) has a header, code and data, each of at most 64 KB.
_LARGEST_NATIVE = 192 << 10
_ZIP_TAIL = 66 << 10  # A zip's last record and its comment lie this near the end.
# A file that contains one of these signatures may be an image.
_EMBEDDED_SIGNATURES = (*READERS, signatures.SOUND, signatures.ROM_DIRECTORY)


class Kind(StrEnum):
    """The kinds of container that we can open, by the names that reports use."""

    ZIP = "zip archive"
    CD = "CD image"
    TAR = "tar archive"
    COMPRESSED = "compressed file"
    INSTALLER = "SIS installer"
    IMAGE = "image"  # A ROM, a pack, or any other file with Series 3 files in it.


_UNPACK = "unpack it, then give the folder"
_CONVERT_TRACK = "make an ISO of it with bchunk"
# Each kind that we cannot open has a pattern for the start of its file, and some advice.
UNOPENED = {
    "7z archive": (rb"7z\xbc\xaf", _UNPACK),
    "LZH archive": (rb"..-l[hz].-|MZ.{,64}LH(?:A|arc)'s SFX", _UNPACK),
    "ARJ archive": (rb"\x60\xea.[\0-\x0a]|MZ.{,1024}?aRJsfX", _UNPACK),
    "RAR archive": (rb"Rar!\x1a|MZ.{26}RSFX", _UNPACK),
    "CAB archive": (rb"MSCF\0\0\0\0", _UNPACK),
    "ZOO archive": (rb"ZOO .{16}\xdc\xa7\xc4\xfd", _UNPACK),
    "StuffIt archive": (rb"SIT!.{6}rLau|StuffIt \(c\)", _UNPACK),
    "Unix compress (.Z) file": (rb"\x1f\x9d[\x8c-\x90]", _UNPACK),
    "Zstandard file": (rb"\x28\xb5\x2f\xfd", _UNPACK),
    "raw CD track": (rb"\0\xff{10}\0...[\x01\x02]", _CONVERT_TRACK),
    "UDF disc image": (rb".{32769}BEA01", _UNPACK),
    "High Sierra CD image": (rb".{32777}CDROM\x01", _UNPACK),
}
_LARGE_DISK = f"disk image over the limit of {MAX_IMAGE_SIZE >> 20} MB"
_UNKNOWN = "damaged, split or unknown archive"
_ARCHIVE_SUFFIX = re.compile(r"(?i)\.(zip|iso|nrg|tar|t?gz|7z|lzh|lha|arj|rar|arc|ace)")
_BOOT_SECTOR = rb".{510}\x55\xaa"
_STARTS = {
    Kind.CD: rb".{32769}CD001",
    # The oldest tar has no signature, but only octal numbers after the name.
    Kind.TAR: rb".{257}ustar[\0 ]|.{100}[0-7 \0]{48}[0-7 ]{3}[0-7]{3}(?:\0 |[0-7 ]\0)",
    Kind.COMPRESSED: rb"\x1f\x8b\x08|BZh[1-9]1AY&SY|\xfd7zXZ\0",
    # Only the installer version, 16, tells a Series 3 installer from a Series 5 one.
    Kind.INSTALLER: rb"....\x6d\0\0\x10\x19\x04\0\x10.{20}\x10\0\0\0",
}


def container_kind(stream: BinaryIO, suffix: str = "") -> str | None:
    """Return a `Kind`, the name of a kind that we cannot open, or None for any other file.

    `Kind.IMAGE` means only that the file is worth a closer look. The `suffix` of the file's name
    counts only if its content is not known.
    """
    size = stream.seek(0, os.SEEK_END)
    head = _read_at(stream, 0, HEAD_SIZE)
    # Data may be appended to a program. So a file that starts as a program counts as an image only
    # if it has a chip's size, or is too large for a native program.
    if head.startswith(PROGRAMS) and size % _CHIP:
        is_image = (
            head.startswith(signatures.NATIVE_PROGRAM) and _LARGEST_NATIVE < size <= MAX_IMAGE_SIZE
        )
        return Kind.IMAGE if is_image else None
    if head.startswith(signatures.ZIP):
        return Kind.ZIP
    is_ours = head.startswith(tuple(READERS)) or document_kind(head)
    if not is_ours and (kind := _kind_by_signature(stream, head, size)):
        return kind
    is_known = is_ours or named_foreign_file(head)
    by_name = _UNKNOWN if _ARCHIVE_SUFFIX.fullmatch(suffix) and not is_known else None
    if size > MAX_IMAGE_SIZE:
        return _LARGE_DISK if re.match(_BOOT_SECTOR, head, re.DOTALL) else by_name
    if size % _CHIP and named_foreign_file(head) and not head.startswith(signatures.DOS_PROGRAM):
        return None
    if head.startswith((*signatures.RAM_PACK, signatures.FLASH_PACK)):
        return Kind.IMAGE
    data = head if size <= len(head) else _read_at(stream, 0, size)
    return Kind.IMAGE if any(data.find(clue, 1) > 0 for clue in _EMBEDDED_SIGNATURES) else by_name


def why_unopened(kind: str) -> str:
    """Return the message for a kind of container that we cannot open."""
    advice = UNOPENED[kind][1] if kind in UNOPENED else _UNPACK
    return f"{with_article(kind)}, which psioncrib cannot open: {advice}"


def _kind_by_signature(stream: BinaryIO, head: bytes, size: int) -> str | None:
    for kind, pattern in _STARTS.items():
        if re.match(pattern, head, re.DOTALL):
            return kind
    unopened = (name for name, (start, _) in UNOPENED.items() if re.match(start, head, re.DOTALL))
    # A self-extracting zip is a DOS program, whatever other signatures it holds.
    if head.startswith(signatures.DOS_PROGRAM):
        return Kind.ZIP if _ends_like_a_zip(stream, size) else next(unopened, None)
    if name := next(unopened, None):
        return name
    # A pack may hold a zip near its end.
    is_pack = size % 512 == 0 and head.startswith((*signatures.RAM_PACK, signatures.FLASH_PACK))
    if is_pack or named_foreign_file(head):
        return None
    return Kind.ZIP if _ends_like_a_zip(stream, size) else None


def _ends_like_a_zip(stream: BinaryIO, size: int) -> bool:
    """Return whether a zip's directory ends the file, as it does whatever is put in front."""
    tail = _read_at(stream, max(size - _ZIP_TAIL, 0), _ZIP_TAIL)
    # The end record's two disk numbers are zero, which tells it from "PK\5\6" in a program's code.
    end = tail.rfind(b"PK\5\6\0\0\0\0")
    return end > 0 and b"PK\1\2" in tail[:end]


def _read_at(stream: BinaryIO, offset: int, size: int) -> bytes:
    stream.seek(offset)
    return stream.read(size)
