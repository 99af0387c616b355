"""File names, such as LOC::M:\\OPD\\SCORES.ODB."""

import re
from typing import NamedTuple

from psioncrib.runtime.characters import UPPER, decode, encode, matches
from psioncrib.runtime.errors import Err, OplError

LOCAL, ROM = "LOC::", "ROM::"
_LONGEST = 127
_CHARACTER = r"[^\0 .:\\]"
_PLAIN = r"[^\0 .:\\*?]"
PART = re.compile(rf"{_PLAIN}{{1,8}}(?:\.{_PLAIN}{{0,3}})?")  # Of a folder, or a file's own name
_NAME = re.compile(
    rf"(\w{{3}}::)?({_PLAIN}:)?(\\(?:{PART.pattern}\\)*)?({_CHARACTER}{{0,8}})(\.{_CHARACTER}{{0,3}})?"
)

DrivePath = tuple[str, ...]  # On a drive: each folder, and perhaps a file
Key = tuple[str, DrivePath]  # With that drive


class FileName(NamedTuple):
    """In capitals. Each part has its own separators, and is empty if it is not given."""

    node: str = ""
    drive: str = ""
    folder: str = ""
    name: str = ""
    extension: str = ""

    def __str__(self) -> str:
        return "".join(self)

    @property
    def leaf(self) -> str:
        return (self.name + self.extension).removesuffix(".")

    @property
    def parent(self) -> DrivePath:
        return tuple(part.removesuffix(".") for part in self.folder.split("\\") if part)

    @property
    def place(self) -> DrivePath:
        return (*self.parent, self.leaf) if self.leaf else self.parent

    @property
    def key(self) -> Key:
        """The same for all spellings of one file."""
        return self.drive, self.place

    @property
    def wildcards(self) -> int:
        """1 if the name has any, plus 2 if the extension has."""
        return sum(bit for bit, part in enumerate(self[3:], 1) if "*" in part or "?" in part)

    def with_leaf(self, leaf: str) -> "FileName":
        name, dot, extension = leaf.partition(".")
        return self._replace(name=name, extension=dot + extension)

    def selects(self, leaf: str) -> bool:
        """As a pattern, in which a missing part matches anything."""
        name, _, extension = encode(leaf).partition(b".")
        patterns = encode(self.name or "*"), encode(self.extension or ".*")[1:]
        return matches(name, patterns[0]) and matches(extension, patterns[1])


def split_name(text: bytes) -> FileName:
    found = _NAME.fullmatch(decode(text.partition(b"\0")[0].translate(UPPER)))
    if not found:
        raise OplError(Err.BAD_NAME)
    return FileName(*found.groups(""))


def related_name(text: bytes) -> FileName:
    """PARSE$'s second argument, which is passed over if it is no name."""
    try:
        return split_name(text)
    except OplError:
        return FileName()


def parse_name(text: bytes, *defaults: FileName) -> FileName:
    """Each part that is missing comes from the first of `defaults` that has it."""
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
    """The nearest 8.3 name to any file's."""
    capitals = decode(encode(text).translate(UPPER))
    stem, _, extension = capitals.rpartition(".") if "." in capitals else (capitals, "", "")
    stem, extension = ("".join(re.findall(_PLAIN, part)) for part in (stem, extension))
    return f"{stem[:8] or 'UNNAMED'}.{extension[:3]}".removesuffix(".")
