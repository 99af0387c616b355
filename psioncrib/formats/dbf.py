"""Data files: OPL's .ODB, and the Data application's .DBF."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from construct import Bytes, Int16ul, Struct, this

from psioncrib.formats import signatures
from psioncrib.formats.common import FormatError, ParsedFile, Problems, build, check_tail, parse_at

SIGNATURE = signatures.DATA_FILE
# OPL writes these in a new file's header: the version that made it, and the version that is needed
# to read it. The second really is the higher.
VERSION, NEEDED_VERSION = 0x100F, 0x110F
# Kinds of record. Other kinds are kept, but not interpreted.
DELETED, DATA, FIELD_TYPES, DESCRIPTION = range(4)
DATA_KINDS = {DATA, *range(8, 14)}  # All have the same fields, but OPL sees only DATA records.
STRING = 3  # The type code of a string field. Codes 0 to 2 are int, long and real.
NUMBERS = tuple(map(struct.Struct, ("<h", "<i", "<d")))
MAX_FIELDS, MAX_RECORD = 32, 1022  # A record's limit is in bytes.
_MAX_RECORDS = 1 << 17  # Twice the machine's limit, since deleted records are counted too.

HEADER_SIZE = 22
HEADER = Struct(
    signature=Bytes(len(SIGNATURE)),
    version=Int16ul,
    first_record=Int16ul,
    needs_version=Int16ul,
    extension=Bytes(this.first_record - HEADER_SIZE),
)
# The top four bits of `word` are the record's kind, and the rest are the length of its body.
RECORD = Struct(word=Int16ul, body=Bytes(this.word & 0xFFF))


class StoredRecord(NamedTuple):
    """One record of any kind, without the word that gives its kind and length."""

    kind: int
    body: bytes


@dataclass(frozen=True, kw_only=True)
class DataFile(ParsedFile):
    """The header and records of a data file."""

    version: int
    types: bytes  # The type of each field. Their names are not stored.
    records: tuple[StoredRecord, ...] = ()  # All the records after the list of types.
    signature: bytes = SIGNATURE  # A program can choose another, through the system's services.
    needs_version: int = NEEDED_VERSION
    extension: bytes = b""  # Any bytes between the standard header and the first record.


def read_data_file(data: bytes, *, padded: bool = False, signature: bytes = SIGNATURE) -> DataFile:
    """Read a data file.

    With `padded`, the 0x1A bytes that an XMODEM transfer appends are ignored. Without it they count
    as a truncated record, as they do on the machine.
    """
    if not data.startswith(signature):
        raise FormatError("not a data file")
    header, at = parse_at(HEADER, data, 0)
    if header is None:
        raise FormatError("a data file with no whole header")
    problems = Problems()
    records = [*read_records(data, at, problems, padded=padded).values()]
    if not records or records[0].kind != FIELD_TYPES or max(records[0].body, default=0) > STRING:
        raise FormatError("a data file with no list of fields")
    return DataFile(
        signature=signature,
        version=header.version,
        needs_version=header.needs_version,
        extension=header.extension,
        types=records[0].body,
        records=tuple(records[1:]),
        **problems.fields(),
    )


def read_records(
    data: bytes, start: int, problems: Problems, *, padded: bool = True
) -> dict[int, StoredRecord]:
    """Return the records from `start` to the end, by their offsets."""
    records: dict[int, StoredRecord] = {}
    while start < len(data):
        if len(records) == _MAX_RECORDS:
            raise FormatError(f"more records than the limit of {_MAX_RECORDS:,}")
        record, end = parse_at(RECORD, data, start)
        if record is None and padded and not data[start:].strip(b"\x1a"):
            check_tail(data[start:], problems)
            break
        if record is None:
            problems.damage.append(f"truncated in the record at byte {start:,}")
            break
        records[start] = StoredRecord(record.word >> 12, record.body)
        start = end
    return records


def settings(file: DataFile) -> dict[int, bytes]:
    """Return the parts of the descriptive record, in which an application keeps its settings."""
    description = next((each.body for each in file.records if each.kind == DESCRIPTION), b"")
    return dict(read_records(description, 0, Problems()).values())


def build_record(record: StoredRecord) -> bytes:
    word = record.kind << 12 | len(record.body)
    return build(RECORD, {"word": word, "body": record.body}, "a record")


def build_data_file(file: DataFile) -> bytes:
    header = vars(file) | {"first_record": HEADER_SIZE + len(file.extension)}
    records = (StoredRecord(FIELD_TYPES, file.types), *file.records)
    return build(HEADER, header, "the header") + b"".join(map(build_record, records))


def split_fields(types: Sequence[int], body: bytes) -> list[bytes]:
    """Return the stored bytes of each field.

    A record may leave out its last fields, and any fields past `types` are strings.
    """
    fields: list[bytes] = []
    at = 0
    while at < len(body):
        type_ = types[len(fields)] if len(fields) < len(types) else STRING
        size = 1 + body[at] if type_ == STRING else NUMBERS[type_].size
        fields.append(body[at : at + size].ljust(size, b"\0"))
        at += size
    return fields


def field_value(type_: int, stored: bytes) -> int | float | bytes:
    """Return the number or the string's bytes that a stored field holds."""
    value: int | float | bytes = stored[1:] if type_ == STRING else NUMBERS[type_].unpack(stored)[0]
    return value


def stored_field(type_: int, value: int | float | bytes) -> bytes:
    """Return the bytes that store a value in a record."""
    return bytes([len(value)]) + value if isinstance(value, bytes) else NUMBERS[type_].pack(value)


def empty_field(type_: int) -> bytes:
    return stored_field(type_, b"" if type_ == STRING else 0)
