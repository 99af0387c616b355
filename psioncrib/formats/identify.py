"""Identifies a file by its content, whatever its name."""

import re
import struct
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeAlias

from psioncrib.formats import objectfile, pic, signatures
from psioncrib.formats.common import ENCODING, FormatError, check_size

if TYPE_CHECKING:
    from psioncrib.formats.agenda import Agenda
    from psioncrib.formats.dbf import DataFile
    from psioncrib.formats.program_or_picture import ProgramOrPicture
    from psioncrib.formats.rsc import ResourceFile
    from psioncrib.formats.sheet import Spreadsheet
    from psioncrib.formats.word import WordDocument
    from psioncrib.formats.wve import Wve

# The layouts of all but object files and pictures are imported when one is met.
PsionFile: TypeAlias = (
    "ProgramOrPicture | DataFile | ResourceFile | Wve | WordDocument | Spreadsheet | Agenda"
)
DATA_FILE, RESOURCE_FILE, SOUND = "data file", "resource file", "sound"
WORD, SHEET, AGENDA = "Word document", "spreadsheet", "Agenda file"
# The name for each kind of document, data file and sound, by its signature.
_DOCUMENT_KINDS = {
    signatures.DATA_FILE: DATA_FILE,
    signatures.SOUND: SOUND,
    signatures.WORD: WORD,
    **dict.fromkeys(signatures.SHEET, SHEET),
    signatures.AGENDA: AGENDA,
}


def _read_native_program(data: bytes) -> PsionFile:
    from psioncrib.formats.native import read_native_program

    return read_native_program(data)


def _read_font(data: bytes) -> PsionFile:
    from psioncrib.formats.fon import read_font

    return read_font(data)


READERS: dict[bytes, Callable[[bytes], PsionFile]] = {
    objectfile.SIGNATURE: objectfile.read_object_file,
    pic.SIGNATURE: pic.read_pic,
    signatures.NATIVE_PROGRAM: _read_native_program,
    **dict.fromkeys(signatures.FONT, _read_font),
}
# The number of bytes read to identify a file. It is enough for a whole resource file.
HEAD_SIZE = 1 << 17
_TEXT_HEAD = 8192  # The number of bytes searched for signs of OPL source.
_MOST_PADDING = 512  # A resource file is followed by fewer than this many bytes.
PROGRAMS = (objectfile.SIGNATURE, signatures.NATIVE_PROGRAM)

_PSICONV = "psiconv reads some of these"
# Patterns for the start of a file, what to call such a file, and any advice.
_FOREIGN: tuple[tuple[bytes, *tuple[str, ...]], ...] = (
    (rb"PK\x03\x04|PK\x05\x06", "a zip archive"),
    (
        rb"\x37\0\0\x10[\x73\x74]\0\0\x10",
        "a Series 5 (EPOC32) OPL program, not a Series 3 one",
        "OpoLua reads these",
    ),
    (rb"....\x6d\0\0\x10\x19\x04\0\x10", "a Series 5 (EPOC32) installer", "OpoLua unpacks these"),
    (rb"[\x37\x50]\0\0\x10", "a Series 5 (EPOC32) file, not a Series 3 one", _PSICONV),
    (rb"[\x79\x7a]\0\0\x10", "native code for the Series 5 (EPOC32), not a Series 3 file"),
    (rb"ORG..[\x81-\x8f]", "a Psion Organiser II file, whose Q-code is not the Series 3's"),
    (rb"\x89PNG", "a PNG image, not a Series 3 file", "`psioncrib convert` makes a PIC of it"),
    (rb"\0\x05\x16\x07", "a file of macOS metadata"),
    (rb"MZ", "a DOS or Windows program"),
)
_SOURCE = r"(?im)^[ \t]*(PROC[ \t]+\w+[%&$]?:|APP[ \t]+\w+[ \t]*(:|$))"


class WrongKindError(FormatError):
    """A file is undamaged, but not of a kind that the command takes. Batches skip such files."""

    def __init__(self, cause: str, advice: str = "") -> None:
        super().__init__(f"{cause}: {advice}" if advice else cause)
        self.cause = cause


class ForeignFileError(WrongKindError):
    """A file is not a Series 3 file at all, like most files in an archive."""


def check_family(head: bytes) -> None:
    """Raise unless `head` is the start of a file that `read_file` can read."""
    if head.startswith(tuple(READERS)) or document_kind(head):
        return
    if len(head) > 2 and any(signature.startswith(head) for signature in READERS):
        raise FormatError(f"truncated at byte {len(head)}, in the signature")
    raise _foreign_file_error(head)


