"""Converts data files to CSV and back."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.formats import dbf
from psioncrib.formats.datasheet import TYPE_NAMES, Datasheet, application_file, datasheet
from psioncrib.toolchain.csv_files import Row, encode_rows, escape_cell, read_csv, unescape_cell
from psioncrib.toolchain.csv_numbers import Numbers, is_number, read_numbers
from psioncrib.toolchain.typed_text import encode_typed, read_typed

_INT, _LONG, _REAL = range(3)  # The type codes of a data file's numeric fields.
_SUFFIXES = ("%", "&", "", "$")  # OPL ends the name of a field of each type with these.
_FIELD_NAME = re.compile(r"[A-Za-z]\w*[%&$]?")
_LARGEST = {_INT: 0x7FFF, _LONG: 0x7FFFFFFF}
_LONGEST_STRING, _MOST_RECORDS = 255, 65534


class ImportedTable(NamedTuple):
    """A data file that was made from CSV, and whether the first row was taken for headings."""

    file: dbf.DataFile
    has_header: bool
    first_row: list[str]


def data_file_as_csv(file: dbf.DataFile) -> bytes:
    """Return CSV, headed by the Data application's labels if the file has any.

    Any other file is headed by OPL field names, such as f1% and f2$, but only if they are needed
    to convert the CSV back to the same data.
    """
    sheet = datasheet(file)
    rows = [[escape_cell(value) for value in row] for row in sheet.rows]
    for row in rows:
        if row and not "".join(map(str, row)).strip():  # A blank row would be skipped on import.
            row[0] = "".join(f"\\x{ord(space):02x}" for space in str(row[0])) or "'"
    if sheet.labels:
        return encode_rows([[escape_cell(each) for each in sheet.headings], *rows])
    if _survives_round_trip(plain := encode_rows(rows), sheet, file.encoding):
        return plain
    return encode_rows([_field_names([*map(TYPE_NAMES.index, sheet.types)]), *rows])


def _survives_round_trip(csv: bytes, sheet: Datasheet, encoding: str) -> bool:
    with suppress(PsioncribError):
        file = opl_file_from_csv(read_typed(csv, "utf-8"), encoding).file
        return datasheet(file) == sheet
    return False


def opl_file_from_csv(text: str, encoding: str, has_header: bool | None = None) -> ImportedTable:
    """Return a data file for OPL. Each field has the first type that holds its whole column."""
    rows, delimiter = _read_table(text)
    if len(rows[0].cells) > dbf.MAX_FIELDS:
        raise PsioncribError(
            f"{len(rows[0].cells)} columns, but OPL has at most {dbf.MAX_FIELDS} fields"
        )
    if has_header is None:
        has_header = _starts_with_headings(rows)
    first_row, width = rows[0].cells, len(rows[0].cells)
    stated = _stated_types(rows[0].cells) if has_header else None
    rows = rows[1:] if has_header else rows
    columns = [[row.cells[at] for row in rows] for at in range(width)]
    for at, type_ in enumerate(stated or ()):
        if type_ == dbf.STRING:
            # Blanked, so that it cannot affect the choice of decimal mark.
            columns[at] = [""] * len(rows)
        else:
            _check_numeric(rows, at)
    if not stated:
        for at, cells in enumerate(columns):
            if _is_mostly_numbers(cells):
                _check_numeric(rows, at)
    numbers = read_numbers(columns, delimiter)
    types = bytes(stated or map(_narrowest_type, columns, numbers))
    records = []
    for index, row in enumerate(rows):
        values = [None if each is None else each[index] for each in numbers]
        try:
            records.append(_record(types, row.cells, values, encoding))
        except PsioncribError as error:
            raise PsioncribError(f"line {row.line}: {error}") from error
    file = dbf.DataFile(version=dbf.VERSION, types=types, records=tuple(records), encoding=encoding)
    return ImportedTable(file, has_header, first_row)


def application_file_from_csv(
    text: str, encoding: str, has_header: bool | None = None
) -> ImportedTable:
    """Return a file for the Data application. Every field is text, and the first row is labels."""
    rows, _ = _read_table(text)
    encoded = []
    for row in rows:
        try:
            encoded.append([encode_typed(unescape_cell(cell), encoding) for cell in row.cells])
        except PsioncribError as error:
            raise PsioncribError(f"line {row.line}: {error}") from error
    if has_header is False:
        return ImportedTable(
            application_file([b""] * len(encoded[0]), encoded), False, rows[0].cells
        )
    labels = [b"" if re.fullmatch(rb"Field \d+", each) else each.strip() for each in encoded[0]]
    return ImportedTable(application_file(labels, encoded[1:]), True, rows[0].cells)


def _read_table(text: str) -> tuple[list[Row], str]:
    """Return rows of one width, without the blank columns that a spreadsheet leaves at the end."""
    has_field_names = _stated_types(text.partition("\n")[0].split(","))
    rows, delimiter = read_csv(text, "," if has_field_names else None)
    if not rows:
        raise PsioncribError("there are no rows")
    if len(rows) > _MOST_RECORDS + 1:
        raise PsioncribError(f"{len(rows):,} rows, but a data file holds {_MOST_RECORDS:,} records")
    width = max(at for row in rows for at, cell in enumerate(row.cells, 1) if cell.strip())
    if width > _LONGEST_STRING:
        raise PsioncribError(f"{width:,} columns are more than a record can hold")
    rows = [Row(line, (cells + [""] * width)[:width]) for line, cells in rows]
    filled = [sum(bool(cell.strip()) for cell in row.cells) for row in rows[:2]]
    if width > 1 and filled == [1, width] and _starts_with_headings(rows[1:]):
        raise PsioncribError(
            f"line {rows[0].line} looks like a title above the headings: delete it"
        )
    return rows, delimiter


def _starts_with_headings(rows: Sequence[Row]) -> bool:
    """Return whether the first row has OPL's field names, or only text above some numbers."""
    first = [cell.strip() for cell in rows[0].cells]
    if _stated_types(first):
        return True
    if any(map(is_number, first)):
        return False
    for at, heading in enumerate(first):
        if heading and _is_mostly_numbers([row.cells[at] for row in rows[1:]]):
            return True
    return False


