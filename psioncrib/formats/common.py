"""What the layouts share: the error, the size limit, and a few construct building blocks."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

from construct import (
    Adapter,
    Byte,
    Construct,
    ConstructError,
    PascalString,
    Struct,
)

from psioncrib.errors import PsioncribError

ENCODING = "cp850"
MAX_FILE_SIZE = 4 * 1024 * 1024
CHUNK_SIZE = 1 << 18  # A file of any size is read this many bytes at a time.


class FormatError(PsioncribError):
    """Bytes cannot be read as a file, or a value cannot be written in a file's format."""


class DamagedError(FormatError):
    """The bytes that were just read from a container are not the whole file."""


@dataclass(frozen=True, kw_only=True)
class ParsedFile:
    """The base of every file record: the problems that were met while it was read.

    `warnings` are oddities that cost nothing. `damage` says what was lost, and where.
    """

    warnings: tuple[str, ...] = field(default=(), compare=False)
    damage: tuple[str, ...] = field(default=(), compare=False)
    encoding: str = field(default=ENCODING, compare=False)  # The encoding of the file's text.

    def recoded(self, text: str) -> str:
        """Return text that was read as code page 850, in the file's own encoding."""
        return recode(text, self.encoding)


class Problems:
    """Gathers the warnings and the damage of one file while it is read."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.damage: list[str] = []

    def include(self, part: str, found: ParsedFile) -> None:
        """Add the problems of an embedded file, each under the name of that `part`."""
        self.warnings += (f"{part}: {warning}" for warning in found.warnings)
        self.damage += (f"{part}: {damage}" for damage in found.damage)

    def fields(self) -> dict[str, Any]:
        """Return the keyword arguments that a `ParsedFile` record takes."""
        return {"warnings": tuple(self.warnings), "damage": tuple(self.damage)}


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, such as "1 byte" or "2,048 bytes"."""
    plural = re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def with_article(noun: str) -> str:
    """Return "a sound" or "an Agenda file". LZH and the like are said letter by letter."""
    return f"an {noun}" if noun.startswith((*"AEIOaeio", "LZH")) else f"a {noun}"


def recode(text: str, encoding: str) -> str:
    """Return text that was read as code page 850, as it reads in another encoding.

    Characters that code page 850 lacks did not come from a file, and stay as they are.
    """
    if encoding == ENCODING or text.isascii():
        return text
    stored = re.escape(bytes(range(256)).decode(ENCODING))
    return re.sub(
        f"[{stored}]+", lambda run: run[0].encode(ENCODING).decode(encoding, "replace"), text
    )


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_SIZE:
        raise FormatError(f"larger than the limit of {MAX_FILE_SIZE >> 20} MB")


def describe_tail(tail: bytes) -> str:
    """Describe the bytes after a file's end. XMODEM pads with 0x1A, and disks with zeros."""
    kind = "unknown data" if tail.strip(b"\x1a\0") else "padding"
    return f"{counted(len(tail), 'byte')} of {kind}"


def check_tail(tail: bytes, problems: Problems) -> None:
    """Add a warning if any bytes follow the end of the file."""
    if tail:
        problems.warnings.append(f"ignored {describe_tail(tail)} at the end")


def parse_at(
    layout: Construct, data: bytes, start: int, end: int | None = None, **context: object
) -> tuple[Any, int]:
    """Return the value at `start` and the next offset, or None and `start` if it does not fit."""
    base = 0 if end is None else start
    # Closing the stream frees its bytes at once. Otherwise construct's reference cycles would keep
    # them until the garbage collector runs.
    with BytesIO(data if end is None else data[start:end]) as stream:
        stream.seek(start - base)
        try:
            return layout.parse_stream(stream, **context), base + stream.tell()
        except ConstructError:
            return None, start


def build(layout: Construct, value: object, what: str) -> bytes:
    """Return the bytes of a value. If it does not fit, the error calls it `what`."""
    try:
        return bytes(layout.build(value))
    except (ConstructError, UnicodeError, ValueError) as error:
        raise FormatError(f"{what} does not fit the file format") from error


# A string stored as a length byte and then characters of code page 850.
Text = PascalString(Byte, ENCODING)


class TupleStruct(Adapter):  # type: ignore[misc]
    """A Struct that is read into a named tuple, and built from one."""

    def __init__(self, record: Callable[..., Any], **fields: Construct) -> None:
        super().__init__(Struct(**fields))
        self.record = record
        self.names = tuple(fields)

    def _decode(self, parsed: Any, context: Any, path: str) -> Any:
        return self.record(**{name: parsed[name] for name in self.names})

    def _encode(self, record: Any, context: Any, path: str) -> Any:
        return record._asdict()
