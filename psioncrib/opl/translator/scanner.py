"""Reads a line one token at a time.

It cannot read ahead, because only the parser knows whether `%` starts a character constant.
"""

import re
from typing import NamedTuple

from psioncrib.formats.common import ENCODING
from psioncrib.opl.instructions import FILES
from psioncrib.opl.opcodes import Target
from psioncrib.opl.reals import RealError, read_real
from psioncrib.opl.syntax import Constant, SourcePosition
from psioncrib.opl.translator.diagnostics import SourceError
from psioncrib.opl.words import (
    CHARACTERS,
    MAX_NAME,
    STEM,
    capitals,
    foreign_keyword,
    keywords,
    nearest_keyword,
)

_TOKEN = re.compile(
    rf"""[ \t\f]*(?:
      (?P<label>{STEM}[%&$]?::)
    | (?P<call>{STEM}[%&$]?:)
    | (?P<field>[A-Za-z]\.{STEM}[%&$]?)
    | (?P<name>{STEM}[%&$]?)
    | (?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[Ee][-+]?[0-9]+)?|[$&][0-9A-Fa-f]+)
    | (?P<string>"(?:[^"]|"")*+")
    | (?P<sign>\*\*|<=|>=|<>|@[%&$]?|[-+*/<>=(),;:#%])
    | (?P<end>\Z)
    | (?P<stray>".*|.)
    )""",
    re.VERBOSE | re.DOTALL,
)
_BITS = {"$": ("int", 16), "&": ("long", 32)}


class Token(NamedTuple):
    """A token. `kind` is a group of _TOKEN, or "keyword"; `word` is set for keywords and signs."""

    kind: str
    word: str
    text: str
    at: SourcePosition

    def __str__(self) -> str:
        return "the end of the line" if self.kind == "end" else f"'{self.text}'"


class Scanner:
    """Splits a line into tokens. `token` is the current one, which has not been taken yet."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self._keywords = keywords(target)

    def start(self, line: str, number: int) -> None:
        self._line, self._number, self._offset = line, number, 0
        self._scan()

    def take(self) -> Token:
        """Return the current token, and move to the next."""
        token = self.token
        self._scan()
        return token

    def accept(self, word: str) -> bool:
        """Take the current token if it is this keyword or sign, and return whether it was."""
        found = self.token.word == word
        if found:
            self._scan()
        return found

    def expect(self, word: str, wanted: str = "") -> None:
        """Take this keyword or sign, or else raise an error that says what was `wanted`."""
        if not self.accept(word):
            raise self.unexpected(wanted or f"'{word}'")

    def expect_statement_end(self) -> None:
        if not self.at_statement_end:
            raise self.unexpected("the end of the statement")

    @property
    def at_statement_end(self) -> bool:
        return self.token.kind == "end" or self.token.word == ":"

    @property
    def bracket_follows(self) -> bool:
        """Whether "(" comes directly after the current token."""
        return self._line.startswith("(", self._offset)

    def unexpected(self, wanted: str) -> SourceError:
        """Return the error for finding the current token in place of what was `wanted`."""
        token = self.token
        if token.kind != "stray":
            message = f"expected {wanted}, but found {token}"
        elif token.text.startswith('"'):
            message = "this string has no closing quote"
        elif token.text == "_":
            message = "a name is letters and digits, with no underscore"
        elif token.text in _BITS:
            message = f"'{token.text}' must be followed by hex digits, or end a name"
        else:
            message = f"the character {token} has no meaning here"
        return SourceError(token.at, message)

    def name(self) -> str:
        """Take a name of any kind, and return it as it is stored."""
        kind, _, text, at = self.token
        name = capitals(text.rstrip(":").rpartition(".")[2])
        if len(name) > MAX_NAME:
            if needs := foreign_keyword(name, self.target):
                raise SourceError(at, needs)
            message = f"'{text}' is too long: a name has up to {MAX_NAME} characters"
            if kind == "name" and (near := nearest_keyword(name, self.target)):
                message += f"; did you mean {near}?"
            raise SourceError(at, message)
        if kind == "label" and not name[-1].isalnum():
            raise SourceError(at, f"a label cannot end in {name[-1]}")
        if kind == "field" and text[0].upper() not in FILES:
            raise SourceError(at, f"a field's file is A, B, C or D, not {text[0]}")
        if kind == "field" and name in self._keywords:
            raise SourceError(at, f"{self._keywords[name]} is a keyword, so it cannot be a field")
        self._scan()
        return name

    def constant(self) -> Constant | None:
        """Take a literal, if one is next."""
        kind, word, text, at = self.token
        if word == "%":
            char = self._line[self._offset : self._offset + 1]
            if not char:
                raise SourceError(at, "'%' must be followed by a character")
            self._offset += 1
            constant = Constant("int", char.encode(ENCODING, "replace")[0], at=at)
        elif kind == "string":
            value = text[1:-1].replace('""', '"')
            # A character that the machine lacks has been reported already.
            constant = Constant("str", value.encode(ENCODING, "replace").decode(ENCODING), at=at)
        elif kind == "number":
            constant = _number(text, at)
        else:
            return None
        self._scan()
        return constant

    def _scan(self) -> None:
        found = _TOKEN.match(self._line, self._offset)
        assert found and found.lastgroup
        kind, self._offset = found.lastgroup, found.end()
        text, word = found[kind], ""
        if kind == "sign":
            word = text
        elif kind == "name" and (word := self._keywords.get(capitals(text), "")):
            kind = "keyword"
            if word == "REM":
                kind, word, self._offset = "end", "", len(self._line)
        self.token = Token(
            kind, word, text, SourcePosition(self._number, found.start(found.lastgroup) + 1)
        )


def is_foreign_character(token: Token) -> bool:
    """Return whether a token is a character that code page 850 lacks."""
    return token.kind == "stray" and token.text[0] not in CHARACTERS


def _number(text: str, at: SourcePosition) -> Constant:
    if text[0] in _BITS:
        type_, bits = _BITS[text[0]]
        value = int(text[1:], 16)
        if value >> bits:
            raise SourceError(at, f"{text} is too large: the limit is {text[0]}{'F' * (bits // 4)}")
        if value >> (bits - 1):  # The top bit is the sign.
            value -= 1 << bits
        return Constant(type_, value, at=at)
    if text.isdigit() and int(text) < 1 << 31:
        return Constant("int" if int(text) < 1 << 15 else "long", int(text), at=at)
    try:
        return Constant("real", read_real(text), at=at)
    except RealError:
        size = "large" if float(text) > 1 else "small"
        raise SourceError(at, f"{text} is too {size} for a floating-point number") from None
