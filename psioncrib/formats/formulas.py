"""Turns a spreadsheet's formulas, which are stored in reverse Polish, back into what was typed."""

import struct
from io import BytesIO

from psioncrib.formats.common import FormatError

# Brackets are stored as they were typed, so no operator needs a precedence here.
_INFIX = dict(enumerate(["<", "<=", ">", ">=", "<>", "=", "+", "-", "*", "/", "**"], 1))
_INFIX |= {15: " AND ", 16: " OR ", 17: "&"}
_PREFIX = {12: "+", 13: "-", 14: "NOT "}
_BRACKETS, _END, _REAL, _INTEGER, _STRING, _CELL, _RANGE = 18, *range(21, 27)
# Each line has a number of arguments and then functions. Their codes count up from 27.
_FUNCTION_TABLE = """
    0 ERR FALSE NA PI RAND NOW TRUE
    1 ABS ACOS ASIN AT ATAN CELLPOINTER CHAR CODE COLS COS DATEVALUE DAY EXP HOUR INT ISERR ISNA
    1 ISNUMBER ISSTRING LENGTH LN LOG LOWER MINUTE MONTH N PROPER ROWS S SECOND SIN SQRT TAN
    1 TIMEVALUE TRIM UPPER VALUE YEAR
    2 ATAN2 CELL EXACT IRR LEFT MOD NPV FUNCTION79 REPEAT RIGHT ROUND STRING
    3 CTERM DATE DAVG DCOUNT DMAX DMIN DSTD DSUM DVAR FIND FV HLOOKUP IF INDEX MID PMT PV RATE
    3 SLN TERM TIME VLOOKUP
    4 DDB REPLACE SYD
"""
_FUNCTIONS = dict(
    enumerate(
        (
            (name, int(count))
            for count, *names in map(str.split, _FUNCTION_TABLE.strip().splitlines())
            for name in names
        ),
        27,
    )
)
# A function that takes a list has four codes. They mark the list's end (the codes here), its start,
# a range in it, and any other argument in it.
_LIST_FUNCTIONS = dict(
    enumerate(["AVG", "CHOOSE", "COUNT", "MAX", "MIN", "STD", "SUM", "VAR"], 109)
)
_LIST_RANGES = range(125, 133)
_MARKERS = {*range(117, 125), *range(133, 142)}  # 141 starts a database function.
# The bit of a stored column or row that makes it relative to the formula's cell.
_RELATIVE = 0x8000
_OFFSETS = 0x4000  # A relative reference is a signed number of 14 bits.


def cell_name(column: int, row: int) -> str:
    """Return a name such as "B3", for a column and row that count from 0."""
    return f"{_column_name(column)}{row + 1}"


def formula_text(code: bytes, column: int, row: int, encoding: str) -> str:
    """Return the formula of the cell at this column and row, with its "=" in front."""
    stream = BytesIO(code)
    stack: list[str] = []

    def take(count: int) -> list[str]:
        return [stack.pop() for _ in range(count)][::-1]

    try:
        while (token := stream.read(1)[0]) != _END:
            if token in _INFIX:
                stack.append(_INFIX[token].join(take(2)))
            elif token in _PREFIX:
                stack.append(_PREFIX[token] + stack.pop())
            elif token == _BRACKETS:
                stack.append(f"({stack.pop()})")
            elif token in _FUNCTIONS:
                name, count = _FUNCTIONS[token]
                stack.append(f"{name}({','.join(take(count))})" if count else name)
            elif token in _LIST_FUNCTIONS:
                stack.append(f"{_LIST_FUNCTIONS[token]}({','.join(take(stream.read(1)[0]))})")
            elif token not in _MARKERS:
                stack.append(_operand(token, stream, column, row, encoding))
        (text,) = stack
    except (IndexError, ValueError, struct.error) as error:
        raise FormatError("cannot be read") from error
    return f"={text}"


def _operand(token: int, stream: BytesIO, column: int, row: int, encoding: str) -> str:
    if token == _REAL:
        return f"{struct.unpack('<d', stream.read(8))[0]:.15G}"
    if token == _INTEGER:
        return str(struct.unpack("<h", stream.read(2))[0])
    if token == _STRING:
        text = stream.read(stream.read(1)[0]).decode(encoding, "replace")
        return '"' + text.replace('"', '""') + '"'
    if token == _CELL:
        return _reference(stream, column, row)
    if token == _RANGE or token in _LIST_RANGES:
        return f"{_reference(stream, column, row)}:{_reference(stream, column, row)}"
    raise ValueError(token)


def _reference(stream: BytesIO, column: int, row: int) -> str:
    stored_column, stored_row = struct.unpack("<2H", stream.read(4))
    column_sign, column = _coordinate(stored_column, column)
    row_sign, row = _coordinate(stored_row, row)
    return f"{column_sign}{_column_name(column)}{row_sign}{row + 1}"


def _coordinate(stored: int, own: int) -> tuple[str, int]:
    """Return "$" for an absolute column or row, or else no sign, and then its number."""
    if stored & _RELATIVE:
        return "", (own + stored) % _OFFSETS
    return "$", stored


def _column_name(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (_column_name(rest - 1) if rest else "") + chr(ord("A") + letter)
