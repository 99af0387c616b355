"""Writes CSV that is safe to open in a spreadsheet, and reads CSV as spreadsheets save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from psioncrib.errors import PsioncribError
from psioncrib.formats.datasheet import Field
from psioncrib.printable import printable

# A quote mark goes before any text that a spreadsheet could take for a formula. Many in Europe
# split cells at semicolons, so text after one is checked too, but a telephone number there is
# harmless. Text that already looks escaped is escaped again, so that reading it back removes only
# the marks that were added.
_FORMULA = r"""[\s"']*[-+=@]|'+\Z"""
_INNER_FORMULA = r"""[\s"']*(?:[=@]|[-+](?![\d ()-]*(?:[;\n]|\Z)))"""
_NEEDS_QUOTE_MARK = re.compile(rf"\A(?={_FORMULA})|(?<=[;\n])(?={_INNER_FORMULA})")
_OUR_QUOTE_MARK = re.compile(rf"\A'(?={_FORMULA}|\Z)|(?<=[;\n])'(?={_INNER_FORMULA})")
_CONTROL_ESCAPE = re.compile(r"\\x([01][0-9a-f]|20|5c|7f|a0|ad)")
_DELIMITERS = "\t;,"  # The earlier wins a tie, since a comma may be a decimal point.
_ROWS_TO_TRY = 100


class Row(NamedTuple):
    """One row of a CSV file, with the number of the line where it ends."""

    line: int
    cells: list[str]


def as_csv(rows: Sequence[Sequence[Field]]) -> bytes:
    return encode_rows([[escape_cell(value) for value in row] for row in rows])


def encode_rows(rows: Sequence[Sequence[Field]]) -> bytes:
    """Return a CSV file of cells that have already been escaped."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    # Without a byte-order mark, Excel takes UTF-8 for a code page.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def escape_cell(value: Field) -> Field:
    """Return a value with no control characters, which no spreadsheet will take for a formula."""
    if not isinstance(value, str):
        return value
    text = _CONTROL_ESCAPE.sub(r"\\x5cx\1", value)
    return _NEEDS_QUOTE_MARK.sub("'", printable(text, keep="\n"))


def unescape_cell(cell: str) -> str:
    """Return the text that `escape_cell` was given. A quote mark by itself is an empty text."""
    return _CONTROL_ESCAPE.sub(lambda code: chr(int(code[1], 16)), _OUR_QUOTE_MARK.sub("", cell))


def read_csv(text: str, delimiter: str | None = None) -> tuple[list[Row], str]:
    """Return the rows that are not blank, and the delimiter, which is found if it is not given."""
    stated = re.match(r'"?sep=(.)"?\n', text)  # Excel reads this line.
    if stated:
        text, delimiter = "\n" + text[stated.end() :], stated[1]
    delimiter = delimiter or max(_DELIMITERS, key=lambda each: _fit(text, each))
    rows: list[Row] = []
    # A person may type a space after every delimiter, and the first line shows it.
    first_line = text.partition("\n")[0]
    delimiters = first_line.count(delimiter)
    is_spaced = delimiters > 0 and first_line.count(f"{delimiter} ") == delimiters
    try:
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=is_spaced, strict=True
        )
        for cells in reader:
            if any(map(str.strip, cells)):
                rows.append(Row(reader.line_num, cells))
    except (csv.Error, ValueError, TypeError) as error:
        line = rows[-1].line + 1 if rows else 1
        raise PsioncribError(f"line {line}: not CSV ({error}): check its quotes") from error
    return rows, delimiter


def _fit(text: str, delimiter: str) -> tuple[int, bool]:
    """Return a delimiter's score: how many of the first rows it splits into equally many cells.

    The second item makes the comma win if no delimiter splits any row.
    """
    reader = csv.reader(io.StringIO(text), delimiter=delimiter)
    try:
        widths = Counter(len(cells) for cells in islice(reader, _ROWS_TO_TRY) if len(cells) > 1)
    except csv.Error:
        widths = Counter()
    alike = max(widths.values(), default=0)
    return alike, not alike and delimiter == ","
