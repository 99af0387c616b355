"""What the layouts share: the error, the size limit, and a few construct building blocks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any

from construct import Adapter, Construct, ConstructError, Int16ul, Struct, Subconstruct
from construct.core import stream_read

from psioncrib.errors import PsioncribError

ENCODING = "cp850"
MAX_FILE_SIZE = 4 * 1024 * 1024


class FormatError(PsioncribError):
    """Nothing can be read from these bytes, or these records fit no file."""


@dataclass(frozen=True, kw_only=True)
class Checked:
    """A file that was read as far as it could be.

    `warnings` are oddities that cost nothing. `damage` says what was lost, and where.
    """

    warnings: tuple[str, ...] = field(default=(), compare=False)
    damage: tuple[str, ...] = field(default=(), compare=False)


class Problems:
    """Gathers the warnings and the damage of one file while it is read."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.damage: list[str] = []

    def include(self, part: str, found: Checked) -> None:
        self.warnings += (f"{part}: {warning}" for warning in found.warnings)
        self.damage += (f"{part}: {damage}" for damage in found.damage)

    def fields(self) -> dict[str, Any]:
        return {"warnings": tuple(self.warnings), "damage": tuple(self.damage)}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def check_size(data: bytes) -> None:
    if len(data) > MAX_FILE_SIZE:
        raise FormatError(f"larger than the limit of {MAX_FILE_SIZE >> 20} MB")


def check_tail(tail: bytes, problems: Problems) -> None:
    """Warn of whatever follows the end of a file. XMODEM pads with 0x1A, and disks with zeros."""
    if tail:
        kind = "unknown data" if tail.strip(b"\x1a\0") else "padding"
        problems.warnings.append(f"ignored {counted(len(tail), 'byte')} of {kind} at the end")


def parse_at(layout: Construct, data: bytes, start: int, end: int | None = None) -> tuple[Any, int]:
    """The value at `start` and the offset after it, or None and `start` if it does not fit."""
    stream = BytesIO(data if end is None else data[start:end])
    base = 0 if end is None else start
    stream.seek(start - base)
    try:
        return layout.parse_stream(stream), base + stream.tell()
    except ConstructError:
        return None, start


def build(layout: Construct, value: object, what: str) -> bytes:
    try:
        return bytes(layout.build(value))
    except (ConstructError, UnicodeError, ValueError) as error:
        raise FormatError(f"{what} does not fit the file format") from error


class _Text(Construct):  # type: ignore[misc]
    """A length byte, then code page 850. Names are many, and PascalString is slow."""

    def _parse(self, stream: BytesIO, context: Any, path: str) -> str:
        return str(stream_read(stream, stream_read(stream, 1, path)[0], path), ENCODING)

    def _build(self, text: str, stream: BytesIO, context: Any, path: str) -> str:
        stream.write(bytes([len(text)]) + text.encode(ENCODING))
        return text


Text = _Text()


class Record(Adapter):  # type: ignore[misc]
    """A Struct that is read into a named tuple, and built from one."""

    def __init__(self, record: Callable[..., Any], **fields: Construct) -> None:
        super().__init__(Struct(**fields))
        self.record = record
        self.names = tuple(fields)

    def _decode(self, parsed: Any, context: Any, path: str) -> Any:
        return self.record(**{name: parsed[name] for name in self.names})

    def _encode(self, record: Any, context: Any, path: str) -> Any:
        return record._asdict()


class EndedBy(Subconstruct):  # type: ignore[misc]
    """Entries, up to the bytes that stand where the next would begin."""

    def __init__(self, end: bytes, entry: Construct) -> None:
        super().__init__(entry)
        self.end = end

    def _parse(self, stream: BytesIO, context: Any, path: str) -> tuple[Any, ...]:
        entries = []
        while stream_read(stream, len(self.end), path) != self.end:
            stream.seek(-len(self.end), 1)
            entries.append(self.subcon._parse(stream, context, path))
        return tuple(entries)

    def _build(self, entries: Any, stream: BytesIO, context: Any, path: str) -> Any:
        for entry in entries:
            self.subcon._build(entry, stream, context, path)
        stream.write(self.end)
        return entries


class SizedTable(Subconstruct):  # type: ignore[misc]
    """A 16-bit byte count, then entries that fill it exactly."""

    def _parse(self, stream: BytesIO, context: Any, path: str) -> tuple[Any, ...]:
        size = Int16ul._parse(stream, context, path)
        table = BytesIO(stream_read(stream, size, path))
        entries = []
        while table.tell() < size:
            entries.append(self.subcon._parse(table, context, path))
        return tuple(entries)

    def _build(self, entries: Any, stream: BytesIO, context: Any, path: str) -> Any:
        table = b"".join(self.subcon.build(entry) for entry in entries)
        stream.write(Int16ul.build(len(table)) + table)
        return entries
