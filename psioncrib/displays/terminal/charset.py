"""Makes every character safe to put in one cell, in Unicode or in ASCII."""

import unicodedata

from rich.cells import cell_len

_ASCII = dict(
    zip(
        "♣♠♡♢♥♦·•●○◉■□◄►▲▼←→↑↓…±×£–—‘’“”█▓▒░▀▄▌▐▔▁╱╲╳✓",
        'CSHDHD.*@o@#O<>^v<>^v~+xL--\'\'""##:."_||-_/\\X*',
        strict=True,
    )
)


class Charset(dict[int, str]):
    """A table for `str.translate` that fills itself as characters are met."""

    def __init__(self, *, unicode: bool) -> None:
        self.unicode = unicode

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if not _fits_a_cell(char):
            char = " " if char == "\N{NO-BREAK SPACE}" else "?"
        self[code] = char if self.unicode or char.isascii() else _to_ascii(char)
        return self[code]


def _fits_a_cell(char: str) -> bool:
    # Octants are newer than the Unicode tables of older Pythons, which call them unassigned.
    return (char.isprintable() or unicodedata.category(char) == "Cn") and cell_len(char) == 1


def _to_ascii(char: str) -> str:
    if char in _ASCII:
        return _ASCII[char]
    name = unicodedata.name(char, "")
    if name.startswith("BOX DRAWINGS"):
        return _line(set(name.split()))
    if "BLOCK" in name or "QUADRANT" in name:
        return "#"
    letter = unicodedata.normalize("NFKD", char)[0]
    return letter if letter.isascii() else "?"


def _line(words: set[str]) -> str:
    """Return ASCII for a box-drawing character, given the words of its Unicode name."""
    if "HEAVY" in words:
        return "#"
    double = "DOUBLE" in words and "DASH" not in words
    if not words & {"VERTICAL", "UP", "DOWN"}:
        return "=" if double else "-"
    if not words & {"HORIZONTAL", "LEFT", "RIGHT"}:
        return "|"
    return "*" if double else "+"
