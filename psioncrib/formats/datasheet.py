"""A data file's records as rows of values, under the Data application's labels if it has them."""

import math
from typing import NamedTuple

from psioncrib.formats import dbf
from psioncrib.formats.common import FormatError

Field = int | float | str

TYPE_NAMES = ("int", "long", "real", "string")
_TAB_SIZE, _LABELS, _VIEW = 1, 4, 5  # The kinds of setting in a file's descriptive record.
_LONGEST_FIELD, _LONGEST_RECORD = 254, 4094  # In bytes.
# Control characters in the Data application's text: _DIAL marks a phone number, and _CONTINUED
# starts a field that continues the one before.
_DIAL, _LINE_BREAK = 5, 21
_MARKS = {_DIAL: None, _LINE_BREAK: "\n"}
_CONTINUED = "\x14"


class Datasheet(NamedTuple):
    """A data file as a table."""

    types: list[str]  # The name of each column's type.
    labels: list[str]  # The label of each column, or an empty list.
    # Rows are padded with blanks, but only up to the 32 fields that a file can declare. The Data
    # application may store more, and then some rows have fewer values than there are columns.
    rows: list[list[Field]]

    @property
    def headings(self) -> list[str]:
        """The label of each column, or "Field N" where it has none."""
        labels = self.labels or [""] * len(self.types)
        return [label or f"Field {number}" for number, label in enumerate(labels, 1)]


def datasheet(file: dbf.DataFile) -> Datasheet:
    """Return the file's data records as a table."""
    bodies = (record.body for record in file.records if record.kind in dbf.DATA_KINDS)
    rows = [_row(file.types, body, file.encoding) for body in bodies]
    labels = _labels(file)
    types = file.types
    # The Data application always declares 32 string fields, so unused columns are dropped.
    if labels or types == bytes([dbf.STRING]) * dbf.MAX_FIELDS:
        rows = [*map(_as_the_application_shows, rows)]
        types = types[: max([len(labels), *map(len, rows)])]
    blanks = _row(types, b"".join(map(dbf.empty_field, types[: dbf.MAX_FIELDS])), file.encoding)
    names = [TYPE_NAMES[type_] for type_ in types]
    names += [TYPE_NAMES[dbf.STRING]] * (max([len(labels), *map(len, rows)]) - len(names))
    if labels:
        labels += [""] * (len(names) - len(labels))
    return Datasheet(names, labels, [row + blanks[len(row) :] for row in rows])


def application_file(labels: list[bytes], rows: list[list[bytes]]) -> dbf.DataFile:
    """Return a file of the Data application, with these labels and a record for each row."""
    with_colons = (label[: _LONGEST_FIELD - 1] + b":" if label else b"" for label in labels)
    stored_labels = (dbf.stored_field(dbf.STRING, label) for label in with_colons)
    # Tabs are four wide, long lines wrap, and the labels and the status window are shown.
    settings = {_TAB_SIZE: b"\4\0", _VIEW: b"\7\0", _LABELS: b"".join(stored_labels)}
    description = b"".join(dbf.build_record(dbf.StoredRecord(*part)) for part in settings.items())
    records = [dbf.StoredRecord(dbf.DESCRIPTION, description)]
    records += (dbf.StoredRecord(dbf.DATA, b"".join(map(_application_field, row))) for row in rows)
    for number, record in enumerate(records):
        if len(record.body) > _LONGEST_RECORD:
            what = f"record {number} takes" if number else "the labels take"
            raise FormatError(f"{what} more than Data's limit of {_LONGEST_RECORD:,} bytes")
    types = bytes([dbf.STRING]) * dbf.MAX_FIELDS
    return dbf.DataFile(
        version=dbf.VERSION, needs_version=dbf.VERSION, types=types, records=tuple(records)
    )


def _application_field(text: bytes) -> bytes:
    """Return a text as the Data application stores it, in as many fields as it needs."""
    text = text.replace(b"\n", bytes([_LINE_BREAK]))
    parts = [text[:_LONGEST_FIELD]]
    for start in range(_LONGEST_FIELD, len(text), _LONGEST_FIELD - 1):
        parts.append(_CONTINUED.encode() + text[start : start + _LONGEST_FIELD - 1])
    return b"".join(dbf.stored_field(dbf.STRING, part) for part in parts)


def _row(types: bytes, body: bytes, encoding: str) -> list[Field]:
    row: list[Field] = []
    for number, stored in enumerate(dbf.split_fields(types, body)):
        value = dbf.field_value(types[number] if number < len(types) else dbf.STRING, stored)
        if isinstance(value, bytes):
            row.append(value.decode(encoding, "replace"))
        else:  # Neither JSON nor CSV has a number for infinity.
            row.append(value if math.isfinite(value) else str(value))
    return row


def _as_the_application_shows(row: list[Field]) -> list[Field]:
    """Apply the Data application's marks, and join each continued field to the one before."""
    shown: list[Field] = []
    for value in row:
        value = value.translate(_MARKS) if isinstance(value, str) else value
        if isinstance(value, str) and value.startswith(_CONTINUED) and shown:
            shown[-1] = f"{shown[-1]}{value[1:]}"
        else:
            shown.append(value)
    return shown


def _labels(file: dbf.DataFile) -> list[str]:
    """Return the Data application's field labels, or an empty list."""
    stored = _row(b"", dbf.settings(file).get(_LABELS, b""), file.encoding)
    return [str(label).translate(_MARKS).strip().removesuffix(":") for label in stored]
