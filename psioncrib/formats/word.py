"""Documents of the Word application: paragraphs of text, each in a style, with emphases."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from construct import (
    Byte,
    Bytes,
    Const,
    GreedyBytes,
    GreedyRange,
    Int16sl,
    Int16ul,
    Padding,
    Prefixed,
    Struct,
    Tell,
)

from psioncrib.formats import signatures
from psioncrib.formats.common import FormatError, ParsedFile, Problems, check_tail, parse_at

WORD_FILE = Struct(
    "signature" / Const(signatures.WORD),
    "version" / Int16ul,
    "encryption" / Int16ul,
    Padding(20),
    "records" / GreedyRange(Struct(type=Int16ul, body=Prefixed(Int16ul, GreedyBytes), end=Tell)),
)
# A style formats a paragraph, and an emphasis part of one. Each has a code of two letters. `look`
# has the bold and italic bits, and `inherits` says which of them an emphasis takes from the style.
EMPHASIS = Struct("code" / Bytes(2), Padding(20), "look" / Byte, Padding(3), "inherits" / Byte)
STYLE = Struct(
    *EMPHASIS.subcons,
    Padding(1),
    "left_indent" / Int16sl,
    Padding(2),
    "first_indent" / Int16sl,
    Padding(10),
    "outline_level" / Int16ul,
)
BLOCKS = GreedyRange(Struct(length=Int16ul, style=Bytes(2), emphasis=Bytes(2)))
_HEADER_SIZE = 40
_STYLE, _EMPHASIS, _TEXT, _BLOCKS = 6, 7, 8, 9  # The types of record.
_BOLD, _ITALIC = 2, 4
_BODY_LEVEL = 9  # Any other outline level makes a heading.
_BULLETED_LIST = b"BL"
# Word's codes for an unbreakable hyphen, a soft hyphen and an unbreakable space.
SPECIAL_CHARACTERS = {7: "-", 14: None, 15: "\N{NO-BREAK SPACE}"}


class Span(NamedTuple):
    """A piece of a paragraph that looks the same throughout."""

    text: str
    bold: bool = False
    italic: bool = False


class Paragraph(NamedTuple):
    """One paragraph. Its text may have tabs and line breaks."""

    spans: tuple[Span, ...]
    heading_level: int = 0  # From 1 for a heading, and 0 for body text.
    is_bulleted: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True, kw_only=True)
class WordDocument(ParsedFile):
    """The paragraphs of a Word file. One that is locked with a password has none."""

    paragraphs: tuple[Paragraph, ...]
    is_locked: bool = False

    @property
    def word_count(self) -> int:
        return sum(len(paragraph.text.split()) for paragraph in self.paragraphs)


def read_word(data: bytes, encoding: str) -> WordDocument:
    file, _ = parse_at(WORD_FILE, data, 0)
    if file is None:
        raise FormatError("a Word document with no whole header")
    if file.encryption:
        locked = "locked with a password, so its text cannot be read"
        return WordDocument(paragraphs=(), is_locked=True, damage=(locked,))
    problems = Problems()
    bodies = {record.type: record.body for record in file.records}
    tail = data[file.records[-1].end if file.records else _HEADER_SIZE :]
    if _BLOCKS in bodies:
        check_tail(tail, problems)
    elif _TEXT in bodies:
        problems.damage.append(f"truncated at byte {len(data):,}: its styles are lost")
    else:
        problems.damage.append(f"truncated at byte {len(data):,}, before the end of its text")
        if tail.startswith(Int16ul.build(_TEXT)):
            bodies[_TEXT] = tail[4:]
    styles = _by_code(file.records, _STYLE, STYLE)
    emphases = _by_code(file.records, _EMPHASIS, EMPHASIS)
    paragraphs = []
    for pieces in _paragraph_pieces(bodies.get(_TEXT, b""), bodies.get(_BLOCKS, b"")):
        style = styles.get(pieces[0].style)
        level = style.outline_level if style and style.outline_level < _BODY_LEVEL else 0
        # A heading is marked by its level, so its style's own bold and italic are ignored.
        base = style.look if style and not level else 0
        spans = (
            _span(piece.text.decode(encoding, "replace"), base, emphases.get(piece.emphasis))
            for piece in pieces
        )
        is_bulleted = not level and _is_bulleted(style)
        paragraphs.append(Paragraph(tuple(spans), level, is_bulleted))
    return WordDocument(paragraphs=tuple(paragraphs), **problems.fields())


class _Piece(NamedTuple):
    """Some stored text, and the codes of its style and emphasis."""

    text: bytes
    style: bytes = b""
    emphasis: bytes = b""


def _paragraph_pieces(text: bytes, blocks: bytes) -> Iterator[list[_Piece]]:
    """Yield the pieces of each paragraph. A zero in the text ends one."""
    pieces, at = [], 0
    for block in BLOCKS.parse(blocks):
        pieces.append(_Piece(text[at : at + block.length], block.style, block.emphasis))
        at += block.length
    pieces.append(_Piece(text[at:]))
    paragraph: list[_Piece] = []
    for piece in filter(lambda piece: piece.text, pieces):
        *ended, rest = piece.text.split(b"\0")
        for part in ended:
            yield [*paragraph, piece._replace(text=part)]
            paragraph = []
        if rest:
            paragraph.append(piece._replace(text=rest))
    if paragraph:
        yield paragraph


def _by_code(records: list[Any], wanted: int, layout: Struct) -> dict[bytes, Any]:
    parsed = (parse_at(layout, each.body, 0)[0] for each in records if each.type == wanted)
    return {each.code: each for each in parsed if each}


def _span(text: str, style_look: int, emphasis: Any) -> Span:
    look = style_look
    if emphasis:
        look = emphasis.look | (style_look & emphasis.inherits)
    text = text.translate(SPECIAL_CHARACTERS)
    return Span(text, bool(look & _BOLD), bool(look & _ITALIC))


def _is_bulleted(style: Any) -> bool:
    """Return whether a style is Word's bulleted list, by its English code or by its indents."""
    if style is None:
        return False
    return style.code == _BULLETED_LIST or (style.left_indent, style.first_indent) == (720, 360)
