"""Reads a CSV file's columns as numbers, whether its decimal mark is a point or a comma."""

import re
from collections.abc import Sequence

from psioncrib.errors import PsioncribError

Numbers = list[int | float]

_SPACES = " \xa0\u202f"
_MOST_DIGITS = 15  # A longer number is text, since a floating-point field would lose digits.


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    # A leading zero or plus marks a code or a telephone number, which is text.
    whole = rf"0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{thousands}{_SPACES}]\d{{3}})+"
    fraction = rf"[{decimal}]\d+"
    return re.compile(
        rf"-?(?:(?:{whole})(?:{fraction})?|{fraction})(?:[eE][-+]?\d\d?\d?)?", re.ASCII
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def is_number(cell: str) -> bool:
    return any(_number(cell, mark) is not None for mark in _PATTERNS)


def read_numbers(columns: Sequence[Sequence[str]], delimiter: str) -> list[Numbers | None]:
    """Return each column's numbers, or None if it has any text. A blank cell is 0."""
    points, commas = ([_column(cells, mark) for cells in columns] for mark in _PATTERNS)
    pairs = list(zip(points, commas, strict=True))
    # A column that can be read with only one of the decimal marks shows which the file uses.
    shows_point = any(point and not comma for point, comma in pairs)
    shows_comma = any(comma and not point for point, comma in pairs)
    mark_is_unknown = shows_point == shows_comma and delimiter != ","
    numbers = []
    for cells, (point, comma) in zip(columns, pairs, strict=True):
        if point and comma and point != comma and mark_is_unknown:
            cell = next(c for c, a, b in zip(cells, point, comma, strict=True) if a != b)
            raise PsioncribError(
                f'"{cell}" may have a decimal mark or a thousands separator:'
                " save the file with no separators, or with commas between its cells"
            )
        if shows_comma and not shows_point:
            numbers.append(comma or point)
        else:
            numbers.append(point or comma)
    return numbers


def _column(cells: Sequence[str], decimal: str) -> Numbers | None:
    numbers: Numbers = []
    for cell in cells:
        number = _number(cell, decimal) if cell.strip() else 0
        if number is None:
            return None
        numbers.append(number)
    return numbers


def _number(cell: str, decimal: str) -> int | float | None:
    cell = cell.strip().replace("\N{MINUS SIGN}", "-")
    if not _PATTERNS[decimal].fullmatch(cell):
        return None
    plain = re.sub(rf"[^-+\deE{decimal}]", "", cell).replace(",", ".")
    if plain.lstrip("-").isdigit():
        return int(plain) if len(plain.lstrip("-")) <= _MOST_DIGITS else None
    return float(plain)
