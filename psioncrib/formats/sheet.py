"""Spreadsheets of the Sheet application: cells, with their last values and their formulas."""

import math
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from construct import (
    Byte,
    Bytes,
    Float64l,
    GreedyBytes,
    GreedyRange,
    If,
    Int16sl,
    Int16ul,
    Padding,
    Prefixed,
    Struct,
    Switch,
    Tell,
    this,
)

from psioncrib.formats.common import FormatError, ParsedFile, Problems, check_tail, parse_at
from psioncrib.formats.formulas import cell_name, formula_text

SHEET_FILE = Struct(
    "signature" / Bytes(16),
    Padding(6),
    "records" / GreedyRange(Struct(type=Int16ul, body=Prefixed(Int16ul, GreedyBytes), end=Tell)),
)
_TEXT = Prefixed(Byte, GreedyBytes)
FORMULA = Struct(uses=Int16ul, code=_TEXT)
_CONTENT_BITS, _HAS_FORMULA = 7, 4
CELL = Struct(
    column=Int16ul,
    row=Int16ul,
    flags=Byte,
    format=Byte,
    formula=If(this.flags & _HAS_FORMULA, Int16ul),
    value=Switch(
        this.flags & _CONTENT_BITS, {1: Float64l, 2: _TEXT, 3: Int16sl, 5: Float64l, 6: _TEXT}
    ),
)
STATUS = Struct(Padding(2), "default_format" / Byte)
_HEADER_SIZE = 22
_FORMULA, _CELL, _STATUS, _PASSWORD = 1, 2, 5, 22  # The types of record.
_PROTECTED = 0x80  # This bit of a format does not change how the cell is shown.
_DATE, _TIME, _DEFAULT = 0x79, 0x7B, 0x7F  # Cell formats: a date, a time, and the sheet's default.
_DAY_ZERO = date(1899, 12, 30)
MAX_SIDE = 8192  # A sheet has this many rows, and as many columns.
MAX_AREA = 1 << 22  # The most cells that `grid` returns.


class Cell(NamedTuple):
    """A cell that is not blank. Its column and row count from 0."""

    column: int
    row: int
    value: int | float | str  # A date or time is text in ISO form, and an error is ERR or NA.
    formula: str = ""

    @property
    def name(self) -> str:
        return cell_name(self.column, self.row)


@dataclass(frozen=True, kw_only=True)
class Spreadsheet(ParsedFile):
    """The cells of a Sheet file, row by row. One that is locked with a password has none."""

    cells: tuple[Cell, ...]
    is_locked: bool = False

    def grid(self) -> list[list[int | float | str]]:
        """Return the values from A1 to the last row and column in use. Blanks are empty text."""
        width = max((cell.column + 1 for cell in self.cells), default=0)
        height = self.cells[-1].row + 1 if self.cells else 0
        if width * height > MAX_AREA:
            raise FormatError(f"its table would have more cells than the limit of {MAX_AREA:,}")
        rows: list[list[int | float | str]] = [[""] * width for _ in range(height)]
        for cell in self.cells:
            rows[cell.row][cell.column] = cell.value
        return rows


def read_sheet(data: bytes, encoding: str) -> Spreadsheet:
    file, _ = parse_at(SHEET_FILE, data, 0)
    if file is None:
        raise FormatError("a spreadsheet with no whole header")
    if any(record.type == _PASSWORD for record in file.records):
        locked = "locked with a password, so its cells cannot be read"
        return Spreadsheet(cells=(), is_locked=True, damage=(locked,))
    problems = Problems()
    end = file.records[-1].end if file.records else _HEADER_SIZE
    if data[end:].strip(b"\x1a\0"):
        problems.damage.append(f"truncated in the record at byte {end:,}")
    else:
        check_tail(data[end:], problems)
    formulas = _parse_all(file.records, _FORMULA, FORMULA)
    default_format = next(
        (each.default_format for each in _parse_all(file.records, _STATUS, STATUS) if each), 0
    )
    cells = {}
    for stored in _parse_all(file.records, _CELL, CELL):
        if stored is None or max(stored.column, stored.row) >= MAX_SIDE:
            problems.damage.append("a cell cannot be read")
        elif stored.value is not None:
            value = _value(stored, default_format, encoding)
            cell = Cell(stored.column, stored.row, value)
            try:
                cell = cell._replace(formula=_formula(stored, formulas, encoding))
            except FormatError as error:
                problems.warnings.append(f"the formula of {cell.name} {error}")
            cells[cell.row, cell.column] = cell
    return Spreadsheet(cells=tuple(cells[at] for at in sorted(cells)), **problems.fields())


def _parse_all(records: list[Any], wanted: int, layout: Struct) -> list[Any]:
    """Return the records of one type, with None for any that does not fit the layout."""
    return [parse_at(layout, each.body, 0)[0] for each in records if each.type == wanted]


def _formula(cell: Any, formulas: list[Any], encoding: str) -> str:
    if cell.formula is None:
        return ""
    if cell.formula >= len(formulas) or formulas[cell.formula] is None:
        raise FormatError("is missing")
    return formula_text(formulas[cell.formula].code, cell.column, cell.row, encoding)


def _value(cell: Any, default_format: int, encoding: str) -> int | float | str:
    if isinstance(cell.value, bytes):
        return cell.value.decode(encoding, "replace")
    number: float = cell.value
    if not math.isfinite(number):
        return "NA" if number < 0 else "ERR"
    shown_as = cell.format & ~_PROTECTED
    if shown_as == _DEFAULT:
        shown_as = default_format
    with suppress(OverflowError):
        if shown_as in (_DATE, _TIME):
            return _moment(number, shown_as)
    number = float(f"{number:.15g}")  # The machine shows at most 15 digits.
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _moment(days: float, shown_as: int) -> str:
    """Return a count of days as a date or a time, or as both if either alone would lose a part."""
    moment = datetime.combine(_DAY_ZERO, datetime.min.time()) + timedelta(
        seconds=round(days * 86400)
    )
    if shown_as == _TIME and moment.date() == _DAY_ZERO:
        return moment.time().isoformat()
    return moment.isoformat(" ").removesuffix(" 00:00:00")