def _stated_types(headings: Sequence[str]) -> list[int] | None:
    """Return the types of a row of OPL's field names, or None if it is not such a row.

    A name's suffix (%, & or $) gives its type. If no name has one, the row counts only if it is
    f1, f2 and so on, as exported. If at least half the names have capitals and no suffix, as in
    `Name,Win%`, the row is ordinary headings.
    """
    names = [each.strip() for each in headings]
    if not all(map(_FIELD_NAME.fullmatch, names)):
        return None
    types = [_SUFFIXES.index(name[-1]) if name[-1] in _SUFFIXES else _REAL for name in names]
    ordinary = [name for name in names if name[-1] not in _SUFFIXES and not name.islower()]
    if 2 * len(ordinary) >= len(names):
        return None
    return types if set(types) != {_REAL} or names == _field_names(types) else None


def _field_names(types: Sequence[int]) -> list[str]:
    return [f"f{number}{_SUFFIXES[type_]}" for number, type_ in enumerate(types, 1)]


def _is_mostly_numbers(cells: Sequence[str]) -> bool:
    """Return whether most cells are numbers, and none is a code such as 007 or +44."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    has_codes = any(re.fullmatch(r"'?[+0][\d ]+", cell) for cell in filled)
    return not has_codes and 2 * sum(map(is_number, filled)) > len(filled)


def _check_numeric(rows: Sequence[Row], column: int) -> None:
    for line, cells in rows:
        if cells[column].strip() and not is_number(cells[column]):
            raise PsioncribError(
                f'line {line}: "{cells[column]}" is not a number, in a column of numbers:'
                " change it, or give the columns OPL's names, and this one a name such as code$"
            )


def _narrowest_type(cells: Sequence[str], numbers: Numbers | None) -> int:
    if numbers is None or not any(map(str.strip, cells)):
        return dbf.STRING
    for type_ in (_INT, _LONG):
        if all(isinstance(each, int) and _fits(each, type_) for each in numbers):
            return type_
    return _REAL


def _fits(number: float, type_: int) -> bool:
    return number == int(number) and -_LARGEST[type_] - 1 <= number <= _LARGEST[type_]


def _record(
    types: bytes, cells: Sequence[str], numbers: Sequence[float | None], encoding: str
) -> dbf.StoredRecord:
    fields = zip(types, cells, numbers, strict=True)
    body = b"".join(_stored_field(*field, encoding) for field in fields)
    if len(body) > dbf.MAX_RECORD:
        raise PsioncribError(f"a record of {len(body):,} bytes, but OPL allows {dbf.MAX_RECORD:,}")
    return dbf.StoredRecord(dbf.DATA, body)


def _stored_field(type_: int, cell: str, number: float | None, encoding: str) -> bytes:
    if type_ == dbf.STRING:
        text = encode_typed(unescape_cell(cell), encoding)
        if len(text) > _LONGEST_STRING:
            raise PsioncribError(f"a text of {len(text):,} characters, but OPL's limit is 255")
        return dbf.stored_field(type_, text)
    if number is None:
        raise PsioncribError("one column has both decimal points and decimal commas")
    if not math.isfinite(number) or (type_ != _REAL and not _fits(number, type_)):
        raise PsioncribError(f"{cell} does not fit a field of type {TYPE_NAMES[type_]}")
    return dbf.stored_field(type_, number if type_ == _REAL else int(number))