def read_file(data: bytes, encoding: str | None = None) -> PsionFile:
    """Read any Series 3 file. The error for a foreign file says what it is, if we know.

    `encoding` is that of the machine that wrote it, if that is not code page 850.
    """
    check_family(data)
    # A handheld's code page always includes ASCII. An encoding that does not, such as UTF-16, is
    # ignored here: the user gave it for text files among the same command's inputs.
    if encoding is None or b"OPL ".decode(encoding, "replace") != "OPL ":
        encoding = ENCODING
    read = next((READERS[each] for each in READERS if data.startswith(each)), None)
    file = read(data) if read else _read_document(data, encoding)
    return file if encoding == ENCODING else replace(file, encoding=encoding)


def _read_document(data: bytes, encoding: str) -> PsionFile:
    check_size(data)
    from psioncrib.formats import agenda, dbf, rsc, sheet, word, wve

    if data.startswith(signatures.SOUND):
        return wve.read_sound(data)
    if data.startswith(signatures.WORD):
        return word.read_word(data, encoding)
    if data.startswith(signatures.SHEET):
        return sheet.read_sheet(data, encoding)
    if data.startswith(signatures.AGENDA):
        return agenda.read_agenda(data, encoding)
    if data.startswith(signatures.DATA_FILE):
        file = dbf.read_data_file(data, padded=True)
        return agenda.as_series_3_agenda(file, encoding) or file
    resources = rsc.read_resources(data)
    if resources.compressed and len(resources.damage) > 1 and _resource_end(data) == len(data):
        raise ForeignFileError("a resource file that is compressed for another machine")
    return resources


def kind(file: PsionFile) -> str:
    """Return what a person calls such a file, such as "OPL module"."""
    if isinstance(file, objectfile.ObjectFile):
        return "OPL application" if file.app else "OPL module"
    from psioncrib.formats import fon, native
    from psioncrib.formats.program_or_picture import ProgramOrPicture

    if isinstance(file, ProgramOrPicture):
        return {native.NativeProgram: "native program", fon.Fon: "font"}.get(type(file), "picture")
    from psioncrib.formats import agenda, dbf, rsc, sheet, word, wve

    return {
        dbf.DataFile: DATA_FILE,
        wve.Wve: SOUND,
        rsc.ResourceFile: RESOURCE_FILE,
        word.WordDocument: WORD,
        sheet.Spreadsheet: SHEET,
        agenda.Agenda: AGENDA,
    }[type(file)]


def document_kind(head: bytes) -> str | None:
    """Return the kind of a document, data file, sound or resource file, and None for any other."""
    known = next(
        (name for signature, name in _DOCUMENT_KINDS.items() if head.startswith(signature)), None
    )
    return known or (RESOURCE_FILE if is_resource_file(head) else None)


def is_resource_file(head: bytes) -> bool:
    """Return whether the file has a resource index that agrees with its length."""
    end = _resource_end(head)
    return end is not None and len(head) - end < _MOST_PADDING


def _resource_end(head: bytes) -> int | None:
    """Return where the file ends according to its resource index, or None if it has none."""
    start, size = struct.unpack_from("<2H", head) if len(head) >= 8 else (0, 0)
    if start < 4 or size < 4 or size % 2 or start + size > len(head):
        return None
    index = struct.unpack_from(f"<{size // 2}H", head, start)
    # A compressed file's index comes first, with sizes between the offsets.
    compressed = start == 4
    offsets = list(index[::2] if compressed else index)
    if offsets[0] != (4 + size if compressed else 4) or offsets != sorted(offsets):
        return None
    if compressed:
        return offsets[-1] if size % 4 == 2 else None
    return start + size if offsets[-1] == start else None


SOURCE_SUFFIXES = (".opl", ".opp")


def is_source(head: bytes) -> bool:
    """Return whether the file starts like OPL source, in ASCII or UTF-16."""
    # Dropping zeros and the byte-order mark lets UTF-16 pass for ASCII.
    text = (
        head[:_TEXT_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").replace(b"\r", b"\n")
    )
    return bool(re.search(_SOURCE, text.decode("latin-1")))


def named_foreign_file(head: bytes) -> ForeignFileError | None:
    """Return the error that names a foreign file, if its start is one that we know."""
    for pattern, *words in _FOREIGN:
        if re.match(pattern, head, re.DOTALL):
            return ForeignFileError(*words)
    return None


def _foreign_file_error(head: bytes) -> ForeignFileError:
    if not head:
        return ForeignFileError("the file is empty")
    if known := named_foreign_file(head):
        return known
    if is_source(head):
        advice = "`psioncrib translate` makes one of it"
        return ForeignFileError("OPL source, not a translated program", advice)
    return ForeignFileError("not a Series 3 file that we know")
