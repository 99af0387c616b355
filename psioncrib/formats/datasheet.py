"""A data file's records as rows of values, under the Data application's labels if it has them."""

import math
from typing import NamedTuple

from psioncrib.formats import dbf

Field = int | float | str

TYPE_NAMES = ("int", "long", "real", "string")
LABELS = 4  # This part of the descriptive record holds the labels.
# The Data application's marks: a number to dial, a line break, and more of the field before.
_MARKS = {5: None, 21: "\n"}
_CONTINUED = "\x14"


class Datasheet(NamedTuple):
    """A data file as a table."""

    types: list[str]  # The name of each column's type.
    labels: list[str]  # The label of each column, or an empty list.
    rows: list[list[Field]]  # A row is short only if it lacks fields past the 32nd.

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
    # The Data application declares every field that there can be.
    if labels or types == bytes([dbf.STRING]) * dbf.MAX_FIELDS:
        rows = [*map(_as_the_application_shows, rows)]
        types = types[: max([len(labels), *map(len, rows)])]
    blanks = _row(types, b"".join(map(dbf.empty_field, types[: dbf.MAX_FIELDS])), file.encoding)
    names = [TYPE_NAMES[type_] for type_ in types]
    names += [TYPE_NAMES[dbf.STRING]] * (max([len(labels), *map(len, rows)]) - len(names))
    return Datasheet(
        names,
        labels and labels + [""] * (len(names) - len(labels)),
        [row + blanks[len(row) :] for row in rows],
    )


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
    stored = _row(b"", dbf.settings(file).get(LABELS, b""), file.encoding)
    return [str(label).translate(_MARKS).strip().removesuffix(":") for label in stored]
