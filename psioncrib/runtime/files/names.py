"""File names, such as LOC::M:\\OPD\\SCORES.ODB."""

import re
from typing import NamedTuple

from psioncrib.runtime.characters import UPPER, decode, encode, matches
from psioncrib.runtime.errors import Err, OplError

LOCAL, ROM = "LOC::", "ROM::"
_LONGEST = 127  # The most characters in a full name
_CHARACTER = r"[^\0 .:\\]"
_PLAIN = r"[^\0 .:\\*?]"
PART = re.compile(rf"{_PLAIN}{{1,8}}(?:\.{_PLAIN}{{0,3}})?")  # One 8.3 name.
_NAME = re.compile(
    rf"(\w{{3}}::)?({_PLAIN}:)?(\\(?:{PART.pattern}\\)*)?({_CHARACTER}{{0,8}})(\.{_CHARACTER}{{0,3}})?"
)

DrivePath = tuple[str, ...]  # The names of the folders from a drive's root, and perhaps of a file.
Key = tuple[str, DrivePath]  # A drive, such as "M:", and a path on it.


class FileName(NamedTuple):
    """A file name in parts, in capitals. Each part has its separators, and may be empty."""

    node: str = ""
    drive: str = ""
    folder: str = ""
    name: str = ""
    extension: str = ""

    def __str__(self) -> str:
        return "".join(self)

    @property
    def leaf(self) -> str:
        """The name and extension, without the folder."""
        return (self.name + self.extension).removesuffix(".")

    @property
    def parent(self) -> DrivePath:
        """The names of the folders that the file is in."""
        return tuple(part.removesuffix(".") for part in self.folder.split("\\") if part)

    @property
    def drive_path(self) -> DrivePath:
        """Its path on its drive: the names of its folders, and then any file's name."""
        return (*self.parent, self.leaf) if self.leaf else self.parent

    @property
    def key(self) -> Key:
        """The drive and place, which are the same for all spellings of one file."""
        return self.drive, self.drive_path

    @property
    def wildcards(self) -> int:
        """PARSE$'s flags: 1 if the name has a wildcard, plus 2 if the extension has one."""
        return sum(bit for bit, part in enumerate(self[3:], 1) if "*" in part or "?" in part)

    def with_leaf(self, leaf: str) -> "FileName":
        name, dot, extension = leaf.partition(".")
        return self._replace(name=name, extension=dot + extension)

    def selects(self, leaf: str) -> bool:
        """Return whether a leaf matches this name as a pattern. A missing part matches all."""
        name, _, extension = encode(leaf).partition(b".")
        patterns = encode(self.name or "*"), encode(self.extension or ".*")[1:]
        return matches(name, patterns[0]) and matches(extension, patterns[1])


def split_name(text: bytes) -> FileName:
    """Split a name into its parts, or raise "Invalid name"."""
    found = _NAME.fullmatch(decode(text.partition(b"\0")[0].translate(UPPER)))
    if not found:
        raise OplError(Err.BAD_NAME)
    return FileName(*found.groups(""))


def related_name(text: bytes) -> FileName:
    """Parse PARSE$'s second argument, which is ignored if it is not a valid name."""
    try:
        return split_name(text)
    except OplError:
        return FileName()


def parse_name(text: bytes, *defaults: FileName) -> FileName:
    """Parse a name, and take each missing part from the first of `defaults` that has it."""
    if text[3:5] == b"::" and decode(text[:5].upper()) not in (LOCAL, ROM):
        raise OplError(Err.NO_FILE_SYSTEM)
    given = split_name(text)
    full = FileName(
        *(next(filter(None, parts), "") for parts in zip(given, *defaults, strict=True))
    )
    if full.node == ROM:
        full = full._replace(drive=given.drive, folder=given.folder)
    if len(str(full)) > _LONGEST:
        raise OplError(Err.BAD_NAME)
    return full


def short_name(text: str) -> str:
    """Return the nearest 8.3 name to any file name."""
    capitals = decode(encode(text).translate(UPPER))
    stem, _, extension = capitals.rpartition(".") if "." in capitals else (capitals, "", "")
    stem, extension = ("".join(re.findall(_PLAIN, part)) for part in (stem, extension))
    return f"{stem[:8] or 'UNNAMED'}.{extension[:3]}".removesuffix(".")
